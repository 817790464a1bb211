#include "schedule/job.h"

#include "array/tape.h"
#include "graph/typing.h"
#include "schedule/evaluate.h"
#include "schedule/inquiry.h"
#include "schedule/keep.h"
#include "schedule/novelty.h"
#include "schedule/settle.h"

static ga_status retype_roots(const ga_job *job) {
  /* Retyping one can release another. */
  for (int k = 0; k < job->root_count; k++)
    ga_retain(job->roots[k]);
  ga_status status = GA_OK;
  for (int k = 0; k < job->root_count; k++) {
    status = status == GA_OK ? ga_retype(job->roots[k]) : status;
    ga_release(job->roots[k]);
  }
  return status == GA_OK ? GA_AGAIN : status;
}

static ga_status evaluate_first(const ga_job *job, ga_array *obstacle) {
  if (job->terms.obstacle)
    *job->terms.obstacle = obstacle;
  else
    GA_TRY(job->has_split ? ga_evaluate_piece(obstacle) : ga_evaluate(obstacle));
  return GA_AGAIN;
}

/* The heaviest deferred part that is not the whole job, or NULL. */
static ga_array *heaviest_part(const ga_job *job) {
  ga_array *heaviest = NULL;
  for (int r = 0; r < job->root_count; r++) {
    const ga_array *root = ga_behind_aliases(job->roots[r]);
    for (int k = 0; k < root->operand_count; k++) {
      ga_array *operand = root->operands[k];
      if (ga_is_deferred(operand) && (!heaviest || operand->weight > heaviest->weight))
        heaviest = operand;
    }
  }
  return heaviest;
}

static ga_status shrink(const ga_job *job) {
  ga_array *heaviest = job->terms.has_company ? NULL : heaviest_part(job);
  if (!heaviest)
    return ga_fail(GA_TOO_LARGE, "the operands have too many dimensions for one kernel");
  return evaluate_first(job, heaviest);
}

void ga_job_open(ga_job *job, ga_device *device, ga_pattern pattern, int64_t count,
                 ga_job_terms terms) {
  memset(job, 0, offsetof(ga_job, roots));
  job->device = device;
  job->count = job->scope.count = count;
  job->visit = ++device->visits;
  job->terms = terms;
  ga_program_begin(&job->program, pattern, count);
}

ga_status ga_job_add(ga_job *job, ga_array *root) {
  job->program.overflowed |= job->root_count == GA_MOST_ROOTS;
  if (!job->program.overflowed)
    job->roots[job->root_count++] = root;
  ga_array *obstacle = ga_job_lower(job, root);
  if (obstacle && obstacle->unchecked && ga_is_mistyped(obstacle))
    return retype_roots(job);
  if (obstacle)
    return evaluate_first(job, obstacle);
  return job->program.overflowed ? shrink(job) : GA_OK;
}

ga_status ga_job_begin(ga_job *job, ga_pattern pattern, int64_t count, int root_count,
                       ga_array *const *roots) {
  GA_TRY(ga_check_devices(root_count, roots));
  ga_job_open(job, roots[0]->device, pattern, count, (ga_job_terms){0});
  for (int k = 0; k < root_count; k++) {
    GA_TRY(ga_job_add(job, roots[k]));
    ga_job_entry(job, roots[k])->is_root = true;
  }
  return GA_OK;
}

int ga_state_bytes(ga_fold how) {
  int64_t size = (int64_t)ga_type_size(how.value);
  return (int)(how.reducer->ranked ? ga_max(2 * size, 16) : ga_max(size, 4));
}

void ga_job_set_axis(ga_job *job, ga_axis axis) {
  ga_geometry *geometry = &job->program.arguments.geometry;
  geometry->inner = axis.inner;
  geometry->length = axis.length;
  geometry->outer = axis.outer;
}

void ga_job_fold(ga_job *job, ga_fold how, ga_axis axis) {
  ga_program *program = &job->program;
  program->structure.reducer = how.reducer;
  program->structure.value_type = how.value;
  program->structure.result_type = how.result;
  program->work.order = how.order;
  program->work.element_bytes = (int)ga_type_size(how.value);
  program->work.state_bytes = ga_state_bytes(how);
  ga_job_set_axis(job, axis);
  ga_program_report(program, GA_DO_YIELD, ga_job_value(job, job->roots[0], how.value));
}

void ga_job_probe(ga_job *job, const ga_array *root) {
  job->probes = true;
  job->may_find |= ga_facts_high(&root->facts) > 0;
  ga_program_report(&job->program, GA_DO_PROBE, ga_job_value(job, root, GA_BOOL));
}

typedef struct {
  int count;
  ga_array *nodes[GA_MOST_KEPT];
  ga_buffer *buffers[GA_MOST_KEPT];
  ga_buffer *findings;
} kept_values;

static void release_kept(kept_values *kept) {
  ga_buffer_release(kept->findings);
  for (int k = 0; k < kept->count; k++) {
    ga_release(kept->nodes[k]);
    ga_buffer_release(kept->buffers[k]);
  }
}

/* Optional stores only save work later, so a lack of room is a reason to go without them. */
static ga_status allocate_kept(ga_job *job, kept_values *kept) {
  void *addresses[GA_MOST_KEPT + 1];
  bool has_optional = false;
  for (int k = 0; k < job->kept_count; k++)
    has_optional |= job->kept[k].is_optional;
  job->device->is_short_of_memory = false;
  for (int k = 0; k < job->kept_count; k++) {
    ga_array *node = job->kept[k].node;
    ga_status status = ga_buffer_create(job->device, node->type, node->numel, &kept->buffers[k]);
    job->device->is_short_of_memory = status == GA_OUT_OF_MEMORY && has_optional;
    GA_TRY(job->device->is_short_of_memory ? GA_AGAIN : status);
    kept->nodes[kept->count++] = ga_retain(node);
    addresses[k] = kept->buffers[k]->memory.pointer;
  }
  if (job->doubted_count > 0) {
    GA_TRY(ga_buffer_create(job->device, GA_UINT64, 1, &kept->findings));
    addresses[GA_MOST_KEPT] = kept->findings->memory.pointer;
  }
  ga_program_bind(&job->program, addresses);
  return GA_OK;
}

/* With one check in the kernel, that is the one that failed; else each is tried in its turn. */
static ga_status leave_real_domain(const ga_job *job) {
  ga_array *checked = NULL;
  for (const ga_job_node *entry = job->nodes; entry < job->nodes + job->node_count; entry++) {
    if (entry->node->kind != GA_NODE_CALL || entry->node->domain != GA_DOMAIN_CHECKED)
      continue;
    if (checked && checked != entry->node)
      return retype_roots(job);
    checked = entry->node;
  }
  if (checked)
    ga_promote(checked);
  return retype_roots(job);
}

/* So a loop that takes the root or the logarithm of one array again and again waits only once. */
static void learn_from_check(const ga_array *call) {
  const ga_op *op = call->op;
  ga_array *operand = call->operands[0];
  bool needs_no_sign =
      op == GA_ROW(sqrt) || op == GA_ROW(log) || op == GA_ROW(log2) || op == GA_ROW(log10);
  if (needs_no_sign && operand->type == call->signature.work && !ga_is_volatile(operand))
    ga_facts_learn_none_below_zero(&operand->facts);
}

static void publish(const ga_job *job, const kept_values *kept) {
  for (const ga_job_node *entry = job->nodes; entry < job->nodes + job->node_count; entry++) {
    entry->node->was_computed = true;
    entry->node->unchecked = false;
    if (entry->node->domain != GA_DOMAIN_CHECKED)
      continue;
    entry->node->domain = GA_DOMAIN_SAFE;
    if (entry->scope <= 0 && entry->node->kind == GA_NODE_CALL)
      learn_from_check(entry->node);
  }
  for (int k = 0; k < kept->count; k++) {
    ga_view dense;
    ga_view_dense(ga_shape_of(kept->nodes[k]), &dense);
    ga_node_become_data(kept->nodes[k], kept->buffers[k], &dense);
  }
}

/* Storing a part that is far larger than what the kernel reads could exhaust the memory. */
static ga_array *affordable_part(const ga_job *job) {
  enum { NEGLIGIBLE_BYTES = 1 << 20, MOST_GROWTH = 8 };
  ga_array *part = heaviest_part(job);
  int64_t read = NEGLIGIBLE_BYTES;
  for (int k = 0; k < job->buffer_count; k++)
    read = ga_max(read, job->buffer_bytes[k]);
  return part && ga_bytes_of(part) <= MOST_GROWTH * read ? part : NULL;
}

ga_status ga_job_run(ga_job *job) {
  if (!job->program.numbering)
    ga_choose_kept(job);
  if (job->program.overflowed)
    return shrink(job);
  ga_drop_idle_doubts(job);
  /* What is being recorded will surely come again. */
  if (!job->device->tape && !ga_program_is_known(&job->program, job->device) &&
      affordable_part(job) &&
      !ga_deserves_kernel(job->device, &job->program.structure, !job->terms.is_piece)) {
    job->has_split = true;
    return evaluate_first(job, affordable_part(job));
  }
  __attribute__((cleanup(release_kept))) kept_values kept;
  kept.count = 0;
  kept.findings = NULL;
  GA_TRY(allocate_kept(job, &kept));
  if (kept.findings) {
    ga_status status = ga_inquire(job->doubted_count, job->doubted, kept.findings);
    GA_TRY(status == GA_TOO_LARGE ? shrink(job) : status);
  }
  GA_TRY(ga_program_launch(&job->program, job->device));

  if (job->program.has_checks)
    ga_tape_note_lesson(job->device);
  if (job->program.has_checks || job->may_find) {
    int flags[GA_FLAG_COUNT];
    GA_TRY(ga_device_take_flags(job->device, flags));
    if (flags[GA_FLAG_DOMAIN])
      return leave_real_domain(job);
    job->found = flags[GA_FLAG_PROBE];
  }
  publish(job, &kept);
  return GA_OK;
}
