/* Selecting, sorting and counting lists of entries. */
#include "ops/core/compact.h"
#include "ops/core/store.h"
#include "ops/sparse/sparse.h"

void ga_entries_free(ga_entries *entries) {
  ga_release(entries->lines);
  ga_release(entries->places);
  ga_release(entries->values);
  ga_release(entries->starts);
  *entries = (ga_entries){0};
}

void ga_entries_share(const ga_entries *entries, ga_entries *result) {
  *result =
      (ga_entries){entries->lines ? ga_retain(entries->lines) : NULL, ga_retain(entries->places),
                   ga_retain(entries->values), entries->starts ? ga_retain(entries->starts) : NULL};
}

ga_status ga_entries_where(const ga_entries *entries, ga_array *mask, ga_entries *result) {
  GA_TRY(ga_evaluate(mask));
  GA_TRY(ga_compact(entries->lines, mask, &result->lines));
  GA_TRY(ga_compact(entries->places, mask, &result->places));
  GA_TRY(ga_compact(entries->values, mask, &result->values));
  result->values->maybe_real = ga_is_complex(result->values);
  return GA_OK;
}

static ga_status join(ga_array *first, ga_array *second, ga_array **result) {
  return ga_concatenate(0, false, 2, (ga_array *[]){first, second}, result);
}

ga_status ga_entries_join(const ga_entries *first, const ga_entries *second, ga_entries *result) {
  GA_TRY(join(first->lines, second->lines, &result->lines));
  GA_TRY(join(first->places, second->places, &result->places));
  return join(first->values, second->values, &result->values);
}

/* WHOLE times FACTOR plus ADDEND, in int64. */
static ga_status scale(ga_array *whole, int64_t factor, ga_array *addend, ga_array **result) {
  GA_LOCAL ga_array *wide = NULL;
  GA_LOCAL ga_array *step = NULL;
  GA_TRY(ga_cast(whole, GA_INT64, &wide));
  GA_TRY(ga_node_scalar(whole->device, GA_INT64, factor, &step));
  return GA_APPLY(multiply_add, result, wide, step, addend);
}

ga_status ga_pick(ga_array *array, ga_array *positions, int64_t first, ga_array **result) {
  if (positions->numel == 0)
    return ga_node_allocate(array->device, array->type, ga_shape_of(positions), result);
  GA_LOCAL ga_array *start = NULL;
  GA_LOCAL ga_array *offsets = NULL;
  GA_TRY(ga_make_dense(array));
  GA_TRY(ga_node_scalar(array->device, GA_INT64, array->view.offset - first, &start));
  GA_TRY(scale(positions, 1, start, &offsets));
  return ga_gather(array, offsets, result);
}

ga_status ga_entries_offsets(const ga_entries *entries, int64_t line_stride, int64_t place_stride,
                             ga_array **result) {
  GA_LOCAL ga_array *zero = NULL;
  GA_LOCAL ga_array *within = NULL;
  GA_TRY(ga_node_scalar(entries->lines->device, GA_INT64, 0, &zero));
  GA_TRY(scale(entries->places, place_stride, zero, &within));
  return scale(entries->lines, line_stride, within, result);
}

ga_status ga_entries_turn(const ga_entries *entries, ga_entries *result) {
  GA_LOCAL ga_array *order = NULL;
  GA_TRY(ga_sort(entries->places, 0, false, &result->lines, &order));
  GA_TRY(ga_pick(entries->lines, order, 1, &result->places));
  GA_TRY(ga_pick(entries->values, order, 1, &result->values));
  result->values->maybe_real = false;
  return GA_OK;
}

ga_status ga_entries_sort(const ga_entries *entries, int64_t line_length, ga_entries *result,
                          ga_array **repeats) {
  GA_LOCAL ga_array *keys = NULL;
  GA_LOCAL ga_array *sorted = NULL;
  GA_LOCAL ga_array *order = NULL;
  GA_TRY(ga_entries_offsets(entries, line_length, 1, &keys));
  GA_TRY(ga_sort(keys, 0, false, &sorted, &order));
  GA_TRY(ga_pick(entries->lines, order, 1, &result->lines));
  GA_TRY(ga_pick(entries->places, order, 1, &result->places));
  GA_TRY(ga_pick(entries->values, order, 1, &result->values));

  /* The last key, whose next is the first, is not its repeat even if they are equal. */
  GA_LOCAL ga_array *next = NULL;
  GA_LOCAL ga_array *has_next = NULL;
  GA_TRY(ga_circshift(sorted, 1, &(int64_t){-1}, &next));
  GA_TRY(GA_SET(eq, &next, next, sorted));
  GA_TRY(ga_iota(keys->device, ga_shape_of(keys), 1, &has_next));
  GA_TRY(GA_UPDATE(lt, &has_next, (double)keys->numel));
  return GA_APPLY(and, repeats, next, has_next);
}

/* For each of LENGTH positions, the last k such that the ascending MARKS(k) does not lie beyond it,
 * plus FIRST; 0 where there is none. Each mark first moves on by SHIFT, and must then fit. */
static ga_status last_marks(ga_array *marks, int64_t shift, int64_t length, int64_t first,
                            ga_array **result) {
  ga_device *device = marks->device;
  ga_shape shape = ga_matrix_shape(length, 1);
  GA_LOCAL ga_array *lasts = NULL;
  GA_LOCAL ga_array *moved = NULL;
  GA_LOCAL ga_array *offsets = NULL;
  GA_LOCAL ga_array *numbers = NULL;
  GA_TRY(ga_constant(device, GA_INT64, &shape, &(int64_t){0}, &lasts));
  GA_TRY(ga_make_dense(lasts));
  lasts->facts = (ga_facts){0};
  GA_TRY(ga_node_scalar(device, GA_INT64, shift, &moved));
  GA_TRY(scale(marks, 1, moved, &offsets));
  GA_TRY(ga_iota(device, ga_shape_of(marks), first, &numbers));
  GA_TRY(ga_scatter(lasts, GA_SCATTER_MAX, offsets, numbers));
  GA_TRY(ga_update_class(&lasts, GA_INT32));
  return ga_scan(GA_MAX, lasts, 0, result, NULL);
}

ga_status ga_starts_of_lines(ga_array *lines, int64_t line_count, ga_array **starts) {
  GA_LOCAL ga_array *found = NULL;
  GA_TRY(last_marks(lines, 1, line_count + 1, 1, &found));
  return ga_make_dense_as(found, GA_INT32, starts);
}

ga_status ga_lines_of_starts(ga_array *starts, int64_t count, ga_array **lines) {
  GA_LOCAL ga_array *with_end = NULL;
  GA_TRY(last_marks(starts, 0, count + 1, 0, &with_end));
  GA_LOCAL ga_array *found = NULL;
  GA_TRY(ga_slice_along(with_end, 0, 0, 1, count, &found));
  return ga_make_dense_as(found, GA_INT32, lines);
}
