/* Repeating each element along a dimension. */
#include "ops/core/compact.h"
#include "ops/core/formula.h"
#include "ops/core/transfer.h"
#include "schedule/elementwise.h"
#include "schedule/evaluate.h"

/* A dimension for the copies goes in front of DIM; a reshape then joins the two. */
static ga_status repeat_evenly(ga_array *array, int dim, int64_t copies, ga_array **result) {
  ga_axis axis = ga_shape_axis(ga_shape_of(array), dim);
  GA_LOCAL ga_array *split = NULL;
  GA_LOCAL ga_array *spread = NULL;
  ga_shape parts = {4, {axis.inner, 1, axis.length, axis.outer}};
  GA_TRY(ga_reshape(array, &parts, &split));
  parts.dims[1] = copies;
  GA_TRY(ga_shape_check(&parts));
  GA_TRY(ga_broadcast(split, &parts, &spread));
  ga_shape shape = *ga_shape_of(array);
  GA_TRY(ga_shape_set(&shape, dim, axis.length * copies));
  return ga_reshape(spread, &shape, result);
}

static ga_status check_counts(ga_array *counts) {
  GA_LOCAL_FORMULA(f, counts->device);
  GA_LOCAL ga_array *bad = NULL;
  bool found = false;
  ga_array *raised = GA_TERM(f, plus, counts, ga_number_term(f, GA_DOUBLE, 1));
  GA_TRY(ga_conclude(f, GA_TERM(f, is_bad_subscript, raised, ga_number_term(f, GA_DOUBLE, 0x1p53)),
                     &bad));
  GA_TRY(ga_probe(bad, NULL, &found));
  return found ? ga_fail(GA_INVALID, "repelem: the counts must be whole and not negative") : GA_OK;
}

static ga_status pick(ga_array *array, ga_array *numbers, ga_array **result) {
  return ga_index(array, 1, &(ga_subscript){.kind = GA_ARRAY, .array = numbers}, result);
}

/* Each position with a count is written where its copies start; a running maximum fills them in. */
static ga_status repeated_positions(ga_array *counts, ga_array **result) {
  GA_LOCAL ga_array *kept = NULL;
  GA_LOCAL ga_array *lengths = NULL;
  GA_LOCAL ga_array *ends = NULL;
  GA_LOCAL ga_array *sum = NULL;
  long double total = 0;
  GA_TRY(ga_positions_of(counts, &kept));
  GA_TRY(pick(counts, kept, &lengths));
  GA_TRY(ga_scan(GA_SUM, lengths, 0, &ends, NULL));
  GA_TRY(ga_reduce(GA_SUM, counts, 0, &sum, NULL));
  GA_TRY(ga_read_number(sum, &total));

  GA_LOCAL_FORMULA(f, counts->device);
  GA_LOCAL ga_array *starts = NULL;
  GA_LOCAL ga_array *marks = NULL;
  ga_shape shape = ga_matrix_shape(total < 0x1p62 ? (int64_t)total : INT64_MAX, 1);
  GA_TRY(ga_constant(counts->device, GA_DOUBLE, &shape, &(double){0}, &marks));
  GA_TRY(ga_conclude(
      f, GA_TERM(f, plus, GA_TERM(f, minus, ends, lengths), ga_number_term(f, GA_DOUBLE, 1)),
      &starts));
  GA_TRY(ga_assign(&marks, 1, &(ga_subscript){.kind = GA_ARRAY, .array = starts}, kept));
  GA_TRY(ga_scan(GA_MAX, marks, 0, result, NULL));
  (*result)->facts = ga_facts_of_whole(1, (double)counts->numel);
  return GA_OK;
}

ga_status ga_repeat(ga_array *array, int dim, ga_array *counts, ga_array **result) {
  GA_TRY(ga_check_devices(2, (ga_array *[]){array, counts}));
  GA_TRY(ga_check_ndims(dim + 1));
  GA_TRY(ga_settle(counts));
  const ga_shape *shape = ga_shape_of(array);
  if (dim < 0 || ga_is_complex(counts) ||
      (counts->numel != 1 && counts->numel != ga_extent(shape, dim)))
    return ga_fail(GA_INVALID, "repelem: there must be one real count, or one for each position");
  long double copies = -1;
  if (counts->numel == 1)
    GA_TRY(ga_read_number(counts, &copies));
  if (copies >= 0 && copies < 0x1p53 && copies == (int64_t)copies)
    return repeat_evenly(array, dim, (int64_t)copies, result);

  GA_LOCAL_FORMULA(f, counts->device);
  GA_LOCAL ga_array *column = NULL;
  GA_LOCAL ga_array *positions = NULL;
  counts = ga_reshaped_term(f, ga_matrix_shape(counts->numel, 1), counts);
  GA_TRY(ga_conclude(f, ga_converted_term(f, GA_DOUBLE, counts), &column));
  GA_TRY(check_counts(column));
  GA_TRY(repeated_positions(column, &positions));
  ga_subscript all[GA_MAX_DIMS] = {{.kind = GA_COLON}};
  all[dim] = (ga_subscript){.kind = GA_ARRAY, .array = positions};
  return ga_index(array, (int)ga_max(shape->ndims, dim + 1), all, result);
}
