// Subscripts of diagonal and permutation matrices. Each function gives an undefined value where
// the full form serves.
#ifndef GPUARRAY_OCTAVE_STRUCTURED_INDEXING_H
#define GPUARRAY_OCTAVE_STRUCTURED_INDEXING_H

#include "structured/structured_value.h"

namespace gpuarray {

octave_value index_structured(const structured &matrix, const octave_value_list &subscripts);

// The diagonal matrix with one element of its diagonal replaced.
octave_value assign_on_diagonal(const octave_value &diagonal, const octave_value_list &subscripts,
                                const octave_value &value);

} // namespace gpuarray

#endif
