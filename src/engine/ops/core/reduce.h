/* Reductions that only the engine uses. */
#ifndef GA_REDUCE_H
#define GA_REDUCE_H

#include "graph/node.h"

/* Adds up results of the row scaled_square, which are not empty; see kernels/math/reduce.h. */
ga_status ga_sum_scaled_squares(ga_array *squares, int dim, ga_array **result);

/* Replaces *VARIABLE by its reduction. Unlike ga_reduce, this has no special case for 0 by 0. */
ga_status ga_update_reduced(ga_array **variable, ga_reduction reduction, int dim);

#endif
