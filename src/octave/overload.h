// Putting our code in the way of Octave's functions. All that rests on undocumented behaviour of
// the interpreter is behind this header.
#ifndef GPUARRAY_OCTAVE_OVERLOAD_H
#define GPUARRAY_OCTAVE_OVERLOAD_H

#include <octave/octave-config.h>

#include <octave/ovl.h>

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

  // Runs what Octave would have run. For an .m function, the arguments must be host values.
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

void add_function(octave::interpreter &interpreter, const std::string &name,
                  const std::string &help, handler run);

// Undoes all of the above.
void remove_overloads(octave::interpreter &interpreter);

// Values and function objects outlive `clear` and even the interpreter, so their code must too.
void pin_this_library();

} // namespace gpuarray

#endif
