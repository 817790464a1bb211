/* Functions whose results are subscripts. They are doubles, which hold all that fit in memory. */
#include "ops/core/compact.h"
#include "ops/core/formula.h"
#include "ops/indexing/selection.h"

static ga_shape found_shape(const ga_array *array, int64_t count) {
  const ga_shape *shape = ga_shape_of(array);
  ga_shape folded = ga_shape_fold(shape, 2);
  if (array->numel == 1 || ga_shape_is_0x0(&folded))
    return ga_matrix_shape(count, count);
  return shape->ndims == 2 && shape->dims[0] == 1 ? ga_matrix_shape(1, count)
                                                  : ga_matrix_shape(count, 1);
}

ga_status ga_find(ga_array *array, ga_array **result) {
  GA_LOCAL ga_array *column = NULL;
  GA_TRY(ga_positions_of(array, &column));
  ga_shape shape = found_shape(array, column->numel);
  /* The host has a short cut for logicals, which knows no 0x0 but for a scalar. */
  if (array->type == GA_BOOL && array->numel == 0 && shape.dims[0] == 0)
    shape.dims[1] = 1;
  GA_TRY(ga_reshape(column, &shape, result));
  (*result)->repetition = GA_DISTINCT;
  return GA_OK;
}

ga_status ga_find_some(ga_array *array, int64_t most, bool last, ga_array **result) {
  GA_LOCAL ga_array *column = NULL;
  GA_TRY(ga_positions_of(array, &column));
  int64_t count = ga_clamp(most, 0, column->numel);
  ga_selections some = {.count = 1};
  ga_select_range(last ? column->numel - count : 0, 1, count, some.along);
  ga_shape shape = found_shape(array, count);
  return ga_read_selected(column, &some, &shape, result);
}

static ga_status check_subscripts(ga_array *numbers, int64_t length) {
  GA_LOCAL_SELECTIONS(selections);
  if (numbers->type == GA_BOOL)
    return ga_fail(GA_UNSUPPORTED, "subscripts must be numeric");
  return ga_select(numbers->device, &(ga_shape){1, {length}},
                   &(ga_subscript){.kind = GA_ARRAY, .array = numbers}, GA_TO_READ, &selections);
}

static ga_status check_lengths(const ga_shape *shape, int count) {
  GA_TRY(ga_check_ndims(count));
  GA_TRY(ga_shape_check(shape));
  if (count == 0 || ga_shape_numel(shape) > GA_LARGEST_SUBSCRIPT)
    return ga_fail(GA_UNSUPPORTED, "there must be a subscript, and at most 2^53 elements");
  return GA_OK;
}

static ga_status conclude_subscripts(const ga_formula *f, ga_array *term, int64_t limit,
                                     ga_array **result) {
  GA_TRY(ga_conclude(f, term, result));
  (*result)->facts = ga_facts_of_whole(1, (double)limit);
  return GA_OK;
}

ga_status ga_sub2ind(const ga_shape *shape, int count, ga_array *const *subscripts,
                     ga_array **result) {
  GA_TRY(check_lengths(shape, count));
  ga_shape lengths = ga_shape_fold(shape, count);
  GA_LOCAL ga_array *positions = NULL;
  int64_t stride = 1;
  for (int k = 0; k < count; stride *= lengths.dims[k++]) {
    if (!ga_shape_equal(ga_shape_of(subscripts[k]), ga_shape_of(subscripts[0])))
      return ga_fail(GA_INVALID, "sub2ind: all subscripts must be of the same size");
    GA_TRY(check_subscripts(subscripts[k], lengths.dims[k]));
    GA_LOCAL_FORMULA(f, subscripts[k]->device);
    ga_array *term = ga_converted_term(f, GA_DOUBLE, subscripts[k]);
    if (k > 0) {
      term = GA_TERM(f, minus, term, ga_number_term(f, GA_DOUBLE, 1));
      term = GA_TERM(f, plus, positions,
                     GA_TERM(f, times, term, ga_number_term(f, GA_DOUBLE, stride)));
    }
    ga_array *sum = NULL;
    GA_TRY(conclude_subscripts(f, term, stride * lengths.dims[k], &sum));
    ga_replace(&positions, sum);
  }
  *result = ga_take(&positions);
  return GA_OK;
}

ga_status ga_ind2sub(const ga_shape *shape, int count, int dim, ga_array *positions,
                     ga_array **result) {
  GA_TRY(check_lengths(shape, count));
  GA_TRY(check_subscripts(positions, ga_shape_numel(shape)));
  ga_shape lengths = ga_shape_fold(shape, count);
  ga_axis axis = ga_shape_axis(&lengths, dim);
  GA_LOCAL_FORMULA(f, positions->device);
  ga_array *one = ga_number_term(f, GA_DOUBLE, 1);
  ga_array *length = ga_number_term(f, GA_DOUBLE, axis.length);
  ga_array *term = GA_TERM(f, minus, ga_converted_term(f, GA_DOUBLE, positions), one);
  if (dim > 0)
    term = GA_TERM(f, floor, GA_TERM(f, rdivide, term, ga_number_term(f, GA_DOUBLE, axis.inner)));
  if (dim < count - 1)
    term = GA_TERM(f, minus, term,
                   GA_TERM(f, times, GA_TERM(f, floor, GA_TERM(f, rdivide, term, length)), length));
  return conclude_subscripts(f, GA_TERM(f, plus, term, one), axis.length, result);
}
