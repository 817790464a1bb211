/* Matrix products of a real and a complex factor. */
#ifndef GA_MIXED_PRODUCT_H
#define GA_MIXED_PRODUCT_H

#include "graph/node.h"

/* Whether the factors should go to ga_multiply_parts, rather than both be made complex. */
bool ga_multiplies_parts(const ga_array *left, const ga_array *right);

/* As on the host, the real and the imaginary parts each take a real product. */
ga_status ga_multiply_parts(ga_array *left, ga_array *right, ga_array **result);

#endif
