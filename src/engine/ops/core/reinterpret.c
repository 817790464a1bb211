/* The same bytes as another type. */
#include "schedule/evaluate.h"

ga_status ga_reinterpret(ga_array *array, ga_type type, ga_array **result) {
  GA_TRY(ga_settle(array));
  int64_t size = ga_types[type].size;
  if (type == GA_BOOL || ga_bytes_of(array) % size != 0)
    return ga_fail(GA_INVALID, "typecast: these bytes do not make whole %s values",
                   ga_type_class(type));
  GA_TRY(ga_make_dense(array));
  if (array->numel > 0 && array->view.offset * ga_types[array->type].size % size != 0)
    GA_TRY(ga_detach(array));

  ga_shape column = ga_matrix_shape(ga_bytes_of(array) / size, 1);
  GA_TRY(ga_node_create(array->device, GA_NODE_DATA, type, &column, result));
  if (array->numel > 0) {
    (*result)->view.offset = array->view.offset * ga_types[array->type].size / size;
    ga_node_read(*result, array->buffer);
  }
  return GA_OK;
}
