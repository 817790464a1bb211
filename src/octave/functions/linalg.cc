// Factorisations, inverses and the page functions.
#include "functions/functions.h"
#include "operators/matrix_operators.h"
#include "structured/structured_value.h"

#include <octave/error.h>

#include <array>

namespace gpuarray {

namespace {

int64_t extent(const array &x, int dim) { return ga_shape_of(x)->dims[dim]; }

octave_value number_like(double number, const array &model) {
  return wrap(make(ga_cast, upload(number), ga_type_of(model)));
}

bool has_option(const call &c, const char *word) {
  return c.args.length() == 2 && is_option(c.args(1), word);
}

bool has_zero_option(const call &c) {
  return c.args.length() == 2 && !c.args(1).is_string() && whole_number(c.args(1)) == 0;
}

handler of_matrix(ga_status (*function)(ga_array *, ga_array **)) {
  return [=](const call &c) {
    require_counts(c, 1, 1);
    return wrap(make(function, data_argument(c)));
  };
}

handler inverting(decltype(&ga_inverse) function, int most_results) {
  return [=](const call &c) {
    require_counts(c, 1, 1, most_results);
    const array x = data_argument(c);
    ga_condition condition{};
    const array inverse = make(function, x, &condition);
    // Versions of Octave differ on whether a scalar zero earns a warning.
    require(!condition.is_singular || extent(x, 0) > 1, "the argument is a singular scalar");
    if (c.nargout == 2)
      return ovl(wrap(inverse), number_like(condition.rcond, x));
    warn_if_singular(condition);
    return ovl(wrap(inverse));
  };
}

octave_value_list pinv(const call &c) {
  require_counts(c, 1, 2);
  const array x = data_argument(c);
  const octave_value tolerance = c.args.length() == 2 ? to_host(c.args(1)) : octave_value(0.0);
  require(tolerance.is_real_scalar() && tolerance.double_value() >= 0,
          "the tolerance is not a real scalar of at least 0");
  return wrap(make(ga_pseudoinverse, x, tolerance.double_value()));
}

octave_value_list chol(const call &c) {
  require_counts(c, 1, 2, 2);
  const bool lower = has_option(c, "lower");
  require(c.args.length() == 1 || lower || has_option(c, "upper"),
          "the option is neither \"lower\" nor \"upper\"");
  int64_t failed_at = 0;
  const array factor = make(ga_cholesky, data_argument(c), lower, &failed_at);
  if (failed_at != 0 && c.nargout < 2)
    error("chol: input matrix must be positive definite");
  return ovl(wrap(factor), wrap(upload(static_cast<double>(failed_at))));
}

octave_value_list lu(const call &c) {
  require_counts(c, 1, 2, 3);
  const bool as_vector = has_option(c, "vector");
  require(c.args.length() == 1 || as_vector, "the only option on the device is \"vector\"");
  const ga_lu_form form = c.nargout < 2    ? GA_LU_PACKED
                          : c.nargout == 2 ? GA_LU_PERMUTED
                                           : GA_LU_VECTOR;
  std::array<ga_array *, 3> made{};
  perform(ga_lu, data_argument(c), form, made.data());
  octave_value_list results;
  for (ga_array *part : made) {
    array owned;
    *owned.slot() = part;
    if (part)
      results.append(results.length() == 2 && !as_vector ? wrap_permutation(owned) : wrap(owned));
  }
  return results;
}

// Versions of Octave differ on what a single result holds, and the device does not pivot columns.
octave_value_list qr(const call &c) {
  require_counts(c, 1, 2, 2);
  const array x = data_argument(c);
  const bool economy = has_zero_option(c);
  require(c.nargout == 2 && (c.args.length() == 1 || economy),
          "only [Q, R] in the full or the economy form runs on the device");
  array q;
  array r;
  perform(ga_qr, x, economy, q.slot(), r.slot());
  return ovl(wrap(q), wrap(r));
}

octave_value_list svd(const call &c) {
  require_counts(c, 1, 2, 3);
  const array x = data_argument(c);
  // A number asks for less only of a tall matrix.
  const bool economy =
      c.args.length() == 2 && (!c.args(1).is_real_scalar() || extent(x, 0) > extent(x, 1));
  array values;
  array u;
  array v;
  const bool wants_vectors = c.nargout > 1;
  perform(ga_svd, x, economy, values.slot(), wants_vectors ? u.slot() : nullptr,
          wants_vectors ? v.slot() : nullptr);
  if (!wants_vectors)
    return wrap(values);
  return ovl(wrap(u), wrap_diagonal(values, extent(u, 1), extent(v, 1)), wrap(v));
}

octave_value_list eig(const call &c) {
  require_counts(c, 1, 2, 2);
  const array x = data_argument(c);
  const bool wants_vectors = c.nargout == 2;
  require(c.args.length() == 1 || has_option(c, "vector") || has_option(c, "matrix"),
          "the second argument is neither \"vector\" nor \"matrix\"");
  array values;
  array vectors;
  perform(ga_eig, x, values.slot(), wants_vectors ? vectors.slot() : nullptr);
  const bool as_matrix = c.args.length() == 1 ? wants_vectors : has_option(c, "matrix");
  const octave_value lambda =
      as_matrix ? wrap_diagonal(values, extent(x, 0), extent(x, 0)) : wrap(values);
  return wants_vectors ? ovl(wrap(vectors), lambda) : ovl(lambda);
}

array float_argument(const octave_value &value) {
  require(value.isfloat(), "an argument is neither single nor double");
  return to_array(value);
}

octave_value_list blkmm(const call &c) {
  require_counts(c, 2, 2);
  const dim_vector left = c.args(0).dims();
  const dim_vector right = c.args(1).dims();
  require(left.ndims() == right.ndims() && left(1) == right(0),
          "the sizes of the pages do not agree");
  for (int dim = 2; dim < left.ndims(); dim++)
    require(left(dim) == right(dim), "the numbers of pages differ");
  return wrap(make(ga_page_matmul, float_argument(c.args(0)), float_argument(c.args(1))));
}

array turn_pages(const array &x, const octave_value &how) {
  if (is_option(how, "none"))
    return x;
  require(is_option(how, "transpose") || is_option(how, "ctranspose"),
          "the option is not \"none\", \"transpose\" or \"ctranspose\"");
  std::array<int, GA_MAX_DIMS> order{1, 0};
  for (int dim = 2; dim < GA_MAX_DIMS; dim++)
    order[dim] = dim;
  perform(ga_evaluate, x);
  const array turned = make(ga_permute, x, ga_shape_of(x)->ndims, order.data());
  const bool conjugates = is_option(how, "ctranspose") && ga_type_is_complex(ga_type_of(x));
  return conjugates ? apply("conj", {turned}) : turned;
}

octave_value_list pagemtimes(const call &c) {
  require_counts(c, 2, 4);
  if (c.args.length() == 2)
    return wrap(make(ga_page_matmul, float_argument(c.args(0)), float_argument(c.args(1))));
  require(c.args.length() == 4, "each array needs its own option");
  return wrap(make(ga_page_matmul, turn_pages(float_argument(c.args(0)), c.args(1)),
                   turn_pages(float_argument(c.args(2)), c.args(3))));
}

octave_value_list pagemldivide(const call &c) {
  require_counts(c, 2, 2);
  ga_condition condition{};
  const array solutions =
      make(ga_page_solve, float_argument(c.args(0)), float_argument(c.args(1)), &condition);
  warn_if_singular(condition);
  return wrap(solutions);
}

void add_linear_algebra(native_table &table) {
  table["inv"] = table["inverse"] = inverting(ga_inverse, 2);
  table["det"] = of_matrix(ga_determinant);
  table["rcond"] = of_matrix(ga_rcond);
  table["pinv"] = pinv;
  table["chol"] = chol;
  table["lu"] = lu;
  table["qr"] = qr;
  table["svd"] = svd;
  table["eig"] = eig;
  table["blkmm"] = blkmm;
  table["pagetranspose"] = [](const call &c) {
    require_counts(c, 1, 1);
    return ovl(wrap(turn_pages(data_argument(c), "transpose")));
  };
  table["pagemtimes"] = pagemtimes;
  table["pagemldivide"] = pagemldivide;
  table["pageinv"] = inverting(ga_page_inverse, 1);
}

const family registered(add_linear_algebra);

} // namespace

} // namespace gpuarray
