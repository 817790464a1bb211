/* Operations on complex arrays that the host may hold as real ones, because no imaginary part is
 * set. Such an array is `maybe_real`, and whether it is real depends on all its elements. */
#ifndef GA_NARROWING_H
#define GA_NARROWING_H

#include "graph/node.h"

/* ARRAY, to be put among complex elements: if the host holds it as real, its imaginary parts have
 * no sign. */
ga_status ga_as_piece(ga_array *array, ga_array **result);

/* Evaluates a complex ARRAY that is not empty, and gives a logical scalar without waiting. */
ga_status ga_find_imaginary(ga_array *array, ga_array **has_imag);

/* Before a library multiplies these COUNT arrays: settles their domain checks, and narrows what
 * must be. If *HAS_IMAG is then not NULL, the result must go through ga_real_unless. */
ga_status ga_narrow_factors(int count, ga_array *const *factors, ga_array **has_imag);

/* Drops the imaginary parts of *VARIABLE where HAS_IMAG, a scalar or NULL, is false. */
ga_status ga_real_unless(ga_array *has_imag, ga_array **variable);

#endif
