/* Mean, variance, median and mode. */
#include "ops/core/compose.h"
#include "ops/core/reduce.h"
#include "schedule/evaluate.h"

#include <math.h>

/* How many elements of each line count: a scalar where that is all of them. */
static ga_status count_along(ga_array *array, int dim, bool omit_nan, ga_array **count) {
  if (!omit_nan || array->facts.not_nan)
    return ga_node_scalar(array->device, GA_DOUBLE, ga_extent(ga_shape_of(array), dim), count);
  GA_TRY(GA_SET(eq, count, array, array));
  return ga_update_reduced(count, GA_SUM, dim);
}

/* Sets *TERMS to zero where ARRAY is NaN. */
static ga_status omit(ga_array **terms, ga_array *array) {
  if (array->facts.not_nan)
    return GA_OK;
  GA_LOCAL ga_array *missing = NULL;
  GA_TRY(GA_APPLY(isnan, &missing, array));
  return ga_update_where(terms, missing, 0);
}

ga_status ga_mean(ga_array *array, int dim, bool omit_nan, ga_array **result) {
  dim = ga_shape_resolve_dim(ga_shape_of(array), dim);
  GA_LOCAL ga_array *terms = ga_retain(array);
  GA_LOCAL ga_array *total = NULL;
  GA_LOCAL ga_array *count = NULL;
  if (omit_nan)
    GA_TRY(omit(&terms, array));
  GA_TRY(ga_reduce(GA_SUM, terms, dim, &total, NULL));
  GA_TRY(count_along(array, dim, omit_nan && array->numel > 0, &count));
  return GA_APPLY(rdivide, result, total, count);
}

typedef struct {
  ga_array *array;
  int dim;
  bool omit_nan;
  ga_array *weights; /* Along DIM, or NULL. */
} sample;

static ga_status replace_by_total(ga_array **terms, const sample *of) {
  if (of->weights)
    GA_TRY(GA_SET(times, terms, of->weights, *terms));
  if (of->omit_nan)
    GA_TRY(omit(terms, of->array));
  if (of->omit_nan && of->weights)
    GA_TRY(omit(terms, of->weights));
  return ga_update_reduced(terms, GA_SUM, of->dim);
}

static ga_status total_weight(const sample *of, ga_array **total) {
  if (!of->weights)
    return count_along(of->array, of->dim, of->omit_nan, total);
  GA_TRY(ga_node_scalar(of->array->device, GA_DOUBLE, 1, total));
  return replace_by_total(total, of);
}

static ga_status align_weights(ga_array *weights, const ga_array *array, int dim,
                               ga_array **result) {
  ga_shape shape = ga_matrix_shape(1, 1);
  GA_TRY(ga_shape_set(&shape, dim, ga_extent(ga_shape_of(array), dim)));
  if (weights->numel != ga_shape_numel(&shape))
    return ga_fail(GA_INVALID, "var: W must have an element for each position along DIM");
  GA_LOCAL ga_array *negative = NULL;
  bool found = false;
  GA_TRY(ga_apply_number(GA_ROW(lt), weights, 0, &negative));
  GA_TRY(ga_probe(negative, NULL, &found));
  if (found)
    return ga_fail(GA_INVALID, "var: W must not be negative");
  return ga_reshape(weights, &shape, result);
}

ga_status ga_variance(ga_array *array, int dim, bool omit_nan, bool unbiased, ga_array *weights,
                      ga_array **result, ga_array **mean) {
  dim = ga_shape_resolve_dim(ga_shape_of(array), dim);
  GA_LOCAL ga_array *aligned = NULL;
  GA_LOCAL ga_array *divisor = NULL;
  if (weights)
    GA_TRY(align_weights(weights, array, dim, &aligned));
  sample of = {array, dim, omit_nan, aligned};
  GA_TRY(total_weight(&of, &divisor));

  GA_LOCAL ga_array *centre = ga_retain(array);
  GA_LOCAL ga_array *spread = ga_retain(array);
  GA_TRY(replace_by_total(&centre, &of));
  GA_TRY(GA_SET(rdivide, &centre, centre, divisor));
  if (!ga_type_is_float(array->type))
    GA_TRY(ga_update_class(&spread, GA_DOUBLE));
  GA_TRY(GA_SET(minus, &spread, spread, centre));
  GA_TRY(GA_SET(squared_abs, &spread, spread));
  GA_TRY(replace_by_total(&spread, &of));
  if (unbiased && !weights) {
    GA_LOCAL ga_array *several = NULL;
    GA_TRY(ga_apply_number(GA_ROW(gt), divisor, 1, &several));
    GA_TRY(GA_SET(minus, &divisor, divisor, several));
  }
  divisor->facts.not_negative = !ga_is_complex(divisor); /* Spares std its domain check. */
  GA_TRY(GA_APPLY(rdivide, result, spread, divisor));
  *mean = ga_take(&centre);
  return GA_OK;
}

/* Integers of one sign are measured from the lower, and others from 0, so nothing saturates. */
static ga_status replace_by_whole_midpoint(ga_array **lower, ga_array *upper) {
  GA_LOCAL ga_array *origin = NULL;
  GA_LOCAL ga_array *are_negative = NULL;
  GA_LOCAL ga_array *above = NULL;
  GA_TRY(ga_node_scalar(upper->device, upper->type, 0, &origin));
  GA_TRY(GA_SET(max, &origin, origin, *lower));
  GA_TRY(ga_apply_number(GA_ROW(lt), upper, 0, &are_negative));
  GA_TRY(GA_SET(merge, &origin, are_negative, *lower, origin));
  GA_TRY(GA_APPLY(minus, &above, upper, origin));
  GA_TRY(GA_SET(minus, lower, *lower, origin));
  GA_TRY(GA_SET(plus, lower, *lower, above));
  GA_TRY(GA_UPDATE(rdivide, lower, 2));
  return GA_SET(plus, lower, *lower, origin);
}

static ga_status replace_by_midpoint(ga_array **lower, ga_array *upper) {
  if (upper->type == GA_BOOL)
    return GA_SET(or, lower, *lower, upper);
  if (ga_type_is_integer(upper->type))
    return replace_by_whole_midpoint(lower, upper);
  GA_TRY(GA_SET(plus, lower, *lower, upper));
  return GA_UPDATE(rdivide, lower, 2);
}

static ga_status middle_of_all(ga_array *sorted, int dim, ga_array **middle) {
  int64_t length = ga_extent(ga_shape_of(sorted), dim);
  GA_LOCAL ga_array *other = NULL;
  GA_LOCAL ga_array *missing = NULL;
  GA_TRY(ga_slice_along(sorted, dim, (length - 1) / 2, 1, 1, middle));
  if (length % 2 == 0) {
    GA_TRY(ga_slice_along(sorted, dim, length / 2, 1, 1, &other));
    GA_TRY(replace_by_midpoint(middle, other));
  }
  if (sorted->facts.not_nan)
    return GA_OK;
  GA_TRY(ga_slice_along(sorted, dim, length - 1, 1, 1, &missing));
  GA_TRY(GA_SET(isnan, &missing, missing));
  return ga_update_where(middle, missing, NAN);
}

/* NaNs are sorted last, so a line with nothing else gives its first. */
static ga_status middle_of_numbers(ga_array *sorted, int dim, ga_array **middle) {
  GA_LOCAL ga_array *centre = NULL;
  GA_LOCAL ga_array *below = NULL;
  GA_LOCAL ga_array *above = NULL;
  GA_LOCAL ga_array *upper = NULL;
  GA_TRY(count_along(sorted, dim, true, &centre));
  GA_TRY(GA_UPDATE(max, &centre, 1));
  GA_TRY(GA_UPDATE(plus, &centre, 1));
  GA_TRY(GA_UPDATE(rdivide, &centre, 2));
  GA_TRY(GA_APPLY(floor, &below, centre));
  GA_TRY(GA_APPLY(ceil, &above, centre));
  GA_TRY(ga_take_along(sorted, dim, below, middle));
  GA_TRY(ga_take_along(sorted, dim, above, &upper));
  GA_TRY(replace_by_midpoint(middle, upper));
  GA_TRY(GA_SET(eq, &centre, below, above));
  return GA_SET(merge, middle, centre, upper, *middle);
}

ga_status ga_median(ga_array *array, int dim, bool omit_nan, ga_array **result) {
  ga_shape shape = *ga_shape_of(array);
  dim = ga_shape_resolve_dim(&shape, dim);
  if (array->numel == 0) {
    ga_type type = array->type == GA_BOOL ? GA_DOUBLE : ga_type_real(array->type);
    ga_scalar nothing = ga_scalar_make(type, NAN, 0);
    GA_TRY(ga_shape_set(&shape, dim, 1));
    return ga_constant(array->device, type, &shape, &nothing, result);
  }
  GA_LOCAL ga_array *sorted = NULL;
  GA_LOCAL ga_array *middle = NULL;
  GA_TRY(ga_sort(array, dim, false, &sorted, NULL));
  if (omit_nan && !sorted->facts.not_nan)
    GA_TRY(middle_of_numbers(sorted, dim, &middle));
  else
    GA_TRY(middle_of_all(sorted, dim, &middle));
  GA_TRY(ga_evaluate(middle)); /* Lets go of the sorted array. */
  *result = ga_take(&middle);
  return GA_OK;
}

/* For each element of a sorted line, how many equal ones there are up to it. As on the host,
 * elements are equal if their difference is 0, which no two infinities are. */
static ga_status run_lengths(ga_array *sorted, int dim, ga_array **lengths) {
  ga_view along = {.offset = 1, .shape = *ga_shape_of(sorted)};
  along.strides[dim] = 1;
  GA_LOCAL ga_array *position = NULL;
  GA_LOCAL ga_array *starts = NULL;
  GA_LOCAL ga_array *continues = NULL;
  GA_LOCAL ga_array *latest_start = NULL;
  GA_TRY(ga_node_places(sorted->device, &along, &position));
  GA_TRY(ga_update_class(&position, GA_DOUBLE));
  GA_TRY(ga_apply_number(GA_ROW(minus), position, 1, &starts));
  GA_TRY(ga_apply_number(GA_ROW(max), starts, 1, lengths));
  GA_TRY(ga_take_along(sorted, dim, *lengths, &continues));
  GA_TRY(GA_SET(minus, &continues, sorted, continues));
  GA_TRY(GA_UPDATE(eq, &continues, 0));
  GA_TRY(ga_update_where(&starts, continues, 0));
  ga_replace(&continues, NULL);
  ga_replace(lengths, NULL);
  GA_TRY(ga_scan(GA_MAX, starts, dim, &latest_start, NULL));
  return GA_APPLY(minus, lengths, position, latest_start);
}

ga_status ga_mode(ga_array *array, int dim, ga_array **result, ga_array **frequency) {
  dim = ga_shape_resolve_dim(ga_shape_of(array), dim);
  if (array->numel == 0 || dim >= ga_shape_of(array)->ndims)
    return ga_fail(GA_UNSUPPORTED, "mode: there is nothing to count");
  GA_LOCAL ga_array *sorted = NULL;
  GA_LOCAL ga_array *lengths = NULL;
  GA_LOCAL ga_array *longest = NULL;
  GA_LOCAL ga_array *where = NULL;
  GA_TRY(ga_sort(array, dim, false, &sorted, NULL));
  GA_TRY(run_lengths(sorted, dim, &lengths));
  GA_TRY(ga_reduce(GA_MAX, lengths, dim, &longest, &where));
  GA_TRY(ga_take_along(sorted, dim, where, result));
  *frequency = ga_take(&longest);
  return GA_OK;
}
