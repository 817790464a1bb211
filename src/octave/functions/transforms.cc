// Fourier transforms.
#include "dispatch/fallback.h"
#include "engine/ops/signal/interface.h"
#include "functions/functions.h"

namespace gpuarray {

namespace {

// The dimensions to transform, and the size that the data is first padded or cropped to.
struct coverage {
  dim_vector dims;
  int first_dim, rank;
};

using coverage_reader = coverage (*)(const octave_value_list &);

octave_idx_type length_argument(const octave_value &value) {
  const int64_t length = whole_number(value);
  require(length >= 0, "the length is negative");
  return length;
}

// fft (x, n, dim)
coverage along_one(const octave_value_list &args) {
  require(args.length() <= 3, "there are too many arguments");
  dim_vector dims = args(0).dims();
  const int dim = args.length() > 2 ? dim_argument(args, 2) : dims.first_non_singleton();
  require(dim < dims.ndims(), "the dimension is beyond those of the array");
  if (args.length() > 1 && !args(1).isempty())
    dims(dim) = length_argument(args(1));
  return {dims, dim, 1};
}

// fft2 (x, m, n)
coverage along_two(const octave_value_list &args) {
  require(args.length() <= 3, "there are too many arguments");
  dim_vector dims = args(0).dims();
  for (int k = 1; k < args.length(); k++)
    dims(k - 1) = length_argument(args(k));
  // Versions of Octave differ on the size of an empty result.
  if (dims(0) == 0 || dims(1) == 0)
    dims = call_function("fft2", ovl(host_sample(GA_DOUBLE, dims)))(0).dims();
  return {dims, 0, 2};
}

// fftn (x, size)
coverage along_all(const octave_value_list &args) {
  require(args.length() <= 2, "there are too many arguments");
  dim_vector dims = args(0).dims();
  if (args.length() > 1) {
    const std::vector<int64_t> lengths = whole_numbers(args(1));
    require(args(1).dims().isvector() && args(1).numel() == dims.ndims(),
            "the size does not have one length for each dimension");
    for (int k = 0; k < dims.ndims(); k++) {
      require(lengths[k] >= 0, "a length is negative");
      dims(k) = lengths[k];
    }
  }
  return {dims, 0, GA_MAX_DIMS};
}

bool take_last_option(octave_value_list &args, const char *word) {
  const bool found = is_option(args(args.length() - 1), word);
  if (found)
    args.resize(args.length() - 1);
  return found;
}

handler transform(coverage_reader read_extent, bool inverse) {
  return [=](const call &c) {
    require_counts(c, 1, 4);
    const bool is_last = is_temporary(c.args(0));
    octave_value_list args = c.args;
    const bool symmetric = inverse && take_last_option(args, "symmetric");
    if (inverse && !symmetric)
      take_last_option(args, "nonsymmetric");
    coverage wanted = read_extent(args);
    wanted.dims.chop_trailing_singletons();
    if (is_last && !symmetric && wanted.dims == args(0).dims())
      check(ga_prepare_last_for_fft(as_gpu(args(0)).data(), wanted.first_dim, wanted.rank));
    array x = data_argument(c);
    if (wanted.dims != args(0).dims()) {
      const ga_shape shape = to_shape(wanted.dims);
      x = make(ga_resize, x, &shape);
    }
    if (symmetric)
      x = make(ga_mirror_spectrum, x, wanted.first_dim, wanted.rank);
    array y;
    try {
      y = make(ga_fft, x, wanted.first_dim, wanted.rank, inverse);
    } catch (const declined &reason) {
      // The host does not know the options, so it gets the call without them.
      if (symmetric)
        args = wanted.rank == 1 ? ovl(wrap(x), Matrix(), wanted.first_dim + 1) : ovl(wrap(x));
      y = to_array(fall_back(reason, c.name, args, c.original)(0));
    }
    return ovl(wrap(symmetric ? apply("real", {y}) : y));
  };
}

void add_transforms(native_table &table) {
  for (const bool inverse : {false, true}) {
    const std::string name = inverse ? "ifft" : "fft";
    table[name] = transform(along_one, inverse);
    table[name + "2"] = transform(along_two, inverse);
    table[name + "n"] = transform(along_all, inverse);
  }
}

const family registered(add_transforms);

} // namespace

} // namespace gpuarray
