#include "ops/indexing/copy_on_write.h"

#include "base/interrupt.h"
#include "graph/build.h"
#include "ops/core/store.h"
#include "schedule/cut.h"
#include "schedule/elementwise.h"
#include "schedule/evaluate.h"

static bool has_arrays(const ga_selections *selections) {
  for (int k = 0; k < selections->count; k++)
    if (selections->along[k].array)
      return true;
  return false;
}

static bool is_large_box(const ga_array *target, const ga_selections *selections) {
  ga_shape box = ga_selected_shape(selections);
  return ga_is_box(selections) && ga_shape_numel(&box) > target->numel / 2;
}

static ga_status claim(ga_array *target, const ga_selections *selections, bool *claimed) {
  *claimed = false;
  bool is_own = target->references - target->uses == 1;
  if (is_own && ga_is_deferred(target))
    GA_TRY(ga_evaluate(target));
  /* Those that read the target have to run some time, and would cost it a copy. */
  ga_link *reductions = &target->device->reductions;
  while (target->uses > 0 && is_own && !ga_link_is_alone(reductions))
    GA_TRY(ga_evaluate(GA_OWNER(reductions->next, ga_array, reader)));
  ga_resolve_views_of(target);
  if (target->references > 1)
    return GA_OK;
  ga_view region;
  GA_TRY(ga_fold_view(target, selections->count, &region));
  ga_array *no_offsets = NULL;
  if (!has_arrays(selections))
    GA_TRY(ga_locate(target->device, selections, &region, &no_offsets));
  /* The other way is a fresh buffer, into which only the frame of a large box must be copied. */
  int64_t budget =
      target->numel - (is_large_box(target, selections) ? ga_shape_numel(&region.shape) : 0);
  return ga_claim_region(target, &region, ga_max(budget, 1), claimed);
}

static ga_status write_selected(ga_array *target, const ga_selections *selections,
                                ga_array *value) {
  ga_view region;
  GA_LOCAL ga_array *offsets = NULL;
  GA_TRY(ga_fold_view(target, selections->count, &region));
  GA_TRY(ga_locate(target->device, selections, &region, &offsets));
  bool needs_order = false;
  for (int k = 0; k < selections->count; k++)
    needs_order |= selections->along[k].may_repeat && value->numel > 1;
  if (!offsets && !needs_order)
    return ga_write(target, &region, value);
  if (!offsets)
    GA_TRY(ga_node_places(target->device, &region, &offsets));
  return needs_order ? ga_scatter_in_order(target, offsets, value)
                     : ga_scatter(target, GA_SCATTER_SET, offsets, value);
}

/* Copies the frame around a box: for each dimension, what lies on both sides of it there. */
static ga_status copy_frame(ga_array *from, ga_array *to, const ga_selections *box) {
  ga_shape lengths = ga_shape_fold(ga_shape_of(from), box->count);
  ga_selections sides = {.count = box->count};
  for (int k = 0; k < box->count; k++)
    ga_select_range(0, 1, lengths.dims[k], &sides.along[k]);
  for (int k = box->count - 1; k >= 0; k--) {
    if (box->along[k].count == lengths.dims[k])
      continue;
    sides.along[k] = box->along[k];
    ga_select_around(lengths.dims[k], &sides.along[k]);
    GA_LOCAL ga_array *piece = NULL;
    ga_shape shape = ga_selected_shape(&sides);
    GA_TRY(ga_read_selected(from, &sides, &shape, &piece));
    GA_TRY(write_selected(to, &sides, piece));
    sides.along[k] = box->along[k];
  }
  return GA_OK;
}

static bool find_box(const ga_array *target, const ga_selections *selections, ga_box *box) {
  ga_shape lengths = ga_shape_fold(ga_shape_of(target), selections->count);
  box->side_count = 0;
  for (int k = 0; k < selections->count; k++) {
    const ga_selection *along = &selections->along[k];
    if (along->array || along->break_count > 0 || along->step < 1 ||
        !ga_box_extend(box, lengths.dims[k], along->first, along->step, along->count))
      return false;
  }
  return box->side_count > 0;
}

/* It spans most of one end of the array, as boundary conditions do. */
static bool is_wall(const ga_box *box) {
  int ends = 0;
  for (int k = 0; k < box->side_count; k++) {
    const struct ga_side *side = &box->sides[k];
    if (2 * side->count > side->length)
      continue;
    if (side->first > 0 && side->first + (side->count - 1) * side->step < side->length - 1)
      return false;
    ends++;
  }
  return ends == 1;
}

/* A deferred update ends in a pass over the whole array. That is right if the box is much of it, if
 * such a pass is due anyway, or if other walls are likely to share it. */
static bool is_better_deferred(ga_array *target, const ga_box *box) {
  /* Other code may expect to find the new values in its own memory. */
  if (!ga_may_defer_updates(target->device, target->type, target->numel) ||
      ga_is_volatile(target) || (target->buffer && target->buffer->foreign))
    return false;
  int64_t count = ga_box_numel(box);
  return ga_beneath_thin_updates(target) ||
         (count > 1 && (!ga_is_thin(count, target->numel) || is_wall(box)));
}

static void deduce_facts(ga_array *updated, const ga_array *old, const ga_array *value) {
  updated->facts =
      ga_facts_join(old->facts, ga_facts_convert(value->facts, value->type, old->type));
  updated->repetition = GA_MAY_REPEAT;
  updated->maybe_real = ga_is_complex(updated);
}

ga_status ga_defer_update(ga_array **target, const ga_box *box, ga_array *value) {
  GA_LOCAL ga_array *updated = NULL;
  GA_TRY(ga_build_update(*target, box, value, &updated));
  deduce_facts(updated, *target, value);
  /* A wall that is computed from its neighbours would repeat the work on all of them. */
  if (ga_is_thin(ga_box_numel(box), updated->numel) && value->update_depth > 0 &&
      !ga_copied_view(updated) && ga_beneath_thin_updates(*target))
    GA_TRY(ga_evaluate(ga_beneath_thin_updates(*target)));
  GA_TRY(ga_cut(updated));
  ga_replace(target, ga_take(&updated));
  return GA_OK;
}

ga_status ga_update(ga_array **target, const ga_selections *selections, ga_array *value) {
  ga_array *old = *target;
  ga_box box;
  if (find_box(old, selections, &box) && is_better_deferred(old, &box))
    return ga_defer_update(target, &box, value);
  bool in_place = false;
  /* These may read the target, and could not be interrupted during the write. */
  GA_TRY(ga_supply_reductions(value));
  GA_TRY(claim(old, selections, &in_place));
  GA_LOCAL ga_array *updated = in_place ? ga_retain(old) : NULL;
  if (!in_place) {
    GA_TRY(ga_node_allocate(old->device, old->type, ga_shape_of(old), &updated));
    if (is_large_box(old, selections))
      GA_TRY(copy_frame(old, updated, selections));
    else
      GA_TRY(ga_write(updated, &updated->view, old));
  }
  GA_HOLD_INTERRUPTS_IF(in_place);
  GA_TRY(write_selected(updated, selections, value));
  deduce_facts(updated, old, value);
  ga_replace(target, ga_take(&updated));
  return GA_OK;
}

static bool is_front_of(const ga_shape *old, const ga_shape *grown) {
  int dim = 0;
  while (dim < grown->ndims && ga_extent(old, dim) == grown->dims[dim])
    dim++;
  return ga_shape_axis(old, dim).outer == 1;
}

/* What follows a dense array in its buffer is free, unless another array reads it. */
static ga_status extend_in_place(const ga_array *array, const ga_shape *shape, ga_array **result) {
  ga_view view;
  ga_view_dense(shape, &view);
  view.offset = array->view.offset;
  size_t bytes = (size_t)(view.offset + ga_shape_numel(shape)) * ga_types[array->type].size;
  if (array->kind != GA_NODE_DATA || !ga_view_is_dense(&array->view) || array->buffer->foreign ||
      bytes > array->buffer->memory.bytes)
    return GA_OK;
  GA_LOCAL ga_array *extended = NULL;
  GA_TRY(ga_node_create_with_view(array->device, GA_NODE_DATA, array->type, &view, &extended));
  ga_node_read(extended, array->buffer);
  ga_shape rest = ga_matrix_shape(extended->numel - array->numel, 1);
  ga_view_dense(&rest, &view);
  view.offset = array->view.offset + array->numel;
  bool claimed = false;
  GA_TRY(ga_claim_region(extended, &view, 1, &claimed));
  if (claimed)
    *result = ga_take(&extended);
  return GA_OK;
}

static ga_status extend_by_copy(ga_array *array, const ga_shape *shape, int64_t spare,
                                ga_array **result) {
  GA_LOCAL_BUFFER ga_buffer *buffer = NULL;
  ga_status status =
      ga_buffer_create(array->device, array->type, ga_shape_numel(shape) + spare, &buffer);
  if (status != GA_OK)
    return status == GA_OUT_OF_MEMORY ? GA_OK : status;
  GA_TRY(ga_node_create(array->device, GA_NODE_DATA, array->type, shape, result));
  ga_node_read(*result, buffer);
  ga_view front;
  ga_view_dense(ga_shape_of(array), &front);
  return ga_write(*result, &front, array);
}

ga_status ga_extend(ga_array *array, const ga_shape *shape, ga_array **result) {
  enum { SPARE_SHARE = 8 };
  int64_t added = ga_shape_numel(shape) - array->numel;
  int64_t spare = array->numel / SPARE_SHARE;
  if (added <= 0 || added > spare || !is_front_of(ga_shape_of(array), shape))
    return GA_OK;
  GA_LOCAL ga_array *extended = NULL;
  if (array->kind == GA_NODE_UPDATE)
    GA_TRY(ga_evaluate(array));
  GA_TRY(extend_in_place(array, shape, &extended));
  if (!extended)
    GA_TRY(extend_by_copy(array, shape, spare, &extended));
  if (!extended)
    return GA_OK;
  GA_TRY(ga_device_zero(array->device, (char *)ga_node_data(extended) + ga_bytes_of(array),
                        (size_t)added * ga_types[array->type].size));
  *result = ga_take(&extended);
  return GA_OK;
}
