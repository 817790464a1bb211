/* Selecting the elements where a mask is set. */
#ifndef GA_COMPACT_H
#define GA_COMPACT_H

#include "graph/node.h"

/* A column of the VALUES where MASK, which has as many elements, is nonzero. Waits for its length.
 */
ga_status ga_compact(ga_array *values, ga_array *mask, ga_array **result);

/* A column of the positions, as doubles that count from 1, where MASK is nonzero. */
ga_status ga_positions_of(ga_array *mask, ga_array **result);

#endif
