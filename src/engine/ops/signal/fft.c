/* Fourier transforms. The device's library does the sums; the symmetries that make results real
 * are kept exact here. */
#include "ops/core/compose.h"
#include "ops/core/formula.h"
#include "ops/core/portable_kernel.h"
#include "ops/signal/interface.h"
#include "schedule/evaluate.h"
#include "schedule/narrowing.h"
#include "schedule/settle.h"

enum { WORKERS_PER_MULTIPROCESSOR = 1024, COMPARISON_COST = 30 };

/* An array as inner by lengths[0] by ... by outer. No length is 1. */
typedef struct {
  int rank;
  int dims[GA_MAX_DIMS];
  int64_t inner, lengths[GA_MAX_DIMS], points;
} layout;

static layout layout_of(const ga_shape *shape, int first_dim, int rank) {
  first_dim = ga_shape_resolve_dim(shape, first_dim);
  layout axes = {.inner = ga_shape_axis(shape, first_dim).inner, .points = 1};
  for (int dim = first_dim; dim < shape->ndims && dim - first_dim < rank; dim++) {
    if (shape->dims[dim] == 1)
      continue;
    axes.dims[axes.rank] = dim;
    axes.lengths[axes.rank++] = shape->dims[dim];
    axes.points *= shape->dims[dim];
  }
  return axes;
}

/* Exchanges the first two dimensions of ARRAY taken as rows by columns by the rest. */
static ga_status transpose_pages(ga_array **array, int64_t rows, int64_t columns) {
  ga_shape pages = {3, {rows, columns, (*array)->numel / rows / columns}};
  GA_TRY(ga_update_shape(array, &pages));
  GA_LOCAL ga_array *paged = ga_take(array);
  return ga_permute(paged, 3, (int[]){1, 0, 2}, array);
}

/* Replaces *DATA, in some shape, by its transforms, each of POINTS elements that lie INNER apart.
 */
static ga_status transform_once(ga_array **data, ga_transform *transform, int64_t inner,
                                int64_t points, bool inverse) {
  ga_device *device = (*data)->device;
  transform->count = (*data)->numel / points;
  transform->interleaved = inner > 1 && inner == transform->count;
  bool is_turned = inner > 1 && !transform->interleaved;
  if (is_turned)
    GA_TRY(transpose_pages(data, inner, points));
  GA_TRY(ga_make_dense(*data));
  GA_LOCAL ga_array *output = NULL;
  GA_TRY(ga_node_allocate(device, transform->type, ga_shape_of(*data), &output));
  GA_TRY(
      ga_device_transform(device, transform, inverse, ga_node_data(*data), ga_node_data(output)));
  ga_replace(data, ga_take(&output));
  return is_turned ? transpose_pages(data, points, inner) : GA_OK;
}

/* Replaces *DATA by its unscaled transform, a few dimensions at a time. */
static ga_status transform_all(ga_array **data, const layout *axes, bool inverse) {
  ga_shape shape = *ga_shape_of(*data);
  int64_t inner = axes->inner;
  for (int done = 0; done < axes->rank;) {
    ga_transform transform = {.type = (*data)->type};
    int64_t points = 1;
    while (done < axes->rank && transform.rank < GA_COUNT(transform.lengths))
      points *= transform.lengths[transform.rank++] = axes->lengths[done++];
    GA_TRY(transform_once(data, &transform, inner, points, inverse));
    inner *= points;
  }
  return ga_update_shape(data, &shape);
}

/* Element k of each transformed dimension becomes element -k. */
static ga_status mirror(ga_array *array, const layout *axes, ga_array **result) {
  GA_TRY(ga_evaluate(array));
  ga_view view;
  ga_view_copy(&view, &array->view);
  int64_t shifts[GA_MAX_DIMS] = {0};
  for (int k = 0; k < axes->rank; k++) {
    ga_view_slice(&view, axes->dims[k], axes->lengths[k] - 1, -1, axes->lengths[k]);
    shifts[axes->dims[k]] = 1;
  }
  GA_LOCAL ga_array *reversed = NULL;
  GA_TRY(ga_node_view(array, &view, &reversed));
  return ga_circshift(reversed, view.shape.ndims, shifts, result);
}

/* A logical scalar that is false, and that kernels may raise. */
static ga_status make_flag(ga_device *device, ga_array **flag) {
  ga_shape scalar = ga_matrix_shape(1, 1);
  GA_TRY(ga_node_allocate(device, GA_BOOL, &scalar, flag));
  return ga_device_zero(device, ga_node_data(*flag), 1);
}

/* Nothing waits for the flag: only later kernels read it. */
static ga_status run_task(ga_symmetry_task task, ga_array *data, const layout *axes,
                          const ga_array *flag, const ga_array *half) {
  ga_device *device = data->device;
  GA_TRY(ga_make_dense(data));
  int64_t most_workers = (int64_t)device->info.multiprocessors * WORKERS_PER_MULTIPROCESSOR;
  bool each_has_a_worker = half || !device->info.is_gpu;
  ga_symmetry_parameters parameters = {
      .data = ga_node_data(data),
      .half = half ? ga_node_data(half) : NULL,
      .flag = ga_node_data(flag),
      .count = data->numel,
      .workers = each_has_a_worker ? data->numel : ga_min(data->numel, most_workers),
      .inner = axes->inner};
  memcpy(parameters.lengths, axes->lengths, sizeof axes->lengths);
  ga_portable_kernel kernel = {.name = "symmetry",
                               .type = data->type,
                               .wide = data->numel > INT32_MAX,
                               .rank = axes->rank,
                               .variant = task};
  return ga_portable_launch(device, &kernel, parameters.workers, COMPARISON_COST, &parameters,
                            sizeof parameters);
}

/* As an expression, which is dropped if only the real parts of the transform are wanted. */
static ga_status find_asymmetry_later(ga_array *data, const layout *axes, ga_array **flag) {
  GA_LOCAL ga_array *image = NULL;
  GA_LOCAL ga_array *differs = NULL;
  GA_LOCAL ga_array *own = NULL;
  GA_TRY(ga_node_view(data, &data->view, &own));
  GA_TRY(mirror(data, axes, &image));
  /* The signs of zeros do not matter here. */
  own->maybe_real = image->maybe_real = false;
  /* Its terms would count as variables. */
  {
    GA_LOCAL_FORMULA(f, data->device);
    ga_array *in_real = GA_TERM(f, ne, GA_TERM(f, real, own), GA_TERM(f, real, image));
    ga_array *in_imag =
        GA_TERM(f, ne, GA_TERM(f, imag, own), GA_TERM(f, uminus, GA_TERM(f, imag, image)));
    ga_array *either = GA_TERM(f, or, in_real, in_imag);
    GA_TRY(ga_conclude(f, ga_reshaped_term(f, ga_matrix_shape(data->numel, 1), either), &differs));
  }
  return ga_reduce(GA_ANY, differs, 0, flag, NULL);
}

/* The kernel stops at the first difference, and does not keep DATA alive. */
static ga_status find_asymmetry(ga_array *data, const layout *axes, bool is_likely,
                                ga_array **flag) {
  enum { MOST_DEFERRED = 1 << 20 };
  if (!is_likely && data->numel <= MOST_DEFERRED && axes->rank <= 3)
    return find_asymmetry_later(data, axes, flag);
  GA_TRY(make_flag(data->device, flag));
  return run_task(GA_FIND_ASYMMETRY, data, axes, *flag, NULL);
}

/* Half the work, for real data whose transformed dimensions come first. */
static ga_status transform_real(ga_array *array, const layout *axes, ga_array **result) {
  ga_device *device = array->device;
  ga_type type = ga_type_complex(array->type);
  GA_LOCAL ga_array *data = NULL;
  GA_TRY(ga_make_dense_as(array, ga_type_real(type), &data));
  /* The library reads pairs of elements. */
  if ((uintptr_t)ga_node_data(data) % ga_type_size(type) != 0)
    GA_TRY(ga_detach(data));
  GA_LOCAL ga_array *is_asymmetric = NULL;
  GA_TRY(find_asymmetry(data, axes, true, &is_asymmetric));

  ga_transform transform = {
      .type = data->type, .rank = axes->rank, .count = data->numel / axes->points};
  memcpy(transform.lengths, axes->lengths, sizeof transform.lengths);
  ga_shape halved = ga_matrix_shape(axes->lengths[0] / 2 + 1, data->numel / axes->lengths[0]);
  GA_LOCAL ga_array *half = NULL;
  GA_LOCAL ga_array *whole = NULL;
  GA_TRY(ga_node_allocate(device, type, &halved, &half));
  GA_TRY(ga_device_transform(device, &transform, false, ga_node_data(data), ga_node_data(half)));
  GA_TRY(ga_node_allocate(device, type, ga_shape_of(array), &whole));
  GA_TRY(run_task(GA_UNFOLD, whole, axes, is_asymmetric, half));
  *result = ga_take(&whole);
  return GA_OK;
}

ga_status ga_prepare_last_for_fft(ga_array *array, int first_dim, int rank) {
  bool has_sums = layout_of(ga_shape_of(array), first_dim, rank).points > 1;
  return array->references == 1 && ga_is_complex(array) && has_sums
             ? ga_evaluate_for_transform(array)
             : GA_OK;
}

ga_status ga_fft(ga_array *array, int first_dim, int rank, bool inverse, ga_array **result) {
  layout axes = layout_of(ga_shape_of(array), first_dim, rank);
  /* Along one dimension of length 1, the host keeps even an integer's class. */
  if (array->numel > 0 && axes.points == 1 && rank == 1 && !ga_type_is_float(array->type))
    return ga_reshape(array, ga_shape_of(array), result);
  if (array->numel == 0 || axes.points == 1)
    return ga_cast(array, ga_type_complex(array->type), result);

  GA_TRY(ga_check_domain(array));
  bool is_real = !ga_is_complex(array);
  if (is_real && !inverse && axes.inner == 1 && axes.rank <= 3)
    return transform_real(array, &axes, result);
  GA_LOCAL ga_array *data = NULL;
  GA_LOCAL ga_array *is_asymmetric = NULL;
  GA_LOCAL ga_array *has_imaginary = NULL;
  GA_TRY(ga_make_dense_as(array, ga_type_complex(array->type), &data));
  if (is_real || inverse)
    GA_TRY(find_asymmetry(data, &axes, is_real || array->facts.is_asymmetric, &is_asymmetric));
  if (is_real)
    GA_TRY(make_flag(array->device, &has_imaginary));
  else if (array->maybe_real && !inverse)
    GA_TRY(ga_find_imaginary(data, &has_imaginary));

  GA_TRY(transform_all(&data, &axes, inverse));
  if (has_imaginary)
    GA_TRY(run_task(GA_MAKE_SYMMETRIC, data, &axes, has_imaginary, NULL));
  if (inverse)
    GA_TRY(GA_UPDATE(rdivide, &data, (double)axes.points));
  /* The transform of symmetric data has imaginary parts by rounding alone. */
  GA_TRY(ga_real_unless(is_asymmetric, &data));
  data->facts.is_asymmetric = !inverse && !is_real;
  *result = ga_take(&data);
  return GA_OK;
}

ga_status ga_mirror_spectrum(ga_array *array, int first_dim, int rank, ga_array **result) {
  const ga_shape *shape = ga_shape_of(array);
  layout axes = layout_of(shape, first_dim, rank);
  if (array->numel == 0 || axes.points == 1)
    return ga_reshape(array, shape, result);
  ga_view view = {.shape = *shape};
  view.strides[axes.dims[0]] = 1;
  GA_LOCAL ga_array *positions = NULL;
  GA_LOCAL ga_array *is_given = NULL;
  GA_LOCAL ga_array *mirrored = NULL;
  GA_LOCAL ga_array *other = NULL;
  GA_TRY(ga_node_places(array->device, &view, &positions));
  GA_TRY(ga_apply_number(GA_ROW(le), positions, (double)axes.lengths[0] / 2, &is_given));
  GA_TRY(mirror(array, &axes, &mirrored));
  GA_TRY(GA_APPLY(conj, &other, mirrored));
  return GA_APPLY(merge, result, is_given, array, other);
}
