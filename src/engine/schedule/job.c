#include "schedule/job.h"

#include "graph/typing.h"
#include "schedule/evaluate.h"
#include "schedule/keep.h"
#include "schedule/settle.h"
#include "schedule/sums.h"

static ga_job_node *entry_of(ga_job *job, const ga_array *node) {
  return &job->nodes[node->number];
}

static uint64_t note_buffer(ga_job *job, const ga_array *node) {
  ga_buffer *buffer = node->buffer;
  if (buffer->visit != job->visit) {
    if (job->buffer_count == GA_MOST_BUFFERS)
      return 0;
    buffer->visit = job->visit;
    buffer->number = job->buffer_count++;
    job->buffers[buffer->number] = buffer;
    job->buffer_bytes[buffer->number] = 0;
  }
  int64_t *bytes = &job->buffer_bytes[buffer->number];
  *bytes = ga_min(*bytes + ga_bytes_of(node), (int64_t)buffer->memory.bytes);
  return (uint64_t)1 << buffer->number;
}

int ga_job_value(ga_job *job, const ga_array *root, ga_type type) {
  if (job->program.overflowed)
    return 0;
  if (root->kind == GA_NODE_CONSTANT)
    return ga_program_constant(&job->program, type,
                               ga_scalar_convert(type, root->type, root->value));
  return ga_program_convert(&job->program, type, entry_of(job, root)->instruction);
}

static int lower_call(ga_job *job, const ga_array *node) {
  int operands[GA_MAX_OPERANDS] = {0};
  for (int k = 0; k < node->operand_count; k++)
    operands[k] = ga_job_value(job, node->operands[k], node->signature.operands[k]);
  return ga_program_call(&job->program, node->op, node->domain, node->signature.work,
                         node->signature.result, operands);
}

static int lower_node(ga_job *job, const ga_array *node) {
  ga_program *program = &job->program;
  switch (node->kind) {
  case GA_NODE_DATA: return ga_program_load(program, node->type, ga_node_data(node), &node->view);
  case GA_NODE_PLACES: return ga_program_place(program, &node->view);
  case GA_NODE_CONSTANT: return 0; /* Each use converts it on the host. */
  case GA_NODE_GATHER:
    return ga_program_gather(program, node->type, ga_node_data(node),
                             ga_job_value(job, node->operands[0], GA_INT64));
  case GA_NODE_CALL: return lower_call(job, node);
  default: return ga_job_value(job, node->operands[0], node->type);
  }
}

/* False if a sum is waiting, or some operand has turned complex since its user was typed. */
static bool lower(ga_job *job, ga_array *node) {
  enum { COSTLY_ENOUGH = 1 << 16 };
  if (node->visit == job->visit || job->program.overflowed)
    return true;
  job->needs_sums = node->kind == GA_NODE_SUM;
  if (job->needs_sums || (node->unchecked && ga_is_mistyped(node)))
    return false;
  ga_job_node entry = {.node = node, .cost = node->kind == GA_NODE_CALL ? node->op->cost : 0};
  for (int k = 0; k < node->operand_count; k++) {
    if (!lower(job, node->operands[k]))
      return false;
    if (job->program.overflowed)
      return true;
    ga_job_node *operand = entry_of(job, node->operands[k]);
    entry.cost = (int)ga_min(entry.cost + (operand->inner_uses ? 0 : operand->cost), COSTLY_ENOUGH);
    entry.buffers |= operand->buffers;
    operand->inner_uses++;
  }
  job->program.overflowed |= job->node_count == GA_MOST_NODES;
  if (job->program.overflowed)
    return true;
  if (node->buffer)
    entry.buffers |= note_buffer(job, node);
  entry.instruction = lower_node(job, node);
  node->visit = job->visit;
  node->number = job->node_count++;
  job->nodes[node->number] = entry;
  return true;
}

static ga_status retype_roots(const ga_job *job) {
  for (int k = 0; k < job->root_count; k++)
    GA_TRY(ga_retype(job->roots[k]));
  return GA_AGAIN;
}

static ga_status supply_sums(const ga_job *job) {
  GA_TRY(ga_evaluate_sums(job->device));
  return GA_AGAIN;
}

/* Evaluates the heaviest part that is not the whole job. */
static ga_status shrink(const ga_job *job) {
  ga_array *heaviest = NULL;
  for (int r = 0; r < job->root_count; r++) {
    for (int k = 0; k < job->roots[r]->operand_count; k++) {
      ga_array *operand = job->roots[r]->operands[k];
      if (ga_is_deferred(operand) && (!heaviest || operand->weight > heaviest->weight))
        heaviest = operand;
    }
  }
  if (!heaviest)
    return ga_fail(GA_TOO_LARGE, "the operands have too many dimensions for one kernel");
  GA_TRY(ga_evaluate(heaviest));
  return GA_AGAIN;
}

ga_status ga_job_begin(ga_job *job, ga_pattern pattern, int64_t count, int root_count,
                       ga_array *const *roots) {
  GA_TRY(ga_check_devices(root_count, roots));
  job->device = roots[0]->device;
  job->count = count;
  job->visit = ++job->device->visits;
  job->is_cut = job->needs_sums = job->probes = job->found = false;
  job->root_count = root_count;
  job->node_count = job->buffer_count = 0;
  for (int k = 0; k < root_count; k++)
    job->roots[k] = roots[k];
  ga_program_begin(&job->program, pattern, count);
  for (int k = 0; k < root_count; k++) {
    if (!lower(job, roots[k]))
      return job->needs_sums ? supply_sums(job) : retype_roots(job);
    if (job->program.overflowed)
      return shrink(job);
    entry_of(job, roots[k])->is_root = true;
  }
  return GA_OK;
}

void ga_job_keep(ga_job *job, const ga_array *node) { entry_of(job, node)->keep = true; }

void ga_job_fold(ga_job *job, ga_fold how, ga_axis axis) {
  ga_program *program = &job->program;
  ga_geometry *geometry = &program->arguments.geometry;
  int size = (int)ga_type_size(how.value);
  program->structure.reducer = how.reducer;
  program->structure.value_type = how.value;
  program->structure.result_type = how.result;
  program->work.order = how.order;
  program->work.element_bytes = size;
  program->work.state_bytes =
      job->root_count * (int)(how.reducer->ranked ? ga_max(2L * size, 16) : ga_max(size, 4));
  geometry->inner = axis.inner;
  geometry->length = axis.length;
  geometry->outer = axis.outer;
  for (int k = 0; k < job->root_count; k++)
    ga_program_report(program, GA_DO_YIELD, ga_job_value(job, job->roots[k], how.value));
}

void ga_job_probe(ga_job *job, const ga_array *root) {
  job->probes = true;
  ga_program_report(&job->program, GA_DO_PROBE, ga_job_value(job, root, GA_BOOL));
}

typedef struct {
  int count;
  ga_array *nodes[GA_MOST_KEPT];
  ga_buffer *buffers[GA_MOST_KEPT];
} kept_values;

static void release_kept(kept_values *kept) {
  for (int k = 0; k < kept->count; k++) {
    ga_release(kept->nodes[k]);
    ga_buffer_release(kept->buffers[k]);
  }
}

static ga_status add_stores(ga_job *job, kept_values *kept) {
  for (ga_job_node *entry = job->nodes; entry < job->nodes + job->node_count; entry++) {
    if (!entry->keep || entry->is_stored)
      continue;
    ga_array *node = entry->node;
    ga_buffer *buffer = NULL;
    GA_TRY(ga_buffer_create(job->device, node->type, node->numel, &buffer));
    entry->is_stored = true;
    kept->nodes[kept->count] = ga_retain(node);
    kept->buffers[kept->count++] = buffer;
    ga_view dense;
    ga_view_dense(ga_shape_of(node), &dense);
    ga_program_store(&job->program, ga_job_value(job, node, node->type), buffer->memory.pointer,
                     &dense);
  }
  return GA_OK;
}

/* With one check in the kernel, that is the one that failed; else each is tried in its turn. */
static ga_status leave_real_domain(const ga_job *job) {
  ga_array *checked = NULL;
  for (const ga_job_node *entry = job->nodes; entry < job->nodes + job->node_count; entry++) {
    if (entry->node->kind != GA_NODE_CALL || entry->node->domain != GA_DOMAIN_CHECKED)
      continue;
    if (checked)
      return retype_roots(job);
    checked = entry->node;
  }
  if (checked)
    ga_promote(checked);
  return retype_roots(job);
}

static void publish(const ga_job *job, const kept_values *kept) {
  for (const ga_job_node *entry = job->nodes; entry < job->nodes + job->node_count; entry++) {
    entry->node->was_computed = true;
    entry->node->unchecked = false;
    if (entry->node->domain == GA_DOMAIN_CHECKED)
      entry->node->domain = GA_DOMAIN_SAFE;
  }
  for (int k = 0; k < kept->count; k++) {
    ga_view dense;
    ga_view_dense(ga_shape_of(kept->nodes[k]), &dense);
    ga_node_become_data(kept->nodes[k], kept->buffers[k], &dense);
  }
}

ga_status ga_job_run(ga_job *job) {
  __attribute__((cleanup(release_kept))) kept_values kept;
  kept.count = 0;
  GA_TRY(add_stores(job, &kept));
  /* These only save work later, so a lack of room for them is no failure. */
  ga_choose_kept(job);
  ga_status status = add_stores(job, &kept);
  GA_TRY(status == GA_OUT_OF_MEMORY ? GA_OK : status);
  if (job->program.overflowed)
    return shrink(job);
  GA_TRY(ga_program_launch(&job->program, job->device));

  if (job->program.has_checks || job->probes) {
    int flags[GA_FLAG_COUNT];
    GA_TRY(ga_device_take_flags(job->device, flags));
    if (flags[GA_FLAG_DOMAIN])
      return leave_real_domain(job);
    job->found = flags[GA_FLAG_PROBE];
  }
  publish(job, &kept);
  return GA_OK;
}
