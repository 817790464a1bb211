/* Linear interpolation on a grid, as one fused expression of gathers. */
#include "ops/core/compose.h"
#include "ops/core/store.h"
#include "ops/signal/interface.h"
#include "ops/sorting/lookup.h"
#include "schedule/evaluate.h"

/* Where each query lies among the values. */
typedef struct {
  ga_array *offsets; /* In the values' buffer, of the cell's first corner. */
  ga_array *is_outside;
  ga_array *fractions[GA_MOST_GRID_DIMS]; /* Of the way through the cell. */
} cells;

static void release_cells(cells *found) {
  ga_release(found->offsets);
  ga_release(found->is_outside);
  for (int k = 0; k < GA_MOST_GRID_DIMS; k++)
    ga_release(found->fractions[k]);
}

/* The axis's points at NUMBERS + SHIFT, which count from 1. */
static ga_status points_at(const ga_grid_axis *axis, ga_array *numbers, int shift,
                           ga_array **result) {
  GA_LOCAL ga_array *offsets = NULL;
  GA_TRY(ga_convert(numbers, GA_INT64, &offsets));
  return ga_gather_shifted(axis->points, offsets, axis->points->view.offset + shift - 1, result);
}

static ga_status cells_at(const ga_grid_axis *axis, ga_array *numbers, ga_array **start,
                          ga_array **width) {
  GA_TRY(points_at(axis, numbers, 0, start));
  GA_TRY(points_at(axis, numbers, 1, width));
  return GA_SET(minus, width, *width, *start);
}

/* NaN becomes 1. */
static ga_status clamp(ga_array **numbers, int64_t last) {
  GA_TRY(GA_UPDATE(max, numbers, 1));
  return GA_UPDATE(min, numbers, (double)last);
}

/* The number, from 1, of the last point that is not beyond each query, more or less at the ends. */
static ga_status find_points(const ga_grid_axis *axis, int64_t length, ga_array **numbers) {
  if (axis->points && axis->step == 0)
    return ga_lookup_ascending(axis->points, axis->queries, numbers);
  GA_TRY(ga_convert(axis->queries, GA_DOUBLE, numbers));
  if (!axis->points)
    return GA_SET(floor, numbers, *numbers);

  /* The step gives a neighbouring point, and one comparison says on which side it is. */
  GA_LOCAL ga_array *is_beyond = NULL;
  GA_TRY(GA_UPDATE(minus, numbers, axis->first));
  GA_TRY(GA_UPDATE(times, numbers, 1 / axis->step));
  GA_TRY(GA_UPDATE(plus, numbers, 1.5));
  GA_TRY(GA_SET(floor, numbers, *numbers));
  GA_TRY(clamp(numbers, length));
  GA_TRY(points_at(axis, *numbers, 0, &is_beyond));
  GA_TRY(GA_SET(gt, &is_beyond, is_beyond, axis->queries));
  return GA_SET(minus, numbers, *numbers, is_beyond);
}

/* The choice shows where a corner without weight is NaN or infinite. */
static ga_status choose_cells_by_bisection(const ga_grid_axis *axis, int64_t length,
                                           ga_array **numbers) {
  GA_LOCAL ga_array *is_on_point = NULL;
  GA_LOCAL ga_array *count = NULL;
  if (axis->points)
    GA_TRY(points_at(axis, *numbers, 0, &is_on_point));
  GA_TRY(GA_SET(eq, &is_on_point, axis->points ? is_on_point : *numbers, axis->queries));
  GA_TRY(ga_node_scalar(axis->queries->device, GA_DOUBLE, length, &count));
  return GA_SET(bisected_cell, numbers, *numbers, is_on_point, count);
}

static ga_status note_outside(const ga_op *beyond, ga_array *queries, double end, cells *found) {
  GA_LOCAL ga_array *test = NULL;
  GA_TRY(ga_apply_number(beyond, queries, end, &test));
  return GA_SET(or, &found->is_outside, found->is_outside, test);
}

static ga_status locate_along(const ga_grid_axis *axis, const ga_view *view, int dim,
                              ga_blending blending, cells *found) {
  GA_LOCAL ga_array *numbers = NULL;
  GA_TRY(ga_settle(axis->queries));
  if (!ga_type_has_kind(axis->queries->type, GA_KIND_FLOAT))
    return ga_fail(GA_UNSUPPORTED, "interpolation needs real floating-point queries");
  if (axis->points)
    GA_TRY(ga_make_dense(axis->points));
  GA_TRY(find_points(axis, view->shape.dims[dim], &numbers));
  GA_TRY(clamp(&numbers, view->shape.dims[dim] - 1));
  if (blending == GA_BY_WEIGHTS)
    GA_TRY(choose_cells_by_bisection(axis, view->shape.dims[dim], &numbers));

  ga_array **fraction = &found->fractions[dim];
  if (axis->points) {
    GA_LOCAL ga_array *start = NULL;
    GA_LOCAL ga_array *width = NULL;
    GA_TRY(cells_at(axis, numbers, &start, &width));
    GA_TRY(GA_SET(minus, fraction, axis->queries, start));
    ga_replace(&start, NULL);
    GA_TRY(GA_SET(rdivide, fraction, *fraction, width));
  } else {
    GA_TRY(GA_SET(minus, fraction, axis->queries, numbers));
  }
  GA_TRY(note_outside(GA_ROW(lt), axis->queries, axis->first, found));
  GA_TRY(note_outside(GA_ROW(gt), axis->queries, axis->last, found));

  GA_LOCAL ga_array *stride = NULL;
  GA_TRY(ga_node_scalar(numbers->device, GA_INT64, view->strides[dim], &stride));
  GA_TRY(ga_update_class(&numbers, GA_INT64));
  return GA_SET(multiply_add, &found->offsets, numbers, stride, found->offsets);
}

static ga_status locate(const ga_view *view, const ga_grid_axis *axes, ga_blending blending,
                        cells *found) {
  ga_device *device = axes[0].queries->device;
  int64_t before_start = view->offset;
  for (int dim = 0; dim < view->shape.ndims; dim++)
    before_start -= view->strides[dim];
  GA_TRY(ga_node_scalar(device, GA_INT64, before_start, &found->offsets));
  GA_TRY(ga_node_scalar(device, GA_BOOL, 0, &found->is_outside));
  for (int dim = 0; dim < view->shape.ndims; dim++)
    GA_TRY(locate_along(&axes[dim], view, dim, blending, found));
  return GA_OK;
}

/* a + b x + c y + d x y, with the coefficients from the differences of the corners. */
static ga_status blend_by_differences(const ga_array *values, const cells *found,
                                      ga_array **result) {
  const int64_t *strides = values->view.strides;
  ga_array *y = found->fractions[0];
  ga_array *x = found->fractions[1];
  GA_LOCAL ga_array *b = NULL;
  GA_LOCAL ga_array *c = NULL;
  GA_LOCAL ga_array *d = NULL;
  GA_TRY(ga_gather(values, found->offsets, result));
  GA_TRY(ga_gather_shifted(values, found->offsets, strides[1], &b));
  GA_TRY(ga_gather_shifted(values, found->offsets, strides[0], &c));
  GA_TRY(ga_gather_shifted(values, found->offsets, strides[0] + strides[1], &d));
  GA_TRY(GA_SET(minus, &b, b, *result));
  GA_TRY(GA_SET(minus, &c, c, *result));
  GA_TRY(GA_SET(minus, &d, d, *result));
  GA_TRY(GA_SET(minus, &d, d, b));
  GA_TRY(GA_SET(minus, &d, d, c));
  GA_TRY(GA_SET(times, &b, b, x));
  GA_TRY(GA_SET(times, &c, c, y));
  GA_TRY(GA_SET(times, &d, d, x));
  GA_TRY(GA_SET(times, &d, d, y));
  GA_TRY(GA_SET(plus, result, *result, b));
  GA_TRY(GA_SET(plus, result, *result, c));
  return GA_SET(plus, result, *result, d);
}

/* Over the face of the cell that spans the first RANK dimensions and begins at SHIFT. */
static ga_status blend_by_weights(const ga_array *values, const cells *found, int rank,
                                  int64_t shift, ga_array **result) {
  if (rank == 0)
    return ga_gather_shifted(values, found->offsets, shift, result);
  ga_array *fraction = found->fractions[rank - 1];
  GA_LOCAL ga_array *near = NULL;
  GA_LOCAL ga_array *far = NULL;
  GA_LOCAL ga_array *rest = NULL;
  GA_TRY(blend_by_weights(values, found, rank - 1, shift, &near));
  GA_TRY(blend_by_weights(values, found, rank - 1, shift + values->view.strides[rank - 1], &far));
  GA_TRY(ga_node_scalar(values->device, GA_DOUBLE, 1, &rest));
  GA_TRY(GA_SET(minus, &rest, rest, fraction));
  GA_TRY(GA_SET(times, &near, near, rest));
  GA_TRY(GA_SET(times, &far, far, fraction));
  return GA_APPLY(plus, result, near, far);
}

ga_status ga_interpolate(ga_array *values, const ga_grid_axis *axes, ga_blending blending,
                         ga_array *outside, ga_array **result) {
  const ga_shape *shape = ga_shape_of(values);
  bool has_cells = shape->ndims <= (blending == GA_BY_WEIGHTS ? GA_MOST_GRID_DIMS : 2);
  for (int dim = 0; dim < shape->ndims && has_cells; dim++) {
    has_cells = shape->dims[dim] > 1;
    GA_TRY(ga_check_devices(2, (ga_array *[]){values, axes[dim].queries}));
    if (!ga_shape_equal(ga_shape_of(axes[dim].queries), ga_shape_of(axes[0].queries)) ||
        (axes[dim].points && axes[dim].points->numel != shape->dims[dim]))
      return ga_fail(GA_INVALID, "the sizes of the grid, the values and the queries disagree");
  }
  if (!has_cells || !ga_type_is_float(values->type))
    return ga_fail(GA_UNSUPPORTED, "interpolation is not available for these values");
  GA_TRY(ga_evaluate(values));
  if (values->kind != GA_NODE_DATA)
    GA_TRY(ga_make_dense(values));

  __attribute__((cleanup(release_cells))) cells found = {0};
  GA_LOCAL ga_array *blended = NULL;
  GA_TRY(locate(&values->view, axes, blending, &found));
  if (blending == GA_BY_WEIGHTS)
    GA_TRY(blend_by_weights(values, &found, shape->ndims, 0, &blended));
  else
    GA_TRY(blend_by_differences(values, &found, &blended));
  return GA_APPLY(merge, result, found.is_outside, outside, blended);
}

/* Turns the rise of the cells that begin at the points NUMBERS into that up to each query. */
static ga_status follow_slope(const ga_grid_axis *axis, ga_array *numbers, ga_array **rise) {
  GA_LOCAL ga_array *start = axis->points ? NULL : ga_retain(numbers);
  if (axis->points) {
    GA_LOCAL ga_array *width = NULL;
    GA_TRY(cells_at(axis, numbers, &start, &width));
    GA_TRY(GA_SET(rdivide, rise, *rise, width));
  }
  GA_TRY(GA_SET(minus, &start, axis->queries, start));
  return GA_SET(times, rise, *rise, start);
}

ga_status ga_interpolate_line(ga_array *values, const ga_grid_axis *axis, ga_array *outside,
                              ga_array **result) {
  GA_TRY(ga_check_devices(2, (ga_array *[]){values, axis->queries}));
  GA_TRY(ga_make_dense(values));
  if (axis->points)
    GA_TRY(ga_make_dense(axis->points));
  const ga_grid_axis heights = {.points = values};
  GA_LOCAL ga_array *numbers = NULL;
  GA_LOCAL ga_array *start = NULL;
  GA_LOCAL ga_array *line = NULL;
  GA_TRY(find_points(axis, values->numel, &numbers));
  GA_TRY(clamp(&numbers, values->numel - 1));
  if (axis->points)
    GA_TRY(ga_update_class(&numbers, GA_INT64));
  GA_TRY(points_at(&heights, numbers, 0, &start));
  GA_TRY(points_at(&heights, numbers, 1, &line));
  GA_TRY(GA_SET(minus, &line, line, start));
  GA_TRY(follow_slope(axis, numbers, &line));
  GA_TRY(GA_SET(plus, &line, line, start));
  if (outside) {
    GA_LOCAL ga_array *is_inside = NULL;
    GA_LOCAL ga_array *is_below_end = NULL;
    GA_TRY(ga_apply_number(GA_ROW(ge), axis->queries, axis->first, &is_inside));
    GA_TRY(ga_apply_number(GA_ROW(le), axis->queries, axis->last, &is_below_end));
    GA_TRY(GA_SET(and, &is_inside, is_inside, is_below_end));
    GA_TRY(GA_SET(merge, &line, is_inside, line, outside));
  }
  *result = ga_take(&line);
  return GA_OK;
}
