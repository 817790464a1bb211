// Reading from a function's text what becomes of the arrays that it makes.
#ifndef GPUARRAY_OCTAVE_USES_H
#define GPUARRAY_OCTAVE_USES_H

#include "library/frames.h"

#include <string>

namespace gpuarray {

// Whether the statement that is RUNNING calls CONSTRUCTOR for an array that is better off on the
// device. A host array's subscript is not. Nor is whatever goes into a variable that outlives the
// call, or into one that a loop may take element by element.
bool suits_device(const frame &running, const std::string &constructor);

} // namespace gpuarray

#endif
