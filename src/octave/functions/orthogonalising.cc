// The step of modified Gram-Schmidt that gmres takes in each iteration.
#include "functions/functions.h"

#include <vector>

namespace gpuarray {

namespace {

octave_value_list mgorth(const call &c) {
  require_counts(c, 2, 2, 2);
  const octave_value &basis = c.args(1);
  require(c.args(0).isfloat() && basis.isfloat() &&
              c.args(0).is_single_type() == basis.is_single_type(),
          "the arguments are not both single or both double");
  require(basis.ndims() == 2 && !basis.isempty() && c.args(0).dims() == dim_vector(basis.rows(), 1),
          "the basis is empty, or the vector is not a column of its height");
  const array vectors = to_array(basis);
  array x = to_array(c.args(0));
  std::vector<array> weights;
  for (octave_idx_type k = 0; k < basis.columns(); k++) {
    const ga_subscript column[] = {{GA_COLON, {}, 0, 0, nullptr, nullptr},
                                   {GA_RANGE, {2, {1, 1}}, k, 1, nullptr, nullptr}};
    const array vector = make(ga_index, vectors, 2, column);
    weights.push_back(make(ga_dot, vector, x, 0));
    x = apply("minus", {x, apply("times", {weights.back(), vector})});
  }
  const array length = make(ga_norm, x, 2.0, 0);
  weights.push_back(length);
  x = apply("merge", {apply("gt", {length, upload(0.0)}), apply("rdivide", {x, length}), x});
  const std::vector<ga_array *> pieces(weights.begin(), weights.end());
  return ovl(wrap(x),
             wrap(make(ga_concatenate, 1, false, static_cast<int>(pieces.size()), pieces.data())));
}

void add_orthogonalising(native_table &table) { table["mgorth"] = mgorth; }

const family registered(add_orthogonalising);

} // namespace

} // namespace gpuarray
