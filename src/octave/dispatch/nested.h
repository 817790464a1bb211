// Walks over cells and structs. They are loops, as users' data can be nested to any depth.
#ifndef GPUARRAY_OCTAVE_NESTED_H
#define GPUARRAY_OCTAVE_NESTED_H

#include <octave/octave-config.h>

#include <octave/ov.h>

namespace gpuarray {

// Whether VALUE is a gpuArray or holds one.
bool holds_gpu(const octave_value &value);

// Applies CHANGE to all but cells and structs, and to whatever is inside those. Containers in which
// nothing changes are not copied.
octave_value map_nested(const octave_value &value, octave_value (*change)(const octave_value &));

} // namespace gpuarray

#endif
