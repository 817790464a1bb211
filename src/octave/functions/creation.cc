// Arrays that are made on the device.
#include "functions.h"

namespace gpuarray {

namespace {

octave_value_list filled_like(const call &c, double value) {
  const octave_idx_type sizes = c.args.length() - 2;
  if (sizes < 0 || !is_word(c.args(sizes), "like"))
    throw host_data();
  const ga_type type = ga_type_of(data_argument(c, static_cast<int>(sizes + 1)));
  const ga_shape shape = size_arguments(c.args.slice(0, sizes));
  return wrap(make(ga_cast, make(ga_constant, device(), GA_DOUBLE, &shape, &value), type));
}

void add_creation(native_table &table) {
  table["zeros"] = [](const call &c) { return filled_like(c, 0); };
  table["ones"] = [](const call &c) { return filled_like(c, 1); };
}

const family registered(add_creation);

} // namespace

} // namespace gpuarray
