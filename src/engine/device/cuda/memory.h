/* The cuda device's memory. It is freed and used again in the order of the stream. */
#ifndef GA_CUDA_MEMORY_H
#define GA_CUDA_MEMORY_H

#include "device/device.h"

ga_status ga_cuda_open_memory(ga_device *device);
void ga_cuda_close_memory(ga_device *device); /* The stream's work must be done. */
ga_status ga_cuda_allocate(ga_device *device, size_t bytes, void **pointer);
void ga_cuda_free(ga_device *device, void *pointer);
ga_status ga_cuda_available_bytes(ga_device *device, uint64_t *bytes);
ga_status ga_cuda_release_caches(ga_device *device);

/* The libraries take turns in one workspace, which lasts as long as a graph that names it may. Its
 * size is the one that cuBLAS asks for. */
size_t ga_cuda_workspace_bytes(const ga_device *device);
ga_status ga_cuda_open_workspace(ga_device *device);

#endif
