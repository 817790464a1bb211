#include "schedule/in_place.h"

#include "base/interrupt.h"
#include "graph/build.h"
#include "schedule/evaluate.h"
#include "schedule/job.h"

/* With more readers than this, all are moved out, so that no write has a long list to go through.
 */
enum { MOST_BYSTANDERS = 16 };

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

/* WRITTEN is NULL for the whole buffer. */
static bool is_disturbed(const ga_array *reader, const ga_array *target, const ga_view *written) {
  if (reader == target)
    return false;
  return !written || reader->kind == GA_NODE_GATHER ||
         ga_types[reader->type].size != ga_types[target->type].size ||
         ga_views_may_overlap(&reader->view, written);
}

static ga_array *first_disturbed(const ga_array *target, const ga_view *written) {
  GA_EACH_LINK (link, &target->buffer->readers) {
    ga_array *reader = GA_OWNER(link, ga_array, reader);
    if (is_disturbed(reader, target, written))
      return reader;
  }
  return NULL;
}

ga_status ga_claim_region(const ga_array *target, const ga_view *region, int64_t budget,
                          bool *claimed) {
  *claimed = false;
  if (target->references > 1 || target->kind != GA_NODE_DATA ||
      !ga_buffer_is_writable(target->buffer) || ga_view_repeats(&target->view))
    return GA_OK;
  const ga_view *written = target->buffer->references > MOST_BYSTANDERS ? NULL : region;
  int64_t work = 0;
  GA_EACH_LINK (link, &target->buffer->readers) {
    const ga_array *reader = GA_OWNER(link, ga_array, reader);
    work += is_disturbed(reader, target, written) ? reader->numel : 0;
    if (work >= budget)
      return GA_OK;
  }
  for (ga_array *found; (found = first_disturbed(target, written));) {
    GA_LOCAL ga_array *reader = ga_retain(found);
    GA_TRY(ga_detach(reader));
  }
  *claimed = true;
  return GA_OK;
}

ga_status ga_try_in_place(ga_array *node, bool *is_done) {
  *is_done = false;
  if (node->kind != GA_NODE_UPDATE || !ga_is_thin(ga_box_numel(&node->box), node->numel))
    return GA_OK;
  const ga_array *base = node->operands[0];
  if (base->kind != GA_NODE_DATA || base->type != node->type || !ga_view_is_dense(&base->view))
    return GA_OK;
  ga_view view;
  ga_box_view(&node->box, &view);
  view.offset += base->view.offset;
  bool claimed = false;
  GA_TRY(ga_claim_region(base, &view, node->numel / 4, &claimed));
  if (!claimed)
    return GA_OK;
  GA_HOLD_INTERRUPTS_IF(true);
  GA_TRY(ga_write(base, &view, node->operands[1]));
  ga_view_dense(ga_shape_of(node), &view);
  view.offset = base->view.offset;
  ga_node_become_data(node, base->buffer, &view);
  node->was_computed = *is_done = true;
  return GA_OK;
}
