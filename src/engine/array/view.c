#include "array/view.h"

#include "base/util.h"

void ga_view_dense(const ga_shape *shape, ga_view *view) {
  view->offset = 0;
  view->jump_count = 0;
  view->shape.ndims = shape->ndims;
  int64_t stride = 1;
  for (int k = 0; k < shape->ndims; k++) {
    view->shape.dims[k] = shape->dims[k];
    view->strides[k] = stride;
    stride *= shape->dims[k];
  }
}

void ga_view_copy(ga_view *to, const ga_view *from) {
  to->offset = from->offset;
  to->jump_count = from->jump_count;
  to->shape.ndims = from->shape.ndims;
  for (int k = 0; k < from->shape.ndims; k++) {
    to->shape.dims[k] = from->shape.dims[k];
    to->strides[k] = from->strides[k];
  }
  for (int k = 0; k < from->jump_count; k++)
    to->jumps[k] = from->jumps[k];
}

bool ga_view_is_dense(const ga_view *view) {
  int64_t stride = 1;
  bool dense = view->jump_count == 0;
  for (int k = 0; k < view->shape.ndims; k++) {
    dense &= view->shape.dims[k] == 1 || view->strides[k] == stride;
    stride *= view->shape.dims[k];
  }
  return dense || stride == 0;
}

bool ga_view_repeats(const ga_view *view) {
  for (int k = 0; k < view->shape.ndims; k++)
    if (view->strides[k] == 0 && view->shape.dims[k] > 1)
      return true;
  return false;
}

bool ga_view_reshape(const ga_view *view, const ga_shape *shape, ga_view *result) {
  ga_view_dense(shape, result);
  result->offset = view->offset;
  if (ga_view_is_dense(view))
    return true;
  for (; result->jump_count < view->jump_count; result->jump_count++)
    result->jumps[result->jump_count] = view->jumps[result->jump_count];

  /* Deals out evenly spaced runs of the old dimensions to the new ones. */
  int old = 0;
  int64_t run = 1;
  int64_t stride = 0;
  for (int k = 0; k < shape->ndims; k++) {
    for (; run % shape->dims[k] != 0; old++) {
      if (view->shape.dims[old] == 1)
        continue;
      if (run == 1)
        stride = view->strides[old];
      else if (view->strides[old] != stride * run)
        return false;
      run *= view->shape.dims[old];
    }
    result->strides[k] = stride;
    stride *= shape->dims[k];
    run /= shape->dims[k];
  }
  return true;
}

void ga_view_broadcast(const ga_view *view, const ga_shape *shape, ga_view *result) {
  ga_view_dense(shape, result);
  result->offset = view->offset;
  for (int k = 0; k < shape->ndims; k++)
    result->strides[k] = ga_extent(&view->shape, k) == 1 ? 0 : view->strides[k];
}

void ga_view_slice(ga_view *view, int dim, int64_t first, int64_t step, int64_t count) {
  for (; view->shape.ndims <= dim; view->shape.ndims++) {
    view->shape.dims[view->shape.ndims] = 1;
    view->strides[view->shape.ndims] = 0;
  }
  if (count > 0)
    view->offset += first * view->strides[dim];
  if (count > 1)
    view->strides[dim] *= step;
  view->shape.dims[dim] = count;
}

void ga_view_add_jump(ga_view *view, int dim, int64_t position, int64_t delta) {
  ga_axis axis = ga_shape_axis(&view->shape, dim);
  view->jumps[view->jump_count++] =
      (ga_jump){axis.inner * axis.length, axis.inner * position, delta};
}

ga_span ga_view_span(const ga_view *view) {
  ga_span span = {view->offset, view->offset};
  for (int k = 0; k < view->shape.ndims + view->jump_count; k++) {
    int64_t reach = k < view->shape.ndims ? (view->shape.dims[k] - 1) * view->strides[k]
                                          : view->jumps[k - view->shape.ndims].delta;
    span.lowest += ga_min(reach, 0);
    span.highest += ga_max(reach, 0);
  }
  return span;
}

bool ga_box_extend(ga_box *box, int64_t length, int64_t first, int64_t step, int64_t count) {
  struct ga_side *last = box->side_count > 0 ? &box->sides[box->side_count - 1] : NULL;
  if (length == 1)
    return true;
  if (last && last->count == last->length && step == 1) {
    int64_t whole = last->length;
    *last = (struct ga_side){last->below, whole * length, whole * first, 1, whole * count};
    return true;
  }
  if (box->side_count == GA_MOST_SIDES)
    return false;
  box->sides[box->side_count++] =
      (struct ga_side){last ? last->below * last->length : 1, length, first, step, count};
  return true;
}

int64_t ga_box_numel(const ga_box *box) {
  int64_t numel = 1;
  for (int k = 0; k < box->side_count; k++)
    numel *= box->sides[k].count;
  return numel;
}

void ga_box_view(const ga_box *box, ga_view *view) {
  view->offset = view->jump_count = 0;
  view->shape.ndims = box->side_count;
  for (int k = 0; k < box->side_count; k++) {
    const struct ga_side *side = &box->sides[k];
    view->offset += side->first * side->below;
    view->shape.dims[k] = side->count;
    view->strides[k] = side->step * side->below;
  }
}

static int64_t common_divisor(int64_t a, int64_t b) {
  while (b != 0) {
    int64_t rest = a % b;
    a = b;
    b = rest;
  }
  return llabs(a);
}

/* The largest number that divides SO_FAR and the distance between any two elements. */
static int64_t spacing_of(const ga_view *view, int64_t so_far) {
  for (int k = 0; k < view->shape.ndims; k++)
    so_far = view->shape.dims[k] > 1 ? common_divisor(so_far, view->strides[k]) : so_far;
  return view->jump_count > 0 ? 1 : so_far;
}

bool ga_views_may_overlap(const ga_view *first, const ga_view *second) {
  ga_span a = ga_view_span(first);
  ga_span b = ga_view_span(second);
  if (a.highest < b.lowest || b.highest < a.lowest)
    return false;
  int64_t spacing = spacing_of(first, spacing_of(second, 0));
  return spacing == 0 || (first->offset - second->offset) % spacing == 0;
}
