// Sorting, searching and counting.
#include "dispatch/meaning.h"
#include "functions/functions.h"
#include "library/shortcuts.h"
#include "versions.h"

#include <octave/Cell.h>
#include <octave/ov-fcn-handle.h>

#include <numeric>

namespace gpuarray {

namespace {

octave_value_list sort(const call &c) {
  require_counts(c, 1, 3, 2);
  const array x = data_argument(c);
  octave_value_list args = c.args;
  const bool descending = is_option(args(args.length() - 1), "descend");
  if (descending || is_option(args(args.length() - 1), "ascend"))
    args.resize(args.length() - 1);
  require(args.length() < 3, "an option is not known");
  const int dim = dim_argument(args, 1);
  require(host::sorts_positions_beyond_dimensions || c.nargout < 2 || dim < args(0).ndims() ||
              ga_numel(x) == 1,
          "positions are wanted along a dimension beyond those of the array");
  array values;
  array positions;
  perform(ga_sort, x, dim, descending, values.slot(), c.nargout > 1 ? positions.slot() : nullptr);
  return c.nargout > 1 ? ovl(wrap(values), wrap(positions)) : ovl(wrap(values));
}

octave_value_list sortrows(const call &c) {
  require_counts(c, 1, 2, 2);
  const array x = data_argument(c);
  std::vector<int64_t> columns(c.args(0).columns());
  std::iota(columns.begin(), columns.end(), 1);
  if (c.args.length() == 2) {
    // The host orders some columns of a complex matrix as real ones.
    require(c.args(0).isreal() && c.args(1).isnumeric() && c.args(1).ndims() == 2 &&
                (c.args(1).rows() == 1 || c.args(1).columns() == 1),
            "the matrix is complex, or the columns are not a numeric vector");
    columns = whole_numbers(c.args(1));
  }
  const octave_value order =
      wrap(make(ga_row_order, x, static_cast<int64_t>(columns.size()), columns.data()));
  octave_value matrix = c.args(0);
  return ovl(matrix.index_op(ovl(order, octave_value::magic_colon_t)), order);
}

octave_value_list issorted(const call &c) {
  require_counts(c, 1, 3);
  octave_value_list args = c.args;
  const bool either = take_word(args, "either");
  const bool descending = !either && !take_word(args, "ascend") && take_word(args, "descend");
  const bool by_rows = take_word(args, "rows");
  // For rows, the host guesses the direction from every column.
  require(!(by_rows && either), "\"rows\" and \"either\" are given together");
  require(args.length() == 1 && (by_rows || args(0).dims().isvector() || args(0).numel() <= 1),
          "the array is not a vector, or an option is not known");
  const array x = by_rows ? data_argument(c) : flattened(to_array(args(0)));
  const array sorted = make(ga_rows_are_sorted, x, descending);
  return wrap(either ? apply("or", {sorted, make(ga_rows_are_sorted, x, true)}) : sorted);
}

octave_value_list nth_element(const call &c) {
  require_counts(c, 2, 3);
  const array x = data_argument(c);
  require(c.args(1).isnumeric() && !c.args(1).isempty(), "the ranks are empty or not numeric");
  const std::vector<int64_t> n = whole_numbers(c.args(1));
  const int64_t step = n.back() < n.front() ? -1 : 1;
  for (size_t k = 1; k < n.size(); k++)
    require(n[k] == n[k - 1] + step, "the ranks are not consecutive");
  return wrap(make(ga_nth_elements, x, dim_argument(c.args, 2), n[0] - 1, step,
                   static_cast<int64_t>(n.size())));
}

bool is_full_numeric(const octave_value &value) { return value.isnumeric() && !value.issparse(); }

octave_value_list lookup(const call &c) {
  require_counts(c, 2, 3);
  const octave_value &table = c.args(0);
  require(is_full_numeric(table) && is_full_numeric(c.args(1)) && table.ndims() == 2 &&
              (table.rows() <= 1 || table.columns() <= 1),
          "an argument is not a full numeric array, or the table is not a vector");
  require(c.args.length() == 2 || (c.args(2).is_string() && c.args(2).rows() <= 1),
          "the options are not text");
  const std::string options = c.args.length() == 3 ? c.args(2).string_value() : "";
  const bool exact = options == "m" || options == "b";
  require(exact || options.find_first_not_of("lr") == std::string::npos,
          "this combination of options does not run on the device");
  const auto operand = [](const octave_value &value) {
    return value.iscomplex() ? apply("abs", {to_array(value)}) : to_array(value);
  };
  // Beside a complex argument, the host takes the magnitudes of both.
  require(table.iscomplex() == c.args(1).iscomplex(), "only one argument is complex");
  array found = make(ga_lookup, operand(table), operand(c.args(1)), exact);
  if (options.find('r') != std::string::npos)
    found = apply("min", {found, upload(octave_value(table.numel() - 1))});
  if (options.find('l') != std::string::npos)
    found = apply("max", {found, upload(octave_value(1))});
  return wrap(options == "b" ? apply("logical", {found}) : found);
}

octave_value_list histc(const call &c) {
  require_counts(c, 2, 3, 2);
  data_argument(c, is_gpu(c.args(1)));
  require(is_full_numeric(c.args(0)) && is_full_numeric(c.args(1)),
          "an argument is not a full numeric array");
  const int dim = dim_argument(c.args, 2);
  require(dim < c.args(0).ndims(), "the dimension is beyond those of the array");
  array counts;
  array bins;
  perform(ga_histogram, to_array(c.args(0)), to_array(c.args(1)), dim, counts.slot(), bins.slot());
  return ovl(wrap(counts), wrap(bins));
}

std::string name_of(const octave_value &function, const octave_value &values) {
  if (function.isempty())
    return "sum";
  require(function.is_function_handle(), "the function is not a handle");
  octave_fcn_handle &handle = *function.fcn_handle_value();
  require(meaning_of(handle, ovl(values)).kind == meaning::source::standard,
          "the function is not one of Octave's own");
  return handle.fcn_name();
}

// Gives no array for a function that needs more than the engine's sums and extremes.
array accumulate(const std::string &function, const array &subscripts, const array &values,
                 const ga_shape *shape, double fill) {
  if (function == "sum")
    return make(ga_accumulate, GA_SUM, subscripts, values, shape, fill);
  if (function == "min" || function == "max")
    return make(ga_accumulate, function == "min" ? GA_MIN : GA_MAX, subscripts, values, shape,
                fill);
  const array one = upload(octave_value(1));
  if (function == "numel" || function == "length") {
    require(ga_numel(values) == 1 || ga_numel(values) == ga_shape_of(subscripts)->dims[0],
            "the numbers of values and subscripts differ");
    return make(ga_accumulate, GA_SUM, subscripts, one, shape, fill);
  }
  if (function != "mean")
    return {};
  const array sums = make(ga_accumulate, GA_SUM, subscripts, values, shape, fill);
  const array means =
      apply("rdivide", {sums, make(ga_accumulate, GA_SUM, subscripts, one, shape, 1)});
  return fill == 0 ? means : make(ga_cast, means, GA_DOUBLE);
}

array subscript_table(const octave_value &subscripts) {
  if (!subscripts.iscell()) {
    require(is_full_numeric(subscripts), "the subscripts are not a full numeric array");
    return to_array(subscripts);
  }
  const Cell cell = subscripts.cell_value();
  std::vector<array> columns;
  for (octave_idx_type k = 0; k < cell.numel(); k++) {
    require(is_full_numeric(cell(k)) && cell(k).numel() == cell(0).numel(),
            "the subscripts are not full numeric arrays of one length");
    columns.push_back(make(ga_cast, flattened(to_array(cell(k))), GA_DOUBLE));
  }
  require(!columns.empty(), "there are no subscripts");
  const std::vector<ga_array *> pieces(columns.begin(), columns.end());
  return make(ga_concatenate, 1, false, static_cast<int>(pieces.size()), pieces.data());
}

// accumarray (subs, vals, sz, func, fillval, issparse)
octave_value_list accumarray(const call &c) {
  require_counts(c, 2, 6);
  if (!c.args(0).iscell())
    data_argument(c, is_gpu(c.args(1)));
  octave_value_list args = c.args;
  args.resize(6, Matrix());
  const octave_value &values = args(1);
  require((is_gpu(values) || can_upload(values)) &&
              (values.numel() == 1 || values.dims().isvector()),
          "the values are not a numeric vector or scalar");
  if (!args(5).isempty() && whole_number(args(5)) != 0)
    return c.original(c.args);
  require(args(4).isempty() ||
              (args(4).numel() == 1 && args(4).is_double_type() && args(4).isreal()),
          "the fill value is not a real double scalar");
  ga_shape shape = {};
  if (!args(2).isempty()) {
    const std::vector<int64_t> extents = whole_numbers(args(2));
    require(extents.size() >= 2 && extents.size() <= GA_MAX_DIMS,
            "the size has too few or too many elements");
    shape.ndims = static_cast<int>(extents.size());
    std::copy(extents.begin(), extents.end(), shape.dims);
  }
  const std::string function = name_of(args(3), values);
  const array subscripts = subscript_table(args(0));
  const array data = to_array(values);
  const double fill = args(4).isempty() ? 0 : to_host(args(4)).double_value();
  const ga_shape *given = shape.ndims > 0 ? &shape : nullptr;
  if (const array bins = accumulate(function, subscripts, data, given, fill))
    return wrap(bins);
  const array counts = accumulate("numel", subscripts, data, given, 0);
  const octave_value_list all = ovl(function, wrap(subscripts), wrap(data), wrap(counts), fill);
  return run_stand_in("octave", {"grouped", all, 1, c.original});
}

void add_sorting(native_table &table) {
  table["sort"] = sort;
  table["sortrows"] = sortrows;
  table["issorted"] = issorted;
  table["nth_element"] = nth_element;
  table["lookup"] = lookup;
  table["histc"] = histc;
  table["accumarray"] = accumarray;
}

const family registered(add_sorting);

} // namespace

} // namespace gpuarray
