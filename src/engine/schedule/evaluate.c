#include "schedule/evaluate.h"

#include "graph/build.h"
#include "schedule/in_place.h"
#include "schedule/lines.h"

enum {
  MOST_OBSTACLES = 160, /* That wait, each for the next. */
  MOST_STORES = 8,
  MOST_NODES_IN_COMPANY = 96,
};

/* ---- Nodes that only look at another ---- */

static bool is_window(const ga_array *node) {
  return node->kind == GA_NODE_ALIAS || node->kind == GA_NODE_VIEW;
}

/* Makes a window on stored data a plain view of its buffer, if strides can say that. */
static bool resolve(ga_array *node) {
  const ga_array *source = node->operands[0];
  ga_view view;
  if (source->kind != GA_NODE_DATA || source->type != node->type || source->view.jump_count > 0)
    return false;
  if (node->kind == GA_NODE_ALIAS) {
    if (!ga_view_reshape(&source->view, ga_shape_of(node), &view))
      return false;
  } else {
    if (!ga_view_is_dense(&source->view))
      return false;
    ga_view_copy(&view, &node->view);
    view.offset += source->view.offset;
  }
  ga_node_become_data(node, source->buffer, &view);
  return true;
}

/* Such views are thin slices, taken a moment ago. */
void ga_resolve_views_of(const ga_array *source) {
  enum { MOST_ASKED = 64 };
  ga_link *head = &source->device->deferred;
  ga_link *link = head->previous;
  for (int asked = 0; link != head && asked < MOST_ASKED && source->uses > 0; asked++) {
    ga_array *node = GA_OWNER(link, ga_array, deferred);
    link = link->previous;
    if (node->kind == GA_NODE_VIEW && node->operands[0] == source)
      resolve(node);
  }
}

static bool needs_work(const ga_array *node) {
  return ga_is_deferred(node) || node->view.jump_count > 0;
}

/* The node that needs a kernel next if NODE is to be evaluated, or NULL. */
static ga_array *next_for(ga_array *node) {
  if (is_window(node)) {
    ga_array *beneath = needs_work(node->operands[0]) ? next_for(node->operands[0]) : NULL;
    if (beneath)
      return beneath;
    resolve(node);
  }
  return needs_work(node) ? node : NULL;
}

/* ---- One kernel ---- */

static ga_status run_map(ga_array *lead, ga_demand *demand, ga_job_terms terms, ga_job *job) {
  ga_job_open(job, lead->device, GA_MAP, lead->numel, terms);
  GA_TRY(ga_job_add(job, lead));
  ga_job_entry(job, lead)->is_root = true;
  ga_job_serve(job, lead, demand);
  for (int k = 0; k < demand->count; k++) {
    ga_array *node = demand->nodes[k];
    bool is_inside = node->visit == job->visit;
    /* What a condition asks about is stored with it. */
    if (is_inside && lead == demand->condition && ga_job_entry(job, node))
      ga_job_keep(job, node);
    if (is_inside || !terms.has_company || node->numel != lead->numel ||
        job->kept_count >= MOST_STORES || job->node_count > MOST_NODES_IN_COMPANY)
      continue;
    GA_TRY(ga_job_add(job, node));
    ga_job_keep(job, node);
  }
  return ga_run_for(job, demand);
}

/* Runs one kernel towards LEAD, or names in TERMS what must come first. */
static ga_status run_kernel(ga_array *lead, ga_demand *demand, ga_job_terms terms, ga_job *job) {
  ga_array *reduction = ga_first_reduction(lead);
  ga_device *device = lead->device;
  int payer = device->payer;
  ga_array *payee = reduction ? reduction : lead;
  device->payer = payee->payer ? payee->payer : payer;
  bool is_done = false;
  ga_status status =
      reduction || lead == demand->condition ? GA_OK : ga_try_in_place(lead, &is_done);
  ga_demand ready = *demand;
  ga_array *without_reductions[GA_MOST_DEMANDED];
  if (!reduction) {
    ready.count = 0;
    ready.nodes = without_reductions;
    for (int k = 0; k < demand->count && !is_done; k++)
      if (ga_is_deferred(demand->nodes[k]) && !ga_first_reduction(demand->nodes[k]))
        without_reductions[ready.count++] = demand->nodes[k];
  }
  terms.has_company = !terms.is_piece && (reduction || ready.count > 1);
  while (status == GA_OK && !is_done) {
    status =
        reduction ? ga_run_lines(reduction, &ready, terms, job) : run_map(lead, &ready, terms, job);
    is_done = status != GA_TOO_LARGE || !terms.has_company;
    status = is_done ? status : GA_OK;
    terms.has_company = false;
  }
  demand->is_answered = ready.is_answered;
  demand->found = ready.found;
  device->payer = payer;
  return status;
}

/* ---- All that a demand needs ---- */

typedef struct {
  int count;
  ga_array *nodes[MOST_OBSTACLES];
  bool is_piece[MOST_OBSTACLES];
} obstacles;

static void release_obstacles(obstacles *stack) {
  while (stack->count > 0)
    ga_release(stack->nodes[--stack->count]);
}

/* The latest obstacle comes first, then the condition, then the nodes in their order. */
static ga_status serve(int count, ga_array *const *nodes, ga_demand *asked, bool may_skip,
                       ga_job_terms terms) {
  __attribute__((cleanup(release_obstacles))) obstacles stack;
  stack.count = 0;
  ga_job job;
  for (;;) {
    ga_array *open[GA_MOST_DEMANDED];
    ga_demand demand = {.nodes = open};
    ga_job_terms now = terms;
    if (stack.count > 0) {
      open[0] = next_for(stack.nodes[stack.count - 1]);
      if (!open[0]) {
        ga_release(stack.nodes[--stack.count]);
        continue;
      }
      demand.count = 1;
      now.is_piece = now.is_cut = stack.is_piece[stack.count - 1];
    } else {
      demand.condition = asked->is_answered ? NULL : asked->condition;
      for (int k = 0; k < count; k++) {
        ga_array *next = next_for(nodes[k]);
        if (next && !(may_skip && next->was_computed))
          open[demand.count++] = next;
      }
      if (!demand.condition && demand.count == 0)
        return GA_OK;
    }

    ga_array *obstacle = NULL;
    now.obstacle = stack.count < MOST_OBSTACLES ? &obstacle : NULL;
    job.has_split = false;
    /* The kernel may leave one of them without any other reference. */
    for (int k = 0; k < demand.count; k++)
      ga_retain(open[k])->uses++;
    ga_status status =
        run_kernel(demand.condition ? demand.condition : open[0], &demand, now, &job);
    if (obstacle) {
      stack.is_piece[stack.count] = job.has_split;
      stack.nodes[stack.count++] = ga_retain(obstacle);
    }
    for (int k = 0; k < demand.count; k++) {
      open[k]->uses--;
      ga_release(open[k]);
    }
    asked->is_answered |= demand.is_answered;
    asked->found |= demand.found;
    GA_TRY(status == GA_AGAIN ? GA_OK : status);
  }
}

static ga_status evaluate(ga_array *node, ga_job_terms terms) {
  GA_TRY(ga_device_check(node->device));
  if (!needs_work(node))
    return GA_OK;
  /* An inner node may lose its last user to the kernel that computes it. */
  GA_LOCAL ga_array *held = ga_retain(node);
  return serve(1, &held, &(ga_demand){0}, false, terms);
}

ga_status ga_evaluate(ga_array *array) { return evaluate(array, (ga_job_terms){0}); }

ga_status ga_evaluate_for_cut(ga_array *node) {
  return evaluate(node, (ga_job_terms){.is_cut = true});
}

ga_status ga_evaluate_piece(ga_array *node) {
  return evaluate(node, (ga_job_terms){.is_cut = true, .is_piece = true});
}

ga_status ga_evaluate_for_transform(ga_array *node) {
  return evaluate(node, (ga_job_terms){.spectral_input = node});
}

ga_status ga_compute_together(int count, ga_array *const *nodes) {
  return serve(count, nodes, &(ga_demand){0}, true, (ga_job_terms){0});
}

ga_status ga_supply_reductions(ga_array *node) {
  for (ga_array *found; (found = ga_first_reduction(node));)
    GA_TRY(ga_evaluate(found));
  return GA_OK;
}

static ga_status try_detach(ga_array *node) {
  ga_job job;
  GA_TRY(ga_job_begin(&job, GA_MAP, node->numel, 1, &node));
  ga_job_keep(&job, node);
  return ga_job_run(&job);
}

ga_status ga_detach(ga_array *node) {
  GA_TRY_AGAIN(try_detach(node));
  return GA_OK;
}

ga_status ga_make_dense(ga_array *node) {
  GA_TRY(ga_evaluate(node));
  if (node->numel == 0 || (node->kind == GA_NODE_DATA && ga_view_is_dense(&node->view)))
    return GA_OK;
  return ga_detach(node);
}

ga_status ga_probe(ga_array *condition, const ga_array *also_keep, bool *found) {
  ga_demand asked = {.condition = condition};
  ga_array *kept = (ga_array *)also_keep;
  *found = false;
  GA_TRY(ga_device_check(condition->device));
  if (condition->numel > 0)
    GA_TRY(serve(kept && ga_is_deferred(kept), &kept, &asked, false, (ga_job_terms){0}));
  *found = asked.found;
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
