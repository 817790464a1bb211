// Gathering can fail halfway through `save`, for lack of memory or by Ctrl-C, and Octave 7 has by
// then destroyed the file. So a file that exists changes only once all has been written.
#include "value/saving.h"

#include "value/fault.h"
#include "value/value.h"

#include <octave/error.h>
#include <octave/file-ops.h>
#include <octave/unwind-prot.h>

#include <unistd.h>

#include <filesystem>

namespace gpuarray {

namespace {

namespace fs = std::filesystem;

bool is_option(const octave_value &value) {
  return value.is_string() && value.rows() == 1 && value.string_value().size() > 1 &&
         value.string_value()[0] == '-';
}

bool appends(const octave_value_list &args) {
  for (octave_idx_type k = 0; k < args.length(); k++)
    if (is_option(args(k)) && args(k).string_value() == "-append")
      return true;
  return false;
}

// Empty unless NAME leads to an ordinary file that may be written and replaced.
fs::path replaceable_file(const octave_value &name) {
  if (!name.is_string() || name.rows() != 1 || name.string_value() == "-")
    return {};
  const std::string expanded = octave::sys::file_ops::tilde_expand(name.string_value());
  std::error_code failure;
  const fs::path file = fs::canonical(expanded, failure);
  const bool can_replace = expanded.rfind("/dev/", 0) != 0 && fs::is_regular_file(file, failure) &&
                           access(file.c_str(), W_OK) == 0 &&
                           access(file.parent_path().c_str(), W_OK) == 0;
  return can_replace ? file : fs::path();
}

octave_value_list append_or_undo(const call &c, const fs::path &file) {
  std::error_code failure;
  const std::uintmax_t size = fs::file_size(file, failure);
  try {
    return c.original(c.args);
  } catch (...) {
    if (!failure)
      fs::resize_file(file, size, failure);
    throw;
  }
}

octave_value_list write_and_replace(const call &c, octave_idx_type position, const fs::path &file) {
  std::string draft = file.parent_path() / "saving-XXXXXX";
  const int descriptor = mkstemp(draft.data());
  if (descriptor < 0)
    return c.original(c.args);
  close(descriptor);
  const octave::unwind_action clean_up([&] { unlink(draft.c_str()); });
  octave_value_list args = c.args;
  args(position) = draft;
  const octave_value_list results = c.original(args);
  std::error_code failure;
  fs::permissions(draft, fs::status(file, failure).permissions(), failure);
  fs::rename(draft, file, failure);
  // A file that is mounted by itself can only be overwritten.
  if (failure && !fs::copy_file(draft, file, fs::copy_options::overwrite_existing, failure))
    error("save: cannot replace '%s': %s", file.c_str(), failure.message().c_str());
  return results;
}

octave_value_list try_to_save(const call &c) {
  const octave::unwind_protect_var<bool> meanwhile(gpu_value::is_saving, true);
  octave_idx_type position = 0;
  while (position < c.args.length() && is_option(c.args(position)))
    position++;
  const bool may_fail = device_if_open() && position < c.args.length();
  const fs::path file = may_fail ? replaceable_file(c.args(position)) : fs::path();
  if (file.empty())
    return c.original(c.args);
  return appends(c.args) ? append_or_undo(c, file) : write_and_replace(c, position, file);
}

} // namespace

// A kernel that is still running may fault on the way, which closes the device.
octave_value_list save_as_host_arrays(const call &c) {
  warn_if_faulted();
  const bool was_open = device_if_open() != nullptr;
  try {
    return try_to_save(c);
  } catch (const octave::execution_exception &failure) {
    if (!was_open || device_if_open() || appends(c.args))
      throw;
    warning_with_id(failure.identifier().c_str(), "%s", failure.message().c_str());
  }
  return try_to_save(c);
}

} // namespace gpuarray
