// Finding subscripts, and converting between their forms.
#include "functions/functions.h"

#include <algorithm>

namespace gpuarray {

namespace {

int64_t most_to_find(const octave_value &given) {
  const octave_value host = to_host(given);
  const bool is_infinite = host.isfloat() && host.is_real_scalar() && host.double_value() > 0x1p61;
  const int64_t most = is_infinite ? INT64_MAX : whole_number(host);
  require(most >= 0, "the count is negative");
  return most;
}

octave_value_list find(const call &c) {
  require_counts(c, 1, 3, 3);
  const array x = data_argument(c);
  if (c.args.length() == 1 && c.nargout <= 1)
    return wrap(make(ga_find, x));
  const bool last = c.args.length() == 3 && !is_word(c.args(2), "first");
  require(!last || is_word(c.args(2), "last"), "the direction is neither \"first\" nor \"last\"");
  const array positions =
      make(ga_find_some, x, c.args.length() > 1 ? most_to_find(c.args(1)) : INT64_MAX, last);
  if (c.nargout <= 1)
    return wrap(positions);

  octave_value_list results;
  for (int dim = 0; dim < 2; dim++)
    results.append(wrap(make(ga_ind2sub, ga_shape_of(x), 2, dim, positions)));
  if (c.nargout == 3) {
    const ga_subscript found = {GA_ARRAY, {}, 0, 0, nullptr, positions};
    results.append(wrap(make(ga_index, x, 1, &found)));
  }
  return results;
}

// The size that comes first. If only that is on the device, the host keeps the call.
ga_shape leading_size(const call &c) {
  if (!has_gpu(c.args.slice(1, c.args.length() - 1)))
    throw host_data();
  const std::vector<int64_t> extents = whole_numbers(c.args(0));
  require(!extents.empty() && extents.size() <= GA_MAX_DIMS,
          "the size has too few or too many elements");
  ga_shape shape = {static_cast<int>(extents.size()), {}};
  std::copy(extents.begin(), extents.end(), shape.dims);
  return shape;
}

octave_value_list sub2ind(const call &c) {
  require_counts(c, 2, GA_MAX_DIMS + 1);
  const ga_shape shape = leading_size(c);
  std::vector<array> owned;
  for (octave_idx_type k = 1; k < c.args.length(); k++) {
    require(c.args(k).isnumeric(), "a subscript is not numeric");
    owned.push_back(to_array(c.args(k)));
  }
  const std::vector<ga_array *> subscripts(owned.begin(), owned.end());
  return wrap(make(ga_sub2ind, &shape, static_cast<int>(subscripts.size()), subscripts.data()));
}

octave_value_list ind2sub(const call &c) {
  require_counts(c, 2, 2, GA_MAX_DIMS);
  const ga_shape shape = leading_size(c);
  const array given = to_array(c.args(1));
  const array positions = ga_type_of(given) == GA_BOOL ? make(ga_find, given) : given;
  const int count = std::max(c.nargout, 1);
  octave_value_list results;
  for (int dim = 0; dim < count; dim++)
    results.append(wrap(make(ga_ind2sub, &shape, count, dim, positions)));
  return results;
}

void add_positions(native_table &table) {
  table["find"] = find;
  table["sub2ind"] = sub2ind;
  table["ind2sub"] = ind2sub;
}

const family registered(add_positions);

} // namespace

} // namespace gpuarray
