// Octave's operators, between gpuArrays and with host values.
#ifndef GPUARRAY_OCTAVE_OPERATORS_H
#define GPUARRAY_OCTAVE_OPERATORS_H

#include "value/value.h"

namespace gpuarray {

void install_operators(octave::type_info &types);

} // namespace gpuarray

#endif
