/* Reductions and scans along one dimension, with their input fused in. */
#include "ops/core/reduce.h"

#include "graph/bounds.h"
#include "graph/build.h"
#include "ops/core/compose.h"
#include "ops/core/saturating_sum.h"
#include "schedule/cut.h"
#include "schedule/job.h"
#include "schedule/settle.h"

static const ga_reducer sum = {"sum", "zero", "plus", false};
static const ga_reducer running_sum = {"sum", "negative_zero", "plus", false};
static const ga_reducer exact_sum = {"sum", "zero", "wrapping_plus", false};
static const ga_reducer product = {"prod", "one", "product", false};
static const ga_reducer least = {"min", "highest", "min", false};
static const ga_reducer greatest = {"max", "lowest", "max", false};
static const ga_reducer first_least = {"min", "highest", "is_below", true};
static const ga_reducer first_greatest = {"max", "lowest", "is_above", true};
static const ga_reducer nan_or_least = {"min", "highest_number", "is_below_or_nan", true};
static const ga_reducer nan_or_greatest = {"max", "lowest_number", "is_above_or_nan", true};
static const ga_reducer scaled_sum = {"norm", "zero", "scaled_plus", false};

typedef struct {
  ga_pattern pattern;
  ga_reduction reduction;
  ga_array *input;
  ga_axis axis;
  ga_shape shape; /* Of the result. */
  bool wants_positions;
  bool is_scaled; /* A sum of scaled squares. */
} request;

static ga_fold accumulating(const request *wanted, bool adds, bool native) {
  ga_type type = wanted->input->type;
  const ga_reducer *reducer = !adds ? &product : wanted->pattern == GA_SCAN ? &running_sum : &sum;
  ga_order rounding = adds ? GA_ORDER_FIXED : GA_ORDER_PRODUCT;
  if (ga_type_is_float(type))
    return (ga_fold){wanted->is_scaled ? &scaled_sum : reducer, type, type, rounding};
  if (native && type == GA_BOOL)
    return (ga_fold){adds ? &greatest : &least, type, type, GA_ORDER_FREE};
  /* With both signs, the result of saturating depends on the order. */
  if (native)
    return (ga_fold){reducer, type, type,
                     ga_type_has_kind(type, GA_KIND_SIGNED) ? GA_ORDER_SERIAL : GA_ORDER_FREE};
  if (adds && ga_type_size(type) <= 4 && wanted->axis.length < INT32_MAX) {
    int bits = type == GA_BOOL ? 0 : 8 * (int)ga_type_size(type);
    bool is_small = wanted->axis.length <= (int64_t)INT32_MAX >> bits;
    return (ga_fold){&exact_sum, is_small ? GA_INT32 : GA_INT64, GA_DOUBLE, GA_ORDER_FREE};
  }
  return (ga_fold){reducer, GA_DOUBLE, GA_DOUBLE, rounding};
}

static ga_fold method_for(const request *wanted) {
  ga_type type = wanted->input->type;
  /* Even without positions, floats need them to tell which of -0 and +0 came first. */
  bool ranked = wanted->wants_positions || ga_type_is_float(type);
  switch (wanted->reduction) {
  case GA_SUM:
  case GA_SUM_SQUARES: return accumulating(wanted, true, false);
  case GA_PROD: return accumulating(wanted, false, false);
  case GA_SUM_NATIVE: return accumulating(wanted, true, true);
  case GA_PROD_NATIVE: return accumulating(wanted, false, true);
  case GA_MIN: return (ga_fold){ranked ? &first_least : &least, type, type, GA_ORDER_FREE};
  case GA_MAX: return (ga_fold){ranked ? &first_greatest : &greatest, type, type, GA_ORDER_FREE};
  case GA_MIN_OR_NAN: return (ga_fold){ranked ? &nan_or_least : &least, type, type, GA_ORDER_FREE};
  case GA_MAX_OR_NAN:
    return (ga_fold){ranked ? &nan_or_greatest : &greatest, type, type, GA_ORDER_FREE};
  case GA_ANY: return (ga_fold){&greatest, GA_BOOL, GA_BOOL, GA_ORDER_FREE};
  default: return (ga_fold){&least, GA_BOOL, GA_BOOL, GA_ORDER_FREE};
  }
}

static bool is_extremum(ga_reduction reduction) {
  return reduction >= GA_MIN && reduction <= GA_MAX_OR_NAN;
}

/* Whether the reduction can be a node. Its type must be final, and its input must stay as it is. */
static bool can_wait(const request *wanted, ga_fold how) {
  return wanted->pattern == GA_REDUCE && how.order <= GA_ORDER_FIXED && !wanted->wants_positions &&
         wanted->axis.length > 1 && !wanted->input->unchecked && !ga_is_volatile(wanted->input);
}

static ga_status try_fold(const request *wanted, ga_array **result, ga_array **positions) {
  ga_array *input = wanted->input;
  bool multiplies = wanted->reduction == GA_PROD || wanted->reduction == GA_PROD_NATIVE;
  if (multiplies || is_extremum(wanted->reduction))
    GA_TRY(ga_narrow(input));
  ga_fold how = method_for(wanted);
  GA_LOCAL ga_array *values = NULL;
  GA_LOCAL ga_array *places = NULL;
  if (wanted->wants_positions)
    GA_TRY(ga_node_allocate(input->device, GA_DOUBLE, &wanted->shape, &places));

  if (input->numel == 0) {
    bool is_one = how.reducer == &product || how.reducer == &least;
    ga_scalar identity = ga_scalar_make(how.result, is_one, 0);
    GA_TRY(
        ga_constant(input->device, ga_type_real(how.result), &wanted->shape, &identity, &values));
  } else if (can_wait(wanted, how)) {
    GA_TRY(ga_build_reduction(input, how, wanted->axis, &wanted->shape, &values));
    GA_TRY(ga_cut(values));
  } else {
    ga_job job;
    GA_TRY(ga_job_begin(&job, wanted->pattern, input->numel, 1, &input));
    GA_TRY(ga_node_allocate(input->device, how.result, &wanted->shape, &values));
    job.program.arguments.geometry.result = ga_node_data(values);
    job.program.arguments.geometry.positions = places ? ga_node_data(places) : NULL;
    ga_job_fold(&job, how, wanted->axis);
    GA_TRY(ga_job_run(&job));
  }
  values->facts.not_negative |= input->facts.not_negative;
  *result = ga_take(&values);
  if (places && positions) {
    places->facts = ga_facts_of_whole(1, (double)wanted->axis.length);
    *positions = ga_take(&places);
  }
  return GA_OK;
}

/* To the host's `all`, NaN is true except in short lines that are not contiguous. */
static bool takes_nan_as_false(const request *wanted) {
  return wanted->reduction == GA_ANY ||
         (wanted->reduction == GA_ALL && wanted->axis.inner > 1 && wanted->axis.length <= 8);
}

static void pass_on_facts(const request *wanted, ga_array *result) {
  const ga_array *input = wanted->input;
  bool adds = wanted->reduction == GA_SUM || wanted->reduction == GA_SUM_SQUARES;
  if (input->numel == 0 || input->unchecked)
    return;
  if (is_extremum(wanted->reduction))
    result->facts = ga_facts_of_selection(input->facts);
  else if (adds && !ga_is_complex(input))
    result->facts = ga_bounds_of_sums(&input->facts, wanted->axis.length, result->type);
  /* A long product overflows easily. */
  bool may_overflow = wanted->reduction == GA_PROD && wanted->axis.length > 1 &&
                      !ga_is_complex(input) && !ga_facts_are_within(&input->facts, -1, 1);
  result->facts.shows_nonfinite =
      (input->facts.shows_nonfinite || may_overflow) && ga_type_is_float(result->type);
}

static ga_status fold(request *wanted, ga_array **result, ga_array **positions) {
  if (positions && !is_extremum(wanted->reduction))
    return ga_fail(GA_INVALID, "only min and max give positions");
  wanted->wants_positions = positions != NULL;
  if (wanted->reduction == GA_SUM_NATIVE && ga_suits_saturating_sum(wanted->input, wanted->axis))
    return ga_saturating_sum(wanted->input, wanted->axis, &wanted->shape, result);
  GA_LOCAL ga_array *mapped = NULL;
  if (takes_nan_as_false(wanted) && !wanted->input->facts.not_nan)
    GA_TRY(GA_APPLY(is_true, &mapped, wanted->input));
  else if (wanted->reduction == GA_SUM_SQUARES)
    GA_TRY(GA_APPLY(squared_abs, &mapped, wanted->input));
  if (mapped)
    wanted->input = mapped;
  GA_TRY_AGAIN(try_fold(wanted, result, positions));
  pass_on_facts(wanted, *result);
  return GA_OK;
}

ga_status ga_reduce(ga_reduction reduction, ga_array *array, int dim, ga_array **result,
                    ga_array **positions) {
  request wanted = {GA_REDUCE, reduction, array, .shape = *ga_shape_of(array)};
  /* sum ([]) is 0, but max ([]) is empty. */
  if (!is_extremum(reduction) && ga_shape_is_0x0(&wanted.shape))
    wanted.shape.dims[1] = 1;
  dim = ga_shape_resolve_dim(&wanted.shape, dim);
  wanted.axis = ga_shape_axis(&wanted.shape, dim);
  if (!is_extremum(reduction) || wanted.axis.length > 0)
    GA_TRY(ga_shape_set(&wanted.shape, dim, 1));
  return fold(&wanted, result, positions);
}

ga_status ga_sum_scaled_squares(ga_array *squares, int dim, ga_array **result) {
  const ga_shape *shape = ga_shape_of(squares);
  request wanted = {GA_REDUCE, GA_SUM,           squares, ga_shape_axis(shape, dim),
                    *shape,    .is_scaled = true};
  GA_TRY(ga_shape_set(&wanted.shape, dim, 1));
  return fold(&wanted, result, NULL);
}

ga_status ga_scan(ga_reduction reduction, ga_array *array, int dim, ga_array **result,
                  ga_array **positions) {
  request wanted = {GA_SCAN, reduction, array, .shape = *ga_shape_of(array)};
  wanted.axis = ga_shape_axis(&wanted.shape, ga_shape_resolve_dim(&wanted.shape, dim));
  return fold(&wanted, result, positions);
}

ga_status ga_nnz(ga_array *array, ga_array **result) {
  GA_LOCAL ga_array *nonzero = ga_retain(array);
  if (array->type != GA_BOOL)
    GA_TRY(GA_UPDATE(ne, &nonzero, 0));
  request wanted = {
      GA_REDUCE, GA_SUM, nonzero, {1, array->numel, 1}, .shape = ga_matrix_shape(1, 1)};
  return fold(&wanted, result, NULL);
}

ga_status ga_merge_dims(ga_array *array, int count, const int *dims, ga_array **result) {
  const ga_shape *shape = ga_shape_of(array);
  bool ascend = count > 0 && dims[0] >= 0;
  for (int k = 1; k < count; k++)
    ascend &= dims[k] > dims[k - 1];
  if (!ascend)
    return ga_fail(GA_INVALID, "the dimensions to merge must ascend");
  ga_shape merged = *shape;
  bool is_merged[GA_MAX_DIMS] = {false};
  int order[GA_MAX_DIMS];
  int placed = 0;
  for (; placed < ga_min(dims[0], shape->ndims); placed++)
    order[placed] = placed;
  for (int k = 0; k < count && dims[k] < shape->ndims; k++) {
    order[placed++] = dims[k];
    is_merged[dims[k]] = true;
    merged.dims[dims[k]] = 1;
    merged.dims[dims[0]] *= shape->dims[dims[k]];
  }
  for (int dim = dims[0]; dim < shape->ndims; dim++)
    if (!is_merged[dim])
      order[placed++] = dim;
  GA_LOCAL ga_array *adjacent = NULL;
  GA_TRY(ga_permute(array, shape->ndims, order, &adjacent));
  return ga_reshape(adjacent, &merged, result);
}

ga_status ga_replace_nan(ga_array *array, double number, ga_array **result) {
  GA_LOCAL ga_array *replaced = ga_retain(array);
  GA_LOCAL ga_array *missing = NULL;
  if (!array->facts.not_nan) {
    GA_TRY(GA_APPLY(isnan, &missing, array));
    GA_TRY(ga_update_where(&replaced, missing, number));
  }
  *result = ga_take(&replaced);
  return GA_OK;
}

ga_status ga_update_reduced(ga_array **variable, ga_reduction reduction, int dim) {
  GA_LOCAL ga_array *old = ga_take(variable);
  ga_shape shape = *ga_shape_of(old);
  GA_TRY(ga_reduce(reduction, old, dim, variable, NULL));
  if (!ga_shape_is_0x0(&shape))
    return GA_OK;
  GA_TRY(ga_shape_set(&shape, dim, 1));
  ga_type type = (*variable)->type;
  ga_replace(variable, NULL);
  return ga_node_allocate(old->device, type, &shape, variable);
}
