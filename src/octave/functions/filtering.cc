// Convolution and digital filters.
#include "functions/functions.h"

namespace gpuarray {

namespace {

ga_convolution_part take_part(octave_value_list &args) {
  if (take_word(args, "same"))
    return GA_SAME;
  if (take_word(args, "valid"))
    return GA_VALID;
  take_word(args, "full");
  return GA_FULL;
}

array numbers(const octave_value &value) {
  require(!value.is_string(), "an argument is text");
  return to_array(value);
}

array vector_as(const octave_value &value, int dim) {
  require(value.ndims() == 2 && (value.rows() == 1 || value.columns() == 1),
          "an argument is not a vector");
  dim_vector dims(1, 1);
  dims(dim) = value.numel();
  const ga_shape shape = to_shape(dims);
  return make(ga_reshape, numbers(value), &shape);
}

octave_value_list convn(const call &c) {
  require_counts(c, 2, 3);
  octave_value_list args = c.args;
  const ga_convolution_part part = take_part(args);
  require(args.length() == 2, "the shape is not \"full\", \"same\" or \"valid\"");
  return ovl(wrap(make(ga_convolve, numbers(args(0)), numbers(args(1)), part)));
}

// conv2 (column, row, matrix) is one pass along each dimension.
octave_value_list conv2(const call &c) {
  require_counts(c, 2, 4);
  octave_value_list args = c.args;
  const ga_convolution_part part = take_part(args);
  require(args.length() == 2 || args.length() == 3,
          "the shape is not \"full\", \"same\" or \"valid\"");
  for (int k = 0; k < args.length(); k++)
    require(args(k).ndims() == 2, "an array has more than two dimensions");
  if (args.length() == 2)
    return convn(c);
  const array column = vector_as(args(0), 0);
  const array row = vector_as(args(1), 1);
  const array half_done = make(ga_convolve, numbers(args(2)), column, part);
  require(ga_numel(half_done) > 0, "the result is empty");
  return ovl(wrap(make(ga_convolve, half_done, row, part)));
}

// filter (b, a, x, initial_state, dim)
octave_value_list filter(const call &c) {
  require_counts(c, 3, 5, 2);
  const octave_value_list &args = c.args;
  bool has_gpu_data = false;
  bool is_single = false;
  for (int k = 0; k < args.length() && k < 4; k++) {
    has_gpu_data |= is_gpu(args(k));
    is_single |= args(k).is_single_type();
  }
  if (!has_gpu_data)
    throw host_data();
  const array denominator = numbers(args(1));
  require(!args(1).isempty(), "the denominator is empty");
  const Complex leading = to_host(args(1)).complex_array_value()(0);
  require(is_single ? FloatComplex(leading) != 0.0F : leading != 0.0,
          "the denominator begins with 0");
  array initial;
  if (args.length() > 3 && !args(3).isempty()) {
    const bool are_vectors = args(2).dims().isvector() && args(3).dims().isvector();
    initial = are_vectors ? vector_as(args(3), 0) : numbers(args(3));
  } else if (args.length() > 3) {
    require(args(3).is_double_type(),
            "the empty initial state is not double"); // Even an empty state's class counts.
  }
  array values;
  array state;
  perform(ga_filter, numbers(args(0)), denominator, numbers(args(2)), initial,
          dim_argument(args, 4), values.slot(), c.nargout > 1 ? state.slot() : nullptr);
  return c.nargout > 1 ? ovl(wrap(values), wrap(state)) : ovl(wrap(values));
}

void add_filtering(native_table &table) {
  table["conv2"] = conv2;
  table["convn"] = convn;
  table["filter"] = filter;
}

const family registered(add_filtering);

} // namespace

} // namespace gpuarray
