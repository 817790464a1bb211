#include "functions/functions.h"

#include "structured/structured_functions.h"

namespace gpuarray {

namespace {

std::vector<void (*)(native_table &)> &families() {
  static std::vector<void (*)(native_table &)> all;
  return all;
}

} // namespace

family::family(void (*add)(native_table &)) noexcept { families().push_back(add); }

octave_value_list apply_row(const ga_op *op, const call &c) {
  const int arity = ga_op_arity(op);
  require_counts(c, arity, arity);
  std::vector<array> owned;
  std::vector<ga_array *> operands;
  for (int k = 0; k < arity; k++) {
    require(!c.args(k).is_string(), "an argument is text");
    owned.push_back(to_array(c.args(k)));
    operands.push_back(owned.back());
  }
  return wrap(make(ga_apply, op, operands.data()));
}

native_table all_natives() {
  native_table table;
  for (int k = 0; k < ga_op_count(); k++) {
    const ga_op *op = ga_op_at(k);
    if (ga_op_is_public(op))
      table[ga_op_name(op)] = [op](const call &c) { return apply_row(op, c); };
  }
  for (auto add : families())
    add(table);
  add_structured_cases(table);
  take_uncounted_values(table);
  return table;
}

} // namespace gpuarray
