#include "ops/indexing/selection.h"

#include "graph/build.h"
#include "graph/typing.h"
#include "ops/core/compact.h"
#include "ops/core/interface.h"
#include "ops/core/store.h"
#include "ops/core/transfer.h"
#include "schedule/cut.h"
#include "schedule/elementwise.h"
#include "schedule/evaluate.h"

void ga_selections_free(ga_selections *selections) {
  for (int k = 0; k < selections->count; k++)
    ga_release(selections->along[k].array);
}

void ga_select_range(int64_t first, int64_t step, int64_t count, ga_selection *selection) {
  selection->shape.ndims = 2;
  selection->shape.dims[0] = 1;
  selection->shape.dims[1] = selection->count = count;
  selection->extent = count > 0 ? ga_max(first, first + (count - 1) * step) + 1 : 0;
  selection->is_colon = false;
  selection->may_repeat = step == 0 && count > 1;
  selection->array = NULL;
  selection->first = count > 0 ? first : 0;
  selection->step = count > 1 ? step : 1;
  selection->break_count = 0;
}

bool ga_is_mask_of(const ga_subscript *subscript, const ga_array *array) {
  return subscript->kind == GA_ARRAY && subscript->array->type == GA_BOOL &&
         subscript->array->numel == array->numel;
}

void ga_select_around(int64_t length, ga_selection *run) {
  int64_t first = run->first;
  int64_t count = run->count;
  ga_select_range(first == 0 ? count : 0, 1, length - count, run);
  run->break_count = first > 0 && first + count < length;
  run->breaks[0].at = first;
  run->breaks[0].skip = count;
}

bool ga_is_box(const ga_selections *selections) {
  for (int k = 0; k < selections->count; k++)
    if (!ga_selection_is_run(&selections->along[k]))
      return false;
  return true;
}

bool ga_selection_is_run(const ga_selection *selection) {
  return !selection->array && selection->step == 1 && selection->break_count == 0;
}

ga_shape ga_selected_shape(const ga_selections *selections) {
  ga_shape shape;
  shape.ndims = selections->count;
  for (int k = 0; k < selections->count; k++)
    shape.dims[k] = selections->along[k].count;
  return shape;
}

ga_shape ga_vector_like(const ga_shape *shape, int64_t count) {
  if (!ga_shape_is_vector(shape))
    return ga_matrix_shape(count, 1);
  ga_shape vector = *shape;
  vector.dims[ga_shape_resolve_dim(shape, GA_DEFAULT_DIM)] = count;
  ga_shape_trim(&vector);
  return vector;
}

ga_shape ga_mask_shape(const ga_shape *mask, int64_t count) {
  if (ga_shape_numel(mask) == 1)
    return ga_matrix_shape(count, count);
  return ga_vector_like(mask, count);
}

static ga_status fail_bad_subscript(void) {
  return ga_fail(GA_INVALID, "subscripts must be either integers 1 to (2^63)-1 or logicals");
}

/* The first position from START on that is not STEP beyond the one before. Loops pass the same long
 * vector again and again, so whole blocks are compared in a form that compilers vectorise. */
static int64_t next_break(const int64_t *list, int64_t start, int64_t count, int64_t step) {
  enum { BLOCK = 64 };
  for (uint64_t uneven = 0; start + BLOCK <= count; start += BLOCK) {
    for (int k = 0; k < BLOCK; k++)
      uneven |= (uint64_t)list[start + k] - (uint64_t)list[start + k - 1] - (uint64_t)step;
    if (uneven)
      break;
  }
  while (start < count && (uint64_t)list[start] - (uint64_t)list[start - 1] == (uint64_t)step)
    start++;
  return start;
}

static bool fit_progression(const int64_t *list, int64_t step, int most_breaks,
                            ga_selection *selection) {
  selection->step = step;
  selection->break_count = 0;
  for (int64_t k = 1; (k = next_break(list, k, selection->count, step)) < selection->count; k++) {
    if (selection->break_count == most_breaks)
      return false;
    selection->breaks[selection->break_count].at = k;
    selection->breaks[selection->break_count++].skip =
        (int64_t)((uint64_t)list[k] - (uint64_t)list[k - 1] - (uint64_t)step);
  }
  return true;
}

static ga_status take_in(int64_t position, ga_selection *selection) {
  if (position < 0 || position >= GA_LARGEST_SUBSCRIPT)
    return fail_bad_subscript();
  selection->extent = ga_max(selection->extent, position + 1);
  return GA_OK;
}

static bool may_repeat(const int64_t *list, int64_t count, int64_t extent) {
  bool rises = true;
  bool falls = true;
  for (int64_t k = 1; k < count && (rises || falls); k++) {
    rises &= list[k] > list[k - 1];
    falls &= list[k] < list[k - 1];
  }
  if (rises || falls)
    return false;
  enum { BITS_WORTH_CLEARING = 1024 }; /* For each subscript. */
  uint8_t *seen = extent / count <= BITS_WORTH_CLEARING ? calloc((size_t)extent / 8 + 1, 1) : NULL;
  bool suspected = !seen;
  for (int64_t k = 0; !suspected && k < count; k++) {
    suspected = seen[list[k] / 8] >> list[k] % 8 & 1;
    seen[list[k] / 8] |= (uint8_t)(1 << list[k] % 8);
  }
  free(seen);
  return suspected;
}

static ga_status select_list(ga_device *device, const ga_subscript *subscript, ga_purpose purpose,
                             int most_breaks, ga_selection *selection) {
  const int64_t *list = subscript->list;
  int64_t count = ga_shape_numel(&subscript->shape);
  ga_select_range(count > 0 ? list[0] : 0, 1, count, selection);
  selection->extent = 0;
  if (count == 0)
    return GA_OK;
  GA_TRY(take_in(list[0], selection));
  GA_TRY(take_in(list[count - 1], selection));
  bool fits =
      fit_progression(list, (list[count - 1] - list[0]) / ga_max(count - 1, 1), 0, selection) ||
      fit_progression(list, 1, most_breaks, selection) ||
      fit_progression(list, -1, most_breaks, selection);
  /* A progression has its extremes at the ends of its runs. */
  for (int k = 0; fits && k < 2 * selection->break_count; k++)
    GA_TRY(take_in(list[selection->breaks[k / 2].at - k % 2], selection));
  for (int64_t k = 0; !fits && k < count; k++)
    GA_TRY(take_in(list[k], selection));
  selection->step = count > 1 ? selection->step : 1;
  selection->may_repeat = purpose == GA_TO_WRITE && may_repeat(list, count, selection->extent);
  if (fits)
    return GA_OK;

  selection->first = selection->break_count = 0;
  return ga_upload_operand(device, GA_INT64, &subscript->shape, list, &selection->array);
}

static ga_status all_within(ga_array *numbers, int64_t limit, bool *within) {
  *within = ga_facts_are_whole_within(&numbers->facts, 1, (double)limit);
  if (*within)
    return GA_OK;
  GA_LOCAL ga_array *doubles = NULL;
  GA_LOCAL ga_array *bad = NULL;
  bool found = false;
  GA_TRY(ga_convert(numbers, GA_DOUBLE, &doubles));
  GA_TRY(ga_apply_number(GA_ROW(is_bad_subscript), doubles, (double)limit, &bad));
  ga_replace(&doubles, NULL);
  GA_TRY(ga_probe(bad, NULL, &found));
  *within = !found;
  if (*within && !ga_is_volatile(numbers))
    ga_facts_learn_subscripts(&numbers->facts, limit);
  return GA_OK;
}

ga_status ga_largest_subscript(ga_array *numbers, int64_t *result) {
  GA_LOCAL ga_array *column = NULL;
  GA_LOCAL ga_array *largest = NULL;
  ga_shape shape = ga_matrix_shape(numbers->numel, 1);
  long double number = 0;
  GA_TRY(ga_reshape(numbers, &shape, &column));
  GA_TRY(ga_reduce(GA_MAX, column, 0, &largest, NULL));
  GA_TRY(ga_read_number(largest, &number));
  *result = (int64_t)number;
  if (!ga_is_volatile(numbers))
    ga_facts_learn_subscripts(&numbers->facts, *result);
  return GA_OK;
}

static ga_status measure_extent(ga_array *numbers, int64_t length, int64_t *extent) {
  bool within = false;
  *extent = length;
  GA_TRY(all_within(numbers, length, &within));
  if (within)
    return GA_OK;
  GA_TRY(all_within(numbers, GA_LARGEST_SUBSCRIPT, &within));
  if (!within)
    return fail_bad_subscript();
  return ga_largest_subscript(numbers, extent);
}

/* Marks each position and counts the marks. Where that is cheap beside writing in order, it is
 * worth a wait, as the array remembers the answer. */
static ga_status look_for_repeats(ga_array *numbers, int64_t extent) {
  enum { FEWEST_SUBSCRIPTS = 1 << 16, MOST_MARKS_FOR_EACH = 64 };
  if (numbers->numel > extent && !ga_is_volatile(numbers))
    numbers->repetition = GA_REPEATS;
  if (numbers->repetition != GA_MAY_REPEAT || numbers->numel < FEWEST_SUBSCRIPTS ||
      extent / numbers->numel > MOST_MARKS_FOR_EACH || ga_is_volatile(numbers))
    return GA_OK;
  GA_LOCAL ga_array *marks = NULL;
  GA_LOCAL ga_array *mark = NULL;
  GA_LOCAL ga_array *count = NULL;
  ga_shape shape = ga_matrix_shape(extent + 1, 1);
  long double marked = 0;
  GA_TRY(ga_constant(numbers->device, GA_BOOL, &shape, &(uint8_t){0}, &marks));
  GA_TRY(ga_make_dense(marks));
  marks->facts = ga_facts_of_type(GA_BOOL);
  GA_TRY(ga_node_scalar(numbers->device, GA_BOOL, 1, &mark));
  GA_TRY(ga_scatter(marks, GA_SCATTER_SET, numbers, mark));
  GA_TRY(ga_nnz(marks, &count));
  GA_TRY(ga_read_number(count, &marked));
  numbers->repetition = marked == numbers->numel ? GA_DISTINCT : GA_REPEATS;
  return GA_OK;
}

static ga_status select_array(ga_array *array, int64_t length, ga_purpose purpose,
                              ga_selection *selection) {
  GA_LOCAL ga_array *numbers = NULL;
  bool is_mask = array->type == GA_BOOL;
  if (is_mask) {
    GA_TRY(ga_positions_of(array, &numbers));
  } else {
    GA_TRY(ga_settle(array));
    if (ga_is_complex(array))
      return ga_fail(GA_INVALID, "subscripts must be real");
    numbers = ga_retain(array);
  }

  long double constant = 1;
  if (numbers->numel == 0 ||
      (ga_is_real_constant(numbers, &constant) && constant >= 1 &&
       constant <= GA_LARGEST_SUBSCRIPT && constant == (long double)(int64_t)constant)) {
    ga_select_range((int64_t)constant - 1, 0, numbers->numel, selection);
  } else {
    ga_select_range(-1, 1, numbers->numel, selection);
    GA_TRY(measure_extent(numbers, length, &selection->extent));
    if (purpose == GA_TO_WRITE)
      GA_TRY(look_for_repeats(numbers, selection->extent));
    selection->may_repeat = numbers->repetition != GA_DISTINCT && numbers->numel > 1;
    selection->array = ga_retain(numbers);
  }
  selection->shape =
      is_mask ? ga_mask_shape(ga_shape_of(array), numbers->numel) : *ga_shape_of(array);
  return GA_OK;
}

static ga_status select_one(ga_device *device, const ga_subscript *subscript, int64_t length,
                            ga_purpose purpose, int most_breaks, ga_selection *selection) {
  if (subscript->kind == GA_COLON) {
    ga_select_range(0, 1, length, selection);
    selection->is_colon = true;
    return GA_OK;
  }
  if (subscript->kind == GA_ARRAY) {
    GA_TRY(ga_device_check(subscript->array->device));
    if (subscript->array->device != device)
      return ga_fail(GA_DEVICE_ERROR, "the subscript is on another device");
    return select_array(subscript->array, length, purpose, selection);
  }

  GA_TRY(ga_shape_check(&subscript->shape));
  int64_t count = ga_shape_numel(&subscript->shape);
  int64_t last = 0;
  if (subscript->kind == GA_LIST)
    GA_TRY(select_list(device, subscript, purpose, most_breaks, selection));
  else if (count > 0 && (__builtin_mul_overflow(count - 1, subscript->step, &last) ||
                         __builtin_add_overflow(last, subscript->first, &last) ||
                         ga_min(subscript->first, last) < 0 || last >= GA_LARGEST_SUBSCRIPT))
    return fail_bad_subscript();
  else
    ga_select_range(subscript->first, subscript->step, count, selection);
  selection->shape = subscript->shape;
  return GA_OK;
}

ga_status ga_select(ga_device *device, const ga_shape *lengths, const ga_subscript *subscripts,
                    ga_purpose purpose, ga_selections *selections) {
  int spare_jumps = GA_MAX_JUMPS;
  for (int k = 0; k < lengths->ndims; k++) {
    ga_selection *selection = &selections->along[k];
    selection->array = NULL;
    selections->count = k + 1;
    GA_TRY(select_one(device, &subscripts[k], lengths->dims[k], purpose,
                      (int)ga_min(spare_jumps, GA_MOST_BREAKS), selection));
    spare_jumps -= selection->break_count;
    if (purpose == GA_TO_READ && selection->extent > lengths->dims[k])
      return ga_fail(GA_INVALID, "index (%lld): out of bound; value %lld out of bound %lld",
                     (long long)selection->extent, (long long)selection->extent,
                     (long long)lengths->dims[k]);
  }
  return GA_OK;
}

ga_status ga_fold_view(ga_array *array, int count, ga_view *view) {
  GA_TRY(ga_evaluate(array));
  ga_shape folded = ga_shape_fold(ga_shape_of(array), count);
  while (!ga_view_reshape(&array->view, &folded, view))
    GA_TRY(ga_make_dense(array));
  return GA_OK;
}

/* *OFFSETS += stride * positions, with the positions laid along DIM. */
static ga_status add_positions(ga_array *positions, int dim, int64_t stride, ga_array **offsets) {
  ga_shape shape = ga_matrix_shape(1, 1);
  GA_LOCAL ga_array *laid = NULL;
  GA_LOCAL ga_array *whole = NULL;
  GA_LOCAL ga_array *step = NULL;
  ga_array *sum = NULL;
  GA_TRY(ga_shape_set(&shape, dim, positions->numel));
  GA_TRY(ga_reshape(positions, &shape, &laid));
  if (laid->numel != (*offsets)->numel && laid->numel != 1) {
    ga_array *spread = NULL;
    GA_TRY(ga_broadcast(laid, ga_shape_of(*offsets), &spread));
    ga_replace(&laid, spread);
  }
  GA_TRY(ga_convert(laid, GA_INT64, &whole));
  GA_TRY(ga_node_scalar(positions->device, GA_INT64, stride, &step));
  GA_TRY(GA_APPLY(multiply_add, &sum, whole, step, *offsets));
  ga_replace(offsets, sum);
  return GA_OK;
}

ga_status ga_locate(ga_device *device, const ga_selections *selections, ga_view *view,
                    ga_array **offsets) {
  int64_t strides[GA_MAX_DIMS];
  for (int k = 0; k < selections->count; k++) {
    const ga_selection *along = &selections->along[k];
    strides[k] = view->strides[k];
    ga_view_slice(view, k, along->first, along->array ? 0 : along->step, along->count);
  }
  for (int k = 0; k < selections->count; k++) {
    const ga_selection *along = &selections->along[k];
    for (int b = 0; b < along->break_count; b++)
      ga_view_add_jump(view, k, along->breaks[b].at, along->breaks[b].skip * strides[k]);
  }
  for (int k = 0; k < selections->count && ga_shape_numel(&view->shape) > 0; k++) {
    if (!selections->along[k].array)
      continue;
    if (!*offsets)
      GA_TRY(ga_node_places(device, view, offsets));
    GA_TRY(add_positions(selections->along[k].array, k, strides[k], offsets));
  }
  return GA_OK;
}

/* A thin slice of an array whose updates are pending may be the value of its next one. */
static bool leaves_deferred(const ga_array *array, const ga_selections *selections, int64_t count) {
  for (int k = 0; k < selections->count; k++)
    if (selections->along[k].array)
      return false;
  return array->kind == GA_NODE_UPDATE && count > 0 && ga_is_thin(count, array->numel);
}

ga_status ga_read_selected(ga_array *array, const ga_selections *selections, const ga_shape *shape,
                           ga_array **result) {
  ga_view view;
  GA_LOCAL ga_array *offsets = NULL;
  GA_LOCAL ga_array *selected = NULL;
  GA_TRY(ga_shape_check(shape));
  if (leaves_deferred(array, selections, ga_shape_numel(shape))) {
    ga_shape folded = ga_shape_fold(ga_shape_of(array), selections->count);
    ga_view_dense(&folded, &view);
  } else {
    GA_TRY(ga_fold_view(array, selections->count, &view));
  }
  GA_TRY(ga_locate(array->device, selections, &view, &offsets));
  if (ga_is_deferred(array)) {
    GA_TRY(ga_build_view(array, &view, &selected));
    GA_TRY(ga_cut(selected));
  } else if (!offsets || array->kind == GA_NODE_CONSTANT)
    GA_TRY(ga_node_view(array, &view, &selected));
  else if (array->kind == GA_NODE_PLACES)
    selected = ga_retain(offsets);
  else
    GA_TRY(ga_gather(array, offsets, &selected));
  if (!ga_shape_equal(shape, ga_shape_of(selected)))
    return ga_reshape(selected, shape, result);
  *result = ga_take(&selected);
  return GA_OK;
}
