// Sorting.
#include "functions.h"

#include <octave/oct-string.h>

namespace gpuarray {

namespace {

octave_value_list sort(const call &c) {
  require_counts(c, 1, 3, 2);
  const array x = data_argument(c);
  octave_value_list numbers;
  std::string mode = "ascend";
  for (octave_idx_type k = 1; k < c.args.length(); k++) {
    if (c.args(k).is_string())
      mode = c.args(k).string_value();
    else
      numbers.append(c.args(k));
  }
  const bool descending = octave::string::strcmpi(mode, "descend");
  require((descending || octave::string::strcmpi(mode, "ascend")) &&
          (c.args.length() < 3 || numbers.length() == 1));
  array values;
  array positions;
  check(ga_sort(x, dim_argument(numbers, 0), descending, values.slot(),
                c.nargout > 1 ? positions.slot() : nullptr));
  return c.nargout > 1 ? ovl(wrap(values), wrap(positions)) : ovl(wrap(values));
}

void add_sorting(native_table &table) { table["sort"] = sort; }

const family registered(add_sorting);

} // namespace

} // namespace gpuarray
