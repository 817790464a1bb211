#include "schedule/inquiry.h"

#include "graph/typing.h"

static int word_of(ga_program *program, uint64_t bits) {
  ga_scalar value = {{0, 0}};
  memcpy(&value, &bits, sizeof bits);
  return ga_program_constant(program, GA_UINT64, value, 0);
}

/* An element's number in a smaller array, which is gone through again and again. */
static int number_within(ga_job *job, int64_t numel) {
  ga_view repeats = {.shape = ga_matrix_shape(numel, ga_ceil_div(job->count, numel)),
                     .strides = {1, 0}};
  return ga_program_renumber(&job->program, &repeats);
}

/* Values of one size share their numbering, and so their instructions. */
static bool lower_doubted(ga_job *job, int *values) {
  int numbers[GA_MOST_DOUBTED] = {0};
  for (int k = 0; k < job->doubted_count; k++) {
    ga_array *node = job->doubted[k];
    if (node->numel == job->count) {
      if (ga_job_lower(job, node))
        return false;
      values[k] = ga_job_value(job, node, node->type);
      continue;
    }
    int first = 0;
    while (job->doubted[first]->numel != node->numel)
      first++;
    numbers[k] = first < k ? numbers[first] : number_within(job, node->numel);
    if (ga_job_lower_at(job, node, numbers[k], &values[k]))
      return false;
  }
  return true;
}

static void yield_bits(ga_job *job, const int *values) {
  ga_program *program = &job->program;
  int none = word_of(program, 0);
  int bits = none;
  for (int k = 0; k < job->doubted_count; k++) {
    int has_imag = ga_program_call(program, GA_ROW(has_imag), GA_DOMAIN_SAFE, job->doubted[k]->type,
                                   GA_BOOL, &values[k]);
    int own = ga_program_call(program, GA_ROW(merge), GA_DOMAIN_SAFE, GA_UINT64, GA_UINT64,
                              (int[]){has_imag, word_of(program, (uint64_t)1 << k), none});
    bits = ga_program_call(program, GA_ROW(bitor), GA_DOMAIN_SAFE, GA_UINT64, GA_UINT64,
                           (int[]){bits, own});
  }
  program->structure.value_type = GA_UINT64;
  ga_program_report(program, GA_DO_YIELD, bits);
}

ga_status ga_inquire(int count, ga_array *const *doubted, ga_buffer *findings) {
  int64_t most = 0;
  for (int k = 0; k < count; k++)
    most = ga_max(most, doubted[k]->numel);
  ga_job job;
  ga_job_open(&job, findings->device, GA_INQUIRE, most, (ga_job_terms){0});
  job.is_inquiry = true;
  for (; job.doubted_count < count; job.doubted_count++)
    job.doubted[job.doubted_count] = doubted[job.doubted_count];
  word_of(&job.program, UINT64_MAX >> (GA_MOST_DOUBTED - count));
  int values[GA_MOST_DOUBTED] = {0};
  bool fits = lower_doubted(&job, values);
  yield_bits(&job, values);
  if (!fits || job.program.overflowed)
    return ga_fail(GA_TOO_LARGE, "the operands have too many dimensions for one kernel");
  job.program.arguments.geometry.result = findings->memory.pointer;
  return ga_program_launch(&job.program, job.device);
}

/* In NODE, a zero of operand K stays one or vanishes in a sum, and what is not finite stays so. */
static bool hides_operand(const ga_array *node, int k) {
  if (node->kind != GA_NODE_CALL)
    return node->kind != GA_NODE_FUNCTION && ga_is_complex(node);
  switch (node->op - ga_ops) {
  case GA_OP_uminus:
  case GA_OP_conj:
  case GA_OP_plus:
  case GA_OP_minus:
  case GA_OP_times:
  case GA_OP_own_product:
  case GA_OP_square: return true;
  case GA_OP_rdivide: return k == 0;
  default: return false;
  }
}

static bool exposes_doubt(ga_job *job) {
  for (const ga_job_node *entry = job->nodes + job->node_count; entry-- > job->nodes;) {
    const ga_array *node = entry->node;
    bool *is_exposed = &job->nodes[node->number].is_exposed;
    *is_exposed |= entry->is_stored && node != job->terms.spectral_input;
    for (int k = 0; k < node->operand_count; k++) {
      const ga_array *operand = node->operands[k];
      if (!*is_exposed && hides_operand(node, k))
        continue;
      if (ga_needs_inquiry(node, k))
        return true;
      if (operand->visit == job->visit)
        job->nodes[operand->number].is_exposed = true;
    }
  }
  return false;
}

void ga_drop_idle_doubts(ga_job *job) {
  if (job->doubted_count == 0 || job->roots[0] != job->terms.spectral_input ||
      job->program.work.pattern != GA_MAP || exposes_doubt(job))
    return;
  ga_program_drop_findings(&job->program);
  job->doubted_count = 0;
}
