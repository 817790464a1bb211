/* Copies between ordinary host memory and the GPU. */
#include "device/cuda/cuda.h"

ga_status ga_cuda_upload(ga_device *device, void *to, const void *from, size_t bytes) {
  /* From pageable memory this returns once the source has been read. */
  return GA_DRIVER(cuMemcpyHtoDAsync_v2, to, from, bytes, ga_cuda_of(device)->stream);
}

ga_status ga_cuda_download(ga_device *device, void *to, const void *from, size_t bytes) {
  GA_TRY(GA_DRIVER(cuMemcpyDtoHAsync_v2, to, from, bytes, ga_cuda_of(device)->stream));
  return ga_cuda_wait(device);
}
