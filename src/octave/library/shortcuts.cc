#include "library/shortcuts.h"

#include "dispatch/authors.h"
#include "dispatch/fallback.h"
#include "dispatch/methods.h"
#include "library/new_arrays.h"

#include <octave/Cell.h>
#include <octave/ov-fcn.h>

#include <map>

namespace gpuarray {

namespace {

// The file __gpu_NAME__.m returns a cell with the result, or an empty one.
Cell attempt(const call &c, const std::string &name) {
  return c.nargout > 1 ? Cell() : call_function("__gpu_" + name + "__", c.args)(0).cell_value();
}

octave_value_list before_m_file(const call &c) {
  const Cell result = attempt(c, c.name);
  return result.isempty() ? c.original(c.args) : ovl(result(0));
}

octave_value_list spatial_filtering(const call &c) {
  const Cell result = attempt(c, "spatial_filtering");
  return result.isempty() ? fall_back(c.name, c.args, c.original) : ovl(result(0));
}

// These spread their pad value by indexing it, which happens wherever that value is.
octave_value_list pad_on_device(const call &c) {
  octave_value_list args = c.args;
  if (args.length() < 2 || !is_gpu(args(0)) || args(0).issparse())
    return c.original(args);
  const octave_value value = args.length() < 3 || args(2).isempty() ? octave_value(0.0) : args(2);
  if (!is_gpu(value) && can_upload(value) && value.numel() == 1)
    args(2) = wrap(upload(value));
  return c.original(args);
}

struct row {
  const char *package; // Null for Octave's own.
  shortcut run;
};

const std::map<std::string, row> &rows() {
  static const std::map<std::string, row> table = {
      {"common_size", {nullptr, expand_scalars}},
      {"movfun", {nullptr, before_m_file}},
      {"postpad", {nullptr, pad_on_device}},
      {"prepad", {nullptr, pad_on_device}},
      {"padarray", {"image", before_m_file}},
      {"__spatial_filtering__", {"image", spatial_filtering}},
  };
  return table;
}

// pkg installs into folders that are named after the package and its version.
bool is_from(const std::string &package, const octave_function &function) {
  const std::string file = function.fcn_file_name();
  return file.find("/" + package + "-") != std::string::npos &&
         (function.is_dld_function() || author_of(folder_of(file)) == author::other_package);
}

} // namespace

void plant_shortcuts() {
  for (const auto &[name, listed] : rows())
    plant_method(name, "gpuArray");
}

shortcut shortcut_for(const std::string &name, const octave_value &function) {
  const auto found = rows().find(name);
  if (found == rows().end() || !function.is_function())
    return nullptr;
  const auto [package, run] = found->second;
  return (package ? is_from(package, *function.function_value()) : is_standard(function)) ? run
                                                                                          : nullptr;
}

} // namespace gpuarray
