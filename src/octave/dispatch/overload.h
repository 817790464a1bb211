// Putting our code in the way of Octave's functions. This header, methods.h and function_table.h
// hide all that rests on undocumented behaviour of the interpreter.
#ifndef GPUARRAY_OCTAVE_OVERLOAD_H
#define GPUARRAY_OCTAVE_OVERLOAD_H

#include <octave/octave-config.h>

#include <octave/ovl.h>
#include <octave/quit.h>

#include <functional>
#include <string>
#include <vector>

namespace octave {
class interpreter;
}

namespace gpuarray {

// One call of an overloaded function.
struct call {
  const std::string &name;
  const octave_value_list &args;
  int nargout;

  // Runs what Octave would have run.
  std::function<octave_value_list(const octave_value_list &)> original;
};

using handler = std::function<octave_value_list(const call &)>;
using trigger = bool (*)(const octave_value_list &);

std::vector<std::string> builtin_names(octave::interpreter &interpreter);
bool is_builtin(octave::interpreter &interpreter, const std::string &name);

// Calls of the built-in NAME whose arguments satisfy WHEN go to RUN.
void replace_builtin(octave::interpreter &interpreter, const std::string &name, trigger when,
                     handler run);

// MEMBER gives the function that the handle @NAME.member stands for.
using member_lookup = handler (*)(const std::string &member);
void add_function(octave::interpreter &interpreter, const std::string &name,
                  const std::string &help, handler run, member_lookup member = nullptr);

// Calls the built-in NAME, whatever hides it. Any other name is looked up as usual.
octave_value_list call_function(const std::string &name, const octave_value_list &args,
                                int nargout = 1);

// Calls FUNCTION as if the running code had, which named it NAME.
octave_value_list call_as_caller(const std::string &name, const octave_value &function,
                                 const octave_value_list &args, int nargout);

// The folder of the .m file that is running; empty at the prompt.
std::string calling_folder();

// The innermost function that is running, compiled or not.
std::string running_function();

// Whether a method was reached from [a, b] or a:b rather than by its name.
bool is_called_by_syntax(const octave_value_list &args, int nargout);

// Undoes all of the above, and removes the planted methods.
void remove_overloads(octave::interpreter &interpreter);

// Values and function objects outlive `clear` and even the interpreter, so their code must too.
// MEX files find the C interface there, without linking.
void pin_this_library();

} // namespace gpuarray

#endif
