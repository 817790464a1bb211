/* What the code for cuBLAS and for cuSOLVER shares. */
#ifndef GA_CUDA_BLAS_H
#define GA_CUDA_BLAS_H

#include "device/cuda/cuda.h"

/* Picks one of four values by a floating-point type. */
#define GA_BY_TYPE(type, s, d, c, z) ((__typeof__(s)[]){s, d, c, z}[(type)-GA_SINGLE])

static inline int ga_cuda_data_type(ga_type type) {
  return GA_BY_TYPE(type, CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F);
}

static inline int ga_cuda_operation(const ga_matrix *matrix) {
  static const int operations[] = {[GA_AS_STORED] = CUBLAS_OP_N,
                                   [GA_TRANSPOSED] = CUBLAS_OP_T,
                                   [GA_CONJUGATE_TRANSPOSED] = CUBLAS_OP_C};
  return operations[matrix->orientation];
}

/* For the routines that have no 64-bit form. */
static inline ga_status ga_cuda_check_32_bits(int64_t elements) {
  if (elements > INT32_MAX)
    return ga_fail(GA_UNSUPPORTED, "the GPU's library takes fewer than 2^31 elements here");
  return GA_OK;
}

/* Device memory for one call. It is freed in the stream's order, so after the call has run. */
typedef struct {
  ga_device *device;
  ga_memory memory;
} ga_scratch;

static inline ga_status ga_scratch_allocate(ga_device *device, size_t bytes, ga_scratch *scratch) {
  scratch->device = device;
  return ga_device_allocate(device, bytes, &scratch->memory);
}

static inline void ga_scratch_free(ga_scratch *scratch) {
  if (scratch->device)
    ga_device_free(scratch->device, &scratch->memory);
}

#define GA_LOCAL_SCRATCH __attribute__((cleanup(ga_scratch_free)))

ga_status ga_cuda_solve_triangle(ga_device *device, const ga_substitution *job);
ga_status ga_cuda_factor_pages(ga_device *device, const ga_factoring *job);
ga_status ga_cuda_solve_pages(ga_device *device, const ga_substitution *job);

#endif
