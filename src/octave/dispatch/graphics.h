// Calls that set properties of graphics objects, as in set (h, name, value, ...).
#ifndef GPUARRAY_OCTAVE_GRAPHICS_H
#define GPUARRAY_OCTAVE_GRAPHICS_H

#include <octave/octave-config.h>

#include <octave/ovl.h>

namespace gpuarray {

// These look at the properties' values, but not inside them: that is the user's data, which
// "userdata", setappdata and callbacks only store.
bool has_gpu_property(const octave_value_list &args);
octave_value_list gather_properties(const octave_value_list &args);

} // namespace gpuarray

#endif
