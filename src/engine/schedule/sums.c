#include "schedule/sums.h"

#include "schedule/job.h"

enum {
  LEAST_TERMS = 1 << 20,
  LEAST_GROWTH = 8, /* Terms so much larger than their inputs are never stored. */
  MOST_NODES = 96,  /* In a kernel of several sums. */
};

const ga_reducer ga_sum_reducer = {"sum", "zero", "plus", false};

static ga_array *sum_at(ga_link *link) { return GA_OWNER(link, ga_array, reader); }

static ga_axis axis_of(const ga_array *terms, int dim) {
  return ga_shape_axis(ga_shape_of(terms), dim);
}

static ga_status try_evaluate(ga_device *device) {
  ga_array *terms[GA_MOST_ROOTS] = {0};
  int count = 0;
  GA_EACH_LINK (link, &device->sums)
    terms[count++] = sum_at(link)->operands[0];
  if (count == 0)
    return GA_OK;
  const ga_array *first = sum_at(device->sums.next);
  ga_type type = first->type;
  int64_t lines = first->numel;
  ga_job job;
  GA_TRY(ga_job_begin(&job, GA_REDUCE, terms[0]->numel, count, terms));
  GA_LOCAL_BUFFER ga_buffer *totals = NULL;
  GA_TRY(ga_buffer_create(device, type, count * lines, &totals));
  job.program.arguments.geometry.result = totals->memory.pointer;
  ga_job_fold(&job, (ga_fold){&ga_sum_reducer, type, type, GA_ORDER_FIXED},
              axis_of(terms[0], first->dim));
  GA_TRY(ga_job_run(&job));
  for (int k = 0; k < count; k++) {
    ga_array *sum = sum_at(device->sums.next);
    ga_view view;
    ga_view_dense(ga_shape_of(sum), &view);
    view.offset = k * lines;
    ga_node_become_data(sum, totals, &view);
  }
  return GA_OK;
}

ga_status ga_evaluate_sums(ga_device *device) {
  ga_status status = GA_AGAIN;
  device->is_summing = true;
  while (status == GA_AGAIN)
    status = try_evaluate(device);
  device->is_summing = false;
  return status;
}

typedef struct {
  uint64_t visit, earlier_visit;
  int nodes; /* That the earlier visit did not reach. */
  double bytes_read;
  bool shares_work, has_sum;
} survey;

static void look_at(ga_array *node, survey *found) {
  if (node->visit == found->visit)
    return;
  bool is_shared = node->visit == found->earlier_visit;
  node->visit = found->visit;
  found->nodes += !is_shared;
  found->shares_work |= is_shared && ga_is_deferred(node);
  found->has_sum |= node->kind == GA_NODE_SUM;
  if (node->buffer && node->buffer->visit != found->visit) {
    node->buffer->visit = found->visit;
    found->bytes_read += (double)node->buffer->memory.bytes;
  }
  for (int k = 0; k < node->operand_count && node->kind != GA_NODE_SUM; k++)
    look_at(node->operands[k], found);
}

static bool is_like(const ga_array *sum, const ga_array *terms, int dim) {
  ga_axis own = axis_of(sum->operands[0], sum->dim);
  ga_axis other = axis_of(terms, dim);
  return sum->type == terms->type && own.inner == other.inner && own.length == other.length &&
         own.outer == other.outer;
}

ga_status ga_defer_sum(ga_array *terms, int dim, const ga_shape *shape, ga_array **result) {
  if (!ga_is_deferred(terms) || terms->numel < LEAST_TERMS || terms->unchecked ||
      !ga_type_has_kind(terms->type, GA_KIND_FLOAT) || axis_of(terms, dim).length < LEAST_GROWTH)
    return GA_OK;
  ga_device *device = terms->device;
  survey waiting = {.visit = ++device->visits, .earlier_visit = UINT64_MAX};
  int count = 0;
  bool are_alike = true;
  GA_EACH_LINK (link, &device->sums) {
    look_at(sum_at(link)->operands[0], &waiting);
    are_alike &= is_like(sum_at(link), terms, dim);
    count++;
  }
  survey own = {.visit = ++device->visits, .earlier_visit = waiting.visit};
  look_at(terms, &own);
  if (own.bytes_read * LEAST_GROWTH > (double)ga_bytes_of(terms))
    return GA_OK;
  if (!are_alike || !own.shares_work || own.has_sum || count == GA_MOST_ROOTS ||
      waiting.nodes + own.nodes > MOST_NODES)
    GA_TRY(ga_evaluate_sums(device));

  GA_TRY(ga_node_create(device, GA_NODE_SUM, terms->type, shape, result));
  ga_array *sum = *result;
  ga_node_add_operand(sum, terms);
  sum->dim = dim;
  sum->facts.not_negative = terms->facts.not_negative;
  if (ga_link_is_alone(&device->sums))
    device->place_of_sums = device->locate ? device->locate() : 0;
  ga_link_append(&device->sums, &sum->reader);
  return GA_OK;
}
