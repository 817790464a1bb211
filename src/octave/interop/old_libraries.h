// A MEX file can stay loaded after it is cleared: for a deleter, or because C++ has marked it so.
// The loader would then hand out that old code for the same path.
#ifndef GPUARRAY_OCTAVE_OLD_LIBRARIES_H
#define GPUARRAY_OCTAVE_OLD_LIBRARIES_H

#include <octave/octave-config.h>

#include <octave/oct-shlib.h>

#include <string>

namespace gpuarray {

// Null if the library lacks the symbol. This does not keep the library loaded.
void *address_in(octave::dynamic_library library, const char *symbol);

// Call once a new FILE is in place. Tells whether Octave will now load that.
bool retire_old_library(const std::string &file);

} // namespace gpuarray

#endif
