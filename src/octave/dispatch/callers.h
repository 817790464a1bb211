// Whose code a folder holds.
#ifndef GPUARRAY_OCTAVE_CALLERS_H
#define GPUARRAY_OCTAVE_CALLERS_H

#include <string>

namespace gpuarray {

enum class author {
  user,
  aware_package, // Names gpuarray in its description, as this one does.
  unaware        // Octave itself, or any other package.
};

author author_of(const std::string &folder);

} // namespace gpuarray

#endif
