/* Copy-on-write: changing some elements of an array without any other array noticing. */
#ifndef GA_COPY_ON_WRITE_H
#define GA_COPY_ON_WRITE_H

#include "ops/indexing/selection.h"

/* Replaces *TARGET by the array with VALUE at the selections, which lie within it. VALUE has their
 * number of elements, or one, no open domain check, and is complex only if the target is. */
ga_status ga_update(ga_array **target, const ga_selections *selections, ga_array *value);

#endif
