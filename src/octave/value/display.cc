// Showing a gpuArray: as the host would, unless it is huge or lost.
#include "value/value.h"

#include <algorithm>
#include <ostream>
#include <vector>

namespace gpuarray {

namespace {

constexpr octave_idx_type most_elements_shown = octave_idx_type(1) << 16;
constexpr int64_t corner_extent = 6;

octave_value corner_of(const array &whole) {
  const ga_shape &shape = *ga_shape_of(whole);
  std::vector<ga_subscript> ranges;
  for (int k = 0; k < shape.ndims; k++) {
    const int64_t extent = k < 2 ? std::min(shape.dims[k], corner_extent) : 1;
    ranges.push_back({GA_RANGE, {2, {1, extent}}, 0, 1, nullptr, nullptr});
  }
  return download(make(ga_index, whole, shape.ndims, ranges.data()));
}

} // namespace

bool gpu_value::print_as_scalar() const { return numel() <= 1 && has_data(); }

void gpu_value::print(std::ostream &os, bool as_read_syntax) {
  print_raw(os, as_read_syntax);
  newline(os);
}

void gpu_value::print_raw(std::ostream &os, bool as_read_syntax) const {
  if (has_data() && numel() <= most_elements_shown) {
    download(m_data).print_raw(os, as_read_syntax);
    return;
  }
  indent(os);
  os << "  ";
  short_disp(os);
  if (!has_data()) {
    os << ", whose data no longer exists";
    return;
  }
  os << " (gather it to see all), which begins:\n\n";
  corner_of(m_data).print_raw(os, as_read_syntax);
}

void gpu_value::short_disp(std::ostream &os) const {
  os << dims().str() << ' ' << ga_type_class(type()) << " gpuArray";
}

} // namespace gpuarray
