// Library code that was given a gpuArray makes its large arrays on the device.
#ifndef GPUARRAY_OCTAVE_NEW_ARRAYS_H
#define GPUARRAY_OCTAVE_NEW_ARRAYS_H

#include "dispatch/overload.h"

namespace gpuarray {

// Goes in front of zeros and its kin, so it comes after their dispatch is installed.
void install_new_arrays(octave::interpreter &interpreter);

// Stands in for common_size.
octave_value_list expand_scalars(const call &c);

} // namespace gpuarray

#endif
