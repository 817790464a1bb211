// `save`, for workspaces that hold gpuArrays.
#ifndef GPUARRAY_OCTAVE_SAVING_H
#define GPUARRAY_OCTAVE_SAVING_H

#include "dispatch/overload.h"

namespace gpuarray {

class gpu_value;

octave_value_list save_as_host_arrays(const call &c);

// The host array that goes into a file for VALUE.
octave_value copy_to_save(const gpu_value &value);

} // namespace gpuarray

#endif
