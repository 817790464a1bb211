/* What Octave needs, beyond gpuarray.h, to share arrays with other code. */
#ifndef GA_INTEROP_INTERFACE_H
#define GA_INTEROP_INTERFACE_H

#include "gpuarray.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The same values in fresh memory. The array is settled. */
ga_status ga_copy(ga_array *array, ga_array **result);

bool ga_shows_foreign_writes(const ga_array *array);

/* For such an array: another one in the same memory. */
ga_status ga_alias(ga_array *array, ga_array **result);

/* Whether the library with this CODE is kept loaded for a deleter, and its file has changed since.
 */
bool ga_keeps_outdated_code(const void *code);

/* The same values, dense and aligned for any vector load. Where it can, this gives ARRAY itself. */
ga_status ga_lay_out(ga_array *array, ga_array **result);

/* These take arrays that have been laid out. */
bool ga_shares_memory(const ga_array *one, const ga_array *other);

/* False if a write could reach nothing but this reference and, given IS_OWN, that of the variable
 * which it is meant for. The array is then ready for one. */
bool ga_needs_backup(ga_array *array, bool is_own);

/* The same question for an array that is on loan already. */
bool ga_is_seen_elsewhere(const ga_array *array);

/* Waits, and tells whether any bit differs from the copy. */
ga_status ga_differs(ga_array *array, ga_array *backup, bool *result);

/* Puts the values back, in spite of loans and interrupts. */
ga_status ga_restore(ga_array *array, ga_array *backup);

/* Makes the device this thread's again, after other code has chosen another. */
void ga_device_select(ga_device *device);

/* For a process that is about to end: the device counts as closed, but nothing waits for it. */
void ga_device_abandon(ga_device *device);

#ifdef __cplusplus
}
#endif

#endif
