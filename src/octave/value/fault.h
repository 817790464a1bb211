// After a kernel faults, CUDA drops all that is on the GPU. The device is then closed, so that its
// arrays count as lost and nothing else fails on them.
#ifndef GPUARRAY_OCTAVE_FAULT_H
#define GPUARRAY_OCTAVE_FAULT_H

#include "gpuarray.h"

namespace gpuarray {

// At any time in this process.
bool has_faulted();

// Returns unless a fault lies behind the failure.
void raise_if_faulted(ga_status status);

// For what must not fail, such as saving variables.
void warn_if_faulted();

[[noreturn]] void raise_unusable_gpu();

} // namespace gpuarray

#endif
