/* The order of rows, and order statistics. */
#include "ops/core/compose.h"
#include "ops/sorting/sort.h"

static ga_status row_numbers(const ga_array *matrix, ga_array **result) {
  ga_shape shape = ga_matrix_shape(ga_shape_of(matrix)->dims[0], 1);
  GA_TRY(ga_iota(matrix->device, &shape, 1, result));
  return ga_update_class(result, GA_DOUBLE);
}

static ga_status refine_by_column(ga_array *matrix, int64_t column, ga_array **order) {
  GA_LOCAL ga_array *keys = NULL;
  GA_TRY(ga_slice_along(matrix, 1, llabs(column) - 1, 1, 1, &keys));
  /* Its imaginary parts may all be zero, but it is ordered as the whole matrix is. */
  keys->maybe_real = false;
  return ga_refine_order(keys, 0, column < 0, order);
}

ga_status ga_row_order(ga_array *matrix, int64_t count, const int64_t *columns, ga_array **result) {
  const ga_shape *shape = ga_shape_of(matrix);
  if (shape->ndims > 2)
    return ga_fail(GA_INVALID, "sortrows: A must be a matrix");
  for (int64_t k = 0; k < count; k++)
    if (columns[k] == 0 || columns[k] > shape->dims[1] || columns[k] < -shape->dims[1])
      return ga_fail(GA_INVALID, "sortrows: C must name columns of A");
  GA_TRY(ga_settle(matrix));
  GA_LOCAL ga_array *order = NULL;
  for (int64_t k = count - 1; k >= 0 && shape->dims[0] > 1; k--)
    GA_TRY(refine_by_column(matrix, columns[k], &order));
  if (!order)
    GA_TRY(row_numbers(matrix, &order));
  *result = ga_take(&order);
  return GA_OK;
}

/* Two neighbouring rows are in the wrong order if the first column that tells them apart says so.
 */
ga_status ga_rows_are_sorted(ga_array *matrix, bool descending, ga_array **result) {
  int64_t rows = ga_shape_of(matrix)->dims[0];
  if (matrix->numel > 0 && ga_shape_of(matrix)->ndims > 2)
    return ga_fail(GA_INVALID, "issorted: A must be a matrix");
  if (matrix->numel == 0 || rows == 1)
    return ga_node_scalar(matrix->device, GA_BOOL, 1, result);
  GA_TRY(ga_settle(matrix));
  GA_LOCAL ga_array *lesser = NULL;
  GA_LOCAL ga_array *greater = NULL;
  GA_LOCAL ga_array *wrong = NULL;
  GA_TRY(ga_slice_along(matrix, 0, descending, 1, rows - 1, &lesser));
  GA_TRY(ga_slice_along(matrix, 0, !descending, 1, rows - 1, &greater));
  GA_TRY(GA_APPLY(is_below, &wrong, greater, lesser));
  if (ga_shape_of(matrix)->dims[1] > 1) {
    GA_LOCAL ga_array *differs = NULL;
    GA_LOCAL ga_array *any_differs = NULL;
    GA_LOCAL ga_array *first = NULL;
    GA_LOCAL ga_array *by_column = ga_take(&wrong);
    GA_TRY(GA_APPLY(is_below, &differs, lesser, greater));
    GA_TRY(GA_SET(or, &differs, differs, by_column));
    GA_TRY(ga_reduce(GA_MAX, differs, 1, &any_differs, &first));
    GA_TRY(ga_take_along(by_column, 1, first, &wrong));
  }
  GA_TRY(GA_SET(not, &wrong, wrong));
  return ga_reduce(GA_ALL, wrong, 0, result, NULL);
}

ga_status ga_nth_elements(ga_array *array, int dim, int64_t first, int64_t step, int64_t count,
                          ga_array **result) {
  dim = ga_shape_resolve_dim(ga_shape_of(array), dim);
  int64_t last = first + step * (count - 1);
  if (count < 1 || ga_min(first, last) < 0 ||
      ga_max(first, last) >= ga_extent(ga_shape_of(array), dim))
    return ga_fail(GA_INVALID, "nth_element: N must be a valid index");
  GA_LOCAL ga_array *sorted = NULL;
  GA_TRY(ga_sort(array, dim, false, &sorted, NULL));
  return ga_slice_along(sorted, dim, first, step, count, result);
}
