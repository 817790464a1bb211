// Diagonal and permutation matrices on the device. As on the host, each is held as one column, and
// its zeros take no part in products. Code that knows only full arrays is given the full form.
#ifndef GPUARRAY_OCTAVE_STRUCTURED_VALUE_H
#define GPUARRAY_OCTAVE_STRUCTURED_VALUE_H

#include "value/value.h"

#include <cstdint>

namespace gpuarray {

struct structured {
  bool is_permutation;
  array column; // The diagonal, or else the doubles for which P * A is A(column, :).
  int64_t rows, columns;
};

// On the host or on the device.
inline bool is_structured(const octave_value &value) {
  return value.is_diag_matrix() || value.is_perm_matrix();
}

// The matrix of such a gpuArray, or an upload of such a host matrix.
structured to_structured(const octave_value &value);

// A matrix of one element becomes a scalar, as on the host.
octave_value wrap(structured matrix);

// VALUES is a vector of floats, which is cropped or padded to the length of the diagonal.
octave_value wrap_diagonal(const array &values, int64_t rows, int64_t columns);
octave_value wrap_permutation(const array &order);

// A full array, or a diagonal or permutation matrix, as a gpuArray of the same kind.
octave_value to_gpu(const octave_value &value);

// A diagonal matrix in full, with ZERO around the diagonal.
array expanded(const structured &diagonal, double zero);

// The order that undoes ORDER.
array inverted(const array &order);

// X(ROWS, :) and X(:, COLUMNS), for subscripts on the device.
array rows_of(const array &x, const array &rows);
array columns_of(const array &x, const array &columns);

array resized(const array &x, int64_t rows, int64_t columns);
array as_row(const array &x);

} // namespace gpuarray

#endif
