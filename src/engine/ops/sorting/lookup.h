#ifndef GA_LOOKUP_H
#define GA_LOOKUP_H

#include "graph/node.h"

/* As ga_lookup, without a wait, for settled, real arrays and a table that is known to ascend. */
ga_status ga_lookup_ascending(ga_array *table, ga_array *values, ga_array **result);

#endif
