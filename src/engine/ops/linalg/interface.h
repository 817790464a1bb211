/* What this folder offers beyond gpuarray.h. Matrices that are empty or not finite are
 * GA_UNSUPPORTED. */
#ifndef GA_LINALG_INTERFACE_H
#define GA_LINALG_INTERFACE_H

#include "gpuarray.h"

#ifdef __cplusplus
extern "C" {
#endif

/* R, with LAPACK's reflectors times their scales below its diagonal. */
ga_status ga_packed_qr(ga_array *matrix, ga_array **result);

/* A row of the columns' numbers, in the order in which QR with column pivoting takes them. */
ga_status ga_pivot_order(ga_array *matrix, ga_array **result);

ga_status ga_largest_singular_value(ga_array *matrix, ga_array **result);

/* Octave's rref. *HAS_PIVOT is a logical row. */
ga_status ga_echelon_form(ga_array *matrix, double tolerance, ga_array **result,
                          ga_array **has_pivot);

/* MATRIX is BASIS * RESULT * BASIS'. BASIS may be NULL. */
ga_status ga_hessenberg_form(ga_array *matrix, ga_array **result, ga_array **basis);

/* STACK(K, :, :) is a matrix whose largest element is about 1. Rotates its columns, in double,
 * until their first MEASURED_ROWS are orthogonal. */
ga_status ga_orthogonal_columns(ga_array *stack, int64_t measured_rows, ga_array **result);

/* MATRIX, for a product to store. A large one that is quickly made from small ones, such as
 * label == 1:k, gives a twin the first time. So sums of the matrix itself need not read it back. */
ga_status ga_as_factor(ga_array *matrix, ga_array **result);

#ifdef __cplusplus
}
#endif

#endif
