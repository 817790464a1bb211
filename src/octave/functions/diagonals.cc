// Diagonals, triangles and Kronecker products.
#include "functions/functions.h"
#include "structured/structured_value.h"

#include <algorithm>

namespace gpuarray {

namespace {

// Only floats on the main diagonal make a diagonal matrix.
octave_value with_diagonal(const array &values, int64_t diagonal, const ga_shape &shape) {
  if (diagonal == 0 && ga_type_is_float(ga_type_of(values)) &&
      std::min(shape.dims[0], shape.dims[1]) >= 0)
    return wrap_diagonal(values, shape.dims[0], shape.dims[1]);
  return wrap(make(ga_diagonal_matrix, values, diagonal, &shape));
}

octave_value_list diag(const call &c) {
  require_counts(c, 1, 3);
  const array x = data_argument(c);
  const dim_vector dims = c.args(0).dims();
  if (c.args.length() == 3) {
    const ga_shape shape = {2, {whole_number(c.args(1)), whole_number(c.args(2))}};
    require(dims.isvector(), "a size is given for an array that is not a vector");
    return with_diagonal(x, 0, shape);
  }
  const int64_t diagonal = c.args.length() == 2 ? whole_number(c.args(1)) : 0;
  if (dims.zero_by_zero())
    return wrap(x);
  if (!dims.isvector())
    return wrap(make(ga_diagonal_of, x, diagonal));
  const int64_t order = ga_numel(x) + std::abs(diagonal);
  const ga_shape shape = {2, {order, order}};
  return with_diagonal(x, diagonal, shape);
}

octave_value_list triangle(const call &c, bool upper) {
  octave_value_list args = c.args;
  const bool packs = take_word(args, "pack");
  require((args.length() == 1 || args.length() == 2) && c.nargout <= 1,
          "there are too many arguments or results");
  const array x = data_argument(c);
  const int64_t diagonal = args.length() == 2 ? whole_number(args(1)) : 0;
  if (!packs)
    return wrap(make(ga_triangle, x, upper, diagonal));
  const bool yes = true;
  const array all = make(ga_constant, device(), GA_BOOL, ga_shape_of(x), &yes);
  const array inside = make(ga_triangle, all, upper, diagonal);
  const ga_subscript mask = {GA_ARRAY, {}, 0, 0, nullptr, inside};
  const array packed = make(ga_index, x, 1, &mask);
  const ga_shape column = {2, {ga_numel(packed), 1}};
  return wrap(make(ga_reshape, packed, &column));
}

octave_value_list kron(const call &c) {
  require_counts(c, 2, INT32_MAX);
  array product;
  for (octave_idx_type k = 0; k < c.args.length(); k++) {
    require(!c.args(k).is_string(), "an argument is text");
    product = k == 0 ? to_array(c.args(k)) : make(ga_kron, product, to_array(c.args(k)));
  }
  return wrap(product);
}

void add_matrices(native_table &table) {
  table["diag"] = diag;
  table["tril"] = [](const call &c) { return triangle(c, false); };
  table["triu"] = [](const call &c) { return triangle(c, true); };
  table["kron"] = kron;
}

const family registered(add_matrices);

} // namespace

} // namespace gpuarray
