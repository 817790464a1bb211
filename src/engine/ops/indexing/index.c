/* Reading and deleting by subscripts, with Octave's rules for the shape of the result. */
#include "ops/core/compact.h"
#include "ops/indexing/selection.h"

static ga_shape linear_result_shape(const ga_array *array, const ga_shape *subscript) {
  if (ga_shape_is_vector(ga_shape_of(array)) && ga_shape_is_vector(subscript))
    return ga_vector_like(ga_shape_of(array), ga_shape_numel(subscript));
  return *subscript;
}

static ga_status index_by_mask(ga_array *array, ga_array *mask, ga_array **result) {
  GA_LOCAL ga_array *column = NULL;
  GA_TRY(ga_compact(array, mask, &column));
  ga_shape subscript = ga_mask_shape(ga_shape_of(mask), column->numel);
  ga_shape shape = linear_result_shape(array, &subscript);
  return ga_reshape(column, &shape, result);
}

ga_status ga_index(ga_array *array, int count, const ga_subscript *subscripts, ga_array **result) {
  GA_TRY(ga_check_ndims(count));
  if (count == 0)
    return ga_reshape(array, ga_shape_of(array), result);
  if (count == 1 && ga_is_mask_of(subscripts, array))
    return index_by_mask(array, subscripts->array, result);
  ga_shape lengths = ga_shape_fold(ga_shape_of(array), count);
  int colons = 0;
  for (int k = 0; k < count; k++)
    colons += subscripts[k].kind == GA_COLON;
  if (colons == count)
    return ga_reshape(array, &lengths, result);

  GA_LOCAL_SELECTIONS(selections);
  GA_TRY(ga_select(array->device, &lengths, subscripts, GA_TO_READ, &selections));
  ga_shape shape = count == 1 ? linear_result_shape(array, &selections.along[0].shape)
                              : ga_selected_shape(&selections);
  ga_shape_trim(&shape);
  return ga_read_selected(array, &selections, &shape, result);
}

/* Replaces a selection by the positions, below LENGTH, that it leaves out. */
static ga_status complement(ga_device *device, const ga_subscript *subscript, int64_t length,
                            ga_selection *selection) {
  if (ga_selection_is_run(selection)) {
    ga_select_around(length, selection);
    return GA_OK;
  }
  GA_LOCAL ga_array *stays = NULL;
  GA_LOCAL ga_array *goes = NULL;
  ga_array *positions = NULL;
  ga_shape shape = ga_matrix_shape(length, 1);
  GA_TRY(ga_constant(device, GA_BOOL, &shape, &(uint8_t){1}, &stays));
  GA_TRY(ga_node_scalar(device, GA_BOOL, 0, &goes));
  GA_TRY(ga_assign(&stays, 1, subscript, goes));
  GA_TRY(ga_positions_of(stays, &positions));
  ga_release(selection->array);
  ga_select_range(-1, 1, positions->numel, selection);
  selection->array = positions;
  return GA_OK;
}

/* A scalar, an ascending range, or a mask of leading trues that are not so few that the host would
 * list them. */
static ga_status is_block(const ga_subscript *subscript, const ga_selection *selection,
                          bool *result) {
  enum { SPARSEST_MASK = 16 };
  if (subscript->kind != GA_ARRAY || subscript->array->type != GA_BOOL) {
    *result = subscript->kind == GA_ARRAY ? selection->count == 1
                                          : subscript->kind == GA_RANGE && selection->step == 1;
    return GA_OK;
  }
  int64_t last = 0;
  if (selection->count > subscript->array->numel / SPARSEST_MASK)
    GA_TRY(ga_largest_subscript(selection->array, &last));
  *result = last == selection->count;
  return GA_OK;
}

/* Deleting a block from a matrix by one subscript leaves a row, and anything else a column. */
static ga_status delete_linear(ga_array *array, const ga_subscript *subscript, ga_array **result) {
  const ga_shape *shape = ga_shape_of(array);
  ga_shape left = ga_matrix_shape(0, 0);
  if (subscript->kind == GA_COLON)
    return ga_node_allocate(array->device, array->type, &left, result);

  GA_LOCAL_SELECTIONS(selections);
  ga_selection *selection = selections.along;
  ga_shape length = ga_shape_fold(shape, 1);
  GA_TRY(ga_select(array->device, &length, subscript, GA_TO_READ, &selections));
  if (selection->count == 0)
    return ga_reshape(array, shape, result);
  bool is_column = shape->ndims == 2 && shape->dims[1] == 1 && shape->dims[0] != 1;
  bool leaves_row = shape->ndims == 2 && shape->dims[0] == 1 && array->numel > 1;
  if (!is_column && !leaves_row)
    GA_TRY(is_block(subscript, selection, &leaves_row));
  GA_TRY(complement(array->device, subscript, array->numel, selection));
  left =
      leaves_row ? ga_matrix_shape(1, selection->count) : ga_vector_like(shape, selection->count);
  return ga_read_selected(array, &selections, &left, result);
}

/* The host would as soon take the subscript for a colon. */
static bool is_whole(const ga_subscript *subscript, const ga_selection *selection, int64_t length) {
  bool is_mask = subscript->kind == GA_ARRAY && subscript->array->type == GA_BOOL;
  bool is_ordered = is_mask || selection->count == 1 ||
                    (subscript->kind != GA_LIST && ga_selection_is_run(selection));
  return is_ordered && selection->count == length && selection->extent == length;
}

/* What is not a slice may be deleted if it shows itself to be empty in time. */
static ga_status delete_nothing(ga_array *array, int count, const ga_subscript *subscripts,
                                ga_array **result) {
  GA_LOCAL_SELECTIONS(selections);
  ga_shape lengths = {.ndims = count};
  for (int k = 0; k < count; k++)
    lengths.dims[k] = ga_extent(ga_shape_of(array), k);
  GA_TRY(ga_select(array->device, &lengths, subscripts, GA_TO_FILL, &selections));
  for (int k = 0, parts = 0; k < count && parts < 2; k++) {
    if (selections.along[k].count == 0)
      return ga_reshape(array, ga_shape_of(array), result);
    parts += !is_whole(&subscripts[k], &selections.along[k], lengths.dims[k]);
  }
  return ga_fail(GA_INVALID, "a null assignment can only have one non-colon index");
}

ga_status ga_delete(ga_array *array, int count, const ga_subscript *subscripts, ga_array **result) {
  GA_TRY(ga_check_ndims(count));
  if (count == 1)
    return delete_linear(array, subscripts, result);
  const ga_shape *shape = ga_shape_of(array);
  ga_subscript all[GA_MAX_DIMS];
  int dim = 0;
  int others = 0;
  for (int k = 0; k < count; k++) {
    if (subscripts[k].kind != GA_COLON) {
      dim = k;
      others++;
    }
  }
  if (count == 0 || others > 1)
    return delete_nothing(array, count, subscripts, result);
  ga_shape lengths = ga_shape_fold(shape, (int)ga_max(dim + 1, shape->ndims));
  for (int k = 0; k < lengths.ndims; k++)
    all[k].kind = GA_COLON;
  all[dim] = subscripts[dim];

  GA_LOCAL_SELECTIONS(selections);
  GA_TRY(ga_select(array->device, &lengths, all, GA_TO_READ, &selections));
  GA_TRY(complement(array->device, &all[dim], lengths.dims[dim], &selections.along[dim]));
  ga_shape left = ga_selected_shape(&selections);
  ga_shape_trim(&left);
  return ga_read_selected(array, &selections, &left, result);
}
