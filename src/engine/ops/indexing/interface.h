/* x(mask), before anybody has asked how long it is.
 *
 * The caller keeps the whole array and the mask, and works on the whole array with the elements
 * that are left out replaced by harmless ones. ga_index gives the value itself.
 */
#ifndef GA_INDEXING_INTERFACE_H
#define GA_INDEXING_INTERFACE_H

#include "gpuarray.h"

#ifdef __cplusplus
extern "C" {
#endif

/* MASK has an element for each of ARRAY's, and selecting may be put off. */
bool ga_may_select_later(const ga_array *array, const ga_array *mask);

/* True only if the two are certain to select the same. */
bool ga_is_same_mask(ga_array *first, ga_array *second);

/* ARRAY with NUMBER where MASK is false. */
ga_status ga_fill_unselected(ga_array *array, ga_array *mask, double number, ga_array **result);

/* (*TARGET)(mask) = VALUES(mask), which is converted to the target's class. */
ga_status ga_assign_selected(ga_array **target, ga_array *mask, ga_array *values);

/* As ga_accumulate with GA_SUM, a shape and no fill, for the rows at which MASK is true. */
ga_status ga_accumulate_selected(ga_array *mask, ga_array *subscripts, ga_array *values,
                                 const ga_shape *shape, ga_array **result);

#ifdef __cplusplus
}
#endif

#endif
