/* Dot products, and norms that neither overflow nor underflow. */
#include "ops/core/compose.h"
#include "ops/core/reduce.h"

#include <math.h>

ga_status ga_dot(ga_array *left, ga_array *right, int dim, ga_array **result) {
  if (!ga_shape_equal(ga_shape_of(left), ga_shape_of(right)))
    return ga_fail(GA_INVALID, "dot: sizes of X and Y must match");
  GA_LOCAL ga_array *terms = ga_retain(left);
  if (ga_is_complex(left) || left->unchecked)
    GA_TRY(GA_SET(conj, &terms, terms));
  GA_TRY(GA_SET(times, &terms, terms, right));
  GA_TRY(ga_update_reduced(&terms, GA_SUM, ga_shape_resolve_dim(ga_shape_of(left), dim)));
  *result = ga_take(&terms);
  return GA_OK;
}

/* One pass. The square of any single is a normal double. */
static ga_status euclidean(ga_array **x, int dim) {
  if (ga_type_real((*x)->type) == GA_SINGLE) {
    GA_TRY(ga_update_class(x, GA_DOUBLE));
    GA_TRY(ga_update_reduced(x, GA_SUM_SQUARES, dim));
    GA_TRY(GA_SET(sqrt, x, *x));
    return ga_update_class(x, GA_SINGLE);
  }
  GA_LOCAL ga_array *total = NULL;
  GA_TRY(GA_SET(scaled_square, x, *x));
  GA_TRY(ga_sum_scaled_squares(*x, dim, &total));
  return GA_SET(scaled_root, x, total);
}

/* Each line is scaled by its largest magnitude, unless that is 0 or Inf. */
static ga_status general(ga_array **magnitudes, double p, int dim) {
  GA_LOCAL ga_array *scale = NULL;
  GA_LOCAL ga_array *useless = NULL;
  GA_TRY(ga_reduce(GA_MAX, *magnitudes, dim, &scale, NULL));
  GA_TRY(GA_APPLY(rdivide, &useless, scale, scale));
  GA_TRY(GA_SET(isnan, &useless, useless));
  GA_TRY(ga_update_where(&scale, useless, 1));
  GA_TRY(GA_SET(rdivide, magnitudes, *magnitudes, scale));
  GA_TRY(GA_UPDATE(power, magnitudes, p));
  GA_TRY(ga_update_reduced(magnitudes, GA_SUM, dim));
  GA_TRY(GA_UPDATE(power, magnitudes, 1 / p));
  return GA_SET(times, magnitudes, *magnitudes, scale);
}

static ga_status replace_by_norm(ga_array **x, double p, int dim) {
  ga_type type = ga_type_real((*x)->type);
  if (p == 2)
    return euclidean(x, dim);
  if (p == 0) {
    GA_TRY(GA_UPDATE(ne, x, 0));
    GA_TRY(ga_update_reduced(x, GA_SUM, dim));
    return ga_update_class(x, type);
  }
  GA_TRY(GA_SET(abs, x, *x));
  if (p == 1 || isinf(p))
    return ga_update_reduced(x, p == 1 ? GA_SUM : p > 0 ? GA_MAX_OR_NAN : GA_MIN_OR_NAN, dim);
  return general(x, p, dim);
}

ga_status ga_norm(ga_array *array, double p, int dim, ga_array **result) {
  if (!ga_type_is_float(array->type))
    return ga_fail(GA_INVALID, "norm: X must be single or double");
  if (!(p >= 0) && p != -INFINITY)
    return ga_fail(GA_UNSUPPORTED, "norm: P is negative");
  ga_shape shape = *ga_shape_of(array);
  dim = ga_shape_resolve_dim(&shape, dim);
  if (array->numel == 0) {
    ga_type type = ga_type_real(array->type);
    ga_scalar nothing = ga_scalar_make(type, p < 0 ? INFINITY : 0, 0);
    GA_TRY(ga_shape_set(&shape, dim, 1));
    return ga_constant(array->device, type, &shape, &nothing, result);
  }
  GA_LOCAL ga_array *x = ga_retain(array);
  GA_TRY(replace_by_norm(&x, p, dim));
  *result = ga_take(&x);
  return GA_OK;
}

/* As on the host, only the first line's NaN reaches the result. */
ga_status ga_largest_line_sum(ga_array *matrix, int dim, ga_array **result) {
  if (matrix->numel == 0 || ga_shape_of(matrix)->ndims > 2 || dim < 0 || dim > 1)
    return ga_fail(GA_INVALID, "norm: X must be a matrix that is not empty");
  GA_LOCAL ga_array *sums = NULL;
  GA_LOCAL ga_array *first = NULL;
  GA_TRY(ga_norm(matrix, 1, dim, &sums));
  GA_TRY(ga_slice_along(sums, 1 - dim, 0, 1, 1, &first));
  GA_TRY(GA_SET(isnan, &first, first));
  GA_TRY(ga_update_reduced(&sums, GA_MAX, 1 - dim));
  GA_TRY(ga_update_where(&sums, first, NAN));
  *result = ga_take(&sums);
  return GA_OK;
}
