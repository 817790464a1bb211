// The ways of asking for a new array on the device: zeros (n, "gpuArray"), zeros (n, "like", g) and
// gpuArray.zeros (n). The arrays themselves are made by natives.
#ifndef GPUARRAY_OCTAVE_CONSTRUCTORS_H
#define GPUARRAY_OCTAVE_CONSTRUCTORS_H

#include "dispatch/overload.h"
#include "dispatch/routes.h"

namespace gpuarray {

// Some argument is a gpuArray, "gpuArray" or "like".
bool may_construct(const octave_value_list &args);

// Whether the call ends with one of these words.
bool asks_for_place(words takes, const octave_value_list &args);

// Such a call reaches NATIVE, if there is one, with its word spelled as above. A host prototype
// gives a host array.
octave_value_list construct(const call &c, const handler &native);

// What gpuArray.NAME stands for.
handler constructor_named(const std::string &name);

// The value of `gpuArray` alone: an empty gpuArray, whose fields are the constructors.
octave_value empty_with_constructors();

} // namespace gpuarray

#endif
