/* What this folder offers beyond gpuarray.h. */
#ifndef GA_SPARSE_INTERFACE_H
#define GA_SPARSE_INTERFACE_H

#include "gpuarray.h"

#ifdef __cplusplus
extern "C" {
#endif

/* As ga_sparse_upload, for an operand that a loop may well bring again: it is sent once. */
ga_status ga_sparse_upload_operand(ga_device *device, ga_type type, const ga_shape *shape,
                                   const int64_t *starts, const int64_t *rows, const void *values,
                                   ga_sparse **result);

/* The matrix with VALUES, some of which may be zero, in place of its own in column-major order. */
ga_status ga_sparse_with_values(ga_sparse *matrix, ga_array *values, ga_sparse **result);

/* The arrays that a matrix consists of just now, which are lent. Those that it has not needed yet
 * are NULL. A matrix can be made of others like them. */
enum { GA_SPARSE_PARTS = 8 };
void ga_sparse_parts(const ga_sparse *matrix, ga_array *parts[GA_SPARSE_PARTS]);
ga_status ga_sparse_of_parts(const ga_shape *shape, ga_array *const parts[GA_SPARSE_PARTS],
                             ga_sparse **result);

/* Keeps COUNT arrays that were worked out from the matrix, such as its factors, for as long as it
 * lives, if memory is ample. The second function lends them, and gives their number. */
ga_status ga_sparse_keep(ga_sparse *matrix, int count, ga_array *const *arrays);
int ga_sparse_kept(ga_sparse *matrix, ga_array *const **arrays);

/* How far the nonzeros reach below and above the diagonal, and how many lie on it. */
typedef struct {
  int64_t below, above, on_diagonal;
} ga_band;

ga_status ga_sparse_band(ga_sparse *matrix, ga_band *band);

/* These two need a square matrix without a zero on its diagonal. On a GPU they are GA_UNSUPPORTED
 * if so few lines can be worked on at once that the host is faster. */

/* MATRIX \ SIDES for a triangular matrix. */
ga_status ga_sparse_substitute(ga_sparse *matrix, ga_array *sides, ga_array **result);

/* Which sums of the matrix the product of the factors keeps. */
typedef enum { GA_KEEP_NO_SUMS, GA_KEEP_ROW_SUMS, GA_KEEP_COLUMN_SUMS } ga_kept_sums;

/* L and U with the matrix's own pattern, in one matrix that leaves out L's diagonal of ones. */
ga_status ga_sparse_incomplete_lu(ga_sparse *matrix, ga_kept_sums kept, ga_sparse **result);

#ifdef __cplusplus
}
#endif

#endif
