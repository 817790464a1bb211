// Those of Octave's functions that have no effect, and whose results follow from their arguments.
#ifndef GPUARRAY_OCTAVE_PURE_FUNCTIONS_H
#define GPUARRAY_OCTAVE_PURE_FUNCTIONS_H

#include <string>

namespace gpuarray::freezing {

enum class purity {
  none,
  general,
  by_elements, // Of two arguments, either of which may be on the device.
  type_query,  // The type of the first argument decides the answer.
  size_query   // The first argument's size or fields do.
};

purity purity_of(const std::string &name);

} // namespace gpuarray::freezing

#endif
