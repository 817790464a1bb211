#include "sparse/sparse_functions.h"

#include "functions/functions.h"

namespace gpuarray {

namespace {

sparse matrix_argument(const call &c) {
  require(is_sparse_gpu(c.args(0)) && !c.args(0).isempty(),
          "the first argument is not a sparse gpuArray with elements");
  return to_sparse(c.args(0));
}

int64_t diagonal_argument(const call &c) {
  require_counts(c, 1, 2);
  return c.args.length() == 2 ? whole_number(c.args(1)) : 0;
}

octave_value_list assemble(const call &c) {
  octave_value_list args = c.args;
  const bool last_wins = take_word(args, "unique");
  if (!last_wins && !take_word(args, "sum"))
    take_word(args, "summation");
  require(args.length() == 3 || args.length() == 5 || args.length() == 6,
          "sparse needs subscripts and values, and both extents or neither");
  if (!has_gpu(args.slice(0, 3)))
    throw host_data();
  for (int k = 0; k < args.length(); k++)
    require(!args(k).is_string(), "an argument is text");
  ga_shape shape = {2, {0, 0}};
  for (int k = 3; k < args.length(); k++) {
    const int64_t number = whole_number(args(k));
    require(number >= 0, "a size is negative");
    if (k < 5)
      shape.dims[k - 3] = number;
  }
  return wrap(make_sparse(ga_sparse_assemble, to_array(args(0)), to_array(args(1)),
                          to_array(args(2)), args.length() > 3 ? &shape : nullptr, last_wins));
}

octave_value_list make_matrix(const call &c) {
  require_counts(c, 1, 7);
  if (c.args.length() == 2)
    throw host_data();
  if (c.args.length() > 2)
    return assemble(c);
  if (c.args(0).issparse())
    return c.args(0).iscomplex() ? octave::unary_op(octave_value::op_uplus, c.args(0)) : c.args(0);
  return wrap(make_sparse(ga_sparse_from_full, to_array(c.args(0))));
}

octave_value_list on_nonzeros(const call &c) {
  require_counts(c, 1, 1);
  const ga_op *op = ga_op_find(c.name == "angle" ? "arg" : c.name.c_str());
  return wrap(make_sparse(ga_sparse_apply, op, matrix_argument(c).get(), nullptr));
}

octave_value_list to_double(const call &c) {
  require_counts(c, 1, 1);
  if (!c.args(0).islogical())
    return c.args;
  return wrap(make_sparse(ga_sparse_apply, ga_op_find("uplus"), matrix_argument(c).get(), nullptr));
}

octave_value_list count_nonzeros(const call &c) {
  require_counts(c, 1, 1);
  return wrap(upload(static_cast<double>(c.args(0).nnz())));
}

octave_value_list find(const call &c) {
  require_counts(c, 1, 1, 3);
  const octave_value &x = c.args(0);
  require(x.numel() > 1 && (c.nargout > 1 || x.numel() < octave_idx_type(1) << 53),
          "the matrix is a scalar, or its positions exceed flintmax");
  array found[3];
  perform(ga_sparse_find, matrix_argument(c).get(), found[0].slot(), found[1].slot(),
          found[2].slot());
  if (c.nargout <= 1) {
    const array before = apply("minus", {found[1], upload(1.0)});
    const array skipped = apply("times", {before, upload(static_cast<double>(x.rows()))});
    found[0] = apply("plus", {found[0], skipped});
  }
  octave_value_list results;
  for (int k = 0; k < std::max(c.nargout, 1); k++)
    results.append(wrap(x.rows() == 1 ? make(ga_transpose, found[k], false) : found[k]));
  return results;
}

octave_value_list sum(const call &c) {
  require_counts(c, 1, 2);
  return wrap(make_sparse(ga_sparse_sum, matrix_argument(c).get(), dim_argument(c.args, 1)));
}

octave_value_list diag(const call &c) {
  return wrap(make_sparse(ga_sparse_diag, matrix_argument(c).get(), diagonal_argument(c)));
}

// Some versions refuse a diagonal that lies outside the matrix.
octave_value_list triangle(const call &c) {
  const int64_t diagonal = diagonal_argument(c);
  require(diagonal > -c.args(0).rows() && diagonal < c.args(0).columns(),
          "the diagonal lies outside the matrix");
  return wrap(
      make_sparse(ga_sparse_triangle, matrix_argument(c).get(), c.name == "triu", diagonal));
}

native_table sparse_natives() {
  native_table table = {{"double", to_double}, {"nnz", count_nonzeros}, {"find", find},
                        {"sum", sum},          {"diag", diag},          {"tril", triangle},
                        {"triu", triangle}};
  for (const char *keeps_zero :
       {"abs",   "angle", "arg",   "asin", "asinh", "atan",  "atanh",  "ceil", "conj",
        "expm1", "fix",   "floor", "imag", "isinf", "isnan", "log1p",  "real", "round",
        "sign",  "sin",   "sinh",  "sqrt", "tan",   "tanh",  "logical"})
    table[keeps_zero] = on_nonzeros;
  return table;
}

const family registered([](native_table &table) { table["sparse"] = make_matrix; });

} // namespace

octave_value_list call_with_sparse(const call &c, const handler &native) {
  static const native_table natives = sparse_natives();
  if (c.name == "sparse")
    return native(c);
  const auto found = natives.find(c.name);
  if (found == natives.end())
    throw declined("it does not take a sparse matrix on the device");
  return found->second(c);
}

} // namespace gpuarray
