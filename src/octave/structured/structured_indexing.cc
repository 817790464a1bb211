#include "structured/structured_indexing.h"

#include <octave/dColVector.h>
#include <octave/idx-vector.h>
#include <octave/lo-array-errwarn.h>

#include <algorithm>
#include <optional>

namespace gpuarray {

namespace {

using octave::idx_vector;

// What kind of matrix results depends on the subscripts' values, so they are read. Empty for a
// subscript that is bad or out of bounds.
std::optional<idx_vector> read_subscript(const octave_value &subscript, octave_idx_type extent) {
  try {
    const idx_vector index = to_host(subscript).index_vector();
    if (index.extent(extent) == extent)
      return index;
  } catch (const octave::index_exception &) {
    return {};
  }
  return {};
}

// As a column of doubles that count from 1.
array positions_of(const idx_vector &index, octave_idx_type extent) {
  ColumnVector positions(index.length(extent));
  for (octave_idx_type k = 0; k < positions.numel(); k++)
    positions(k) = static_cast<double>(index(k) + 1);
  return upload(positions);
}

array inverse_of(const idx_vector &permutation, octave_idx_type extent) {
  ColumnVector positions(extent);
  for (octave_idx_type k = 0; k < extent; k++)
    positions(permutation(k)) = static_cast<double>(k + 1);
  return upload(positions);
}

bool is_identity(const structured &diagonal) {
  if (!wrap(diagonal.column).isreal() || ga_type_of(diagonal.column) != GA_DOUBLE)
    return false;
  return wrap(apply("eq", {diagonal.column, upload(1.0)})).is_true();
}

octave_value permuted(const structured &matrix, const idx_vector &rows, const idx_vector &columns) {
  array order = positions_of(rows, matrix.rows);
  if (matrix.is_permutation)
    order = rows_of(matrix.column, order);
  if (!columns.is_colon())
    order = rows_of(inverse_of(columns, matrix.rows), order);
  return wrap_permutation(order);
}

// Costs as much as the block, however large the matrix is.
array block(const structured &matrix, const array &rows, const array &columns) {
  if (matrix.is_permutation)
    return make(ga_cast, apply("eq", {rows_of(matrix.column, rows), as_row(columns)}), GA_DOUBLE);
  const array last = upload(static_cast<double>(ga_numel(matrix.column)));
  const array values = rows_of(matrix.column, apply("min", {rows, last}));
  return apply("merge", {apply("eq", {rows, as_row(columns)}), values, upload(0.0)});
}

} // namespace

octave_value index_structured(const structured &matrix, const octave_value_list &subscripts) {
  if (subscripts.length() != 2)
    return {};
  const std::optional<idx_vector> rows = read_subscript(subscripts(0), matrix.rows);
  const std::optional<idx_vector> columns = read_subscript(subscripts(1), matrix.columns);
  if (!rows || !columns)
    return {};
  const octave_idx_type height = rows->length(matrix.rows);
  const octave_idx_type width = columns->length(matrix.columns);

  if (matrix.rows == matrix.columns && rows->is_permutation(matrix.rows) &&
      columns->is_permutation(matrix.rows)) {
    if (rows->is_colon() && columns->is_colon())
      return wrap(matrix);
    if (matrix.is_permutation || is_identity(matrix))
      return permuted(matrix, *rows, *columns);
  }
  // The host compares the width with the number of rows.
  if (!matrix.is_permutation && rows->is_colon_equiv(height) && columns->is_colon_equiv(width) &&
      width <= matrix.rows)
    return wrap_diagonal(matrix.column, height, width);
  if (ga_numel(matrix.column) == 0)
    return {};
  return wrap(
      block(matrix, positions_of(*rows, matrix.rows), positions_of(*columns, matrix.columns)));
}

octave_value assign_on_diagonal(const octave_value &diagonal, const octave_value_list &subscripts,
                                const octave_value &value) {
  const octave_idx_type count = subscripts.length();
  if (count < 1 || count > 2 || value.issparse() ||
      !(value.is_real_scalar() || (value.is_complex_scalar() && diagonal.iscomplex())))
    return {};
  octave_idx_type place[2] = {0, 0};
  for (int k = 0; k < count; k++) {
    if (subscripts(k).numel() != 1 || !subscripts(k).isnumeric())
      return {};
    const std::optional<idx_vector> index =
        read_subscript(subscripts(k), count == 1 ? diagonal.numel() : diagonal.dims()(k));
    if (!index)
      return {};
    place[k] = (*index)(0);
  }
  if (count == 1) {
    place[1] = place[0] / diagonal.rows();
    place[0] %= diagonal.rows();
  }
  if (place[0] != place[1])
    return {};
  structured matrix = to_structured(diagonal);
  const ga_subscript element = {GA_RANGE, {2, {1, 1}}, place[0], 1, nullptr, nullptr};
  perform(ga_assign, matrix.column.slot(), 1, &element, to_array(value));
  return wrap(matrix);
}

} // namespace gpuarray
