#include "schedule/evaluate.h"

#include "schedule/job.h"
#include "schedule/sums.h"

static ga_status try_store(ga_array *node, bool is_cut) {
  ga_job job;
  GA_TRY(ga_job_begin(&job, GA_MAP, node->numel, 1, &node));
  job.is_cut = is_cut;
  ga_job_keep(&job, node);
  return ga_job_run(&job);
}

static ga_status store(ga_array *node, bool is_cut) {
  GA_TRY_AGAIN(try_store(node, is_cut));
  return GA_OK;
}

static ga_status evaluate(ga_array *node, bool is_cut);

static ga_status evaluate_alias(ga_array *node, bool is_cut) {
  ga_array *operand = node->operands[0];
  GA_TRY(evaluate(operand, is_cut));
  ga_view view;
  if (operand->kind != GA_NODE_DATA || operand->type != node->type ||
      !ga_view_reshape(&operand->view, ga_shape_of(node), &view))
    return store(node, is_cut);
  ga_node_become_data(node, operand->buffer, &view);
  return GA_OK;
}

static ga_status evaluate(ga_array *node, bool is_cut) {
  GA_TRY(ga_device_check(node->device));
  if (node->kind == GA_NODE_SUM)
    return ga_evaluate_sums(node->device);
  if (node->kind == GA_NODE_ALIAS)
    return evaluate_alias(node, is_cut);
  return ga_is_deferred(node) || node->view.jump_count > 0 ? store(node, is_cut) : GA_OK;
}

ga_status ga_evaluate(ga_array *array) { return evaluate(array, false); }
ga_status ga_evaluate_for_cut(ga_array *node) { return evaluate(node, true); }
ga_status ga_detach(ga_array *node) { return store(node, false); }

ga_status ga_make_dense(ga_array *node) {
  GA_TRY(ga_evaluate(node));
  if (node->numel == 0 || (node->kind == GA_NODE_DATA && ga_view_is_dense(&node->view)))
    return GA_OK;
  return store(node, false);
}

static ga_status try_probe(ga_array *condition, const ga_array *also_keep, bool *found) {
  ga_job job;
  GA_TRY(ga_job_begin(&job, GA_MAP, condition->numel, 1, &condition));
  if (also_keep && ga_is_deferred(also_keep))
    ga_job_keep(&job, also_keep);
  ga_job_probe(&job, condition);
  GA_TRY(ga_job_run(&job));
  *found = job.found;
  return GA_OK;
}

ga_status ga_probe(ga_array *condition, const ga_array *also_keep, bool *found) {
  *found = false;
  if (condition->numel > 0)
    GA_TRY_AGAIN(try_probe(condition, also_keep, found));
  return GA_OK;
}

ga_status ga_for_each_held_expression(ga_device *device, ga_status (*visit)(ga_array *)) {
  /* Evaluating changes the list, so nodes move one by one from a private one. */
  ga_link pending;
  ga_link_append(&device->deferred, &pending);
  ga_link_remove(&device->deferred);
  ga_status status = GA_OK;
  while (!ga_link_is_alone(&pending)) {
    ga_array *node = GA_OWNER(pending.previous, ga_array, deferred);
    ga_link_remove(&node->deferred);
    ga_link_append(device->deferred.next, &node->deferred);
    if (status == GA_OK && ga_is_held(node))
      status = visit(node);
  }
  return status;
}
