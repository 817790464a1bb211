// Operators with a diagonal or permutation matrix, on the host or the device, among their operands.
// Each gives an undefined value where the host too computes with the full form.
#ifndef GPUARRAY_OCTAVE_STRUCTURED_OPERATORS_H
#define GPUARRAY_OCTAVE_STRUCTURED_OPERATORS_H

#include "structured/structured_value.h"

namespace gpuarray {

octave_value structured_operator(octave_value::unary_op op, const octave_value &operand);
octave_value structured_operator(octave_value::binary_op op, const octave_value &left,
                                 const octave_value &right);

// VALUES ./ DIVISORS, but 0 where the divisor is: how the host divides by a diagonal matrix.
array divide_or_zero(const array &values, const array &divisors);

octave_value structured_to_sparse(const structured &matrix);

} // namespace gpuarray

#endif
