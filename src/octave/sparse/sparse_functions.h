// The functions that take a sparse gpuArray on the device.
#ifndef GPUARRAY_OCTAVE_SPARSE_FUNCTIONS_H
#define GPUARRAY_OCTAVE_SPARSE_FUNCTIONS_H

#include "dispatch/overload.h"
#include "sparse/sparse_value.h"

namespace gpuarray {

// Takes the place of NATIVE, which is written for full arrays, in a call with a sparse gpuArray.
octave_value_list call_with_sparse(const call &c, const handler &native);

} // namespace gpuarray

#endif
