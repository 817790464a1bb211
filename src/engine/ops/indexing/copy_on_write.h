/* Copy-on-write: changing some elements of an array without any other array noticing. */
#ifndef GA_COPY_ON_WRITE_H
#define GA_COPY_ON_WRITE_H

#include "ops/indexing/selection.h"

/* Replaces *TARGET by the array with VALUE at the selections, which lie within it. VALUE has their
 * number of elements, or one, no open domain check, and is complex only if the target is. */
ga_status ga_update(ga_array **target, const ga_selections *selections, ga_array *value);

/* Beyond some size a launch costs next to nothing, and plain writes move data faster. */
static inline bool ga_may_defer_updates(const ga_device *device, ga_type type, int64_t numel) {
  return numel <= 1 << 22 && ga_has_ample_room(device, numel * ga_types[type].size);
}

/* Leaves *RESULT alone unless ARRAY's elements come first in SHAPE, which is a little larger. Else
 * gives them followed by zeros, with room to grow again, so that appending takes linear time. */
ga_status ga_extend(ga_array *array, const ga_shape *shape, ga_array **result);

/* An update as a node, whatever the box. */
ga_status ga_defer_update(ga_array **target, const ga_box *box, ga_array *value);

#endif
