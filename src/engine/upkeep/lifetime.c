#include "upkeep/lifetime.h"

#include "base/interrupt.h"
#include "codegen/cache.h"
#include "codegen/disk_cache.h"
#include "interop/lend.h"
#include "schedule/elementwise.h"
#include "schedule/evaluate.h"
#include "upkeep/profile.h"

ga_status ga_device_open(const char *kind, int index, ga_device **result) {
  GA_TRY(ga_disk_cache_check_settings());
  return ga_device_create(kind, index, result);
}

void ga_device_close(ga_device *device) {
  GA_HOLD_INTERRUPTS_IF(true);
  /* Kernels must not be unloaded while they run. A failure here has nobody left to hear of it. */
  (void)ga_profile_leave(device);
  (void)device->backend->wait(device);
  ga_collect_loans(device);
  ga_kernel_cache_free(device);
  ga_device_shut_down(device);
  ga_node_free_spares(device);
  ga_device_release(device);
}

/* A value that is too large to keep is computed and dropped. */
static ga_status compute_once(ga_array *node) {
  if (node->was_computed)
    return GA_OK;
  bool may_fit = (uint64_t)ga_bytes_of(node) <= node->device->memory_limit / 8;
  ga_status status = may_fit ? ga_evaluate(node) : GA_OUT_OF_MEMORY;
  bool found = false;
  return status == GA_OUT_OF_MEMORY ? ga_probe(node, NULL, &found) : status;
}

ga_status ga_compute_held(ga_device *device) {
  GA_TRY(ga_device_check(device));
  ga_collect_loans(device);
  /* The kernels of the newest compute older ones on the way. */
  return ga_for_each_held_expression(device, compute_once);
}

ga_status ga_device_finish(ga_device *device) {
  GA_TRY(ga_compute_held(device));
  return device->backend->wait(device);
}
