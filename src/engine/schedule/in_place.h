/* Writing into a buffer that holds an array already, without any other array noticing. */
#ifndef GA_IN_PLACE_H
#define GA_IN_PLACE_H

#include "graph/node.h"

/* VALUE has as many elements as REGION, a view of TARGET's buffer, or one. The caller has seen to
 * the buffer's other readers, and to the value's domain checks. */
ga_status ga_write(const ga_array *target, const ga_view *region, ga_array *value);

/* Sets *CLAIMED if REGION of TARGET's buffer may now be written. For that it gives the region's
 * other readers their own copies, if those total fewer elements than BUDGET. */
ga_status ga_claim_region(const ga_array *target, const ga_view *region, int64_t budget,
                          bool *claimed);

/* Evaluates NODE if it is one small update of data that nothing else needs. */
ga_status ga_try_in_place(ga_array *node, bool *is_done);

#endif
