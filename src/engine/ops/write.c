#include "ops/write.h"

#include "graph/apply.h"
#include "graph/cut.h"
#include "graph/job.h"

static ga_status try_write(const ga_array *target, const ga_view *region, ga_array *value) {
  ga_job job;
  GA_TRY(ga_job_begin(&job, GA_MAP, ga_shape_numel(&region->shape), 1, &value));
  ga_program_store(&job.program, ga_job_value(&job, value, target->type),
                   ga_buffer_at(target->buffer, target->type, region->offset), region);
  return ga_job_run(&job);
}

ga_status ga_write(const ga_array *target, const ga_view *region, ga_array *value) {
  if (ga_shape_numel(&region->shape) > 0)
    GA_TRY_AGAIN(try_write(target, region, value));
  return GA_OK;
}

static ga_status try_scatter(const ga_array *target, ga_scatter_mode mode, ga_array *offsets,
                             ga_array *value) {
  ga_job job;
  GA_TRY(ga_job_begin(&job, GA_MAP, offsets->numel, 2, (ga_array *[]){offsets, value}));
  int stored = ga_job_value(&job, value, target->type);
  ga_program_scatter(&job.program, mode, stored, target->buffer->memory.pointer,
                     ga_job_value(&job, offsets, GA_INT64));
  return ga_job_run(&job);
}

ga_status ga_scatter(const ga_array *target, ga_scatter_mode mode, ga_array *offsets,
                     ga_array *value) {
  if (offsets->numel > 0)
    GA_TRY_AGAIN(try_scatter(target, mode, offsets, value));
  return GA_OK;
}

ga_status ga_gather(const ga_array *source, ga_array *offsets, ga_array **result) {
  GA_LOCAL ga_array *node = NULL;
  GA_TRY(ga_node_create(source->device, GA_NODE_GATHER, source->type, ga_shape_of(offsets), &node));
  ga_node_add_operand(node, offsets);
  ga_node_read(node, source->buffer);
  ga_node_inherit(node, source);
  GA_TRY(ga_cut(node));
  *result = ga_take(&node);
  return GA_OK;
}

/* Each place learns the number of its last writer. Only the places named are ever touched, so the
 * time does not depend on the target's size. */
ga_status ga_scatter_in_order(const ga_array *target, ga_array *offsets, ga_array *value) {
  ga_device *device = target->device;
  ga_shape whole = ga_matrix_shape(ga_view_span(&target->view).highest + 1, 1);
  GA_LOCAL ga_array *last_writers = NULL;
  GA_LOCAL ga_array *writers = NULL;
  GA_LOCAL ga_array *nobody = NULL;
  GA_TRY(ga_node_allocate(device, GA_INT64, &whole, &last_writers));
  GA_TRY(ga_iota(device, ga_shape_of(offsets), 0, &writers));
  GA_TRY(ga_node_scalar(device, GA_INT64, -1, &nobody));
  GA_TRY(ga_scatter(last_writers, GA_SCATTER_SET, offsets, nobody));
  GA_TRY(ga_scatter(last_writers, GA_SCATTER_MAX, offsets, writers));

  GA_LOCAL ga_array *winners = NULL;
  GA_LOCAL ga_array *wins = NULL;
  GA_LOCAL ga_array *chosen = NULL;
  GA_TRY(ga_gather(last_writers, offsets, &winners));
  GA_TRY(GA_APPLY(eq, &wins, winners, writers));
  ga_replace(&winners, NULL);
  GA_TRY(GA_APPLY(merge, &chosen, wins, offsets, nobody));
  ga_replace(&wins, NULL);
  return ga_scatter(target, GA_SCATTER_SET, chosen, value);
}
