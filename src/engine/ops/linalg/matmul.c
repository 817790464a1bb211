/* Matrix products. Slices and transposes go to the device's library without a copy. */
#include "ops/linalg/long_product.h"
#include "ops/linalg/matrix_parts.h"
#include "ops/linalg/mixed_product.h"
#include "schedule/evaluate.h"
#include "schedule/narrowing.h"

static bool describe_view(const ga_array *node, bool conjugated, ga_matrix *matrix) {
  if (node->kind != GA_NODE_DATA || node->view.jump_count > 0)
    return false;
  ga_shape pages = ga_shape_fold(ga_shape_of(node), 3);
  ga_view view;
  if (!ga_view_reshape(&node->view, &pages, &view))
    return false;
  int64_t page_stride = pages.dims[2] == 1 ? 0 : view.strides[2];
  for (int unit = conjugated; unit < 2 && page_stride >= 0; unit++) {
    int64_t run = pages.dims[unit];
    int64_t leading = pages.dims[1 - unit] == 1 ? run : view.strides[1 - unit];
    if ((run == 1 || view.strides[unit] == 1) && leading >= run) {
      ga_orientation turned = conjugated ? GA_CONJUGATE_TRANSPOSED : GA_TRANSPOSED;
      *matrix =
          (ga_matrix){ga_node_data(node), leading, page_stride, unit == 0 ? GA_AS_STORED : turned};
      return true;
    }
  }
  return false;
}

static bool describe(const ga_array *node, ga_matrix *matrix) {
  if (node->kind == GA_NODE_CALL && node->op == GA_ROW(conj) &&
      node->operands[0]->type == node->type &&
      ga_shape_equal(ga_shape_of(node), ga_shape_of(node->operands[0])))
    return describe_view(node->operands[0], true, matrix);
  return describe_view(node, false, matrix);
}

/* What it takes to compute NODE again, or more than LIMIT. */
static int64_t bytes_beneath(const ga_array *node, int64_t limit) {
  if (!ga_is_deferred(node))
    return node->buffer ? (int64_t)node->buffer->memory.bytes : 0;
  int64_t bytes = node->kind == GA_NODE_CAST || (node->kind == GA_NODE_CALL && node->op->cost <= 1)
                      ? 0
                      : limit + 1;
  for (int k = 0; k < node->operand_count; k++)
    bytes += bytes_beneath(node->operands[k], limit);
  return bytes;
}

ga_status ga_as_factor(ga_array *matrix, ga_array **result) {
  enum { LEAST_BYTES = 32 << 20, MOST_WEIGHT = 6, LEAST_GROWTH = 8 };
  int64_t limit = ga_bytes_of(matrix) / LEAST_GROWTH;
  if (!ga_is_deferred(matrix) || matrix->was_computed || matrix->unchecked ||
      ga_bytes_of(matrix) < LEAST_BYTES || matrix->weight > MOST_WEIGHT ||
      bytes_beneath(matrix, limit) > limit) {
    *result = ga_retain(matrix);
    return GA_OK;
  }
  GA_TRY(ga_node_copy(matrix, result));
  for (int k = 0; k < matrix->operand_count; k++)
    ga_node_add_operand(*result, matrix->operands[k]);
  matrix->was_computed = true;
  return GA_OK;
}

/* A factor in TYPE, with one page or those of SHAPE, in a layout that `describe` accepts. */
static ga_status prepare(ga_array *factor, ga_type type, const ga_shape *shape, ga_array **result) {
  GA_LOCAL ga_array *spread = NULL;
  ga_matrix matrix;
  if (ga_shape_of(factor)->ndims > 2) {
    GA_TRY(ga_spread_pages(factor, shape, &spread));
    factor = spread;
  }
  if (factor->type == type)
    *result = ga_retain(factor);
  else
    GA_TRY(ga_convert(factor, type, result));
  if (!describe(*result, &matrix))
    GA_TRY(ga_evaluate(*result));
  return describe(*result, &matrix) ? GA_OK : ga_make_dense(*result);
}

/* A' * A or A * A'. The host's result is exactly Hermitian, and solvers test for that. */
static bool is_own_transpose(const ga_product *product) {
  const ga_matrix *left = &product->left;
  const ga_matrix *right = &product->right;
  return product->pages == 1 && product->rows == product->columns && left->data == right->data &&
         left->leading == right->leading &&
         (left->orientation == GA_AS_STORED) != (right->orientation == GA_AS_STORED);
}

static ga_status multiply(ga_array *left, ga_array *right, ga_type type, const ga_shape *shape,
                          ga_array **result) {
  ga_device *device = left->device;
  GA_LOCAL ga_array *first = NULL;
  GA_LOCAL ga_array *second = NULL;
  GA_LOCAL ga_array *output = NULL;
  GA_LOCAL ga_array *left_factor = NULL;
  GA_LOCAL ga_array *right_factor = NULL;
  if (left == right)
    GA_TRY(ga_evaluate(left));
  GA_TRY(ga_as_factor(left, &left_factor));
  GA_TRY(ga_as_factor(right, &right_factor));
  GA_TRY(prepare(left_factor, type, shape, &first));
  GA_TRY(prepare(right_factor, type, shape, &second));
  ga_product product = {type, shape->dims[0], shape->dims[1], ga_columns(left),
                        .pages = ga_shape_axis(shape, 1).outer};
  /* Only now: preparing one factor can move the other's data. */
  describe(first, &product.left);
  describe(second, &product.right);
  if (ga_is_long_product(device, &product)) {
    GA_TRY(ga_multiply_long(device, &product, &output));
  } else {
    GA_TRY(ga_node_allocate(device, type, shape, &output));
    product.result = ga_node_data(output);
    GA_TRY(ga_device_multiply(device, &product));
  }
  if (is_own_transpose(&product))
    GA_TRY(ga_mirror(&output, product.left.orientation == GA_CONJUGATE_TRANSPOSED ||
                                  product.right.orientation == GA_CONJUGATE_TRANSPOSED));
  *result = ga_take(&output);
  return GA_OK;
}

/* A product with a row on the left (DIM 0) or a column on the right (DIM 1), as a sum along that
 * dimension of the other factor. Both factors are fused into it. */
static ga_status sum_of_terms(ga_array *vector, ga_array *other, int dim, ga_array **result) {
  GA_LOCAL ga_array *turned = NULL;
  GA_LOCAL ga_array *terms = NULL;
  ga_shape shape = *ga_shape_of(vector);
  shape.dims[0] = ga_columns(vector);
  shape.dims[1] = ga_rows(vector);
  GA_TRY(ga_reshape(vector, &shape, &turned));
  GA_TRY(GA_APPLY(times, &terms, turned, other));
  return ga_reduce(GA_SUM, terms, dim, result, NULL);
}

static bool is_stored_transposed(const ga_array *matrix) {
  ga_matrix stored;
  return describe_view(matrix, false, &stored) && stored.orientation != GA_AS_STORED;
}

/* The transpose of the product of the transposes, whose sum runs along memory. */
static ga_status multiply_turned(ga_array *vector, ga_array *matrix, int dim, ga_array **result) {
  GA_LOCAL ga_array *turned_vector = NULL;
  GA_LOCAL ga_array *turned_matrix = NULL;
  GA_LOCAL ga_array *turned = NULL;
  GA_TRY(ga_transpose(vector, false, &turned_vector));
  GA_TRY(ga_transpose(matrix, false, &turned_matrix));
  GA_TRY(sum_of_terms(turned_vector, turned_matrix, 1 - dim, &turned));
  return ga_transpose(turned, false, result);
}

/* A large matrix times a vector is bound by memory, so storing a matrix such as alpha * A first
 * would triple the time; a small one is bound by launches, which fusion saves. A library cannot
 * apply alpha instead, as that rounds and overflows otherwise. A stored matrix must give the bits
 * that its expression would have, so it is summed too; only a transposed view cannot have been an
 * expression. */
static bool is_better_as_sum(const ga_array *matrix) {
  enum { MOST_TRANSPOSED = 1 << 22, LEAST_ON_THE_CPU = 1 << 13 };
  /* There the library's threads would compete with the kernels' own. */
  if (!matrix->device->info.is_gpu)
    return matrix->numel >= LEAST_ON_THE_CPU;
  return matrix->numel <= MOST_TRANSPOSED || !is_stored_transposed(matrix);
}

static ga_status multiply_by_sum(ga_array *vector, ga_array *matrix, int dim, ga_array **result) {
  if (is_stored_transposed(matrix))
    return multiply_turned(vector, matrix, dim, result);
  /* One that is used again, as by an iterative solver, is worth storing. */
  if (matrix->was_computed)
    GA_TRY(ga_evaluate(matrix));
  return sum_of_terms(vector, matrix, dim, result);
}

/* Columns times rows stay deferred. Adding zero makes zeros positive, as a library's sum does. */
static ga_status outer_product(ga_array *left, ga_array *right, ga_array **result) {
  GA_LOCAL ga_array *terms = NULL;
  GA_TRY(GA_APPLY(times, &terms, left, right));
  return ga_apply_number(GA_ROW(plus), terms, 0, result);
}

static bool has_scalar_pages(const ga_array *array) {
  return ga_rows(array) == 1 && ga_columns(array) == 1;
}

ga_status ga_page_matmul(ga_array *left, ga_array *right, ga_array **result) {
  if (has_scalar_pages(left) || has_scalar_pages(right))
    return GA_APPLY(times, result, left, right);
  GA_TRY(ga_check_devices(2, (ga_array *[]){left, right}));
  if (ga_columns(left) != ga_rows(right))
    return ga_fail_nonconformant("operator *", ga_shape_of(left), ga_shape_of(right));
  if (ga_type_is_integer(left->type) || ga_type_is_integer(right->type))
    return ga_fail(GA_UNSUPPORTED, "operator *: not available for integer matrices");
  ga_shape shape;
  GA_TRY(ga_join_pages(left, right, ga_rows(left), ga_columns(right), &shape));
  if (left->numel == 0 || right->numel == 0)
    return ga_constant(left->device, ga_type_real(ga_matrix_type(left, right)), &shape,
                       &(ga_scalar){{0, 0}}, result);
  if (shape.dims[0] == 1 && shape.dims[1] == 1)
    return sum_of_terms(left, right, 0, result);
  if (ga_columns(left) == 1)
    return outer_product(left, right, result);

  GA_LOCAL ga_array *has_imag = NULL;
  GA_TRY(ga_narrow_factors(2, (ga_array *[]){left, right}, &has_imag));
  ga_type type = ga_matrix_type(left, right);
  if (shape.ndims == 2 && !ga_type_is_complex(type)) {
    if (shape.dims[0] == 1 && is_better_as_sum(right))
      return multiply_by_sum(left, right, 0, result);
    if (shape.dims[1] == 1 && is_better_as_sum(left))
      return multiply_by_sum(right, left, 1, result);
  }
  if (ga_multiplies_parts(left, right))
    GA_TRY(ga_multiply_parts(left, right, result));
  else
    GA_TRY(multiply(left, right, type, &shape, result));
  return ga_real_unless(has_imag, result);
}

ga_status ga_matmul(ga_array *left, ga_array *right, ga_array **result) {
  if (left->numel == 1 || right->numel == 1)
    return GA_APPLY(times, result, left, right);
  if (ga_shape_of(left)->ndims > 2 || ga_shape_of(right)->ndims > 2)
    return ga_fail(GA_UNSUPPORTED, "operator *: not available for N-D arrays");
  return ga_page_matmul(left, right, result);
}
