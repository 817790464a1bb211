// Changing the shape or order of arrays, and joining them.
#include "functions/functions.h"

#include <algorithm>

namespace gpuarray {

namespace {

octave_value_list reshape(const call &c) {
  require_counts(c, 2, GA_MAX_DIMS + 1);
  const array x = data_argument(c);
  std::vector<int64_t> extents =
      c.args.length() == 2 ? whole_numbers(c.args(1)) : std::vector<int64_t>();
  int open = -1;
  double known = 1;
  for (int k = 1; k < c.args.length() && c.args.length() > 2; k++) {
    if (c.args(k).isempty()) {
      require(open < 0, "more than one extent is left open");
      open = k - 1;
    }
    extents.push_back(open == k - 1 ? 1 : whole_number(c.args(k)));
    known *= static_cast<double>(extents.back());
  }
  if (open >= 0)
    extents[open] = known > 0 ? static_cast<int64_t>(static_cast<double>(ga_numel(x)) / known) : 0;
  require(extents.size() >= 2 && extents.size() <= GA_MAX_DIMS,
          "the size has too few or too many elements");
  ga_shape shape = {static_cast<int>(extents.size()), {}};
  std::copy(extents.begin(), extents.end(), shape.dims);
  return wrap(make(ga_reshape, x, &shape));
}

octave_value_list squeeze(const call &c) {
  require_counts(c, 1, 1);
  const array x = data_argument(c);
  ga_shape shape = *ga_shape_of(x);
  if (shape.ndims > 2)
    shape.ndims =
        static_cast<int>(std::remove(shape.dims, shape.dims + shape.ndims, 1) - shape.dims);
  return wrap(make(ga_reshape, x, &shape));
}

octave_value_list permute(const call &c, bool inverse) {
  require_counts(c, 2, 2);
  const array x = data_argument(c);
  const std::vector<int64_t> given = whole_numbers(c.args(1));
  const int count = static_cast<int>(given.size());
  std::vector<int> order(count, -1);
  for (int k = 0; k < count; k++) {
    require(given[k] >= 1 && given[k] <= count, "the order is not a permutation");
    const int dim = static_cast<int>(given[k] - 1);
    order[inverse ? dim : k] = inverse ? k : dim;
  }
  return wrap(make(ga_permute, x, count, order.data()));
}

octave_value_list circshift(const call &c) {
  require_counts(c, 2, 3);
  const array x = data_argument(c);
  const dim_vector dims = c.args(0).dims();
  std::vector<int64_t> shifts = whole_numbers(c.args(1));
  require(c.args(1).dims().isvector() && !shifts.empty() &&
              (c.args.length() == 2 || shifts.size() == 1),
          "the shifts are not a vector, or not a scalar beside a dimension");
  if (shifts.size() == 1) {
    const int dim = dim_argument(c.args, 2);
    require(dim < dims.ndims(), "the dimension is beyond those of the array");
    shifts.insert(shifts.begin(), dim < 0 ? dims.first_non_singleton() : dim, 0);
  }
  require(static_cast<int>(shifts.size()) <= dims.ndims(), "there are more shifts than dimensions");
  return wrap(make(ga_circshift, x, static_cast<int>(shifts.size()), shifts.data()));
}

octave_value_list repmat(const call &c) {
  require_counts(c, 2, GA_MAX_DIMS + 1);
  const array x = data_argument(c);
  ga_shape copies = {0, {}};
  bool is_all_negative = true;
  for (octave_idx_type k = 1; k < c.args.length(); k++) {
    const octave_value &given = c.args(k);
    require(given.numel() == 1 ||
                (c.args.length() <= 3 && !given.isempty() && given.dims().isvector()),
            "a count is neither a scalar nor a vector in a form that the device takes");
    for (const int64_t count : whole_numbers(given)) {
      require(copies.ndims < GA_MAX_DIMS, "there are too many dimensions");
      copies.dims[copies.ndims++] = std::max<int64_t>(count, 0);
      is_all_negative &= count < 0;
    }
  }
  require(!is_all_negative, "all counts are negative");
  if (copies.ndims == 1)
    copies.dims[copies.ndims++] = copies.dims[0];
  return wrap(make(ga_repmat, x, &copies));
}

octave_value_list concatenate(int dim, bool brackets, const octave_value_list &args) {
  std::vector<array> owned;
  std::vector<ga_array *> pieces;
  for (octave_idx_type k = 0; k < args.length(); k++) {
    require(!args(k).is_string(), "an argument is text");
    owned.push_back(to_array(args(k)));
    pieces.push_back(owned.back());
  }
  return wrap(make(ga_concatenate, dim, brackets, static_cast<int>(pieces.size()), pieces.data()));
}

octave_value_list cat(const call &c) {
  require_counts(c, 2, INT32_MAX);
  return concatenate(dim_argument(c.args, 0), false, c.args.slice(1, c.args.length() - 1));
}

octave_value_list resize(const call &c) {
  require_counts(c, 2, GA_MAX_DIMS + 1);
  const array x = data_argument(c);
  int extents = 0;
  for (octave_idx_type k = 1; k < c.args.length(); k++) {
    for (const int64_t extent : whole_numbers(c.args(k))) {
      require(extent >= 0, "an extent is negative");
      extents++;
    }
  }
  const ga_shape shape = size_arguments(c.args.slice(1, c.args.length() - 1));
  require(std::max(extents, 2) >= ga_shape_of(x)->ndims,
          "the new size has fewer dimensions than the array");
  return wrap(make(ga_resize, x, &shape));
}

octave_value_list vec(const call &c) {
  require_counts(c, 1, 2);
  const array x = data_argument(c);
  const int dim = std::max(dim_argument(c.args, 1), 0);
  require(dim < GA_MAX_DIMS, "the dimension is too large");
  ga_shape shape = {dim + 1, {}};
  std::fill_n(shape.dims, dim, 1);
  shape.dims[dim] = ga_numel(x);
  return wrap(make(ga_reshape, x, &shape));
}

// A lone argument of counts goes along the vector, and makes a row of a scalar.
octave_value_list repelem(const call &c) {
  require_counts(c, 2, GA_MAX_DIMS + 1);
  const bool is_lone = c.args.length() == 2;
  array x = data_argument(c);
  require(!is_lone || c.args(0).dims().isvector(),
          "one count is given for an array that is not a vector");
  for (int k = 1; k < c.args.length(); k++) {
    require(!c.args(k).is_string() && !c.args(k).isempty() && c.args(k).dims().isvector(),
            "a count is text, empty or not a vector");
    x = make(ga_repeat, x, is_lone ? c.args(0).rows() == 1 : k - 1, to_array(c.args(k)));
  }
  // The host indexes with one colon after the counts.
  const std::vector<ga_subscript> colons(c.args.length(), {GA_COLON, {}, 0, 0, nullptr, nullptr});
  return wrap(make(ga_index, x, static_cast<int>(colons.size()), colons.data()));
}

void add_rearranging(native_table &table) {
  table["reshape"] = reshape;
  table["squeeze"] = squeeze;
  table["permute"] = [](const call &c) { return permute(c, false); };
  table["ipermute"] = [](const call &c) { return permute(c, true); };
  table["circshift"] = circshift;
  table["repmat"] = repmat;
  table["vertcat"] = [](const call &c) { return concatenate(0, true, c.args); };
  table["horzcat"] = [](const call &c) { return concatenate(1, true, c.args); };
  table["cat"] = cat;
  table["resize"] = resize;
  table["vec"] = vec;
  table["repelem"] = repelem;
}

const family registered(add_rearranging);

} // namespace

} // namespace gpuarray
