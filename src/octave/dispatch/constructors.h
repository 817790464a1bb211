// The ways of asking for a new array on the device: zeros (n, "gpuArray"), zeros (n, "like", g) and
// gpuArray.zeros (n). The arrays themselves are made by natives.
#ifndef GPUARRAY_OCTAVE_CONSTRUCTORS_H
#define GPUARRAY_OCTAVE_CONSTRUCTORS_H

#include "dispatch/overload.h"

namespace gpuarray {

bool is_constructor(const std::string &name);

// Some argument is a gpuArray, "gpuArray" or "like".
bool may_construct(const octave_value_list &args);

// Calls that ask for the device reach NATIVE, if there is one, with those two words spelled as
// above. A host prototype gives a host array. OTHERWISE takes the calls that have neither word.
handler constructor(const handler &native, const handler &otherwise);

// What gpuArray.NAME stands for.
handler constructor_named(const std::string &name);

// The value of `gpuArray` alone: an empty gpuArray, whose fields are the constructors.
octave_value empty_with_constructors();

} // namespace gpuarray

#endif
