// Reductions, scans and statistics, with MATLAB's forms too: "all", several dimensions, "omitnan".
#include "functions/functions.h"
#include "versions.h"

#include <octave/error.h>

#include <algorithm>
#include <cmath>
#include <optional>

namespace gpuarray {

namespace {

bool take_option(octave_value_list &args, const char *word) {
  for (octave_idx_type k = 1; k < args.length(); k++) {
    if (is_option(args(k), word)) {
      args = args.slice(0, k).append(args.slice(k + 1, args.length() - k - 1));
      return true;
    }
  }
  return false;
}

array number(double value) { return upload(octave_value(value)); }

enum class nan_flag { absent, omit, include };

nan_flag take_nan_flag(octave_value_list &args) {
  if (take_option(args, "omitnan") || take_option(args, "omitmissing"))
    return nan_flag::omit;
  if (take_option(args, "includenan") || take_option(args, "includemissing"))
    return nan_flag::include;
  return nan_flag::absent;
}

// The data, and the one dimension that holds all that is to be reduced.
struct lines {
  array x;
  int dim;
  bool is_merged;
};

// The last argument, if it is at POSITION, is a dimension, several, or "all".
lines lines_of(const call &c, const octave_value_list &args, int position) {
  const array x = data_argument({c.name, args, c.nargout, c.original});
  require(args.length() <= position + 1, "an option is not known");
  if (args.length() <= position || args(position).numel() == 1)
    return {x, dim_argument(args, position), false};
  if (is_option(args(position), "all"))
    return {flattened(x), 0, true};
  require(args(position).dims().isvector() && !args(position).isempty(),
          "the dimensions are not a vector");
  std::vector<int> dims;
  for (const int64_t dim : whole_numbers(args(position))) {
    if (dim < 1 || dim >= INT32_MAX || std::count(dims.begin(), dims.end(), dim - 1) > 0)
      error("%s: VECDIM must hold distinct positive integers", c.name.c_str());
    dims.push_back(static_cast<int>(dim - 1));
  }
  std::sort(dims.begin(), dims.end());
  return {make(ga_merge_dims, x, static_cast<int>(dims.size()), dims.data()), dims[0], true};
}

// A reduction, or a scan in the direction that the arguments name.
enum class pattern { reduce, scan };

bool take_reverse(pattern kind, octave_value_list &args) {
  return kind == pattern::scan && !take_option(args, "forward") && take_option(args, "reverse");
}

octave_value_list fold(pattern kind, ga_reduction reduction, lines in, bool reverse, int nargout) {
  require(kind == pattern::reduce || !in.is_merged,
          "a running result is wanted over several dimensions");
  require(!reverse || nargout < 2, "positions are wanted in the reverse direction");
  if (reverse)
    in.x = make(ga_reverse, in.x, in.dim);
  array values;
  array positions;
  const auto function = kind == pattern::scan ? ga_scan : ga_reduce;
  perform(function, reduction, in.x, in.dim, values.slot(),
          nargout > 1 ? positions.slot() : nullptr);
  if (reverse)
    values = make(ga_reverse, values, in.dim);
  return nargout > 1 ? ovl(wrap(values), wrap(positions)) : ovl(wrap(values));
}

// For all but min and max. The engine too takes [] for a column, but no other empty shape.
octave_value_list fold_terms(pattern kind, ga_reduction reduction, lines in, bool reverse) {
  if (!host::reduces_0x0_like_any_shape || kind == pattern::scan || in.dim == GA_DEFAULT_DIM ||
      !to_dims(*ga_shape_of(in.x)).zero_by_zero())
    return fold(kind, reduction, in, reverse, 1);
  const ga_shape pages = {3, {0, 0, 2}};
  const ga_shape shape = {2, {in.dim == 0, in.dim == 1}};
  in.x = make(ga_reshape, in.x, &pages);
  return wrap(make(ga_reshape, to_array(fold(kind, reduction, in, false, 1)(0)), &shape));
}

handler logical(ga_reduction reduction) {
  return [=](const call &c) {
    require_counts(c, 1, 2);
    return fold_terms(pattern::reduce, reduction, lines_of(c, c.args, 1), false);
  };
}

// Without NATIVE, the function takes no option for the result's class.
handler accumulating(pattern kind, ga_reduction usual, std::optional<ga_reduction> native = {}) {
  return [=](const call &c) {
    require_counts(c, 1, 5);
    octave_value_list args = c.args;
    const bool omit_nan = take_nan_flag(args) == nan_flag::omit;
    const bool reverse = take_reverse(kind, args);
    const bool is_native = native && take_word(args, "native");
    // The host's "extra" adds singles as doubles.
    const bool is_extra =
        c.name == "sum" && c.args(0).is_single_type() && !is_native && take_word(args, "extra");
    const bool is_double = is_extra || (native && !is_native && take_word(args, "double"));
    lines in = lines_of(c, args, 1);
    if (is_double)
      in.x = make(ga_cast, in.x, GA_DOUBLE);
    if (omit_nan)
      in.x = make(ga_replace_nan, in.x, usual == GA_PROD ? 1 : 0);
    if (host::scans_integers_natively && kind == pattern::scan &&
        ga_type_is_integer(ga_type_of(in.x)))
      return fold_terms(kind, usual == GA_SUM ? GA_SUM_NATIVE : GA_PROD_NATIVE, in, reverse);
    return fold_terms(kind, is_native ? *native : usual, in, reverse);
  };
}

octave_value_list pairwise(const call &c, const octave_value_list &args, nan_flag flag) {
  const bool is_ordered =
      host::breaks_ties_of_pairs_by_angle && (args(0).iscomplex() || args(1).iscomplex());
  const std::string row = is_ordered ? "ordered_" + c.name : c.name;
  const octave_value chosen =
      apply_row(ga_op_find(row.c_str()), {c.name, args, c.nargout, c.original})(0);
  if (flag != nan_flag::include || !chosen.isfloat())
    return chosen;
  const array missing =
      apply("or", {apply("isnan", {to_array(args(0))}), apply("isnan", {to_array(args(1))})});
  return wrap(apply("merge", {missing, number(NAN), to_array(chosen)}));
}

handler extremum(pattern kind, ga_reduction usual, ga_reduction with_nan) {
  return [=](const call &c) {
    require_counts(c, 1, 5, 2);
    octave_value_list args = c.args;
    const nan_flag flag = take_nan_flag(args);
    const bool reverse = take_reverse(kind, args);
    if (kind == pattern::reduce) {
      if (args.length() == 2 && (flag == nan_flag::absent || !args(1).dims().zero_by_zero()))
        return pairwise(c, args, flag);
      require(args.length() == 1 || args(1).isempty(),
              "a second array is given together with a dimension or an option");
      if (args.length() > 2 && is_option(args(2), "all"))
        take_option(args, "linear");
      else if (args.length() == 3 && args(2).isnumeric() && args(2).numel() > 1 && c.nargout > 1)
        error("%s: positions are not defined for a vector of dimensions", c.name.c_str());
    }
    const lines in = lines_of(c, args, kind == pattern::reduce ? 2 : 1);
    // The host gives an empty logical array back as it is.
    if (kind == pattern::reduce && args(0).islogical() && args(0).isempty() && c.nargout <= 1 &&
        !in.is_merged)
      return ovl(wrap(in.x));
    return fold(kind, flag == nan_flag::include ? with_nan : usual, in, reverse, c.nargout);
  };
}

octave_value_list nnz(const call &c) {
  require_counts(c, 1, 1);
  return wrap(make(ga_nnz, data_argument(c)));
}

// Versions of Octave differ on the statistics of an empty array, so the host keeps the forms that
// it knows. In the others, as in MATLAB, [] is one empty column.
lines sample_of(const call &c, const octave_value_list &args, int position, nan_flag flag) {
  lines in = lines_of(c, args, position);
  require(ga_numel(in.x) > 0 ||
              (!host::has_new_statistics && (in.is_merged || flag != nan_flag::absent)),
          "the array is empty");
  if (in.dim == GA_DEFAULT_DIM && c.args(0).dims().zero_by_zero())
    return lines_of(c, ovl(c.args(0), "all"), 1);
  return in;
}

// Octave 9 rewrote mean and median. Before it, the forms that it knew had rules of their own.
bool has_old_rules(const lines &in, nan_flag flag) {
  return !host::has_new_statistics && !in.is_merged && flag == nan_flag::absent;
}

// The arithmetic mean, or for "g" the geometric and for "h" the harmonic one.
array mean_of_kind(char kind, const lines &in, bool omit_nan) {
  if (kind == 'a')
    return make(ga_mean, in.x, in.dim, omit_nan);
  require(ga_type_is_float(ga_type_of(in.x)), "this kind of mean needs single or double values");
  if (kind == 'h') {
    const array reciprocals = apply("rdivide", {number(1), in.x});
    return apply("rdivide", {number(1), make(ga_mean, reciprocals, in.dim, omit_nan)});
  }
  bool none_negative = false;
  perform(ga_is_true, apply("not", {apply("lt", {in.x, number(0)})}), &none_negative);
  require(none_negative, "a value is negative");
  return apply("exp", {make(ga_mean, apply("log", {in.x}), in.dim, omit_nan)});
}

// Octave 9's mean is exact even where a sum of 64-bit integers in double is not.
bool sums_exactly(const array &x) {
  if (ga_type_of(x) != GA_INT64 && ga_type_of(x) != GA_UINT64)
    return true;
  const array bound = number(0x1p53 / static_cast<double>(ga_numel(x)));
  bool are_small = false;
  perform(ga_is_true, apply("lt", {apply("abs", {x}), bound}), &are_small);
  return are_small;
}

octave_value_list mean(const call &c) {
  require_counts(c, 1, 5);
  octave_value_list args = c.args;
  const nan_flag flag = take_nan_flag(args);
  const bool is_native = take_option(args, "native");
  const bool is_double = !is_native && !take_option(args, "default") && take_option(args, "double");
  const char kind = take_option(args, "a")   ? 'a'
                    : take_option(args, "g") ? 'g'
                    : take_option(args, "h") ? 'h'
                                             : 'a';
  lines in = sample_of(c, args, 1, flag);
  if (host::has_new_statistics && args(0).islogical() && in.dim >= args(0).ndims())
    return args(0);
  require(!host::has_new_statistics || sums_exactly(in.x),
          "the sum of these 64-bit integers is not exact in double");
  if (is_double && !has_old_rules(in, flag))
    in.x = make(ga_cast, in.x, GA_DOUBLE);
  const array average = mean_of_kind(kind, in, flag == nan_flag::omit);
  if (is_native && !c.args(0).islogical())
    return wrap(make(ga_cast, average, ga_type_of(in.x)));
  return wrap(is_double ? make(ga_cast, average, GA_DOUBLE) : average);
}

octave_value_list median(const call &c) {
  require_counts(c, 1, 3);
  octave_value_list args = c.args;
  const nan_flag flag = take_nan_flag(args);
  const lines in = sample_of(c, args, 1, flag);
  const dim_vector dims = to_dims(*ga_shape_of(in.x));
  const int dim = in.dim == GA_DEFAULT_DIM ? dims.first_non_singleton() : in.dim;
  const bool is_even = dim < dims.ndims() && dims(dim) % 2 == 0 && flag != nan_flag::omit;
  // In these forms the host's midpoint of two -0 is +0.
  if (is_even && args(0).isfloat() && (has_old_rules(in, flag) || dims(dim) == dims.numel()))
    return wrap(apply("plus", {make(ga_median, in.x, dim, false), number(0)}));
  if (!is_even || !args(0).isinteger() || !has_old_rules(in, flag))
    return wrap(make(ga_median, in.x, in.dim, flag == nan_flag::omit));
  // The sum of the two middle values saturates before it is halved.
  const array pair = make(ga_nth_elements, in.x, dim, dims(dim) / 2 - 1, 1, 2);
  const octave_value sum = fold(pattern::reduce, GA_SUM_NATIVE, {pair, dim, false}, false, 1)(0);
  return wrap(apply("rdivide", {to_array(sum), number(2)}));
}

octave_value_list mode(const call &c) {
  require_counts(c, 1, 2, 2);
  require(host::has_mode_of_logical_array || !c.args(0).islogical(), "the array is logical");
  const lines in = lines_of(c, c.args, 1);
  array value;
  array frequency;
  perform(ga_mode, in.x, in.dim, value.slot(), frequency.slot());
  return ovl(wrap(value), wrap(frequency));
}

// var and std (x, w, dim).
octave_value_list spread(const call &c) {
  require_counts(c, 1, 4, 2);
  octave_value_list args = c.args;
  if (args.length() > 1 && is_gpu(args(1)) && args(1).numel() > 1 && can_upload(args(0)))
    args(0) = wrap(upload(args(0)));
  const nan_flag flag = take_nan_flag(args);
  if (args.length() == 3 && args(2).isempty())
    args.resize(2);
  const lines in = sample_of(c, args, 2, flag);
  const octave_value w = args.length() > 1 ? args(1) : octave_value(0);
  require(w.isnumeric() && (!host::has_new_statistics || args(0).isfloat()),
          "the weights are not numeric, or the data is neither single nor double");
  array weights;
  int64_t normalisation = 0;
  if (w.numel() > 1) {
    require(!in.is_merged && w.dims().isvector() && w.isfloat() && w.isreal() &&
                args(0).isfloat() && args(0).isreal(),
            "weights must be a real vector, for real data along one dimension");
    weights = to_array(w);
  } else if (!w.isempty()) {
    normalisation = whole_number(w);
    require(normalisation == 0 || normalisation == 1, "the normalisation is neither 0 nor 1");
  }
  array variance;
  array average;
  perform(ga_variance, in.x, in.dim, flag == nan_flag::omit, normalisation == 0, weights,
          variance.slot(), average.slot());
  return ovl(wrap(c.name == "std" ? apply("sqrt", {variance}) : variance), wrap(average));
}

octave_value_list diff(const call &c) {
  require_counts(c, 1, 3);
  const array x = data_argument(c);
  const int64_t order =
      c.args.length() < 2 || c.args(1).is_zero_by_zero() ? 1 : whole_number(c.args(1));
  const int dim = dim_argument(c.args, 2);
  const dim_vector dims = c.args(0).dims();
  // Without a dimension, the host goes on to the next once the first is used up.
  require(order >= 0 && dim < dims.ndims() &&
              (dim != GA_DEFAULT_DIM || order < dims(dims.first_non_singleton())),
          "the order or the dimension is out of range");
  return wrap(make(ga_diff, x, order, dim));
}

void add_reductions(native_table &table) {
  table["sum"] = accumulating(pattern::reduce, GA_SUM, GA_SUM_NATIVE);
  table["prod"] = accumulating(pattern::reduce, GA_PROD, GA_PROD_NATIVE);
  table["sumsq"] = accumulating(pattern::reduce, GA_SUM_SQUARES);
  table["any"] = logical(GA_ANY);
  table["all"] = logical(GA_ALL);
  table["min"] = extremum(pattern::reduce, GA_MIN, GA_MIN_OR_NAN);
  table["max"] = extremum(pattern::reduce, GA_MAX, GA_MAX_OR_NAN);
  table["nnz"] = nnz;
  table["cumsum"] = accumulating(pattern::scan, GA_SUM, GA_SUM_NATIVE);
  table["cumprod"] = accumulating(pattern::scan, GA_PROD);
  table["cummin"] = extremum(pattern::scan, GA_MIN, GA_MIN_OR_NAN);
  table["cummax"] = extremum(pattern::scan, GA_MAX, GA_MAX_OR_NAN);
  table["diff"] = diff;
  table["mean"] = mean;
  table["median"] = median;
  table["mode"] = mode;
  table["var"] = table["std"] = spread;
}

const family registered(add_reductions);

} // namespace

} // namespace gpuarray
