/* The driver's structs for launches, which test/device/declarations.cc compares with NVIDIA's. */
#ifndef GA_CUDA_LAUNCH_DESCRIPTORS_H
#define GA_CUDA_LAUNCH_DESCRIPTORS_H

typedef struct {
  void *function;
  unsigned grid[3], block[3], shared_bytes;
  void **parameters, **extra;
  void *kernel, *context;
} ga_kernel_node;

typedef struct {
  int name;
  __attribute__((aligned(8))) int value[16];
} ga_launch_attribute;

typedef struct {
  unsigned grid[3], block[3], shared_bytes;
  void *stream;
  ga_launch_attribute *attributes;
  unsigned attribute_count;
} ga_launch_configuration;

#endif
