#include "operators/matrix_operators.h"

#include <octave/dColVector.h>
#include <octave/dRowVector.h>
#include <octave/error.h>
#include <octave/lo-array-errwarn.h>

#include <numeric>

namespace gpuarray {

namespace {

bool is_structured(const octave_value &value) {
  return value.is_diag_matrix() || value.is_perm_matrix();
}

array scale(const array &full, const octave_value &factors, bool divides) {
  const array line = upload(factors);
  if (!divides)
    return apply("times", {line, full});
  return apply("merge",
               {apply("eq", {line, upload(0.0)}), upload(0.0), apply("rdivide", {full, line})});
}

// What the operator does to the positions, it does to the rows or columns.
array permute(const array &full, octave_value::binary_op op, const octave_value &permutation,
              bool is_left) {
  RowVector positions(permutation.rows());
  std::iota(positions.fortran_vec(), positions.fortran_vec() + positions.numel(), 1);
  const array order = upload(is_left ? octave::binary_op(op, permutation, positions.transpose())
                                     : octave::binary_op(op, positions, permutation));
  ga_subscript subscripts[2] = {};
  subscripts[!is_left].kind = GA_ARRAY;
  subscripts[!is_left].array = order;
  return make(ga_index, full, 2, subscripts);
}

} // namespace

array scale_or_permute(octave_value::binary_op op, const octave_value &left,
                       const octave_value &right) {
  const bool is_left = is_structured(left);
  const octave_value &structured = is_left ? left : right;
  const octave_value &other = is_left ? right : left;
  if (!is_structured(structured) || op == (is_left ? octave_value::op_div : octave_value::op_ldiv))
    return {};
  const octave_idx_type order = structured.rows();
  if (order < 2 || structured.columns() != order || !other.isfloat() || other.ndims() != 2 ||
      other.dims()(!is_left) != order)
    return {};
  if (structured.is_perm_matrix())
    return permute(to_array(other), op, structured, is_left);
  const dim_vector along = is_left ? dim_vector(order, 1) : dim_vector(1, order);
  return scale(to_array(other), structured.diag().reshape(along), op != octave_value::op_mul);
}

void warn_if_singular(const ga_condition &condition) {
  if (condition.is_singular)
    octave::warn_singular_matrix(condition.rcond);
}

array left_divide(ga_array *a, ga_array *b) {
  static const ga_op *const rdivide = ga_op_find("rdivide");
  if (ga_numel(a) == 1)
    return apply(rdivide, {b, a});
  ga_condition condition{};
  array solution = make(ga_solve, a, b, &condition);
  warn_if_singular(condition);
  return solution;
}

array right_divide(ga_array *a, ga_array *b) {
  if (ga_numel(b) == 1)
    return left_divide(b, a);
  const array turned = left_divide(make(ga_transpose, b, false), make(ga_transpose, a, false));
  return make(ga_transpose, turned, false);
}

array raise_to_power(ga_array *a, ga_array *b) {
  if (ga_numel(a) == 1 && ga_numel(b) == 1)
    return apply("power", {a, b});
  ga_condition condition{};
  array power = make(ga_matrix_power, a, b, &condition);
  if (condition.is_singular && condition.rcond == 0)
    warning("inverse: matrix singular to machine precision, rcond = 0");
  return power;
}

} // namespace gpuarray
