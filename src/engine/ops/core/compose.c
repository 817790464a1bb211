#include "ops/core/compose.h"

#include "ops/core/store.h"
#include "schedule/evaluate.h"

ga_status ga_set(const ga_op *op, ga_array **variable, ga_array *const *operands) {
  ga_array *value = NULL;
  GA_TRY(ga_apply(op, operands, &value));
  ga_replace(variable, value);
  return GA_OK;
}

ga_status ga_update_by_number(const ga_op *op, ga_array **variable, double number) {
  GA_LOCAL ga_array *old = ga_take(variable);
  return ga_apply_number(op, old, number, variable);
}

ga_status ga_update_where(ga_array **variable, ga_array *mask, double number) {
  GA_LOCAL ga_array *constant = NULL;
  GA_TRY(ga_node_scalar(mask->device, ga_type_real((*variable)->type), number, &constant));
  return GA_SET(merge, variable, mask, constant, *variable);
}

ga_status ga_update_class(ga_array **variable, ga_type type) {
  GA_LOCAL ga_array *old = ga_take(variable);
  return ga_cast(old, type, variable);
}

ga_status ga_update_shape(ga_array **variable, const ga_shape *shape) {
  GA_LOCAL ga_array *old = ga_take(variable);
  return ga_reshape(old, shape, variable);
}

ga_status ga_slice_along(ga_array *array, int dim, int64_t first, int64_t step, int64_t count,
                         ga_array **result) {
  if (dim >= ga_shape_of(array)->ndims && count == 1)
    return ga_reshape(array, ga_shape_of(array), result);
  GA_TRY(ga_check_ndims(dim + 1));
  GA_TRY(ga_evaluate(array));
  ga_view view;
  ga_view_copy(&view, &array->view);
  ga_view_slice(&view, dim, first, step, count);
  return ga_node_view(array, &view, result);
}

ga_status ga_offsets_along(const ga_view *view, int dim, ga_array *positions, ga_array **result) {
  int64_t stride = ga_view_stride(view, dim);
  ga_view before_lines = {.offset = view->offset - stride, .shape = *ga_shape_of(positions)};
  for (int k = 0; k < before_lines.shape.ndims; k++)
    before_lines.strides[k] = k == dim ? 0 : ga_view_stride(view, k);
  GA_LOCAL ga_array *starts = NULL;
  GA_LOCAL ga_array *step = NULL;
  GA_LOCAL ga_array *whole = NULL;
  GA_TRY(ga_node_places(positions->device, &before_lines, &starts));
  GA_TRY(ga_node_scalar(positions->device, GA_INT64, stride, &step));
  GA_TRY(ga_convert(positions, GA_INT64, &whole));
  return GA_APPLY(multiply_add, result, whole, step, starts);
}

ga_status ga_take_along(ga_array *array, int dim, ga_array *positions, ga_array **result) {
  GA_TRY(ga_evaluate(array));
  if (array->kind != GA_NODE_DATA)
    GA_TRY(ga_make_dense(array));
  GA_LOCAL ga_array *offsets = NULL;
  GA_TRY(ga_offsets_along(&array->view, dim, positions, &offsets));
  return ga_gather(array, offsets, result);
}
