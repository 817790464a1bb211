/* Users' own code on the GPU. */
#ifndef GA_CUDA_MODULE_H
#define GA_CUDA_MODULE_H

#include "declarations/preprocess.h"
#include "declarations/user_code.h"
#include "device/device.h"
#include "device/user_settings.h"

typedef struct {
  ga_text ptx, binary;
  ga_text symbol; /* Of the entry, if that names a template's instance. */
} ga_compiled;

void ga_compiled_free(ga_compiled *compiled);

/* Needs NVRTC and INFO, but no GPU. A mistake in the source is GA_INVALID, with the log. */
ga_status ga_cuda_compile_user_code(const ga_device_info *info, const ga_user_code *code,
                                    const ga_header *own_headers, ga_compiled *result);

typedef struct {
  ga_resource resource;
  void *module, *entry;
  int most_threads, most_shared_bytes; /* The latter beyond the kernel's own variables. */
} ga_module;

/* IMAGE is PTX or a binary. The module is dropped with its resource, even after a failure. */
ga_status ga_cuda_load_module(ga_device *device, const char *image, const char *symbol,
                              ga_module *module);
ga_status ga_cuda_launch_module(ga_device *device, const ga_module *module,
                                const ga_launch_geometry *geometry, void **parameters);

ga_status ga_cuda_find_variable(const ga_module *module, const char *symbol, void **address,
                                size_t *bytes);

/* Copies BYTES of device memory to the start of a variable. */
ga_status ga_cuda_set_variable(ga_device *device, const ga_module *module, const char *symbol,
                               const void *from, size_t bytes);

#endif
