#include "value/holders.h"

#include "value/value.h"

#include <octave/Cell.h>
#include <octave/oct-map.h>
#include <octave/ov-fcn-handle.h>

#include <utility>
#include <vector>

namespace gpuarray {

namespace {

// A container that is being walked. A cell counts as a struct array with one nameless field.
struct level {
  octave_map contents;
  bool is_cell, is_opaque;
  octave_idx_type taken = 0;

  octave_idx_type element() const { return (taken - 1) % contents.numel(); }
  octave_idx_type field() const { return (taken - 1) / contents.numel(); }
};

octave_map captured_by(const octave_value &function) {
  const octave_value workspace = function.fcn_handle_value()->workspace();
  return (workspace.iscell() ? workspace.cell_value()(0) : workspace).map_value();
}

void enter(const octave_value &value, std::vector<level> &path) {
  if (value.iscell()) {
    octave_map contents(value.dims());
    contents.assign("", value.cell_value());
    path.push_back({contents, true, false});
  } else if (value.isstruct() || (value.isobject() && !value.is_classdef_object())) {
    path.push_back({value.map_value(), false, value.builtin_type() != btyp_struct});
  } else if (value.is_function_handle() && value.fcn_handle_value()->is_anonymous()) {
    path.push_back({captured_by(value), false, true});
  }
}

holder holder_at(const std::string &variable, const std::vector<level> &path) {
  holder found = {variable, variable, "", {}, true};
  auto add = [&](char kind, const octave_value &subscript, const std::string &text) {
    found.kinds += kind;
    found.subscripts.push_back(ovl(subscript));
    found.text += text;
  };
  for (const level &step : path) {
    found.is_exact = !step.is_opaque;
    if (step.is_opaque)
      break;
    const octave_idx_type number = step.element() + 1;
    if (step.is_cell) {
      add('{', number, "{" + std::to_string(number) + "}");
      continue;
    }
    if (step.contents.numel() > 1)
      add('(', number, "(" + std::to_string(number) + ")");
    const std::string field = step.contents.keys()(step.field());
    add('.', field, "." + field);
  }
  return found;
}

} // namespace

bool for_each_gpu_array(const std::string &variable, const octave_value &value,
                        const gpu_array_visitor &visit, int64_t most_values) {
  std::vector<level> path;
  auto look_at = [&](const octave_value &found) {
    if (is_gpu(found))
      visit(found, [&] { return holder_at(variable, path); });
    else
      enter(found, path);
  };
  look_at(value);
  while (!path.empty()) {
    level &top = path.back();
    if (top.taken == top.contents.numel() * top.contents.nfields()) {
      path.pop_back();
    } else if (--most_values < 0) {
      return false;
    } else {
      top.taken++;
      look_at(std::as_const(top.contents).contents(top.field())(top.element()));
    }
  }
  return true;
}

} // namespace gpuarray
