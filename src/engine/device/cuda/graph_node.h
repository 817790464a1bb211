/* CUDA_KERNEL_NODE_PARAMS_v2, which test/device/declarations.cc compares with NVIDIA's. */
#ifndef GA_CUDA_GRAPH_NODE_H
#define GA_CUDA_GRAPH_NODE_H

typedef struct {
  void *function;
  unsigned grid[3], block[3], shared_bytes;
  void **parameters, **extra;
  void *kernel, *context;
} ga_kernel_node;

#endif
