// The functions that treat diagonal and permutation matrices apart, as the host's do.
#ifndef GPUARRAY_OCTAVE_STRUCTURED_FUNCTIONS_H
#define GPUARRAY_OCTAVE_STRUCTURED_FUNCTIONS_H

#include "functions/functions.h"

namespace gpuarray {

// Puts these cases in front of the natives for full arrays, which must be in the table.
void add_structured_cases(native_table &table);

} // namespace gpuarray

#endif
