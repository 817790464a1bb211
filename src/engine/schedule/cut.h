/* Bounds the size of deferred expressions. */
#ifndef GA_CUT_H
#define GA_CUT_H

#include "graph/node.h"

/* Call on every new deferred node. Evaluates some of its operands if it has grown too large. */
ga_status ga_cut(ga_array *node);

#endif
