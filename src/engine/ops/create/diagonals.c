/* Diagonals, triangles and Kronecker products. */
#include "ops/core/formula.h"
#include "ops/create/interface.h"
#include "schedule/evaluate.h"

/* Compares the number of each element's diagonal with DIAGONAL. */
static ga_array *by_diagonal(ga_formula *f, const ga_op *comparison, const ga_shape *shape,
                             int64_t diagonal) {
  return ga_term(
      f, comparison,
      (ga_array *[]){ga_grid_term(f, *shape, -1, 1), ga_number_term(f, GA_INT64, diagonal)});
}

static ga_status require_matrix(const ga_shape *shape) {
  return shape->ndims == 2 ? ga_shape_check(shape)
                           : ga_fail(GA_INVALID, "a matrix must have two dimensions");
}

ga_status ga_eye(ga_device *device, ga_type type, const ga_shape *shape, ga_array **result) {
  GA_TRY(require_matrix(shape));
  GA_LOCAL_FORMULA(f, device);
  return ga_conclude(f, ga_converted_term(f, type, by_diagonal(f, GA_ROW(eq), shape, 0)), result);
}

ga_status ga_expand_diagonal(ga_array *values, ga_array *zero, const ga_shape *shape,
                             ga_array **result) {
  GA_TRY(require_matrix(shape));
  GA_LOCAL_FORMULA(f, values->device);
  /* The values repeat along the longer side. */
  if (shape->dims[0] > shape->dims[1])
    values = ga_reshaped_term(f, ga_matrix_shape(1, values->numel), values);
  return ga_conclude(f, GA_TERM(f, merge, by_diagonal(f, GA_ROW(eq), shape, 0), values, zero),
                     result);
}

ga_status ga_triangle(ga_array *matrix, bool upper, int64_t diagonal, ga_array **result) {
  GA_TRY(require_matrix(ga_shape_of(matrix)));
  GA_LOCAL_FORMULA(f, matrix->device);
  ga_array *inside = by_diagonal(f, upper ? GA_ROW(ge) : GA_ROW(le), ga_shape_of(matrix), diagonal);
  return ga_conclude(f, GA_TERM(f, merge, inside, matrix, ga_number_term(f, GA_BOOL, 0)), result);
}

typedef struct {
  int64_t row, column, length;
} stretch;

static stretch locate_diagonal(const ga_shape *shape, int64_t diagonal) {
  stretch found = {ga_clamp(-diagonal, 0, shape->dims[0]), ga_clamp(diagonal, 0, shape->dims[1]),
                   0};
  found.length = ga_min(shape->dims[0] - found.row, shape->dims[1] - found.column);
  return found;
}

ga_status ga_diagonal_of(ga_array *matrix, int64_t diagonal, ga_array **result) {
  GA_TRY(require_matrix(ga_shape_of(matrix)));
  GA_TRY(ga_evaluate(matrix));
  stretch at = locate_diagonal(ga_shape_of(matrix), diagonal);
  const int64_t *strides = matrix->view.strides;
  ga_view view = {.offset = matrix->view.offset + at.row * strides[0] + at.column * strides[1],
                  .shape = ga_matrix_shape(at.length, 1),
                  .strides = {strides[0] + strides[1]}};
  return ga_node_view(matrix, &view, result);
}

ga_status ga_diagonal_matrix(ga_array *vector, int64_t diagonal, const ga_shape *shape,
                             ga_array **result) {
  GA_TRY(require_matrix(shape));
  stretch at = locate_diagonal(shape, diagonal);
  ga_subscript places = {
      .kind = GA_RANGE, .shape = ga_matrix_shape(ga_min(at.length, vector->numel), 1), .step = 1};
  GA_LOCAL ga_array *values = NULL;
  GA_LOCAL ga_array *matrix = NULL;
  GA_TRY(ga_index(vector, 1, &places, &values));
  GA_TRY(ga_constant(vector->device, values->type, shape, &(ga_scalar){{0, 0}}, &matrix));
  places.first = at.row + at.column * shape->dims[0];
  places.step = shape->dims[0] + 1;
  GA_TRY(ga_assign(&matrix, 1, &places, values));
  matrix->maybe_real = ga_is_complex(matrix);
  *result = ga_take(&matrix);
  return GA_OK;
}

/* The factors' dimensions are interleaved, which makes the product a broadcast. */
ga_status ga_kron(ga_array *left, ga_array *right, ga_array **result) {
  GA_TRY(ga_check_devices(2, (ga_array *[]){left, right}));
  ga_shape a = ga_shape_fold(ga_shape_of(left), 2);
  ga_shape b = ga_shape_fold(ga_shape_of(right), 2);
  GA_TRY(ga_shape_check(&(ga_shape){4, {b.dims[0], a.dims[0], b.dims[1], a.dims[1]}}));
  bool is_single = ga_type_real(left->type) == GA_SINGLE || ga_type_real(right->type) == GA_SINGLE;
  ga_type type = is_single ? GA_SINGLE : GA_DOUBLE;

  GA_LOCAL_FORMULA(f, left->device);
  left = ga_reshaped_term(f, (ga_shape){4, {1, a.dims[0], 1, a.dims[1]}}, left);
  right = ga_reshaped_term(f, (ga_shape){3, {b.dims[0], 1, b.dims[1]}}, right);
  ga_array *product =
      GA_TERM(f, times, ga_converted_term(f, type, left), ga_converted_term(f, type, right));
  ga_shape shape = ga_matrix_shape(a.dims[0] * b.dims[0], a.dims[1] * b.dims[1]);
  return ga_conclude(f, ga_reshaped_term(f, shape, product), result);
}
