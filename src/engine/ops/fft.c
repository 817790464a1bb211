/* Fourier transforms, by the device's library. */
#include "graph/apply.h"
#include "graph/complexity.h"
#include "graph/evaluate.h"

ga_status ga_fft(ga_array *array, int first_dim, int rank, bool inverse, ga_array **result) {
  ga_device *device = array->device;
  const ga_shape *shape = ga_shape_of(array);
  first_dim = ga_shape_resolve_dim(shape, first_dim);
  ga_transform transform = {.inner = ga_shape_axis(shape, first_dim).inner};
  int64_t points = 1;
  for (int dim = first_dim; dim < shape->ndims && dim - first_dim < rank; dim++) {
    if (shape->dims[dim] == 1)
      continue;
    if (transform.rank == GA_COUNT(transform.lengths))
      return ga_fail(GA_UNSUPPORTED, "fft: not available over more than three dimensions");
    points *= transform.lengths[transform.rank++] = shape->dims[dim];
  }
  if (array->numel == 0 || points == 1)
    return ga_cast(array, ga_type_complex(array->type), result);
  if (!device->backend->transform)
    return ga_fail(GA_UNSUPPORTED, "fft: not available on this device");

  GA_TRY(ga_check_domain(array));
  transform.type = ga_type_complex(array->type);
  transform.outer = array->numel / transform.inner / points;
  GA_LOCAL ga_array *input = NULL;
  GA_LOCAL ga_array *output = NULL;
  GA_TRY(ga_make_dense_as(array, transform.type, &input));
  GA_TRY(ga_node_allocate(device, transform.type, shape, &output));
  GA_TRY(device->backend->transform(device, &transform, inverse, ga_node_data(input),
                                    ga_node_data(output)));
  if (inverse)
    return ga_apply_number(GA_ROW(rdivide), output, (double)points, result);
  *result = ga_take(&output);
  return GA_OK;
}
