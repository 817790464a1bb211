/* Lending arrays to other code. */
#ifndef GA_LEND_H
#define GA_LEND_H

#include "graph/node.h"

/* Whether nothing but so many references can see a write to ARRAY, which is stored. If so, what was
 * known of its values is forgotten. */
bool ga_claim(ga_array *array, int references);

/* Ends the loans that other threads have given back. */
void ga_collect_loans(ga_device *device);

#endif
