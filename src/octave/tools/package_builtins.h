// The package's own built-in functions.
#ifndef GPUARRAY_OCTAVE_PACKAGE_BUILTINS_H
#define GPUARRAY_OCTAVE_PACKAGE_BUILTINS_H

#include "dispatch/overload.h"

namespace gpuarray {

void install_interface(octave::interpreter &interpreter);
void install_device_interface(octave::interpreter &interpreter); // In devices.cc.

inline void add_internal(octave::interpreter &interpreter, const char *name, handler run) {
  add_function(interpreter, name, "Undocumented internal function.", std::move(run));
}

} // namespace gpuarray

#endif
