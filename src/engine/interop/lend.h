/* Lending arrays to other code. */
#ifndef GA_LEND_H
#define GA_LEND_H

#include "graph/node.h"

/* Ends the loans that other threads have given back. */
void ga_collect_loans(ga_device *device);

#endif
