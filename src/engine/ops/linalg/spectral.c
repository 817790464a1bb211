/* Singular values and eigenvalues, and the pseudoinverse and powers. */
#include "ops/core/compose.h"
#include "ops/core/transfer.h"
#include "ops/linalg/factor.h"
#include "ops/linalg/interface.h"

#include <math.h>

static ga_status iterate(ga_array *matrix, ga_factoring job, ga_factors *result) {
  double norm = 0;
  GA_TRY(ga_read_finite_norm(matrix, &norm));
  /* Unlike LAPACK, a device's library need not scale a matrix whose squares leave the range. */
  double limit = ga_type_real(job.type) == GA_SINGLE ? 1e12 : 1e130;
  if (norm > limit || (norm > 0 && norm < 1 / limit))
    return ga_fail(GA_UNSUPPORTED, "the matrix is too badly scaled for the device");
  GA_TRY(ga_factor(matrix, job, result));
  return result->info == 0 ? GA_OK : ga_fail(GA_UNSUPPORTED, "the device failed to converge");
}

/* cuSOLVER finds the eigenvalues of [0, A; A', 0] in well under half the time of A's singular
 * values, which are among them. Their error is relative to the largest, so this leaves *VALUES
 * alone if some are small. */
static ga_status try_bordered_form(ga_array *matrix, ga_array **values) {
  enum { LEAST_COLUMNS = 128, MOST_ORDER = 4096, MOST_CONDITION = 1000000 };
  int64_t rows = ga_rows(matrix);
  int64_t columns = ga_columns(matrix);
  ga_shape shape = ga_matrix_shape(rows + columns, rows + columns);
  if (!matrix->device->info.is_gpu || ga_type_real(matrix->type) != GA_DOUBLE ||
      columns < LEAST_COLUMNS || rows > 2 * columns || rows + columns > MOST_ORDER)
    return GA_OK;
  GA_LOCAL ga_array *padded = NULL;
  GA_LOCAL ga_array *bordered = NULL;
  GA_LOCAL ga_array *found = NULL;
  GA_LOCAL_FACTORS ga_factors factors = {0};
  GA_TRY(ga_resize(matrix, &shape, &padded));
  GA_TRY(ga_circshift(padded, 2, (int64_t[]){0, rows}, &bordered));
  GA_TRY(ga_mirror(&bordered, true));
  GA_TRY(iterate(bordered, (ga_factoring){.method = GA_FACTOR_HERMITIAN_EIG, .type = matrix->type},
                 &factors));
  GA_TRY(ga_slice_along(factors.values, 0, rows + columns - 1, -1, columns, &found));
  GA_LOCAL ga_array *largest = NULL;
  GA_LOCAL ga_array *raised = NULL;
  bool has_small = false;
  GA_TRY(ga_corner(found, 1, 1, &largest));
  GA_TRY(ga_apply_number(GA_ROW(times), found, MOST_CONDITION, &raised));
  GA_TRY(ga_any_pair(GA_ROW(le), raised, largest, &has_small));
  if (!has_small)
    *values = ga_take(&found);
  return GA_OK;
}

static ga_status tall_svd(ga_array *matrix, bool economy, ga_array **values, ga_array **u,
                          ga_array **v) {
  GA_LOCAL ga_array *quick = NULL;
  if (!u)
    GA_TRY(try_bordered_form(matrix, &quick));
  if (quick) {
    *values = ga_take(&quick);
    return GA_OK;
  }
  int64_t columns = ga_columns(matrix);
  ga_factoring job = {GA_FACTOR_SVD, matrix->type, .count = economy ? columns : ga_rows(matrix)};
  GA_LOCAL_FACTORS ga_factors factors = {0};
  GA_LOCAL ga_array *left = NULL;
  GA_LOCAL ga_array *right = NULL;
  if (u) {
    GA_TRY(ga_allocate_matrix(matrix->device, job.type, ga_rows(matrix), job.count, &left));
    GA_TRY(ga_allocate_matrix(matrix->device, job.type, columns, columns, &right));
    job.left = ga_node_data(left);
    job.right = ga_node_data(right);
  }
  GA_TRY(iterate(matrix, job, &factors));
  if (u) {
    GA_TRY(ga_transpose(right, true, v));
    *u = ga_take(&left);
  }
  *values = ga_take(&factors.values);
  return GA_OK;
}

ga_status ga_svd(ga_array *matrix, bool economy, ga_array **values, ga_array **u, ga_array **v) {
  GA_TRY(ga_accept_matrix(matrix, GA_ANY_MATRIX));
  if (ga_rows(matrix) >= ga_columns(matrix))
    return tall_svd(matrix, economy, values, u, v);
  GA_LOCAL ga_array *adjoint = NULL;
  GA_TRY(ga_transpose(matrix, true, &adjoint));
  return tall_svd(adjoint, economy, values, v, u);
}

/* The pseudoinverse as FIRST * SECOND. Singular values below TOLERANCE, or if that is 0 below
 * CUTOFF times the largest, count as zero. */
static ga_status pseudoinverse_factors(ga_array *matrix, double tolerance, double cutoff,
                                       ga_array **first, ga_array **second) {
  GA_LOCAL ga_array *values = NULL;
  GA_LOCAL ga_array *u = NULL;
  GA_LOCAL ga_array *v = NULL;
  GA_TRY(ga_svd(matrix, true, &values, &u, &v));
  if (tolerance == 0) {
    GA_LOCAL ga_array *largest = NULL;
    long double number = 0;
    GA_TRY(ga_corner(values, 1, 1, &largest));
    GA_TRY(ga_read_number(largest, &number));
    tolerance = number > 0 ? cutoff * (double)number : 1;
  }
  GA_LOCAL ga_array *row = NULL;
  GA_LOCAL ga_array *is_kept = NULL;
  GA_LOCAL ga_array *zero = NULL;
  GA_LOCAL ga_array *inverses = NULL;
  GA_LOCAL ga_array *scaled = NULL;
  GA_TRY(ga_transpose(values, false, &row));
  GA_TRY(ga_apply_number(GA_ROW(ge), row, tolerance, &is_kept));
  GA_TRY(GA_APPLY(reciprocal, &inverses, row));
  GA_TRY(GA_APPLY(times, &scaled, v, inverses));
  GA_TRY(ga_node_scalar(matrix->device, values->type, 0, &zero));
  GA_TRY(GA_APPLY(merge, first, is_kept, scaled, zero));
  return ga_transpose(u, true, second);
}

ga_status ga_pseudoinverse(ga_array *matrix, double tolerance, ga_array **result) {
  GA_LOCAL ga_array *first = NULL;
  GA_LOCAL ga_array *second = NULL;
  if (ga_type_real(matrix->type) == GA_SINGLE)
    tolerance = (float)tolerance;
  double cutoff = (double)ga_max(ga_rows(matrix), ga_columns(matrix)) * ga_epsilon(matrix->type);
  GA_TRY(pseudoinverse_factors(matrix, tolerance, cutoff, &first, &second));
  return ga_matmul(first, second, result);
}

ga_status ga_solve_by_svd(ga_array *matrix, ga_array *sides, double cutoff, ga_array **result) {
  GA_LOCAL ga_array *first = NULL;
  GA_LOCAL ga_array *second = NULL;
  GA_LOCAL ga_array *projected = NULL;
  GA_TRY(pseudoinverse_factors(matrix, 0, cutoff, &first, &second));
  GA_TRY(ga_matmul(second, sides, &projected));
  return ga_matmul(first, projected, result);
}

/* For a conjugate pair of eigenvalues of a real matrix, two neighbouring columns hold the real and
 * the imaginary part of the first one's vector. */
static ga_status unpack_pairs(ga_array *values, ga_array *packed, ga_array **result) {
  GA_LOCAL ga_array *row = NULL;
  GA_LOCAL ga_array *imaginary = NULL;
  GA_LOCAL ga_array *is_first = NULL;
  GA_LOCAL ga_array *is_second = NULL;
  GA_TRY(ga_transpose(values, false, &row));
  GA_TRY(GA_APPLY(imag, &imaginary, row));
  GA_TRY(ga_apply_number(GA_ROW(gt), imaginary, 0, &is_first));
  GA_TRY(ga_apply_number(GA_ROW(lt), imaginary, 0, &is_second));

  GA_LOCAL ga_array *next = NULL;
  GA_LOCAL ga_array *previous = NULL;
  GA_LOCAL ga_array *first = NULL;
  GA_LOCAL ga_array *negated = NULL;
  GA_LOCAL ga_array *second = NULL;
  GA_LOCAL ga_array *other = NULL;
  GA_LOCAL ga_array *vectors = NULL;
  GA_TRY(ga_circshift(packed, 2, (int64_t[]){0, -1}, &next));
  GA_TRY(ga_circshift(packed, 2, (int64_t[]){0, 1}, &previous));
  GA_TRY(GA_APPLY(complex, &first, packed, next));
  GA_TRY(GA_APPLY(uminus, &negated, packed));
  GA_TRY(GA_APPLY(complex, &second, previous, negated));
  GA_TRY(GA_APPLY(merge, &other, is_second, second, packed));
  GA_TRY(GA_APPLY(merge, &vectors, is_first, first, other));
  return ga_convert(vectors, vectors->type, result);
}

ga_status ga_eig(ga_array *matrix, ga_array **values, ga_array **vectors) {
  GA_TRY(ga_accept_matrix(matrix, GA_SQUARE_MATRIX));
  bool is_hermitian = false;
  GA_TRY(ga_is_hermitian(matrix, &is_hermitian));
  int64_t order = ga_rows(matrix);
  ga_factoring job = {is_hermitian ? GA_FACTOR_HERMITIAN_EIG : GA_FACTOR_GENERAL_EIG, matrix->type,
                      .count = vectors ? order : 0};
  GA_LOCAL_FACTORS ga_factors factors = {0};
  GA_LOCAL ga_array *right = NULL;
  if (vectors && !is_hermitian) {
    GA_TRY(ga_allocate_matrix(matrix->device, job.type, order, order, &right));
    job.right = ga_node_data(right);
  }
  GA_TRY(iterate(matrix, job, &factors));
  if (right && !ga_is_complex(right))
    GA_TRY(unpack_pairs(factors.values, right, vectors));
  else if (vectors)
    *vectors = ga_take(right ? &right : &factors.matrix);
  *values = ga_take(&factors.values);
  return GA_OK;
}

/* From the eigenvalues of A' * A, which are quicker to find unless the matrix is small and on the
 * cpu device. Only small values suffer by it. */
ga_status ga_largest_singular_value(ga_array *matrix, ga_array **result) {
  enum { MOST_FOR_SVD = 1 << 13 };
  GA_TRY(ga_accept_matrix(matrix, GA_ANY_MATRIX));
  if (!matrix->device->info.is_gpu && matrix->numel <= MOST_FOR_SVD) {
    GA_LOCAL ga_array *values = NULL;
    ga_status status = ga_svd(matrix, true, &values, NULL, NULL);
    if (status != GA_UNSUPPORTED)
      return status == GA_OK ? ga_corner(values, 1, 1, result) : status;
  }
  bool is_tall = ga_rows(matrix) >= ga_columns(matrix);
  double scale = 1;
  GA_LOCAL ga_array *scaled = ga_retain(matrix);
  GA_LOCAL ga_array *adjoint = NULL;
  GA_LOCAL ga_array *square = NULL;
  GA_LOCAL ga_array *largest = NULL;
  GA_LOCAL_FACTORS ga_factors factors = {0};
  GA_TRY(ga_scale_down(&scaled, &scale));
  GA_TRY(ga_transpose(scaled, true, &adjoint));
  GA_TRY(ga_matmul(is_tall ? adjoint : scaled, is_tall ? scaled : adjoint, &square));
  GA_TRY(iterate(square, (ga_factoring){.method = GA_FACTOR_HERMITIAN_EIG, .type = matrix->type},
                 &factors));
  GA_TRY(ga_slice_along(factors.values, 0, factors.values->numel - 1, 1, 1, &largest));
  GA_TRY(GA_SET(abs, &largest, largest));
  GA_TRY(GA_SET(sqrt, &largest, largest));
  return ga_apply_number(GA_ROW(times), largest, scale, result);
}

/* Where the vectors are nearly dependent the host's result is mostly its own rounding. */
static ga_status invert_vectors(ga_array *matrix, ga_array *vectors, ga_array **result) {
  bool is_hermitian = false;
  GA_TRY(ga_is_hermitian(matrix, &is_hermitian));
  if (is_hermitian)
    return ga_transpose(vectors, true, result);
  ga_condition condition;
  GA_TRY(ga_inverse(vectors, &condition, result));
  if (condition.rcond * (double)ga_rows(matrix) < sqrt(ga_epsilon(matrix->type)))
    return ga_fail(GA_UNSUPPORTED, "operator ^: the eigenvectors are nearly dependent");
  return GA_OK;
}

ga_status ga_power_by_eigenvalues(ga_array *base, ga_array *exponent, ga_array **result) {
  ga_array *given = base->numel == 1 ? exponent : base;
  long double number = 0;
  GA_TRY(ga_settle(base));
  GA_TRY(ga_settle(exponent));
  if (!ga_type_is_float(base->type) || !ga_type_is_float(exponent->type) ||
      (given == exponent && ga_is_complex(given)))
    return ga_fail(GA_UNSUPPORTED, "operator ^: not available for these classes");
  if (given == exponent && !ga_is_complex(base))
    GA_TRY(ga_read_number(base, &number));
  GA_LOCAL ga_array *matrix = NULL;
  GA_LOCAL ga_array *values = NULL;
  GA_LOCAL ga_array *vectors = NULL;
  GA_LOCAL ga_array *inverse = NULL;
  GA_LOCAL ga_array *product = NULL;
  GA_TRY(ga_cast(given, ga_matrix_type(base, exponent), &matrix));
  GA_TRY(ga_eig(matrix, &values, &vectors));
  GA_TRY(invert_vectors(matrix, vectors, &inverse));
  GA_TRY(GA_SET(power, &values, given == base ? values : base, given == base ? exponent : values));
  GA_TRY(GA_SET(times, &inverse, values, inverse));
  GA_TRY(ga_matmul(vectors, inverse, &product));
  if (number > 0)
    GA_TRY(GA_SET(real, &product, product));
  *result = ga_take(&product);
  return GA_OK;
}
