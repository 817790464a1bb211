/* What assignments share with the other users of masks that are not counted. */
#ifndef GA_MASKS_H
#define GA_MASKS_H

#include "graph/node.h"

/* MASK in a shape that broadcasts to ARRAY's. */
ga_status ga_align_mask(ga_array *mask, int dim, const ga_array *array, ga_array **result);

/* Copies the SUBSCRIPTS with a colon in place of the mask, and gives that one's position. */
int ga_unmask(int count, const ga_subscript *subscripts, ga_subscript *result);

#endif
