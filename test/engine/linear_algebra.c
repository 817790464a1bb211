/* The device's libraries, by residuals. To try a LAPACK with 64-bit integers, name it and its BLAS
 * in LD_PRELOAD. */
#include "harness.h"

enum { ORDER = 23 };

static ga_status expect_near(ga_array *got, ga_array *wanted) {
  GA_LOCAL ga_array *difference = NULL;
  GA_LOCAL ga_array *errors = NULL;
  GA_LOCAL_MEMORY double *values = NULL;
  GA_TRY(ga_apply(ga_op_find("minus"), (ga_array *[]){got, wanted}, &difference));
  GA_TRY(ga_apply(ga_op_find("abs"), &difference, &errors));
  GA_TRY(read_doubles(errors, &values));
  for (int64_t k = 0; k < ga_numel(errors); k++)
    EXPECT(values[k] < (ga_type_of(errors) == GA_SINGLE ? 1e-2 : 1e-10));
  return GA_OK;
}

static ga_status expect_product(ga_array *left, ga_array *right, ga_array *wanted) {
  GA_LOCAL ga_array *product = NULL;
  GA_TRY(ga_page_matmul(left, right, &product));
  return expect_near(product, wanted);
}

/* Random, so that it has no structure and its pivots are out of order. */
static ga_status random_matrix(ga_device *device, ga_type type, int64_t pages, ga_array **result) {
  ga_generator generator = {0};
  ga_shape shape = {pages > 1 ? 3 : 2, {ORDER, ORDER, pages}};
  GA_LOCAL ga_array *noise = NULL;
  GA_LOCAL ga_array *samples = NULL;
  GA_TRY(ga_random(device, &generator, GA_UNIFORM, GA_SINGLE, &shape, &noise));
  GA_LOCAL ga_array *cast = NULL;
  GA_TRY(ga_cast(noise, ga_type_real(type), &cast));
  GA_TRY(sample_array(device, type, &shape, &samples));
  return ga_apply(ga_op_find("times"), (ga_array *[]){cast, samples}, result);
}

static ga_status check_solve(ga_device *device, ga_type type, int64_t pages) {
  GA_LOCAL ga_array *matrix = NULL;
  GA_LOCAL ga_array *sides = NULL;
  GA_LOCAL ga_array *solution = NULL;
  ga_condition condition;
  GA_TRY(random_matrix(device, type, pages, &matrix));
  GA_TRY(sample_array(device, type, &(ga_shape){2, {ORDER, 2}}, &sides));
  GA_TRY(ga_page_solve(matrix, sides, &condition, &solution));
  return expect_product(matrix, solution, sides);
}

static ga_status check_factors(ga_device *device, ga_type type) {
  GA_LOCAL ga_array *matrix = NULL;
  GA_LOCAL ga_array *q = NULL;
  GA_LOCAL ga_array *r = NULL;
  GA_TRY(random_matrix(device, type, 1, &matrix));
  GA_TRY(ga_qr(matrix, false, &q, &r));
  GA_TRY(expect_product(q, r, matrix));

  GA_LOCAL ga_array *inverse = NULL;
  GA_LOCAL ga_array *identity = NULL;
  GA_TRY(ga_pseudoinverse(matrix, 0, &inverse));
  GA_TRY(ga_eye(device, ga_type_real(type), ga_shape_of(matrix), &identity));
  GA_TRY(expect_product(inverse, matrix, identity));

  GA_LOCAL ga_array *values = NULL;
  GA_LOCAL ga_array *vectors = NULL;
  GA_LOCAL ga_array *row = NULL;
  GA_LOCAL ga_array *scaled = NULL;
  GA_TRY(ga_eig(matrix, &values, &vectors));
  GA_TRY(ga_transpose(values, false, &row));
  GA_TRY(ga_apply(ga_op_find("times"), (ga_array *[]){vectors, row}, &scaled));
  return expect_product(matrix, vectors, scaled);
}

TEST(linear_algebra_leaves_small_residuals) {
  static const ga_type types[] = {GA_DOUBLE, GA_COMPLEX_SINGLE};
  for (int k = 0; k < GA_COUNT(types); k++) {
    GA_TRY(check_solve(device, types[k], 1));
    GA_TRY(check_solve(device, types[k], 3));
    GA_TRY(check_factors(device, types[k]));
  }
  return GA_OK;
}
