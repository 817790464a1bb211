/* The parts of accumulation that other operations use. */
#ifndef GA_ACCUMULATE_H
#define GA_ACCUMULATE_H

#include "graph/node.h"

/* Checks a column of subscripts against *EXTENT, which becomes their largest if it is negative. */
ga_status ga_check_subscripts(ga_array *column, int64_t *extent);

/* The sum, in double and in no fixed order, of the VALUES at each of SHAPE's int64 OFFSETS. */
ga_status ga_scatter_sum(ga_array *offsets, ga_array *values, const ga_shape *shape,
                         ga_array **sums);

#endif
