// `save`, for workspaces that hold gpuArrays.
#ifndef GPUARRAY_OCTAVE_SAVING_H
#define GPUARRAY_OCTAVE_SAVING_H

#include "dispatch/overload.h"

namespace gpuarray {

octave_value_list save_as_host_arrays(const call &c);

} // namespace gpuarray

#endif
