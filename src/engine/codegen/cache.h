/* Compiled kernels, kept for the life of their device under binary keys. */
#ifndef GA_CACHE_H
#define GA_CACHE_H

#include "device/queue.h"

typedef struct {
  ga_text source;
  char name[128]; /* The function to launch. */
} ga_kernel_text;

/* Must depend on nothing but the device and the key. */
typedef ga_status (*ga_kernel_writer)(const ga_device *device, const void *key,
                                      ga_kernel_text *text);

/* Looks in memory, and then on disk. One that is in neither may be compiled only when it is sent.
 */
ga_status ga_kernel_find(ga_device *device, const void *key, size_t key_bytes,
                         ga_kernel_writer write, ga_kernel *kernel);

/* Looks in memory alone. */
bool ga_kernel_is_known(const ga_device *device, const void *key, size_t key_bytes,
                        ga_kernel_writer write);

/* Writes the text of a kernel in the cache again. Leaves TEXT alone for any other. */
ga_status ga_kernel_describe(const ga_device *device, ga_kernel kernel, ga_kernel_text *text);

void ga_kernel_cache_free(ga_device *device);

#endif
