#include "dispatch/arguments.h"

#include <octave/dNDArray.h>
#include <octave/oct-string.h>

#include <algorithm>
#include <cmath>

namespace gpuarray {

void require(bool condition, const char *otherwise) {
  if (!condition)
    throw declined(otherwise);
}

void require_counts(const call &c, int least_args, int most_args, int most_results) {
  require(c.args.length() >= least_args, "there are too few arguments");
  require(c.args.length() <= most_args, "the device does not take so many arguments");
  require(c.nargout <= most_results, "the device does not give so many results");
}

std::vector<int64_t> whole_numbers(const octave_value &value) {
  const octave_value host = to_host(value);
  require(can_upload(host) && host.isreal(), "a size, count or dimension is not a real number");
  const NDArray numbers = host.array_value();
  std::vector<int64_t> whole(numbers.numel());
  for (octave_idx_type k = 0; k < numbers.numel(); k++) {
    require(numbers(k) == std::trunc(numbers(k)) && std::fabs(numbers(k)) < 0x1p62,
            "a size, count or dimension is not a whole number below 2^62");
    whole[k] = static_cast<int64_t>(numbers(k));
  }
  return whole;
}

int64_t whole_number(const octave_value &value) {
  require(value.numel() == 1, "a size, count or dimension is not a scalar");
  return whole_numbers(value)[0];
}

int dim_argument(const octave_value_list &args, int position) {
  if (args.length() <= position)
    return GA_DEFAULT_DIM;
  const int64_t dim = whole_number(args(position));
  require(dim >= 1 && dim < INT32_MAX, "the dimension is out of range");
  return static_cast<int>(dim - 1);
}

ga_shape size_arguments(const octave_value_list &args) {
  std::vector<int64_t> extents;
  if (args.length() == 1) {
    require(args(0).ndims() == 2 && (args(0).rows() == 1 || args(0).columns() == 1) &&
                !args(0).isempty(),
            "the size is not a vector");
    extents = whole_numbers(args(0));
  } else {
    for (octave_idx_type k = 0; k < args.length(); k++)
      extents.push_back(whole_number(args(k)));
  }
  if (extents.size() < 2)
    extents.assign(2, extents.empty() ? 1 : extents[0]);
  dim_vector dims = dim_vector::alloc(static_cast<int>(extents.size()));
  for (int k = 0; k < dims.ndims(); k++)
    dims(k) = std::max<int64_t>(extents[k], 0);
  dims.chop_trailing_singletons();
  return to_shape(dims);
}

bool is_word(const octave_value &value, const char *word) {
  return value.is_string() && value.rows() == 1 && value.string_value() == word;
}

bool is_option(const octave_value &value, const char *word) {
  return value.is_string() && value.rows() == 1 &&
         octave::string::strcmpi(value.string_value(), word);
}

bool take_word(octave_value_list &args, const char *word) {
  const bool found = args.length() > 0 && is_word(args(args.length() - 1), word);
  if (found)
    args.resize(args.length() - 1);
  return found;
}

array data_argument(const call &c, int position) {
  if (!is_gpu(c.args(position)))
    throw host_data();
  return to_array(c.args(position));
}

} // namespace gpuarray
