/* x(mask) and x(mask, :), before anybody has asked how long they are.
 *
 * The caller keeps the whole array and the mask, and works on the whole array with the elements
 * that are left out replaced by harmless ones. ga_index gives the value itself. A mask lies along
 * DIM, unless it has an element for each of the array's.
 */
#ifndef GA_INDEXING_INTERFACE_H
#define GA_INDEXING_INTERFACE_H

#include "gpuarray.h"

#ifdef __cplusplus
extern "C" {
#endif

/* MASK has an element for each of ARRAY's, and selecting may be put off. */
bool ga_may_select_later(const ga_array *array, const ga_array *mask);

/* Work on all of an array of this SHAPE takes less time than counting its selected lines would. */
bool ga_may_select_lines_later(const ga_device *device, const ga_shape *shape);

/* The dimension of the one mask among these SUBSCRIPTS, if the others are colons or ranges within
 * ARRAY and selecting may be put off; else -1. PART is what a colon in its place would select. */
int ga_masked_dimension(const ga_array *array, int count, const ga_subscript *subscripts,
                        ga_shape *part);

/* That part. */
ga_status ga_index_unmasked(ga_array *array, int count, const ga_subscript *subscripts,
                            ga_array **result);

/* It waits. But unlike a count, the answer seldom changes in a loop. */
ga_status ga_selects_several(ga_array *mask, bool *result);

/* True only if the two are certain to select the same. */
bool ga_is_same_mask(ga_array *first, ga_array *second);

/* ARRAY with NUMBER where MASK is false. */
ga_status ga_fill_unselected(ga_array *array, ga_array *mask, int dim, double number,
                             ga_array **result);

/* As ga_assign, for a mask of the target or for subscripts that have a masked dimension. VALUES
 * also has the elements that the mask leaves out. */
ga_status ga_assign_selected(ga_array **target, int count, const ga_subscript *subscripts,
                             ga_array *values);

/* As ga_accumulate with GA_SUM, a shape and no fill, for the rows at which MASK is true. */
ga_status ga_accumulate_selected(ga_array *mask, ga_array *subscripts, ga_array *values,
                                 const ga_shape *shape, ga_array **result);

#ifdef __cplusplus
}
#endif

#endif
