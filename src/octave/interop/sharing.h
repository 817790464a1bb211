// Sharing memory and order with other code: what the parts have in common.
#ifndef GPUARRAY_OCTAVE_SHARING_H
#define GPUARRAY_OCTAVE_SHARING_H

#include "tools/package_builtins.h"
#include "value/value.h"

#include <octave/ov-uint64.h>

#include <memory>

namespace gpuarray {

void install_memory_sharing(octave::interpreter &interpreter);
void install_events(octave::interpreter &interpreter);
void install_mex_interface(octave::interpreter &interpreter);

// For a reset, which frees the memory of mxGPUArrays that were never destroyed.
extern "C" void ga_mex_end_loans();

// An internal function of so many arguments, whose errors begin with TITLE.
void add_titled(octave::interpreter &interpreter, const char *name, const char *title,
                int argument_count, octave_value_list (*run)(const octave_value_list &));

// Unlike wrap, this keeps showing memory that other code writes to.
octave_value window_on(array data);

inline octave_uint64 as_number(const void *address) { return reinterpret_cast<uint64_t>(address); }

// A uint64 scalar. NAME is for the error.
void *address_argument(const octave_value &value, const char *name);

// The same for a handle or a function, which must lie in the process's memory.
void *host_address_argument(const octave_value &value, const char *name);

// To Octave a plain uint64, but it keeps an object for as long as the value lasts.
class keeping_number : public octave_uint64_scalar {
public:
  keeping_number(const void *address, std::shared_ptr<const void> kept)
      : octave_uint64_scalar(as_number(address)), m_kept(std::move(kept)) {}

private:
  std::shared_ptr<const void> m_kept;
};

} // namespace gpuarray

#endif
