/* Finding and undoing what other code has written to an array that it was to read. */
#include "base/interrupt.h"
#include "interop/interface.h"
#include "interop/lend.h"
#include "ops/core/store.h"
#include "schedule/elementwise.h"
#include "schedule/evaluate.h"

/* Code written for fresh allocations loads up to four doubles at a time. Host memory has less. */
enum { GPU_ALIGNMENT = 32, HOST_ALIGNMENT = 16 };

static bool is_laid_out(const ga_array *array) {
  uintptr_t alignment = array->device->info.is_gpu ? GPU_ALIGNMENT : HOST_ALIGNMENT;
  return array->numel == 0 || (array->kind == GA_NODE_DATA && ga_view_is_dense(&array->view) &&
                               (uintptr_t)ga_node_data(array) % alignment == 0);
}

ga_status ga_lay_out(ga_array *array, ga_array **result) {
  GA_TRY(ga_settle(array));
  GA_TRY(ga_evaluate(array));
  if (!is_laid_out(array) && ga_is_volatile(array))
    return ga_copy(array, result);
  if (!is_laid_out(array))
    GA_TRY(ga_detach(array));
  *result = ga_retain(array);
  return GA_OK;
}

bool ga_shares_memory(const ga_array *one, const ga_array *other) {
  return one->buffer && one->buffer == other->buffer;
}

/* Memory that other code writes to anyway shows every write. */
bool ga_needs_backup(ga_array *array, bool is_own) {
  return array->numel > 0 && !ga_is_volatile(array) && !(is_own && ga_claim(array, 2));
}

ga_status ga_differs(ga_array *array, ga_array *backup, bool *result) {
  size_t size = ga_type_size(array->type);
  ga_type word = size == 1 ? GA_UINT8 : size == 2 ? GA_UINT16 : size == 4 ? GA_UINT32 : GA_UINT64;
  GA_LOCAL ga_array *now = NULL;
  GA_LOCAL ga_array *before = NULL;
  GA_LOCAL ga_array *changed = NULL;
  GA_TRY(ga_reinterpret(array, word, &now));
  GA_TRY(ga_reinterpret(backup, word, &before));
  GA_TRY(GA_APPLY(ne, &changed, now, before));
  return ga_probe(changed, NULL, result);
}

ga_status ga_restore(ga_array *array, ga_array *backup) {
  GA_HOLD_INTERRUPTS_IF(true);
  GA_TRY(ga_device_check(array->device));
  return ga_write(array, &array->view, backup);
}

bool ga_is_seen_elsewhere(const ga_array *array) {
  return array->numel > 0 && !ga_is_volatile(array) &&
         (array->references > 1 || array->buffer->references - array->buffer->loans > 1);
}
