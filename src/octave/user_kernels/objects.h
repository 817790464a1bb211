// parallel.gpu.CUDAKernel and gpuTexture.
#ifndef GPUARRAY_OCTAVE_OBJECTS_H
#define GPUARRAY_OCTAVE_OBJECTS_H

#include "dispatch/overload.h"
#include "engine/user_kernels/interface.h"

namespace gpuarray {

// Each registers its type the first time.
void install_kernels(octave::interpreter &interpreter);
void install_textures(octave::interpreter &interpreter);

// NULL unless the value is a gpuTexture.
ga_texture *texture_for_kernel(const octave_value &value);

// Whether the value is a kernel or a texture whose device is still open.
bool is_live_object(const octave_value &value);

} // namespace gpuarray

#endif
