/* Accumulating into bins, by atomic updates of doubles. */
#include "ops/indexing/accumulate.h"

#include "ops/core/compose.h"
#include "ops/core/reduce.h"
#include "ops/core/store.h"
#include "ops/core/transfer.h"
#include "ops/indexing/interface.h"
#include "schedule/evaluate.h"

#include <math.h>

/* Updates of one place take turns, so a few bins are spread over several copies. */
static int64_t copies_for(int64_t bins, int64_t updates) {
  enum { MOST_PLACES = 1 << 16, LEAST_UPDATES = 64 };
  return ga_max(ga_min(MOST_PLACES, updates / LEAST_UPDATES) / ga_max(bins, 1), 1);
}

/* The offsets that subscripts stand for. Those of bad ones are never used, so nothing saturates. */
static ga_status count_from_zero(ga_array **subscripts) {
  GA_LOCAL ga_array *start = NULL;
  GA_TRY(ga_update_class(subscripts, GA_INT64));
  GA_TRY(ga_node_scalar((*subscripts)->device, GA_INT64, -1, &start));
  return GA_SET(wrapping_plus, subscripts, *subscripts, start);
}

static ga_status spread_over_copies(ga_array **offsets, int64_t bins, int64_t copies) {
  GA_LOCAL ga_array *copy = NULL;
  GA_LOCAL ga_array *mask = NULL;
  GA_LOCAL ga_array *size = NULL;
  GA_TRY(ga_iota((*offsets)->device, ga_shape_of(*offsets), 0, &copy));
  GA_TRY(ga_node_scalar(copy->device, GA_INT64, copies - 1, &mask));
  GA_TRY(ga_node_scalar(copy->device, GA_INT64, bins, &size));
  GA_TRY(GA_SET(bitand, &copy, copy, mask));
  return GA_SET(multiply_add, offsets, copy, size, *offsets);
}

/* On the cpu device each copy takes one run of the updates, in order and on one thread. */
static int64_t runs_for(int64_t bins, int64_t updates) {
  enum { MOST_RUNS = 32, SHORTEST_RUN = 1 << 14, UPDATES_FOR_A_BIN = 8 };
  int64_t runs = ga_clamp(updates / ga_max(SHORTEST_RUN, UPDATES_FOR_A_BIN * bins), 1, MOST_RUNS);
  while (updates % runs != 0)
    runs--;
  return runs;
}

static ga_status spread_over_runs(ga_array **offsets, int64_t bins, int64_t runs) {
  ga_view view = {.shape = ga_matrix_shape((*offsets)->numel / runs, runs), .strides = {0, bins}};
  GA_LOCAL ga_array *starts = NULL;
  GA_TRY(ga_node_places((*offsets)->device, &view, &starts));
  GA_TRY(ga_update_shape(&starts, ga_shape_of(*offsets)));
  return GA_SET(wrapping_plus, offsets, starts, *offsets);
}

static ga_status fail_subscripts(void) {
  return ga_fail(GA_INVALID, "accumarray: subscripts must be positive integers within the size");
}

static ga_status make_bins(ga_device *device, ga_reduction reduction, const ga_shape *shape,
                           ga_array **bins) {
  if (reduction == GA_SUM) {
    GA_TRY(ga_node_allocate(device, GA_DOUBLE, shape, bins));
    return ga_device_zero(device, ga_node_data(*bins), (size_t)ga_bytes_of(*bins));
  }
  GA_TRY(ga_constant(device, GA_DOUBLE, shape, &(double){NAN}, bins));
  GA_TRY(ga_make_dense(*bins));
  (*bins)->facts = (ga_facts){0};
  return GA_OK;
}

/* The sum or the maximum of the real VALUES that go to each of SHAPE's elements, as doubles; a
 * maximum of nothing is NaN. Values are left out where SKIPPED. It is an error if BAD is true
 * anywhere; SKIPPED must then be so too. Both may be NULL. It takes over the references to
 * the first two arrays, as a kernel stores what somebody else still holds. */
static ga_status scatter_checked(ga_reduction reduction, ga_array *own_places,
                                 ga_array *own_skipped, ga_array *bad, ga_array *values,
                                 const ga_shape *shape, ga_array **result) {
  GA_LOCAL ga_array *places = own_places;
  GA_LOCAL ga_array *skipped = own_skipped;
  int64_t bins = ga_shape_numel(shape);
  bool is_gpu = values->device->info.is_gpu;
  int64_t runs = is_gpu ? 1 : runs_for(bins, places->numel);
  int64_t copies = is_gpu ? ga_floor_pow2(copies_for(bins, places->numel)) : runs;
  ga_shape spread = ga_matrix_shape(bins, copies);
  GA_LOCAL ga_array *target = NULL;
  bool is_bad = false;
  GA_TRY(make_bins(values->device, reduction, &spread, &target));
  if (copies > 1)
    GA_TRY((is_gpu ? spread_over_copies : spread_over_runs)(&places, bins, copies));
  if (skipped)
    GA_TRY(ga_update_where(&places, skipped, -1));
  ga_replace(&skipped, NULL);
  GA_TRY(ga_scatter_and_probe(target, reduction == GA_SUM ? GA_SCATTER_ADD : GA_SCATTER_MAX, places,
                              runs, values, bad, &is_bad));
  if (is_bad)
    return fail_subscripts();
  if (copies > 1)
    GA_TRY(ga_update_reduced(&target, reduction, 1));
  return ga_reshape(target, shape, result);
}

static ga_status scatter_real(ga_reduction reduction, ga_array *offsets, ga_array *skipped,
                              ga_array *values, const ga_shape *shape, ga_array **result) {
  return scatter_checked(reduction, ga_retain(offsets), skipped ? ga_retain(skipped) : NULL, NULL,
                         values, shape, result);
}

static ga_status count_hits(ga_array *offsets, ga_array *skipped, const ga_shape *shape,
                            ga_array **result) {
  GA_LOCAL ga_array *one = NULL;
  GA_TRY(ga_node_scalar(offsets->device, GA_DOUBLE, 1, &one));
  return scatter_real(GA_SUM, offsets, skipped, one, shape, result);
}

ga_status ga_histogram(ga_array *array, ga_array *edges, int dim, ga_array **counts,
                       ga_array **bins) {
  ga_shape shape = ga_matrix_shape(edges->numel, 1);
  GA_LOCAL ga_array *column = NULL;
  GA_LOCAL ga_array *ascending = NULL;
  bool is_sorted = false;
  GA_TRY(ga_reshape(edges, &shape, &column));
  GA_TRY(ga_rows_are_sorted(column, false, &ascending));
  GA_TRY(ga_is_true(ascending, &is_sorted));
  if (!is_sorted || edges->numel == 0 || array->numel == 0)
    return ga_fail(GA_UNSUPPORTED, "histc: there is no data, or the edges do not ascend");

  GA_LOCAL ga_array *found = NULL;
  GA_LOCAL ga_array *outside = NULL;
  GA_TRY(ga_lookup(column, array, false, &found));
  GA_TRY(ga_slice_along(column, 0, column->numel - 1, 1, 1, &outside));
  GA_TRY(GA_SET(le, &outside, array, outside));
  GA_TRY(GA_SET(not, &outside, outside));
  GA_TRY(ga_update_where(&found, outside, 0));
  ga_replace(&outside, NULL);
  GA_TRY(ga_apply_number(GA_ROW(eq), found, 0, &outside));

  GA_LOCAL ga_array *offsets = NULL;
  ga_view view;
  shape = *ga_shape_of(array);
  dim = ga_shape_resolve_dim(&shape, dim);
  GA_TRY(ga_shape_set(&shape, dim, edges->numel));
  GA_TRY(ga_shape_check(&shape));
  ga_view_dense(&shape, &view);
  GA_TRY(ga_offsets_along(&view, dim, found, &offsets));
  GA_TRY(count_hits(offsets, outside, &shape, counts));
  *bins = ga_take(&found);
  return GA_OK;
}

static ga_status find_extent(ga_array *column, int64_t *extent) {
  GA_LOCAL ga_array *largest = NULL;
  long double number = 0;
  GA_TRY(ga_reduce(GA_MAX, column, 0, &largest, NULL));
  GA_TRY(ga_read_number(largest, &number));
  if (!(number >= 1 && number < 0x1p53))
    return fail_subscripts();
  *extent = (int64_t)number;
  return GA_OK;
}

ga_status ga_check_subscripts(ga_array *column, int64_t *extent) {
  if (*extent < 0)
    GA_TRY(find_extent(column, extent));
  if (ga_facts_are_whole_within(&column->facts, 1, (double)*extent))
    return GA_OK;
  GA_LOCAL ga_array *bad = NULL;
  bool found = false;
  GA_TRY(ga_convert(column, GA_DOUBLE, &bad));
  GA_TRY(GA_UPDATE(is_bad_subscript, &bad, (double)*extent));
  GA_TRY(ga_probe(bad, NULL, &found));
  return found ? fail_subscripts() : GA_OK;
}

/* EXTENTS has one for each column of SUBSCRIPTS; negative ones are filled in. */
static ga_status linear_offsets(ga_array *subscripts, ga_shape *extents, ga_array **offsets) {
  int64_t stride = 1;
  GA_TRY(ga_node_scalar(subscripts->device, GA_INT64, 0, offsets));
  for (int k = 0; k < extents->ndims; k++) {
    GA_LOCAL ga_array *column = NULL;
    GA_LOCAL ga_array *step = NULL;
    GA_TRY(ga_slice_along(subscripts, 1, k, 1, 1, &column));
    GA_TRY(ga_check_subscripts(column, &extents->dims[k]));
    GA_TRY(count_from_zero(&column));
    GA_TRY(ga_node_scalar(column->device, GA_INT64, stride, &step));
    GA_TRY(GA_SET(multiply_add, offsets, column, step, *offsets));
    if (__builtin_mul_overflow(stride, extents->dims[k], &stride))
      return ga_fail(GA_TOO_LARGE, "accumarray: the result exceeds the largest size on the device");
  }
  return GA_OK;
}

ga_status ga_scatter_sum(ga_array *offsets, ga_array *values, const ga_shape *shape,
                         ga_array **sums) {
  if (!ga_is_complex(values))
    return scatter_real(GA_SUM, offsets, NULL, values, shape, sums);
  GA_LOCAL ga_array *part = NULL;
  GA_LOCAL ga_array *imaginary = NULL;
  GA_TRY(GA_SET(real, &part, values));
  GA_TRY(scatter_real(GA_SUM, offsets, NULL, part, shape, sums));
  GA_TRY(GA_SET(imag, &part, values));
  GA_TRY(scatter_real(GA_SUM, offsets, NULL, part, shape, &imaginary));
  GA_TRY(GA_SET(complex, sums, *sums, imaginary));
  (*sums)->maybe_real = ga_is_complex(*sums);
  return GA_OK;
}

static ga_status fill_untouched(ga_array **bins, ga_array *offsets, double fill) {
  GA_LOCAL ga_array *untouched = NULL;
  GA_TRY(count_hits(offsets, NULL, ga_shape_of(*bins), &untouched));
  GA_TRY(GA_UPDATE(eq, &untouched, 0));
  return ga_update_where(bins, untouched, fill);
}

/* A minimum is the negated maximum of the negated values. The host fills the gaps between floats
 * only with 0, and only if no value lies beyond it; otherwise they are NaN. */
static ga_status scatter_extremum(bool least, ga_array *offsets, ga_array *values,
                                  const ga_shape *shape, double fill, ga_array **bins) {
  if (ga_is_complex(values) || values->type == GA_BOOL || values->type == GA_INT64 ||
      values->type == GA_UINT64)
    return ga_fail(GA_UNSUPPORTED, "accumarray: min and max need values that fit a double");
  GA_LOCAL ga_array *keys = NULL;
  GA_LOCAL ga_array *missing = NULL;
  bool fills = ga_type_is_integer(values->type);
  GA_TRY(ga_convert(values, GA_DOUBLE, &keys));
  GA_TRY(GA_UPDATE(times, &keys, least ? -1 : 1));
  if (!fills && fill == 0) {
    GA_LOCAL ga_array *within = NULL;
    GA_TRY(ga_apply_number(GA_ROW(ge), keys, 0, &within));
    GA_TRY(ga_is_true(within, &fills));
  }
  GA_TRY(GA_SET(isnan, &missing, keys));
  GA_TRY(scatter_real(GA_MAX, offsets, missing, keys, shape, bins));
  GA_TRY(GA_UPDATE(times, bins, least ? -1 : 1));
  GA_TRY(GA_SET(isnan, &missing, *bins));
  return fills ? ga_update_where(bins, missing, fill) : GA_OK;
}

/* Real sums into so many bins, checked by the kernel that adds. MASK may be NULL. */
static ga_status add_into_line(ga_array *mask, ga_array *subscripts, ga_array *values,
                               const ga_shape *shape, ga_array **result) {
  GA_LOCAL ga_array *bad = NULL;
  GA_LOCAL ga_array *skipped = NULL;
  GA_LOCAL ga_array *offsets = NULL;
  GA_LOCAL ga_array *bins = NULL;
  int64_t limit = ga_shape_numel(shape);
  GA_TRY(ga_convert(subscripts, GA_DOUBLE, &skipped));
  GA_TRY(GA_UPDATE(is_bad_subscript, &skipped, (double)limit));
  bad = ga_retain(skipped);
  if (mask) {
    GA_LOCAL ga_array *chosen = NULL;
    GA_TRY(ga_reshape(mask, ga_shape_of(subscripts), &chosen));
    GA_TRY(GA_SET(and, &bad, bad, chosen));
    GA_TRY(GA_SET(not, &chosen, chosen));
    GA_TRY(GA_SET(or, &skipped, skipped, chosen));
  }
  /* That spares the wait. Leaving the check out would take another kernel. */
  if (ga_facts_are_whole_within(&subscripts->facts, 1, (double)limit))
    bad->facts = ga_facts_of_whole(0, 0);
  offsets = ga_retain(subscripts);
  GA_TRY(count_from_zero(&offsets));
  GA_TRY(scatter_checked(GA_SUM, ga_take(&offsets), ga_take(&skipped), bad, values, shape, &bins));
  if (!mask && !ga_is_volatile(subscripts))
    ga_facts_learn_subscripts(&subscripts->facts, limit);
  return ga_cast(bins, ga_type_is_float(values->type) ? values->type : GA_DOUBLE, result);
}

ga_status ga_accumulate_selected(ga_array *mask, ga_array *subscripts, ga_array *values,
                                 const ga_shape *shape, ga_array **result) {
  GA_TRY(ga_settle(subscripts));
  GA_TRY(ga_settle(values));
  GA_TRY(ga_shape_check(shape));
  if (subscripts->type == GA_BOOL || ga_is_complex(subscripts) || ga_is_complex(values) ||
      ga_shape_numel(shape) == 0)
    return ga_fail(GA_UNSUPPORTED, "accumarray: this form needs its subscripts selected first");
  return add_into_line(mask, subscripts, values, shape, result);
}

ga_status ga_accumulate(ga_reduction reduction, ga_array *subscripts, ga_array *values,
                        const ga_shape *shape, double fill, ga_array **result) {
  GA_TRY(ga_settle(subscripts));
  GA_TRY(ga_settle(values));
  const ga_shape *table = ga_shape_of(subscripts);
  if (subscripts->numel == 0 || table->ndims > 2 || table->dims[1] > GA_MAX_DIMS ||
      subscripts->type == GA_BOOL || ga_is_complex(subscripts) ||
      (reduction != GA_SUM && reduction != GA_MIN && reduction != GA_MAX))
    return ga_fail(GA_UNSUPPORTED, "accumarray: this form does not run on the device");
  ga_shape extents = {.ndims = (int)table->dims[1]};
  if ((values->numel != 1 && values->numel != table->dims[0]) ||
      (shape && extents.ndims > 1 && shape->ndims != extents.ndims))
    return ga_fail(GA_INVALID, "accumarray: dimension mismatch");
  bool is_line = extents.ndims == 1 && reduction == GA_SUM && fill == 0 && !ga_is_complex(values);
  ga_shape line = ga_matrix_shape(0, 1);
  if (is_line && !shape) {
    GA_TRY(find_extent(subscripts, &line.dims[0]));
    shape = &line;
  }
  if (shape)
    GA_TRY(ga_shape_check(shape));
  if (is_line && ga_shape_numel(shape) > 0)
    return add_into_line(NULL, subscripts, values, shape, result);
  for (int k = 0; k < extents.ndims; k++)
    extents.dims[k] = !shape ? -1 : extents.ndims == 1 ? ga_shape_numel(shape) : shape->dims[k];

  GA_LOCAL ga_array *offsets = NULL;
  GA_LOCAL ga_array *column = NULL;
  GA_LOCAL ga_array *bins = NULL;
  ga_shape length = ga_matrix_shape(values->numel, 1);
  GA_TRY(linear_offsets(subscripts, &extents, &offsets));
  GA_TRY(ga_reshape(values, &length, &column));
  ga_shape_trim(&extents);
  shape = shape ? shape : &extents;
  if (reduction != GA_SUM) {
    GA_TRY(scatter_extremum(reduction == GA_MIN, offsets, column, shape, fill, &bins));
    return ga_cast(bins, values->type, result);
  }
  GA_TRY(ga_scatter_sum(offsets, column, shape, &bins));
  if (fill != 0)
    GA_TRY(fill_untouched(&bins, offsets, fill));
  return ga_cast(bins, ga_type_is_float(values->type) ? values->type : GA_DOUBLE, result);
}
