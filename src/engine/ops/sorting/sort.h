/* Sorting by several keys. */
#ifndef GA_SORT_H
#define GA_SORT_H

#include "graph/node.h"

/* Replaces *ORDER, positions along DIM or NULL for the given order, by one that sorts KEYS and
 * keeps *ORDER among equals. So the least significant keys come first. */
ga_status ga_refine_order(ga_array *keys, int dim, bool descending, ga_array **order);

#endif
