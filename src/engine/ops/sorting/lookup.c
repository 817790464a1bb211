/* Binary search, as one fused expression of gathers. */
#include "ops/sorting/lookup.h"

#include "ops/core/compose.h"
#include "ops/core/store.h"
#include "schedule/evaluate.h"

static ga_status is_descending(ga_array *column, bool *result) {
  GA_LOCAL ga_array *first = NULL;
  GA_LOCAL ga_array *last = NULL;
  GA_TRY(ga_slice_along(column, 0, 0, 1, 1, &first));
  GA_TRY(ga_slice_along(column, 0, column->numel - 1, 1, 1, &last));
  GA_TRY(GA_SET(gt, &first, first, last));
  return ga_probe(first, NULL, result);
}

/* Moves each offset on by STEP, unless its value precedes the entry there. */
static ga_status try_step(const ga_array *table, const ga_op *precedes, ga_array *values,
                          int64_t step, ga_array **offsets) {
  GA_LOCAL ga_array *further = NULL;
  GA_LOCAL ga_array *stays = NULL;
  GA_LOCAL ga_array *one = NULL;
  GA_TRY(ga_node_scalar(table->device, GA_INT64, 1, &one));
  GA_TRY(ga_node_scalar(table->device, GA_INT64, step, &further));
  GA_TRY(GA_SET(multiply_add, &further, further, one, *offsets));
  GA_TRY(ga_gather(table, further, &stays));
  GA_TRY(ga_set(precedes, &stays, (ga_array *[]){values, stays}));
  return GA_SET(merge, offsets, stays, *offsets, further);
}

/* COLUMN is dense. */
static ga_status search(ga_array *column, const ga_op *precedes, ga_array *values, bool exact,
                        ga_array **result) {
  GA_LOCAL ga_array *found = NULL;
  GA_LOCAL ga_array *missed = NULL;
  GA_TRY(ga_constant(values->device, GA_INT64, ga_shape_of(values), &column->view.offset, &found));
  for (int64_t left = column->numel; left > 1; left -= left / 2)
    GA_TRY(try_step(column, precedes, values, left / 2, &found));
  GA_TRY(ga_gather(column, found, &missed));
  GA_TRY(ga_set(exact ? GA_ROW(ne) : precedes, &missed, (ga_array *[]){values, missed}));
  GA_TRY(ga_update_class(&found, GA_DOUBLE));
  GA_TRY(GA_UPDATE(plus, &found, (double)(1 - column->view.offset)));
  GA_TRY(ga_update_where(&found, missed, 0));
  found->facts = ga_facts_of_whole(0, (double)column->numel);
  *result = ga_take(&found);
  return GA_OK;
}

ga_status ga_lookup_ascending(ga_array *table, ga_array *values, ga_array **result) {
  GA_TRY(ga_make_dense(table));
  return search(table, GA_ROW(lt), values, false, result);
}

ga_status ga_lookup(ga_array *table, ga_array *values, bool exact, ga_array **result) {
  GA_TRY(ga_settle(table));
  GA_TRY(ga_settle(values));
  if (ga_is_complex(table) || ga_is_complex(values))
    return ga_fail(GA_UNSUPPORTED, "lookup: the arguments are complex");
  if (table->numel == 0 || values->numel == 0)
    return ga_constant(values->device, GA_DOUBLE, ga_shape_of(values), &(double){0}, result);
  GA_LOCAL ga_array *column = NULL;
  ga_shape shape = ga_matrix_shape(table->numel, 1);
  bool descending = false;
  GA_TRY(ga_reshape(table, &shape, &column));
  GA_TRY(ga_make_dense(column));
  GA_TRY(is_descending(column, &descending));
  return search(column, descending ? GA_ROW(gt) : GA_ROW(lt), values, exact, result);
}
