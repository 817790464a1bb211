/* The life of a device, as the layers above it take part in it. */
#include "base/interrupt.h"
#include "codegen/cache.h"
#include "graph/apply.h"
#include "graph/evaluate.h"

ga_status ga_device_open(const char *kind, int index, ga_device **result) {
  return ga_device_create(kind, index, result);
}

void ga_device_close(ga_device *device) {
  GA_HOLD_INTERRUPTS_IF(true);
  /* Kernels must not be unloaded while they run. A failure here has nobody left to hear of it. */
  (void)device->backend->wait(device);
  ga_kernel_cache_free(device);
  ga_node_free_spares(device);
  ga_device_shut_down(device);
  ga_device_release(device);
}

/* A value that is too large to keep is computed and dropped. */
static ga_status compute(ga_array *node) {
  if ((uint64_t)ga_bytes_of(node) <= node->device->info.total_bytes / 8)
    return ga_evaluate(node);
  bool found = false;
  return ga_probe(node, NULL, &found);
}

ga_status ga_device_finish(ga_device *device) {
  GA_TRY(ga_device_check(device));
  /* Newest first, as their kernels compute older ones on the way. Computing changes the list, so
   * nodes move one by one from a private one. */
  ga_link pending;
  ga_link_append(&device->deferred, &pending);
  ga_link_remove(&device->deferred);
  ga_status status = GA_OK;
  while (!ga_link_is_alone(&pending)) {
    ga_array *node = GA_OWNER(pending.previous, ga_array, deferred);
    ga_link_remove(&node->deferred);
    ga_link_append(device->deferred.next, &node->deferred);
    if (status == GA_OK && ga_is_held(node) && !node->was_computed)
      status = compute(node);
  }
  GA_TRY(status);
  return device->backend->wait(device);
}
