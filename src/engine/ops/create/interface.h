/* Constructors that only the package uses. */
#ifndef GA_CREATE_INTERFACE_H
#define GA_CREATE_INTERFACE_H

#include "gpuarray.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { GA_GAMMA, GA_POISSON } ga_family;

/* Draws from the gamma distribution of each shape, or the Poisson distribution of each mean, in the
 * real PARAMETERS: one, or as many as SHAPE holds. A parameter out of range gives NaN. */
ga_status ga_random_from_family(ga_generator *generator, ga_family family, ga_array *parameters,
                                ga_type type, const ga_shape *shape, ga_array **result);

/* The matrix of SHAPE that has VALUES on its diagonal, and the scalar ZERO elsewhere. VALUES is a
 * column as long as the diagonal. The matrix takes no memory until it is evaluated. */
ga_status ga_expand_diagonal(ga_array *values, ga_array *zero, const ga_shape *shape,
                             ga_array **result);

#ifdef __cplusplus
}
#endif

#endif
