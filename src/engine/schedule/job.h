/* One fused launch: lowers expressions into a program, and runs it. */
#ifndef GA_JOB_H
#define GA_JOB_H

#include "graph/node.h"

/* A step that gives GA_AGAIN has changed the graph instead of doing its work: a value turned
 * complex, or a sum or part of an oversized expression was evaluated. Types must be read afresh. */
#define GA_TRY_AGAIN(step)                                                                         \
  for (ga_status attempt = GA_AGAIN; attempt != GA_OK;) {                                          \
    attempt = (step);                                                                              \
    if (attempt != GA_OK && attempt != GA_AGAIN)                                                   \
      return attempt;                                                                              \
  }

enum { GA_MOST_ROOTS = 4, GA_MOST_NODES = 1024, GA_MOST_BUFFERS = 64 };

typedef struct {
  ga_array *node;
  int instruction;
  int inner_uses;
  int cost;         /* Of computing it from stored data, roughly. */
  uint64_t buffers; /* A bit for each that it reads. */
  bool is_root, keep, is_stored;
} ga_job_node;

typedef struct {
  ga_device *device;
  int64_t count;
  uint64_t visit;
  bool is_cut, needs_sums;
  bool probes, found; /* Whether there is a probe, and after the run whether it was true. */
  int root_count, node_count, buffer_count;
  ga_array *roots[GA_MOST_ROOTS];
  ga_buffer *buffers[GA_MOST_BUFFERS];
  int64_t buffer_bytes[GA_MOST_BUFFERS]; /* How much of each is read. */
  ga_job_node nodes[GA_MOST_NODES];      /* Operands before their users. */
  ga_program program;
} ga_job;

/* Each root has COUNT elements, or one. Nothing else may be evaluated until the job has run. */
ga_status ga_job_begin(ga_job *job, ga_pattern pattern, int64_t count, int root_count,
                       ga_array *const *roots);

/* The instruction that holds a root's value as TYPE. */
int ga_job_value(ga_job *job, const ga_array *root, ga_type type);

/* Has the job turn a node of its expressions into dense data. */
void ga_job_keep(ga_job *job, const ga_array *node);

typedef struct {
  const ga_reducer *reducer;
  ga_type value, result;
  ga_order order;
} ga_fold;

/* Reduces or scans the root. Several roots can be reduced without positions; their results then
 * follow one another. */
void ga_job_fold(ga_job *job, ga_fold how, ga_axis axis);

void ga_job_probe(ga_job *job, const ga_array *root);

/* After GA_AGAIN, whatever the kernel wrote is void. */
ga_status ga_job_run(ga_job *job);

#endif
