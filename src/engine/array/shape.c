#include "array/shape.h"

#include "base/util.h"

#include <stdio.h>

/* Leaves room for byte counts and address arithmetic. */
#define MOST_ELEMENTS ((int64_t)1 << 56)

/* A launch has fewer than 2^31 blocks of 256 threads. */
#define MOST_FULL_ELEMENTS ((int64_t)INT32_MAX * 256)

int64_t ga_shape_numel(const ga_shape *shape) {
  int64_t numel = 1;
  for (int k = 0; k < shape->ndims; k++)
    numel *= shape->dims[k];
  return numel;
}

bool ga_shape_equal(const ga_shape *a, const ga_shape *b) {
  if (a->ndims != b->ndims)
    return false;
  for (int k = 0; k < a->ndims; k++)
    if (a->dims[k] != b->dims[k])
      return false;
  return true;
}

bool ga_shape_is_0x0(const ga_shape *shape) {
  return shape->ndims == 2 && shape->dims[0] == 0 && shape->dims[1] == 0;
}

bool ga_shape_is_vector(const ga_shape *shape) {
  int long_dims = 0;
  for (int k = 0; k < shape->ndims; k++)
    long_dims += shape->dims[k] != 1;
  return long_dims == 1;
}

void ga_shape_trim(ga_shape *shape) {
  while (shape->ndims < 2)
    shape->dims[shape->ndims++] = 1;
  while (shape->ndims > 2 && shape->dims[shape->ndims - 1] == 1)
    shape->ndims--;
}

ga_status ga_check_ndims(int ndims) {
  if (ndims < 0 || ndims > GA_MAX_DIMS)
    return ga_fail(GA_TOO_LARGE, "an array on the device can have at most %d dimensions",
                   GA_MAX_DIMS);
  return GA_OK;
}

ga_status ga_shape_set(ga_shape *shape, int dim, int64_t extent) {
  if (extent == ga_extent(shape, dim))
    return GA_OK;
  GA_TRY(ga_check_ndims(dim + 1));
  while (shape->ndims <= dim)
    shape->dims[shape->ndims++] = 1;
  shape->dims[dim] = extent;
  ga_shape_trim(shape);
  return GA_OK;
}

static ga_status fail_too_large(const ga_shape *shape) {
  return ga_fail(GA_TOO_LARGE, "a %s array exceeds the largest size on the device, %.2g elements",
                 ga_shape_format(shape).text, (double)MOST_FULL_ELEMENTS);
}

ga_status ga_shape_check(const ga_shape *shape) {
  GA_TRY(ga_check_ndims(shape->ndims));
  int64_t product = 1;
  for (int k = 0; k < shape->ndims; k++) {
    if (shape->dims[k] < 0)
      return ga_fail(GA_INVALID, "dimensions must not be negative");
    if (__builtin_mul_overflow(product, ga_max(shape->dims[k], 1), &product) ||
        product > MOST_ELEMENTS)
      return fail_too_large(shape);
  }
  return GA_OK;
}

ga_status ga_shape_check_full(const ga_shape *shape) {
  GA_TRY(ga_shape_check(shape));
  return ga_shape_numel(shape) > MOST_FULL_ELEMENTS ? fail_too_large(shape) : GA_OK;
}

ga_shape ga_shape_fold(const ga_shape *shape, int count) {
  ga_shape folded;
  folded.ndims = count;
  for (int k = 0; k < count; k++)
    folded.dims[k] = ga_extent(shape, k);
  for (int k = count; count > 0 && k < shape->ndims; k++)
    folded.dims[count - 1] *= shape->dims[k];
  return folded;
}

bool ga_shape_broadcast(const ga_shape *a, const ga_shape *b, ga_shape *result) {
  int ndims = (int)ga_max(a->ndims, b->ndims);
  for (int k = 0; k < ndims; k++) {
    int64_t first = ga_extent(a, k);
    int64_t second = ga_extent(b, k);
    if (first != second && first != 1 && second != 1)
      return false;
    result->dims[k] = first == 1 ? second : first;
  }
  result->ndims = ndims;
  return true;
}

int ga_shape_resolve_dim(const ga_shape *shape, int dim) {
  for (int k = 0; dim < 0 && k < shape->ndims; k++)
    if (shape->dims[k] != 1)
      return k;
  return (int)ga_max(dim, 0);
}

ga_axis ga_shape_axis(const ga_shape *shape, int dim) {
  ga_axis axis = {1, ga_extent(shape, dim), 1};
  for (int k = 0; k < shape->ndims; k++) {
    if (k < dim)
      axis.inner *= shape->dims[k];
    else if (k > dim)
      axis.outer *= shape->dims[k];
  }
  return axis;
}

ga_shape_name ga_shape_format(const ga_shape *shape) {
  ga_shape_name name = {""};
  size_t used = 0;
  for (int k = 0; k < shape->ndims; k++)
    used += (size_t)snprintf(name.text + used, sizeof name.text - used, "%s%lld", k ? "x" : "",
                             (long long)shape->dims[k]);
  return name;
}

ga_status ga_fail_nonconformant(const char *operation, const ga_shape *a, const ga_shape *b) {
  return ga_fail(GA_INVALID, "%s: nonconformant arguments (op1 is %s, op2 is %s)", operation,
                 ga_shape_format(a).text, ga_shape_format(b).text);
}
