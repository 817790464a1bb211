// The package's own built-in functions.
#ifndef GPUARRAY_OCTAVE_INTERFACE_H
#define GPUARRAY_OCTAVE_INTERFACE_H

#include "overload.h"

namespace gpuarray {

void install_interface(octave::interpreter &interpreter);

} // namespace gpuarray

#endif
