#include "dispatch/overload.h"

#include <octave/error.h>
#include <octave/fcn-info.h>
#include <octave/interpreter.h>
#include <octave/ov-builtin.h>
#include <octave/ov-usr-fcn.h>
#include <octave/pt-eval.h>
#include <octave/symtab.h>

#include <dlfcn.h>

namespace gpuarray {

namespace {

const char *const gpu_class = "gpuArray";

octave::interpreter &the_interpreter() { return *octave::interpreter::the_interpreter(); }

class overload : public octave_builtin {
public:
  overload(const std::string &name, const std::string &help, octave_value original, trigger when,
           handler run, member_lookup member = nullptr)
      : octave_builtin(static_cast<fcn>(nullptr), name, help), m_original(std::move(original)),
        m_when(when), m_run(std::move(run)), m_member(member) {}

  std::string src_file_name() const override {
    return m_original.is_defined() ? m_original.function_value()->src_file_name() : "";
  }

  bool is_legacy_method(const std::string & /*name*/) const override { return is_method(); }

  // A method pushes no frame, so that the function behind it sees its real caller.
  octave_value_list call(octave::tree_evaluator &evaluator, int nargout,
                         const octave_value_list &args) override {
    return is_method() ? execute(evaluator, nargout, args)
                       : octave_builtin::call(evaluator, nargout, args);
  }

  octave_value_list execute(octave::tree_evaluator &evaluator, int nargout,
                            const octave_value_list &args) override {
    auto original = [&](const octave_value_list &host_args) {
      if (m_original.is_defined())
        return m_original.function_value()->execute(evaluator, nargout, host_args);
      return call_hidden(evaluator, nargout, host_args);
    };
    if (m_when && !m_when(args))
      return original(args);
    return m_run({m_name, args, nargout, std::ref(original)});
  }

  // A handle with a dot in its name looks its function up in a package.
  bool is_package() const override { return m_member != nullptr; }

  using octave_builtin::subsref;
  octave_value_list subsref(const std::string &type, const std::list<octave_value_list> &idx,
                            int nargout) override {
    if (!m_member || type != ".")
      return octave_builtin::subsref(type, idx, nargout);
    const std::string member = idx.front()(0).string_value();
    return octave_value(new overload(member, "", {}, nullptr, m_member(member)));
  }

private:
  bool is_method() const { return !m_dispatch_classes.empty(); }

  // Calls the function that this method hides.
  octave_value_list call_hidden(octave::tree_evaluator &evaluator, int nargout,
                                const octave_value_list &args) const {
    octave::symbol_table &symbols = evaluator.get_interpreter().get_symbol_table();
    octave_value found = symbols.find_function(m_name, args);
    if (const auto *ours = dynamic_cast<const overload *>(found.internal_rep()))
      found = ours->is_method() ? symbols.find_function(m_name, octave_value_list()) : found;
    if (found.is_undefined())
      error_with_id("Octave:undefined-function", "'%s' undefined", m_name.c_str());
    const auto *replaced = dynamic_cast<const overload *>(found.internal_rep());
    if (replaced && replaced->m_original.is_defined())
      found = octave_value(replaced->m_original);
    return found.function_value()->call(evaluator, nargout, args);
  }

  octave_value m_original;
  trigger m_when;
  handler m_run;
  member_lookup m_member;
};

class postponed_error : public octave_base_value {
public:
  explicit postponed_error(const octave::execution_exception &failure) : m_failure(failure) {}

  bool is_defined() const override { throw m_failure; }
  bool is_cs_list() const override { throw m_failure; }
  bool isnull() const override { throw m_failure; }
  int type_id() const override { throw m_failure; }

  // The rows of [a, b; c] go on to vertcat, as if they were gpuArrays.
  std::string class_name() const override { return gpu_class; }

private:
  octave::execution_exception m_failure;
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

// Looking a method up while a built-in claims its class leaves it in the method cache.
void seed_method(octave::interpreter &interpreter, const std::string &name,
                 const std::string &class_name, trigger when, handler run) {
  octave::symbol_table &symbols = interpreter.get_symbol_table();
  auto *method = new overload(name, "", {}, when, std::move(run));
  const octave_value owner(method);
  method->push_dispatch_class(class_name);
  method->lock();
  const octave_value previous = symbols.find_built_in_function(name);
  symbols.install_built_in_function(name, owner);
  symbols.find_method(name, class_name);
  symbols.install_built_in_function(name, previous);
  changes().push_back({name, previous, owner});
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
                  const std::string &help, handler run, member_lookup member) {
  install(interpreter, name, new overload(name, help, {}, nullptr, std::move(run), member));
}

void add_method(octave::interpreter &interpreter, const std::string &name, handler run) {
  seed_method(interpreter, name, gpu_class, nullptr, std::move(run));
}

void add_host_method(octave::interpreter &interpreter, const std::string &name, trigger when,
                     const handler &run) {
  for (const char *class_name : {"double", "single", "int8", "int16", "int32", "int64", "uint8",
                                 "uint16", "uint32", "uint64", "char", "logical", "cell"})
    seed_method(interpreter, name, class_name, when, run);
}

octave_value_list call_function(const std::string &name, const octave_value_list &args,
                                int nargout) {
  return the_interpreter().feval(name, args, nargout);
}

handler method_of(const octave_value &object, const std::string &name) {
  octave::symbol_table &symbols = the_interpreter().get_symbol_table();
  const octave_value method = symbols.find_method(name, object.class_name());
  if (method.is_undefined() || !symbols.set_class_relationship(object.class_name(), gpu_class))
    return {};
  return [method](const call &c) { return the_interpreter().feval(method, c.args, c.nargout); };
}

std::string calling_folder() {
  // Unlike current_user_code, this looks past the frames of cellfun and feval.
  const octave_user_code *code = the_interpreter().get_evaluator().debug_user_code();
  if (!code)
    return "";
  // An anonymous function has no file, but remembers the folder where it was made.
  const std::string file = code->fcn_file_name();
  return file.empty() ? code->dir_name() : file.substr(0, file.rfind('/'));
}

std::string running_function() {
  const octave_function *function = the_interpreter().get_evaluator().current_function();
  return function ? function->name() : "";
}

// A call that is written out has the text of its arguments, and cellfun has a frame.
bool is_called_by_brackets(const call &c) {
  const octave_function *caller = the_interpreter().get_evaluator().current_function();
  const bool is_from_builtin = caller && caller->is_builtin_function() &&
                               caller->name().rfind("eval", 0) != 0 && caller->name() != "source";
  return c.nargout == 1 && c.args.name_tags().isempty() && !is_from_builtin;
}

octave_value postponed(const octave::execution_exception &failure) {
  return octave_value(new postponed_error(failure));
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
      !dlopen(self.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE | RTLD_GLOBAL))
    error("gpuarray: cannot keep the package's library loaded");
}

} // namespace gpuarray
