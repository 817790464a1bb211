#include "interop/sharing.h"

#include <octave/error.h>

#include <sys/mman.h>
#include <unistd.h>

// keeping_number inherits this class's inline members, which Octave 10 does not export.
template class octave_base_scalar<octave_uint64>;

namespace gpuarray {

void add_titled(octave::interpreter &interpreter, const char *name, const char *title,
                int argument_count, octave_value_list (*run)(const octave_value_list &)) {
  add_internal(interpreter, name, [=](const call &c) {
    if (c.args.length() != argument_count)
      error("%s: takes %d arguments", name, argument_count);
    try {
      return run(c.args);
    } catch (const declined &reason) {
      error_with_id("parallel:gpu:array:InvalidInput", "%s: %s", title, reason.message().c_str());
    }
  });
}

void *address_argument(const octave_value &value, const char *name) {
  if (!value.is_uint64_type() || value.numel() != 1)
    throw declined(std::string(name) + " must be a uint64 scalar, not a " + value.dims().str() +
                   " " + value.class_name());
  return reinterpret_cast<void *>(to_host(value).uint64_scalar_value().value());
}

void *host_address_argument(const octave_value &value, const char *name) {
  void *address = address_argument(value, name);
  const auto number = reinterpret_cast<uintptr_t>(address);
  // This does nothing but fail where the page is not mapped.
  if (msync(reinterpret_cast<void *>(number - number % sysconf(_SC_PAGESIZE)), 1, MS_ASYNC) != 0)
    throw declined(std::string(name) + " is not an address in this process");
  return address;
}

} // namespace gpuarray
