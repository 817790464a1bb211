/* Operations that only renumber elements, and so give views. */
#include "schedule/cut.h"
#include "schedule/elementwise.h"
#include "schedule/evaluate.h"
#include "schedule/settle.h"

/* A view of every element. */
static ga_status view_all(const ga_array *array, const ga_view *view, ga_array **result) {
  GA_TRY(ga_node_view(array, view, result));
  ga_stay_complex(*result, array);
  return GA_OK;
}

ga_status ga_reshape(ga_array *array, const ga_shape *shape, ga_array **result) {
  GA_TRY(ga_shape_check(shape));
  if (ga_shape_numel(shape) != array->numel)
    return ga_fail(GA_INVALID, "reshape: can't reshape %s array to %s array",
                   ga_shape_format(ga_shape_of(array)).text, ga_shape_format(shape).text);
  array = ga_behind_aliases(array);
  ga_view view;
  if (!ga_is_deferred(array) && ga_view_reshape(&array->view, shape, &view))
    return view_all(array, &view, result);

  GA_LOCAL ga_array *alias = NULL;
  GA_TRY(ga_node_create(array->device, GA_NODE_ALIAS, array->type, shape, &alias));
  ga_node_add_operand(alias, array);
  ga_node_inherit(alias, array);
  ga_stay_complex(alias, array);
  GA_TRY(ga_cut(alias));
  *result = ga_take(&alias);
  return GA_OK;
}

ga_status ga_permute(ga_array *array, int count, const int *order, ga_array **result) {
  GA_TRY(ga_check_ndims(count));
  const ga_shape *shape = ga_shape_of(array);
  ga_view view = {.shape.ndims = count};
  uint64_t seen = 0;
  int latest = -1;
  bool keeps_order = true;
  for (int k = 0; k < count; k++) {
    if (order[k] < 0 || order[k] >= count || (seen >> order[k] & 1))
      return ga_fail(GA_INVALID, "permute: PERM is not a valid permutation vector");
    seen |= (uint64_t)1 << order[k];
    view.shape.dims[k] = ga_extent(shape, order[k]);
    if (view.shape.dims[k] != 1) {
      keeps_order &= order[k] > latest;
      latest = order[k];
    }
  }
  if (count < shape->ndims)
    return ga_fail(GA_INVALID, "permute: invalid permutation vector");
  if (keeps_order)
    return ga_reshape(array, &view.shape, result);

  GA_TRY(ga_evaluate(array));
  view.offset = array->view.offset;
  for (int k = 0; k < count; k++)
    view.strides[k] = ga_view_stride(&array->view, order[k]);
  return view_all(array, &view, result);
}

ga_status ga_transpose(ga_array *array, bool conjugate, ga_array **result) {
  if (ga_shape_of(array)->ndims > 2)
    return ga_fail(GA_INVALID, "transpose not defined for N-D objects");
  GA_LOCAL ga_array *turned = NULL;
  GA_TRY(ga_permute(array, 2, (int[]){1, 0}, &turned));
  if (conjugate && ga_type_is_float(turned->type) && (ga_is_complex(turned) || turned->unchecked))
    return GA_APPLY(conj, result, turned);
  *result = ga_take(&turned);
  return GA_OK;
}

ga_status ga_circshift(ga_array *array, int count, const int64_t *shifts, ga_array **result) {
  GA_TRY(ga_evaluate(array));
  GA_LOCAL ga_array *shifted = ga_retain(array);
  ga_view view;
  ga_view_copy(&view, &array->view);
  for (int dim = 0; dim < ga_min(count, view.shape.ndims) && array->numel > 0; dim++) {
    int64_t length = view.shape.dims[dim];
    int64_t shift = (shifts[dim] % length + length) % length;
    if (shift == 0 || view.strides[dim] == 0)
      continue;
    if (view.jump_count == GA_MAX_JUMPS) {
      ga_array *partly = NULL;
      GA_TRY(ga_node_view(shifted, &view, &partly));
      ga_replace(&shifted, partly);
      GA_TRY(ga_evaluate(shifted));
      ga_view_copy(&view, &shifted->view);
    }
    view.offset += (length - shift) * view.strides[dim];
    ga_view_add_jump(&view, dim, shift, -length * view.strides[dim]);
  }
  return ga_node_view(shifted, &view, result);
}

/* Each dimension is followed by one of stride 0 for its copies; a reshape then joins the two. */
ga_status ga_repmat(ga_array *array, const ga_shape *copies, ga_array **result) {
  GA_TRY(ga_shape_check(copies));
  GA_TRY(ga_evaluate(array));
  ga_shape shape = {.ndims = (int)ga_max(array->view.shape.ndims, copies->ndims)};
  ga_view view = {.offset = array->view.offset};
  for (int k = 0; k < 2 * shape.ndims; k++) {
    int64_t extent = ga_extent(k % 2 ? copies : ga_shape_of(array), k / 2);
    if (__builtin_mul_overflow(k % 2 ? shape.dims[k / 2] : 1, extent, &shape.dims[k / 2]))
      return ga_fail(GA_TOO_LARGE, "repmat: the result exceeds the largest size on the device");
    if (extent == 1)
      continue;
    GA_TRY(ga_check_ndims(view.shape.ndims + 1));
    view.strides[view.shape.ndims] = k % 2 ? 0 : ga_view_stride(&array->view, k / 2);
    view.shape.dims[view.shape.ndims++] = extent;
  }
  GA_LOCAL ga_array *tiles = NULL;
  GA_TRY(ga_node_view(array, &view, &tiles));
  return ga_reshape(tiles, &shape, result);
}
