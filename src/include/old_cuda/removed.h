/* What CUDA has removed and older code still uses. It precedes every CUDA source that mexcuda or
 * parallel.gpu.CUDAKernel compiles. */
#ifndef GPUARRAY_OLD_CUDA_REMOVED_H
#define GPUARRAY_OLD_CUDA_REMOVED_H

#pragma GCC system_header

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
/* These worked among whichever threads were active. As templates, they yield to a file's own. */
#define GA_OLD_SHUFFLE(name)                                                                       \
  template <typename T> __device__ inline T name(T value, int lane, int width = 32) {              \
    return name##_sync(__activemask(), value, lane, width);                                        \
  }
GA_OLD_SHUFFLE(__shfl)
GA_OLD_SHUFFLE(__shfl_up)
GA_OLD_SHUFFLE(__shfl_down)
GA_OLD_SHUFFLE(__shfl_xor)

__device__ inline int ga_old_any(int vote) { return __any_sync(__activemask(), vote); }
__device__ inline int ga_old_all(int vote) { return __all_sync(__activemask(), vote); }
__device__ inline unsigned ga_old_ballot(int vote) { return __ballot_sync(__activemask(), vote); }
#define __any ga_old_any
#define __all ga_old_all
#define __ballot ga_old_ballot
#endif

#if defined(__CUDACC__) && !defined(__CUDACC_RTC__) && __CUDACC_VER_MAJOR__ >= 13
#define cudaThreadSynchronize cudaDeviceSynchronize
#define cudaThreadExit cudaDeviceReset
#define cudaThreadGetLimit cudaDeviceGetLimit
#define cudaThreadSetLimit cudaDeviceSetLimit
#define cudaThreadGetCacheConfig cudaDeviceGetCacheConfig
#define cudaThreadSetCacheConfig cudaDeviceSetCacheConfig
#endif

/* This takes the word `texture` away, so it is only for a source that fails without it. */
#if defined(__CUDACC__) && defined(GA_TEXTURE_REFERENCES)
#include "texture_references.h"
#endif

#endif
