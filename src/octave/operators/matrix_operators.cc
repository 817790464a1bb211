#include "operators/matrix_operators.h"

#include <octave/error.h>
#include <octave/lo-array-errwarn.h>

namespace gpuarray {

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
