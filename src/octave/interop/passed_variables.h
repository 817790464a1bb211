// Which variable a function was given. Octave hands a MEX file only values, so this is read from
// the caller's statement and workspace.
#ifndef GPUARRAY_OCTAVE_PASSED_VARIABLES_H
#define GPUARRAY_OCTAVE_PASSED_VARIABLES_H

#include "value/holders.h"

#include <memory>
#include <optional>
#include <vector>

namespace octave {
class stack_frame;
}

namespace gpuarray {

using frame = std::shared_ptr<octave::stack_frame>;

// The places that hold VALUE, among the variables that may have been passed to CALLEE. It stops at
// two. Nothing, if a variable has more than MOST_VALUES parts.
std::optional<std::vector<holder>> passed_holders(const frame &callee, const octave_value &value,
                                                  int64_t most_values = INT64_MAX);

// Whether one of those variables is a handle object, all of whose copies are the same object.
bool passes_handle_object(const frame &callee);

// Assigns CHANGED to the one place that VALUE was passed from; false if that cannot be told. A
// function without results can only have meant its own caller's variable, so that changes too.
bool assign_to_passed(const frame &callee, const octave_value &value, const octave_value &changed);

} // namespace gpuarray

#endif
