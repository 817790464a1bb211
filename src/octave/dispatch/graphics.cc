#include "dispatch/graphics.h"

#include "dispatch/fallback.h"

#include <octave/Cell.h>
#include <octave/oct-map.h>

#include <algorithm>
#include <vector>

namespace gpuarray {

namespace {

// The positions of the arguments that hold several values: a struct, or a cell after one of names.
std::vector<octave_idx_type> lists_of_values(const octave_value_list &args) {
  std::vector<octave_idx_type> positions;
  for (octave_idx_type k = 1; k < args.length(); k += args(k).isstruct() ? 1 : 2) {
    if (args(k).isstruct())
      positions.push_back(k);
    else if (args(k).iscell() && k + 1 < args.length() && args(k + 1).iscell())
      positions.push_back(k + 1);
  }
  return positions;
}

bool has_gpu_element(const Cell &values) {
  return std::any_of(values.data(), values.data() + values.numel(), is_gpu);
}

bool has_gpu_value(const octave_value &list) {
  if (list.iscell())
    return has_gpu_element(list.cell_value());
  const octave_map fields = list.map_value();
  for (octave_idx_type k = 0; k < fields.nfields(); k++)
    if (has_gpu_element(fields.contents(k)))
      return true;
  return false;
}

Cell gather_elements(Cell values) {
  for (octave_idx_type k = 0; k < values.numel(); k++)
    values(k) = to_host(values(k));
  return values;
}

octave_value gather_values(const octave_value &list) {
  if (list.iscell())
    return gather_elements(list.cell_value());
  octave_map fields = list.map_value();
  for (octave_idx_type k = 0; k < fields.nfields(); k++)
    fields.contents(k) = gather_elements(fields.contents(k));
  return fields;
}

} // namespace

bool has_gpu_property(const octave_value_list &args) {
  const std::vector<octave_idx_type> lists = lists_of_values(args);
  return has_gpu(args) || std::any_of(lists.begin(), lists.end(),
                                      [&](octave_idx_type k) { return has_gpu_value(args(k)); });
}

octave_value_list gather_properties(const octave_value_list &args) {
  octave_value_list gathered = gather_all(args);
  for (const octave_idx_type k : lists_of_values(args))
    gathered(k) = gather_values(args(k));
  return gathered;
}

} // namespace gpuarray
