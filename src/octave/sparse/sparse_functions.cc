#include "sparse/sparse_functions.h"

#include "engine/ops/sparse/interface.h"
#include "functions/functions.h"
#include "tools/package_builtins.h"

#include <sstream>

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
  require_counts(c, 1, 3, 3);
  const octave_value &x = c.args(0);
  require((x.numel() > 1 || x.nnz() > 0) && (c.nargout > 1 || x.numel() < octave_idx_type(1) << 53),
          "the matrix is a zero, or its positions exceed flintmax");
  array found[3];
  perform(ga_sparse_find, matrix_argument(c).get(), found[0].slot(), found[1].slot(),
          found[2].slot());
  if (c.args.length() > 1) {
    const int64_t count = std::min<int64_t>(whole_number(c.args(1)), x.nnz());
    const bool is_last = c.args.length() == 3 && !is_word(c.args(2), "first");
    require(count > 0 && (!is_last || is_word(c.args(2), "last")),
            "nothing is to be found, or the direction is unknown");
    const ga_subscript some = {GA_RANGE, {2, {count, 1}}, is_last ? x.nnz() - count : 0,
                               1,        nullptr,         nullptr};
    for (array &each : found)
      each = make(ga_index, each, 1, &some);
  }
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
  require_counts(c, 1, 3);
  octave_value_list args = c.args;
  take_word(args, "double");
  require(args.length() <= 2, "there are other options");
  return wrap(make_sparse(ga_sparse_sum, matrix_argument(c).get(), dim_argument(args, 1)));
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

handler composed(const char *file) {
  return [file](const call &c) { return compose_sparse(file, c.args, c.nargout); };
}

// For a file that serves several functions, and so takes the name first.
handler composed_by(const char *file) {
  return
      [file](const call &c) { return compose_sparse(file, ovl(c.name).append(c.args), c.nargout); };
}

// Octave's own .m file needs only what sparse gpuArrays can do.
octave_value_list original(const call &c) { return c.original(c.args); }

void add(native_table &table, const char *names, const handler &run) {
  std::istringstream words(names);
  for (std::string name; words >> name;)
    table[name] = run;
}

// An empty handler means that the usual native takes sparse matrices too.
native_table sparse_natives() {
  native_table table = {{"double", to_double}, {"nnz", count_nonzeros}, {"find", find},
                        {"sum", sum},          {"diag", diag},          {"tril", triangle},
                        {"triu", triangle}};
  add(table,
      "abs angle arg asin asinh atan atanh ceil conj expm1 fix floor imag isinf isnan log1p real "
      "round sign sin sinh sqrt tan tanh logical",
      on_nonzeros);
  add(table,
      "acos acosh atan2 cbrt cos cosh erf erfc erfinv exp gamma hypot isfinite isna lgamma log "
      "log10 log2 mod rem",
      composed_by("by_elements"));
  add(table, "all any prod sumsq", composed_by("by_lines"));
  add(table, "max min", composed_by("extremes"));
  add(table, "cat horzcat vertcat", composed_by("join"));
  add(table, "circshift ipermute permute reshape resize squeeze vec", composed_by("rearrange"));
  add(table, "issymmetric ishermitian", composed_by("symmetry"));
  add(table, "chol cumsum det eig inv sort svd", composed_by("as_full"));
  for (const auto &[name, file] : {std::pair{"blkdiag", "block_diagonal"},
                                   {"diff", "differences"},
                                   {"dot", "inner_products"},
                                   {"kron", "kronecker"},
                                   {"norm", "norms"}})
    table[name] = composed(file);
  add(table, "sparse spdiags __eigs__ __ichol0__ __ilu0__", {});
  add(table, "accumarray flip fliplr flipud mean meansq repmat rot90 std var", original);
  return table;
}

// These have no other native, so a full gpuArray comes to them too.
const family registered([](native_table &table) {
  table["sparse"] = make_matrix;
  table["spdiags"] = composed("diagonals");
  table["__eigs__"] = composed("some_eigenvalues");
  table["__ichol0__"] = composed("incomplete_cholesky");
  table["__ilu0__"] = composed("incomplete_lu");
  for (const char *name : {"blkdiag", "ishermitian", "issymmetric"})
    table.emplace(name, original);
});

// [i, j, v] = __gpu_entries__ (x) is `find` that gives columns on the device for any matrix.
octave_value_list list_entries(const call &c) {
  require_counts(c, 1, 1, 3);
  const bool is_structured = c.args(0).is_diag_matrix() || c.args(0).is_perm_matrix();
  const octave_value x = is_structured ? call_function("sparse", c.args)(0) : c.args(0);
  require(x.is_double_type() || x.islogical(), "a matrix is neither double nor logical");
  const sparse matrix = x.issparse() ? to_sparse(x) : make_sparse(ga_sparse_from_full, to_array(x));
  array found[3];
  perform(ga_sparse_find, matrix.get(), found[0].slot(), found[1].slot(), found[2].slot());
  return ovl(wrap(found[0]), wrap(found[1]), wrap(found[2]));
}

// __gpu_with_values__ (A, v) has v in the places of the values that __gpu_entries__ (A) gives.
octave_value_list replace_values(const call &c) {
  require_counts(c, 2, 2);
  return wrap(make_sparse(ga_sparse_with_values, to_sparse(c.args(0)).get(), to_array(c.args(1))));
}

// __gpu_keep__ (A, arrays) leaves a cell of arrays with A, which __gpu_kept__ (A) gives as a row.
octave_value_list keep_with_matrix(const call &c) {
  require_counts(c, 2, 2);
  const Cell given = c.args(1).cell_value();
  std::vector<array> arrays;
  for (octave_idx_type k = 0; k < given.numel(); k++)
    arrays.push_back(to_array(given(k)));
  const std::vector<ga_array *> lent(arrays.begin(), arrays.end());
  perform(ga_sparse_keep, to_sparse(c.args(0)).get(), static_cast<int>(lent.size()), lent.data());
  return {};
}

octave_value_list kept_with_matrix(const call &c) {
  require_counts(c, 1, 1);
  const sparse matrix = to_sparse(c.args(0));
  ga_array *const *arrays = nullptr;
  Cell kept(1, ga_sparse_kept(matrix.get(), &arrays));
  for (octave_idx_type k = 0; k < kept.numel(); k++)
    kept(k) = wrap(retained(arrays[k]));
  return ovl(kept);
}

// [below, above, on_diagonal] = __gpu_band__ (A)
octave_value_list measure_band(const call &c) {
  require_counts(c, 1, 1, 3);
  ga_band band{};
  perform(ga_sparse_band, to_sparse(c.args(0)).get(), &band);
  return ovl(static_cast<double>(band.below), static_cast<double>(band.above),
             static_cast<double>(band.on_diagonal));
}

// __gpu_incomplete_lu__ (A, milu)
octave_value_list factor_incompletely(const call &c) {
  require_counts(c, 2, 2);
  const ga_kept_sums kept = is_word(c.args(1), "row")   ? GA_KEEP_ROW_SUMS
                            : is_word(c.args(1), "col") ? GA_KEEP_COLUMN_SUMS
                                                        : GA_KEEP_NO_SUMS;
  return wrap(make_sparse(ga_sparse_incomplete_lu, to_sparse(c.args(0)).get(), kept));
}

} // namespace

octave_value_list call_with_sparse(const call &c, const handler &native) {
  static const native_table natives = sparse_natives();
  const auto found = natives.find(c.name);
  if (found == natives.end())
    throw declined("it does not take a sparse matrix on the device");
  return found->second ? found->second(c) : native(c);
}

void install_sparse_primitives(octave::interpreter &interpreter) {
  add_internal(interpreter, "__gpu_entries__", list_entries);
  add_internal(interpreter, "__gpu_with_values__", replace_values);
  add_internal(interpreter, "__gpu_keep__", keep_with_matrix);
  add_internal(interpreter, "__gpu_kept__", kept_with_matrix);
  add_internal(interpreter, "__gpu_band__", measure_band);
  add_internal(interpreter, "__gpu_incomplete_lu__", factor_incompletely);
}

} // namespace gpuarray
