/* Matrix products. Slices and transposes go to the device's library without a copy. */
#include "graph/apply.h"
#include "graph/complexity.h"
#include "graph/evaluate.h"

static bool describe_view(const ga_array *node, bool conjugated, ga_matrix *matrix) {
  if (node->kind != GA_NODE_DATA || node->view.jump_count > 0)
    return false;
  for (int unit = conjugated; unit < 2; unit++) {
    int64_t run = node->view.shape.dims[unit];
    int64_t leading = node->view.shape.dims[1 - unit] == 1 ? run : node->view.strides[1 - unit];
    if ((run == 1 || node->view.strides[unit] == 1) && leading >= run) {
      ga_orientation turned = conjugated ? GA_CONJUGATE_TRANSPOSED : GA_TRANSPOSED;
      *matrix = (ga_matrix){ga_node_data(node), leading, unit == 0 ? GA_AS_STORED : turned};
      return true;
    }
  }
  return false;
}

static bool describe(const ga_array *node, ga_matrix *matrix) {
  if (node->kind == GA_NODE_CALL && node->op == GA_ROW(conj) &&
      node->operands[0]->type == node->type)
    return describe_view(node->operands[0], true, matrix);
  return describe_view(node, false, matrix);
}

/* A factor in TYPE, in a layout that `describe` accepts. */
static ga_status prepare(ga_array *factor, ga_type type, ga_array **result) {
  ga_matrix matrix;
  if (factor->type == type)
    *result = ga_retain(factor);
  else
    GA_TRY(ga_convert(factor, type, result));
  if (!describe(*result, &matrix))
    GA_TRY(ga_evaluate(*result));
  return describe(*result, &matrix) ? GA_OK : ga_make_dense(*result);
}

static ga_status multiply(ga_array *left, ga_array *right, ga_type type, const ga_shape *shape,
                          ga_array **result) {
  ga_device *device = left->device;
  GA_LOCAL ga_array *first = NULL;
  GA_LOCAL ga_array *second = NULL;
  GA_LOCAL ga_array *output = NULL;
  GA_TRY(prepare(left, type, &first));
  GA_TRY(prepare(right, type, &second));
  GA_TRY(ga_node_allocate(device, type, shape, &output));
  ga_product product = {type, shape->dims[0], shape->dims[1], ga_shape_of(left)->dims[1],
                        .result = ga_node_data(output)};
  /* Only now: preparing one factor can move the other's data. */
  describe(first, &product.left);
  describe(second, &product.right);
  GA_TRY(device->backend->multiply(device, &product));
  *result = ga_take(&output);
  return GA_OK;
}

ga_status ga_matmul(ga_array *left, ga_array *right, ga_array **result) {
  if (left->numel == 1 || right->numel == 1)
    return GA_APPLY(times, result, left, right);
  GA_TRY(ga_check_devices(2, (ga_array *[]){left, right}));
  const ga_shape *a = ga_shape_of(left);
  const ga_shape *b = ga_shape_of(right);
  if (a->ndims > 2 || b->ndims > 2)
    return ga_fail(GA_UNSUPPORTED, "operator *: not available for N-D arrays");
  if (a->dims[1] != b->dims[0])
    return ga_fail_nonconformant("operator *", a, b);
  GA_TRY(ga_check_domain(left));
  GA_TRY(ga_check_domain(right));
  ga_type type = ga_type_join(left->type, right->type);
  type = type == GA_BOOL ? GA_DOUBLE : type;
  if (ga_type_is_integer(type))
    return ga_fail(GA_UNSUPPORTED, "operator *: not available for integer matrices");

  ga_shape shape = ga_matrix_shape(a->dims[0], b->dims[1]);
  if (left->numel == 0 || right->numel == 0)
    return ga_constant(left->device, ga_type_real(type), &shape, &(ga_scalar){{0, 0}}, result);
  if (!left->device->backend->multiply)
    return ga_fail(GA_UNSUPPORTED, "operator *: not available on this device");
  return multiply(left, right, type, &shape, result);
}
