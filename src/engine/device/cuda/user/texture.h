/* A copy of an array in the GPU's own layout for textures. */
#ifndef GA_CUDA_TEXTURE_H
#define GA_CUDA_TEXTURE_H

#include "device/device.h"
#include "device/user_settings.h"

typedef struct {
  ga_resource resource;
  void *array;
  size_t bytes;
  unsigned long long object;         /* As INFO describes it. */
  unsigned long long clamped_object; /* Its coordinates always count texels. */
} ga_cuda_texture;

/* T in tex2D<T>; NULL if the hardware cannot hold the type. */
const char *ga_cuda_texel_type(ga_type type);

/* GA_INVALID if the hardware has no textures so large. */
ga_status ga_cuda_check_texture_size(ga_device *device, int rank, const int64_t extents[3]);

/* DATA is dense device memory. The texture is dropped with its resource, even after a failure. */
ga_status ga_cuda_create_texture(ga_device *device, const ga_texture_info *info, ga_type type,
                                 const int64_t extents[3], const void *data,
                                 ga_cuda_texture *texture);

#endif
