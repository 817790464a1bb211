/* Convolution, for the operations that are built on it. */
#ifndef GA_CONVOLVE_H
#define GA_CONVOLVE_H

#include "graph/node.h"

/* The start of the full convolution, as much as fits SHAPE, in TYPE. Unlike in ga_convolve, a
 * weight of zero times an infinity is NaN. */
ga_status ga_convolve_causally(ga_array *array, ga_array *weights, ga_type type,
                               const ga_shape *shape, ga_array **result);

#endif
