/* Functions of the neighbours along a line. */
#include "ops/core/compose.h"

ga_status ga_reverse(ga_array *array, int dim, ga_array **result) {
  dim = ga_shape_resolve_dim(ga_shape_of(array), dim);
  int64_t length = ga_extent(ga_shape_of(array), dim);
  return ga_slice_along(array, dim, length - 1, -1, length, result);
}

ga_status ga_diff(ga_array *array, int64_t order, int dim, ga_array **result) {
  dim = ga_shape_resolve_dim(ga_shape_of(array), dim);
  int64_t length = ga_extent(ga_shape_of(array), dim);
  GA_LOCAL ga_array *differences = ga_retain(array);
  if (array->type == GA_BOOL)
    GA_TRY(ga_update_class(&differences, GA_DOUBLE));
  if (order >= length)
    return ga_slice_along(differences, dim, 0, 1, 0, result);
  for (int64_t k = 1; k <= order; k++) {
    GA_LOCAL ga_array *earlier = NULL;
    GA_LOCAL ga_array *later = NULL;
    GA_TRY(ga_slice_along(differences, dim, 0, 1, length - k, &earlier));
    GA_TRY(ga_slice_along(differences, dim, 1, 1, length - k, &later));
    GA_TRY(GA_SET(minus, &differences, later, earlier));
  }
  *result = ga_take(&differences);
  return GA_OK;
}
