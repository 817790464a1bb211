#include "tracing/host_copy.h"

#include "value/host_arrays.h"

#include <octave/Range.h>
#include <octave/ov-lazy-idx.h>
#include <octave/ov-scalar.h>

#include <array>
#include <string_view>

namespace gpuarray::freezing {

namespace {

using range_ends = std::array<double, 3>;

std::string_view bytes_of(const octave_value &value, range_ends &ends) {
  if (!value.is_range())
    return {static_cast<const char *>(value.mex_get_data()), value.byte_size()};
  const auto range = value.range_value();
  ends = {range.base(), range.increment(), range.final_value()};
  return {reinterpret_cast<const char *>(ends.data()), sizeof ends};
}

} // namespace

bool host_copy::takes(const octave_value &value, std::size_t most_bytes) {
  if (value.is_range())
    return value.is_double_type();
  return (can_upload(value) || value.is_string()) && !value.is_diag_matrix() &&
         !value.is_perm_matrix() && value.type_id() != octave_lazy_index::static_type_id() &&
         value.byte_size() <= most_bytes;
}

host_copy::host_copy(const octave_value &value) : m_type(value.type_id()), m_dims(value.dims()) {
  range_ends ends{};
  m_bytes = bytes_of(value, ends);
}

bool host_copy::matches(const octave_value &value) const {
  range_ends ends{};
  return value.type_id() == m_type &&
         (m_type == octave_scalar::static_type_id() || value.dims() == m_dims) &&
         bytes_of(value, ends) == m_bytes;
}

} // namespace gpuarray::freezing
