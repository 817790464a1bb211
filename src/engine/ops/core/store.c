#include "ops/core/store.h"

#include "ops/core/formula.h"
#include "schedule/cut.h"
#include "schedule/job.h"

static ga_status try_scatter(const ga_array *target, ga_scatter_mode mode, ga_array *offsets,
                             int64_t runs, ga_array *value, ga_array *condition, bool *found) {
  ga_job job;
  GA_TRY(ga_job_begin(&job, GA_MAP, offsets->numel, condition ? 3 : 2,
                      (ga_array *[]){offsets, value, condition}));
  int stored = ga_job_value(&job, value, target->type);
  ga_program_scatter(&job.program, mode, stored, target->buffer->memory.pointer,
                     ga_job_value(&job, offsets, GA_INT64));
  job.program.work.private_run /= runs;
  job.program.guards_scatter = condition != NULL;
  if (condition)
    ga_job_probe(&job, condition);
  GA_TRY(ga_job_run(&job));
  *found = job.found;
  return GA_OK;
}

ga_status ga_scatter_and_probe(const ga_array *target, ga_scatter_mode mode, ga_array *offsets,
                               int64_t runs, ga_array *value, ga_array *condition, bool *found) {
  *found = false;
  if (offsets->numel > 0)
    GA_TRY_AGAIN(try_scatter(target, mode, offsets, runs, value, condition, found));
  return GA_OK;
}

ga_status ga_scatter(const ga_array *target, ga_scatter_mode mode, ga_array *offsets,
                     ga_array *value) {
  bool found = false;
  return ga_scatter_and_probe(target, mode, offsets, 1, value, NULL, &found);
}

ga_status ga_gather(const ga_array *source, ga_array *offsets, ga_array **result) {
  return ga_gather_shifted(source, offsets, 0, result);
}

ga_status ga_gather_shifted(const ga_array *source, ga_array *offsets, int64_t shift,
                            ga_array **result) {
  GA_LOCAL ga_array *node = NULL;
  GA_TRY(ga_node_create(source->device, GA_NODE_GATHER, source->type, ga_shape_of(offsets), &node));
  ga_node_add_operand(node, offsets);
  ga_node_read(node, source->buffer);
  node->view.offset = shift;
  ga_node_inherit(node, source);
  GA_TRY(ga_cut(node));
  *result = ga_take(&node);
  return GA_OK;
}

/* The offsets of the writers that the table names, and -1 for the others. Its last slot is spare.
 */
static ga_status winning_offsets(ga_array *offsets, ga_array *writers, const ga_array *last_writers,
                                 ga_array *slots, ga_array **result) {
  GA_LOCAL_FORMULA(f, offsets->device);
  GA_LOCAL ga_array *winners = NULL;
  GA_TRY(ga_gather(last_writers, slots, &winners));
  ga_array *spare = ga_number_term(f, GA_INT64, last_writers->numel - 1);
  ga_array *wins = GA_TERM(f, and, GA_TERM(f, eq, winners, writers), GA_TERM(f, lt, slots, spare));
  return ga_conclude(f, GA_TERM(f, merge, wins, offsets, ga_number_term(f, GA_INT64, -1)), result);
}

/* Each place learns the number of its last writer, in its slot of a table. Only the slots named are
 * ever touched, so the time does not depend on the table's size. */
static ga_status scatter_last(const ga_array *target, ga_array *offsets, ga_array *value,
                              const ga_array *last_writers, ga_array *slots) {
  GA_LOCAL_FORMULA(f, target->device);
  GA_LOCAL ga_array *chosen = NULL;
  ga_array *writers = ga_counting_term(f, *ga_shape_of(offsets), 0);
  ga_array *nobody = ga_number_term(f, GA_INT64, -1);
  GA_TRY(f->status);
  GA_TRY(ga_scatter(last_writers, GA_SCATTER_SET, slots, nobody));
  GA_TRY(ga_scatter(last_writers, GA_SCATTER_MAX, slots, writers));
  GA_TRY(winning_offsets(offsets, writers, last_writers, slots, &chosen));
  return ga_scatter(target, GA_SCATTER_SET, chosen, value);
}

/* The offsets from FIRST on, as slots below COUNT; all others get the slot COUNT. */
static ga_status window_slots(ga_array *offsets, int64_t first, int64_t count, ga_array **result) {
  GA_LOCAL_FORMULA(f, offsets->device);
  ga_array *start = ga_number_term(f, GA_INT64, first);
  ga_array *spare = ga_number_term(f, GA_INT64, count);
  ga_array *slots = GA_TERM(f, min, GA_TERM(f, minus, offsets, start), spare);
  return ga_conclude(f, GA_TERM(f, merge, GA_TERM(f, ge, offsets, start), slots, spare), result);
}

/* A table for all of a large target could dwarf it, so then it covers one window at a time. */
ga_status ga_scatter_in_order(const ga_array *target, ga_array *offsets, ga_array *value) {
  enum { NEGLIGIBLE_SLOTS = 1 << 24, SLOTS_FOR_EACH_OFFSET = 4 };
  ga_span span = ga_view_span(&target->view);
  int64_t places = span.highest - span.lowest + 1;
  int64_t window = ga_max(NEGLIGIBLE_SLOTS, SLOTS_FOR_EACH_OFFSET * offsets->numel);
  window = ga_min(places, ga_max(window, ga_ceil_div(places * ga_types[target->type].size, 8)));
  GA_LOCAL ga_array *last_writers = NULL;
  ga_shape shape = ga_matrix_shape(window + 1, 1);
  GA_TRY(ga_node_allocate(target->device, GA_INT64, &shape, &last_writers));
  for (int64_t first = span.lowest; first <= span.highest; first += window) {
    GA_LOCAL ga_array *slots = first == 0 && window == places ? ga_retain(offsets) : NULL;
    if (!slots)
      GA_TRY(window_slots(offsets, first, window, &slots));
    GA_TRY(scatter_last(target, offsets, value, last_writers, slots));
  }
  return GA_OK;
}
