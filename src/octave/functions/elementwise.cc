// Casts, and element-wise functions that are more than a row of the table of operations.
#include "functions.h"

#include <limits>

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

// For the rows that, unlike operators, do not broadcast.
octave_value_list apply_to_one_size(const call &c) {
  require_same_size(c.args);
  return apply_row(ga_op_find(c.name.c_str()), c);
}

// f (a, b, c) is f (f (a, b), c).
octave_value_list apply_in_turn(const call &c) {
  require_counts(c, 2, std::numeric_limits<int>::max());
  const ga_op *op = ga_op_find(c.name.c_str());
  octave_value_list result = c.args(0);
  for (octave_idx_type k = 1; k < c.args.length(); k++)
    result = apply_row(op, {c.name, ovl(result(0), c.args(k)), 1, nullptr});
  return result;
}

handler other_name_of(const char *row) {
  return [op = ga_op_find(row)](const call &c) { return apply_row(op, c); };
}

array settled(const octave_value &value) {
  const array result = to_array(value);
  check(ga_settle(result));
  return result;
}

octave_value_list bitshift(const call &c) {
  require_counts(c, 2, 2);
  require(c.args(0).isnumeric() && c.args(1).isnumeric());
  require_same_size(c.args);
  const array bits = settled(c.args(0));
  const array count = make(ga_cast, settled(c.args(1)), GA_DOUBLE);
  require(!ga_type_is_complex(ga_type_of(bits)) && !ga_type_is_complex(ga_type_of(count)));
  if (is_gpu(c.args(1))) {
    bool all_whole = false;
    check(ga_is_true(apply("not", {apply("is_not_whole", {count})}), &all_whole));
    require(all_whole || ga_numel(count) == 0);
  } else {
    whole_numbers(c.args(1));
  }
  return wrap(apply("bitshift", {bits, count}));
}

octave_value_list log2(const call &c) {
  if (c.nargout < 2)
    return apply_row(ga_op_find("log2"), c);
  require_counts(c, 1, 1, 2);
  const array x = data_argument(c);
  return ovl(wrap(apply("binary_fraction", {x})), wrap(apply("binary_exponent", {x})));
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
  table["angle"] = other_name_of("arg");
  table["gammaln"] = other_name_of("lgamma");
  table["bitand"] = table["bitor"] = table["bitxor"] = apply_to_one_size;
  table["hypot"] = table["gcd"] = table["xor"] = apply_in_turn;
  table["bitshift"] = bitshift;
  table["log2"] = log2;
  table["merge"] = table["ifelse"] = merge;
}

const family registered(add_elementwise);

} // namespace

} // namespace gpuarray
