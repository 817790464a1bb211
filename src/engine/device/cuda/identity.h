/* Telling GPUs apart across processes, to which they may have other indices. */
#ifndef GA_CUDA_IDENTITY_H
#define GA_CUDA_IDENTITY_H

#include "base/status.h"

typedef struct {
  char bytes[16];
} ga_gpu_identity;

/* Does not open the GPU. */
ga_status ga_gpu_identify(int index, ga_gpu_identity *identity);

#endif
