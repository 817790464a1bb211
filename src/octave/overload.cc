#include "overload.h"

#include <octave/error.h>
#include <octave/fcn-info.h>
#include <octave/interpreter.h>
#include <octave/ov-builtin.h>
#include <octave/pt-eval.h>
#include <octave/symtab.h>

#include <dlfcn.h>

namespace gpuarray {

namespace {

const char *const gpu_class = "gpuArray";

class overload : public octave_builtin {
public:
  overload(const std::string &name, const std::string &help, octave_value original, trigger when,
           handler run)
      : octave_builtin(static_cast<fcn>(nullptr), name, help), m_original(std::move(original)),
        m_when(when), m_run(std::move(run)) {}

  std::string src_file_name() const override {
    return m_original.is_defined() ? m_original.function_value()->src_file_name() : "";
  }

  bool is_legacy_method(const std::string & /*name*/) const override {
    return handles_dispatch_class(gpu_class);
  }

  octave_value_list execute(octave::tree_evaluator &evaluator, int nargout,
                            const octave_value_list &args) override {
    if (m_when && !m_when(args))
      return m_original.function_value()->execute(evaluator, nargout, args);
    auto original = [&](const octave_value_list &host_args) {
      if (m_original.is_defined())
        return m_original.function_value()->execute(evaluator, nargout, host_args);
      return evaluator.get_interpreter().feval(m_name, host_args, nargout);
    };
    return m_run({m_name, args, nargout, std::ref(original)});
  }

private:
  octave_value m_original;
  trigger m_when;
  handler m_run;
};

struct change {
  std::string name;
  octave_value previous_builtin, method;
};

// Never destroyed: its values must not outlive the interpreter's own clean-up at exit.
std::vector<change> &changes() {
  static auto *const all = new std::vector<change>;
  return *all;
}

void install(octave::interpreter &interpreter, const std::string &name, overload *function) {
  octave::symbol_table &symbols = interpreter.get_symbol_table();
  changes().push_back({name, symbols.find_built_in_function(name), {}});
  symbols.install_built_in_function(name, octave_value(function));
}

} // namespace

std::vector<std::string> builtin_names(octave::interpreter &interpreter) {
  const std::list<std::string> names = interpreter.get_symbol_table().built_in_function_names();
  return {names.begin(), names.end()};
}

bool is_builtin(octave::interpreter &interpreter, const std::string &name) {
  return interpreter.get_symbol_table().find_built_in_function(name).is_defined();
}

void replace_builtin(octave::interpreter &interpreter, const std::string &name, trigger when,
                     handler run) {
  const octave_value original = interpreter.get_symbol_table().find_built_in_function(name);
  install(
      interpreter, name,
      new overload(name, original.function_value()->doc_string(), original, when, std::move(run)));
}

void add_function(octave::interpreter &interpreter, const std::string &name,
                  const std::string &help, handler run) {
  install(interpreter, name, new overload(name, help, {}, nullptr, std::move(run)));
}

// Looking a method up while a built-in claims its class leaves it in the method cache.
void add_method(octave::interpreter &interpreter, const std::string &name, handler run) {
  octave::symbol_table &symbols = interpreter.get_symbol_table();
  auto *method = new overload(name, "", {}, nullptr, std::move(run));
  const octave_value owner(method);
  method->push_dispatch_class(gpu_class);
  method->lock();
  const octave_value previous = symbols.find_built_in_function(name);
  symbols.install_built_in_function(name, owner);
  symbols.find_method(name, gpu_class);
  symbols.install_built_in_function(name, previous);
  changes().push_back({name, previous, owner});
}

void remove_overloads(octave::interpreter &interpreter) {
  octave::symbol_table &symbols = interpreter.get_symbol_table();
  for (; !changes().empty(); changes().pop_back()) {
    change &last = changes().back();
    symbols.install_built_in_function(last.name, last.previous_builtin);
    if (last.method.is_defined()) {
      last.method.unlock();
      symbols.get_fcn_info(last.name)->clear();
    }
  }
}

void pin_this_library() {
  Dl_info self;
  if (!dladdr(reinterpret_cast<void *>(&pin_this_library), &self) ||
      !dlopen(self.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE))
    error("gpuarray: cannot keep the package's library loaded");
}

} // namespace gpuarray
