// The operators of linear algebra.
#ifndef GPUARRAY_OCTAVE_MATRIX_OPERATORS_H
#define GPUARRAY_OCTAVE_MATRIX_OPERATORS_H

#include "value/value.h"

namespace gpuarray {

array left_divide(ga_array *a, ga_array *b);
array right_divide(ga_array *a, ga_array *b);
array raise_to_power(ga_array *a, ga_array *b);

// The host's own warning.
void warn_if_singular(const ga_condition &condition);

} // namespace gpuarray

#endif
