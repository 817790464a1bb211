// Casts, and element-wise functions that are more than a row of the table of operations.
#include "functions.h"

namespace gpuarray {

namespace {

// Unlike operators, these two take only scalars and arrays of one size.
void require_same_size(const octave_value_list &args) {
  for (octave_idx_type j = 0; j < args.length(); j++)
    for (octave_idx_type k = 0; k < j; k++)
      require(args(j).numel() == 1 || args(k).numel() == 1 || args(j).dims() == args(k).dims());
}

octave_value_list make_complex(const call &c) {
  require_counts(c, 1, 2);
  require_same_size(c.args);
  if (c.args.length() == 2)
    return apply_row(ga_op_find("complex"), c);
  const array z = data_argument(c);
  return wrap(apply("complex", {apply("real", {z}), apply("imag", {z})}));
}

octave_value_list merge(const call &c) {
  require_counts(c, 3, 3);
  require(c.args(0).islogical() || c.args(0).isnumeric());
  if (c.args(0).numel() == 1)
    return c.args(c.args(0).is_true() ? 1 : 2);
  require_same_size(c.args);
  require(c.args(1).isfloat() ? c.args(2).isfloat()
                              : c.args(1).isinteger() && ga_type_of(to_array(c.args(1))) ==
                                                             ga_type_of(to_array(c.args(2))));
  return apply_row(ga_op_find("merge"), c);
}

void add_elementwise(native_table &table) {
  for (int k = GA_INT8; k <= GA_DOUBLE; k++) {
    const auto type = static_cast<ga_type>(k);
    table[ga_type_class(type)] = [type](const call &c) {
      require_counts(c, 1, 1);
      return ovl(wrap(make(ga_cast, data_argument(c), type)));
    };
  }
  table["complex"] = make_complex;
  table["merge"] = table["ifelse"] = merge;
}

const family registered(add_elementwise);

} // namespace

} // namespace gpuarray
