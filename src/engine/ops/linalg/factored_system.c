#include "ops/linalg/factored_system.h"

#include "ops/core/transfer.h"
#include "schedule/evaluate.h"

#include <math.h>

/* The elements (2, 1) and (1, 2) show of most matrices that they have no structure. */
static ga_status may_have_structure(ga_array *matrix, bool *result) {
  *result = true;
  if (ga_rows(matrix) < 2)
    return GA_OK;
  GA_LOCAL ga_array *corner = NULL;
  GA_LOCAL ga_array *copy = NULL;
  double parts[4][2] = {{0}};
  GA_TRY(ga_corner(matrix, 2, 2, &corner));
  GA_TRY(ga_working_copy(corner, GA_COMPLEX_DOUBLE, &copy));
  GA_TRY(ga_download(copy, parts));
  const double *below = parts[1];
  const double *above = parts[2];
  *result = (below[0] == 0 && below[1] == 0) || (above[0] == 0 && above[1] == 0) ||
            (below[0] == above[0] && below[1] == -above[1]);
  return GA_OK;
}

static ga_status any_against_zero(const ga_op *comparison, ga_array *array, bool *found) {
  GA_LOCAL ga_array *holds = NULL;
  GA_TRY(ga_apply_number(comparison, array, 0, &holds));
  return ga_probe(holds, NULL, found);
}

static ga_status classify(ga_array *matrix, ga_system_kind *kind) {
  bool found = false;
  *kind = GA_GENERAL;
  GA_TRY(may_have_structure(matrix, &found));
  if (!found)
    return GA_OK;
  GA_LOCAL ga_array *diagonal = NULL;
  GA_TRY(ga_diagonal_of(matrix, 0, &diagonal));
  GA_TRY(any_against_zero(GA_ROW(eq), diagonal, &found));
  if (found)
    return GA_OK;
  for (ga_system_kind triangle = GA_UPPER; triangle <= GA_LOWER; triangle++) {
    GA_LOCAL ga_array *rest = NULL;
    GA_TRY(ga_triangle(matrix, triangle == GA_LOWER, triangle == GA_LOWER ? 1 : -1, &rest));
    GA_TRY(any_against_zero(GA_ROW(ne), rest, &found));
    if (!found) {
      *kind = triangle;
      return GA_OK;
    }
  }
  GA_TRY(ga_is_hermitian(matrix, &found));
  *kind = found ? GA_POSITIVE_DEFINITE : GA_GENERAL;
  return GA_OK;
}

ga_status ga_system_create(ga_array *matrix, ga_type type, ga_system *system) {
  ga_factors *factors = &system->factors;
  GA_TRY(ga_read_finite_norm(matrix, &system->norm));
  GA_TRY(classify(matrix, &system->kind));
  if (system->kind == GA_UPPER || system->kind == GA_LOWER)
    return ga_make_dense_as(matrix, type, &factors->matrix);
  if (system->kind == GA_POSITIVE_DEFINITE) {
    GA_TRY(ga_factor(matrix, (ga_factoring){.method = GA_FACTOR_CHOLESKY, .type = type}, factors));
    if (factors->info == 0)
      return GA_OK;
    system->kind = GA_GENERAL;
  }
  return ga_factor(matrix, (ga_factoring){.method = GA_FACTOR_LU, .type = type}, factors);
}

ga_status ga_system_solve(const ga_system *system, bool adjoint, ga_array *sides,
                          ga_array **result) {
  static const ga_substitution_method methods[] = {
      [GA_UPPER] = GA_BY_UPPER, [GA_LOWER] = GA_BY_LOWER, [GA_GENERAL] = GA_BY_LU};
  const ga_factors *factors = &system->factors;
  GA_LOCAL ga_array *solution = NULL;
  GA_TRY(ga_working_copy(sides, factors->matrix->type, &solution));
  if (system->kind == GA_POSITIVE_DEFINITE) {
    GA_TRY(ga_substitute(GA_BY_LOWER, factors, false, solution));
    GA_TRY(ga_substitute(GA_BY_LOWER, factors, true, solution));
  } else {
    GA_TRY(ga_substitute(methods[system->kind], factors, adjoint, solution));
  }
  *result = ga_take(&solution);
  return GA_OK;
}

/* Exchanging rows leaves the inverse's norm as it is, so estimates of that skip the pivots. */
static ga_status apply_inverse(const ga_system *system, bool adjoint, ga_array *column,
                               ga_array **result) {
  if (system->kind != GA_GENERAL)
    return ga_system_solve(system, adjoint, column, result);
  const ga_factors *factors = &system->factors;
  GA_LOCAL ga_array *image = NULL;
  GA_TRY(ga_working_copy(column, factors->matrix->type, &image));
  GA_TRY(ga_substitute(adjoint ? GA_BY_UPPER : GA_BY_UNIT_LOWER, factors, adjoint, image));
  GA_TRY(ga_substitute(adjoint ? GA_BY_UNIT_LOWER : GA_BY_UPPER, factors, adjoint, image));
  *result = ga_take(&image);
  return GA_OK;
}

/* Columns to try the inverse on. All but the scattered one have a 1-norm of 1. */
static double even(int64_t k, int64_t order) {
  (void)k;
  return 1 / (double)order;
}

static double alternating(int64_t k, int64_t order) {
  return (k % 2 ? -1 : 1) * (1 + (double)k / (double)ga_max(order - 1, 1)) / (1.5 * (double)order);
}

static double scattered(int64_t k, int64_t order) {
  return ldexp((double)(int64_t)ga_mix(ga_mix(1, (uint64_t)k), (uint64_t)order), -63);
}

static ga_status try_column(const ga_system *system, double (*element)(int64_t, int64_t),
                            ga_array **image, double *norm) {
  const ga_array *matrix = system->factors.matrix;
  ga_shape shape = ga_matrix_shape(ga_rows(matrix), 1);
  GA_LOCAL_MEMORY double *elements = NULL;
  GA_TRY(ga_host_allocate((size_t)shape.dims[0], sizeof *elements, &elements));
  for (int64_t k = 0; k < shape.dims[0]; k++)
    elements[k] = element(k, shape.dims[0]);
  GA_LOCAL ga_array *column = NULL;
  GA_TRY(ga_upload(matrix->device, GA_DOUBLE, &shape, elements, &column));
  ga_replace(image, NULL);
  GA_TRY(apply_inverse(system, false, column, image));
  return ga_read_norm(*image, norm);
}

/* X ./ abs (X), and 1 for zero. */
static ga_status directions(ga_array *x, ga_array **result) {
  GA_LOCAL ga_array *is_zero = NULL;
  GA_LOCAL ga_array *nonzero = NULL;
  GA_LOCAL ga_array *sizes = NULL;
  GA_TRY(ga_apply_number(GA_ROW(eq), x, 0, &is_zero));
  GA_TRY(GA_APPLY(plus, &nonzero, x, is_zero));
  GA_TRY(GA_APPLY(abs, &sizes, nonzero));
  return GA_APPLY(rdivide, result, nonzero, sizes);
}

/* Each of these is a lower bound on the 1-norm of one of the inverse's columns. */
static ga_status slopes_at(const ga_system *system, ga_array *image, ga_array **result) {
  GA_LOCAL ga_array *signs = NULL;
  GA_LOCAL ga_array *gradient = NULL;
  GA_TRY(directions(image, &signs));
  GA_TRY(apply_inverse(system, true, signs, &gradient));
  return GA_APPLY(abs, result, gradient);
}

/* One step of Hager's method: *IMAGE becomes the inverse's column that its gradient points to. */
static ga_status climb(const ga_system *system, ga_array **image) {
  GA_LOCAL ga_array *slopes = NULL;
  GA_LOCAL ga_array *steepest = NULL;
  GA_LOCAL ga_array *position = NULL;
  GA_LOCAL ga_array *rows = NULL;
  GA_LOCAL ga_array *unit = NULL;
  GA_TRY(slopes_at(system, *image, &slopes));
  GA_TRY(ga_reduce(GA_MAX, slopes, 0, &steepest, &position));
  GA_TRY(ga_iota(slopes->device, ga_shape_of(slopes), 1, &rows));
  GA_TRY(GA_APPLY(eq, &unit, rows, position));
  ga_replace(image, NULL);
  return apply_inverse(system, false, unit, image);
}

static ga_status estimate_inverse_norm(const ga_system *system, double *estimate) {
  enum { MOST_STEPS = 4 };
  GA_LOCAL ga_array *image = NULL;
  double norm = 0;
  *estimate = 0;
  GA_TRY(try_column(system, even, &image, &norm));
  for (int step = 0; step < MOST_STEPS && norm > *estimate && isfinite(norm); step++) {
    *estimate = norm;
    GA_TRY(climb(system, &image));
    GA_TRY(ga_read_norm(image, &norm));
  }
  *estimate = fmax(*estimate, norm);
  /* Higham's safeguard against the matrices that mislead the ascent. */
  GA_TRY(try_column(system, alternating, &image, &norm));
  *estimate = fmax(*estimate, norm);
  return GA_OK;
}

/* One or two solves that show of most matrices that they are far from singular. */
static ga_status try_quick_bounds(const ga_system *system, double enough, double *rcond,
                                  bool *is_clear) {
  /* A column of random numbers from -1 to 1 has an image this many times smaller than the inverse's
   * norm at most once in as many matrices. The slopes there are seldom off by more than 3. */
  const double image_margin = 1e4;
  const double slope_margin = 1e2;
  GA_LOCAL ga_array *image = NULL;
  double norm = 0;
  GA_TRY(try_column(system, scattered, &image, &norm));
  *rcond = 1 / norm / system->norm;
  *is_clear = *rcond > enough * image_margin;
  if (*is_clear || !isfinite(norm))
    return GA_OK;

  GA_LOCAL ga_array *slopes = NULL;
  GA_LOCAL ga_array *steepest = NULL;
  GA_TRY(slopes_at(system, image, &slopes));
  GA_TRY(ga_reduce(GA_MAX_OR_NAN, slopes, 0, &steepest, NULL));
  GA_TRY(ga_read_norm(steepest, &norm));
  *rcond = 1 / norm / system->norm;
  *is_clear = *rcond > enough * slope_margin;
  return GA_OK;
}

ga_status ga_system_rcond(const ga_system *system, double enough, double *rcond) {
  bool is_clear = system->factors.info != 0;
  double norm = 0;
  *rcond = 0;
  if (!is_clear && enough < 1)
    GA_TRY(try_quick_bounds(system, enough, rcond, &is_clear));
  if (is_clear)
    return GA_OK;
  GA_TRY(estimate_inverse_norm(system, &norm));
  *rcond = 1 / norm / system->norm;
  return GA_OK;
}
