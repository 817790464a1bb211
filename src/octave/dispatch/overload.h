// Putting our code in the way of Octave's functions. All that rests on undocumented behaviour of
// the interpreter is behind this header.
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

// Calls of NAME with a gpuArray go to RUN, whatever else has that name.
void add_method(octave::interpreter &interpreter, const std::string &name, handler run);

// The same for calls with host values alone that satisfy WHEN: how to get in front of an .m file.
void add_host_method(octave::interpreter &interpreter, const std::string &name, trigger when,
                     const handler &run);

// MEMBER gives the function that the handle @NAME.member stands for.
using member_lookup = handler (*)(const std::string &member);
void add_function(octave::interpreter &interpreter, const std::string &name,
                  const std::string &help, handler run, member_lookup member = nullptr);

octave_value_list call_function(const std::string &name, const octave_value_list &args,
                                int nargout = 1);

// The method NAME of OBJECT's class; empty if there is none. That class outranks gpuArray from then
// on.
handler method_of(const octave_value &object, const std::string &name);

// The folder of the .m file that is running; empty at the prompt.
std::string calling_folder();

// The innermost function that is running, compiled or not.
std::string running_function();

// Whether a method horzcat or vertcat was reached from [a, b] rather than by its name.
bool is_called_by_brackets(const call &c);

// Octave replaces an error inside [a, b] by "method failed". Returned from there instead, this
// value raises the error as soon as the interpreter looks at it.
octave_value postponed(const octave::execution_exception &failure);

// Undoes all of the above.
void remove_overloads(octave::interpreter &interpreter);

// Values and function objects outlive `clear` and even the interpreter, so their code must too.
// MEX files find the C interface there, without linking.
void pin_this_library();

} // namespace gpuarray

#endif
