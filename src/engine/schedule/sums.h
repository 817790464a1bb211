/* Sums that wait for their siblings: other sums of the same unstored terms, as in the three
 * components of a force. One kernel then computes what they share once. */
#ifndef GA_SUMS_H
#define GA_SUMS_H

#include "graph/node.h"

extern const ga_reducer ga_sum_reducer;

/* Leaves *RESULT as it is if the sum is better computed at once. */
ga_status ga_defer_sum(ga_array *terms, int dim, const ga_shape *shape, ga_array **result);

/* Computes the sums that are waiting. They are all siblings. */
ga_status ga_evaluate_sums(ga_device *device);

#endif
