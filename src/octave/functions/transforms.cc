// Fourier transforms.
#include "functions.h"

namespace gpuarray {

namespace {

handler transform(int first_dim, int rank, bool inverse) {
  return [=](const call &c) {
    require_counts(c, 1, 1);
    const array x = data_argument(c);
    require(ga_numel(x) > 0);
    return ovl(wrap(make(ga_fft, x, first_dim, rank, inverse)));
  };
}

void add_transforms(native_table &table) {
  for (const bool inverse : {false, true}) {
    const std::string name = inverse ? "ifft" : "fft";
    table[name] = transform(GA_DEFAULT_DIM, 1, inverse);
    table[name + "2"] = transform(0, 2, inverse);
    table[name + "n"] = transform(0, GA_MAX_DIMS, inverse);
  }
}

const family registered(add_transforms);

} // namespace

} // namespace gpuarray
