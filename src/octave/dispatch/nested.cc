#include "dispatch/nested.h"

#include "value/value.h"

#include <octave/Cell.h>
#include <octave/oct-map.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace gpuarray {

namespace {

bool is_container(const octave_value &value) { return value.iscell() || value.isstruct(); }

// The elements of a cell, or all values of a struct array, field after field.
Cell contents_of(const octave_value &container) {
  if (container.iscell())
    return container.cell_value();
  const octave_map map = container.map_value();
  Cell all(map.numel(), map.nfields());
  for (octave_idx_type field = 0; field < map.nfields(); field++)
    std::copy_n(map.contents(field).data(), map.numel(), all.fortran_vec() + field * map.numel());
  return all;
}

octave_value with_contents(const octave_value &container, const Cell &all) {
  if (container.iscell())
    return all;
  octave_map map = container.map_value();
  for (octave_idx_type field = 0; field < map.nfields(); field++)
    map.contents(field) = all.column(field).reshape(map.dims());
  return map;
}

struct open_container {
  octave_value original;
  Cell contents;
  octave_idx_type position = 0;
  bool has_changed = false;

  const octave_value &next() const { return contents(position); }

  void replace_next(const octave_value &value) {
    if (!value.is_copy_of(next())) {
      contents(position) = value;
      has_changed = true;
    }
    position++;
  }
};

} // namespace

bool holds_gpu(const octave_value &value) {
  if (!is_container(value))
    return is_gpu(value);
  std::vector<octave_value> waiting = {value};
  std::unordered_set<const octave_base_value *> seen;
  while (!waiting.empty()) {
    octave_quit();
    const Cell contents = contents_of(waiting.back());
    waiting.pop_back();
    for (octave_idx_type k = 0; k < contents.numel(); k++) {
      if (is_gpu(contents(k)))
        return true;
      if (is_container(contents(k)) && seen.insert(contents(k).internal_rep()).second)
        waiting.push_back(contents(k));
    }
  }
  return false;
}

octave_value map_nested(const octave_value &value, octave_value (*change)(const octave_value &)) {
  if (!is_container(value))
    return change(value);
  // A container that is shared is visited once, or c = {c, c} would double the work each time.
  std::unordered_map<const octave_base_value *, octave_value> finished;
  std::vector<open_container> open = {{value, contents_of(value)}};
  while (true) {
    octave_quit();
    open_container &top = open.back();
    if (top.position == top.contents.numel()) {
      const octave_value result =
          top.has_changed ? with_contents(top.original, top.contents) : top.original;
      if (open.size() == 1)
        return result;
      finished[top.original.internal_rep()] = result;
      open.pop_back();
    } else if (!is_container(top.next())) {
      top.replace_next(change(top.next()));
    } else if (const auto known = finished.find(top.next().internal_rep());
               known != finished.end()) {
      top.replace_next(known->second);
    } else {
      open.push_back({top.next(), contents_of(top.next())});
    }
  }
}

} // namespace gpuarray
