/* How a user's textures are sampled and kernels launched, and whether one has faulted. */
#ifndef GA_USER_SETTINGS_H
#define GA_USER_SETTINGS_H

#include "gpuarray.h"

typedef enum { GA_NEAREST, GA_LINEAR } ga_texture_filter;
typedef enum { GA_CLAMP, GA_WRAP, GA_MIRROR, GA_BORDER } ga_texture_address;

typedef struct {
  ga_texture_filter filter;
  ga_texture_address address;
  int rank; /* 1 to 3; 0 for the least that holds the array. */
} ga_texture_options;

typedef struct {
  ga_texture_options options;
  ga_array *array;        /* Belongs to the texture. */
  const char *texel_type; /* What a kernel fetches: T in tex2D<T>. */
  bool is_normalized;     /* A kernel's coordinates run from 0 to 1, as the hardware demands. */
  bool is_filtered;       /* A kernel's fetches are interpolated. */
} ga_texture_info;

typedef struct {
  int64_t block[3], grid[3], shared_bytes;
} ga_launch_geometry;

#ifdef __cplusplus
extern "C" {
#endif

/* GA_KERNEL_FAULT if a kernel has faulted by now, and otherwise GA_OK. Does not wait. */
ga_status ga_device_check_for_fault(ga_device *device);

#ifdef __cplusplus
}
#endif

#endif
