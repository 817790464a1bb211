/* Reading single numbers back. */
#ifndef GA_TRANSFER_H
#define GA_TRANSFER_H

#include "graph/node.h"

/* Waits for the one element of a real array. */
ga_status ga_read_number(ga_array *scalar, long double *number);

#endif
