// Reductions and scans.
#include "functions.h"

namespace gpuarray {

namespace {

using folding = decltype(&ga_reduce);

octave_value_list fold(folding function, ga_reduction reduction, const array &x, int dim,
                       int nargout) {
  array values;
  array positions;
  check(function(reduction, x, dim, values.slot(), nargout > 1 ? positions.slot() : nullptr));
  return nargout > 1 ? ovl(wrap(values), wrap(positions)) : ovl(wrap(values));
}

// f (x, dim), for functions without options.
handler along_dim(folding function, ga_reduction reduction, int most_results) {
  return [=](const call &c) {
    require_counts(c, 1, 2, most_results);
    return fold(function, reduction, data_argument(c), dim_argument(c.args, 1), c.nargout);
  };
}

// f (x, dim, "native" | "double").
handler accumulating(folding function, ga_reduction usual, ga_reduction native) {
  return [=](const call &c) {
    require_counts(c, 1, 3);
    array x = data_argument(c);
    octave_value_list args = c.args;
    const bool is_native = take_word(args, "native");
    if (!is_native && take_word(args, "double"))
      x = make(ga_cast, x, GA_DOUBLE);
    require(args.length() <= 2);
    return fold(function, is_native ? native : usual, x, dim_argument(args, 1), 1);
  };
}

handler extremum(ga_reduction reduction, const ga_op *pairwise) {
  return [=](const call &c) {
    if (c.args.length() == 2)
      return apply_row(pairwise, c);
    require_counts(c, 1, 3, 2);
    require(c.args.length() == 1 || c.args(1).isempty());
    return fold(ga_reduce, reduction, data_argument(c), dim_argument(c.args, 2), c.nargout);
  };
}

octave_value_list mean(const call &c) {
  require_counts(c, 1, 2);
  const array x = data_argument(c);
  // Versions of Octave differ on the default dimension of an empty array.
  require(ga_numel(x) > 0 || c.args.length() == 2);
  return wrap(make(ga_mean, x, dim_argument(c.args, 1)));
}

octave_value_list nnz(const call &c) {
  require_counts(c, 1, 1);
  return wrap(make(ga_nnz, data_argument(c)));
}

void add_reductions(native_table &table) {
  table["sum"] = accumulating(ga_reduce, GA_SUM, GA_SUM_NATIVE);
  table["prod"] = accumulating(ga_reduce, GA_PROD, GA_PROD_NATIVE);
  table["any"] = along_dim(ga_reduce, GA_ANY, 1);
  table["all"] = along_dim(ga_reduce, GA_ALL, 1);
  table["min"] = extremum(GA_MIN, ga_op_find("min"));
  table["max"] = extremum(GA_MAX, ga_op_find("max"));
  table["mean"] = mean;
  table["nnz"] = nnz;
  table["cumsum"] = accumulating(ga_scan, GA_SUM, GA_SUM_NATIVE);
  table["cumprod"] = along_dim(ga_scan, GA_PROD, 1);
  table["cummin"] = along_dim(ga_scan, GA_MIN, 2);
  table["cummax"] = along_dim(ga_scan, GA_MAX, 2);
}

const family registered(add_reductions);

} // namespace

} // namespace gpuarray
