/* One fused launch: lowers expressions into a program, and runs it. */
#ifndef GA_JOB_H
#define GA_JOB_H

#include "graph/node.h"

/* A step that gives GA_AGAIN has changed the graph instead of doing its work: a value turned
 * complex, or something that the kernel cannot take in was evaluated. Types must be read afresh. */
#define GA_TRY_AGAIN(step)                                                                         \
  for (ga_status attempt = GA_AGAIN; attempt != GA_OK;) {                                          \
    attempt = (step);                                                                              \
    if (attempt != GA_OK && attempt != GA_AGAIN)                                                   \
      return attempt;                                                                              \
  }

enum { GA_MOST_ROOTS = 64, GA_MOST_NODES = 1024, GA_MOST_BUFFERS = 64, GA_MOST_KEPT = 48 };
enum { GA_MOST_DOUBTED = 64 }; /* Each has a bit in one word of findings. */

/* A node as it is computed under one numbering of the elements. */
typedef struct {
  ga_array *node;
  int scope, earlier; /* The latter is the same node's entry in another scope, or -1. */
  int instruction;
  int inner_uses;
  int cost;         /* Of computing it from stored data, roughly. */
  uint64_t buffers; /* A bit for each that it reads. */
  bool is_root;     /* One of its references is the caller's. */
  bool is_stored;   /* By this job. */
  bool is_exposed;  /* For schedule/inquiry.c: the signs of its zeros can be seen. */
} ga_job_node;

/* Where instructions are being added: among the kernel's own elements, or renumbered ones. */
typedef struct {
  int id;
  int64_t count; /* Of the arrays whose every element is visited here, or 0. */
} ga_scope;

typedef struct {
  ga_array *node;
  bool is_optional;
  int readable_from; /* The first phase that may load it. */
} ga_kept;

/* What the caller of a job knows of it. */
typedef struct {
  bool is_cut;                    /* Every inner value that is wanted elsewhere is stored. */
  bool is_piece;                  /* Of an expression that is not worth a kernel of its own. */
  bool has_company;               /* If the kernel is too large, the status is GA_TOO_LARGE. */
  const ga_array *spectral_input; /* If set: see ga_evaluate_for_transform. */
  /* If set, what has to be evaluated first is put here, and left to the caller. */
  ga_array **obstacle;
} ga_job_terms;

typedef struct {
  ga_device *device;
  int64_t count;
  uint64_t visit;
  ga_job_terms terms;
  ga_scope scope;
  int phase, first_of_phase;
  bool probes, found; /* Whether there is a probe, and after the run whether it was true. */
  bool may_find;      /* Else the facts rule that out, and nobody waits to see. */
  bool has_split;     /* The obstacle is a piece. */
  bool is_inquiry;    /* It stores and checks nothing; see schedule/inquiry.h. */
  int root_count, node_count, buffer_count, kept_count, doubted_count;
  ga_array *roots[GA_MOST_ROOTS];
  ga_kept kept[GA_MOST_KEPT];
  ga_array *doubted[GA_MOST_DOUBTED]; /* None depends on a later one. */
  ga_buffer *buffers[GA_MOST_BUFFERS];
  int64_t buffer_bytes[GA_MOST_BUFFERS]; /* How much of each is read. */
  ga_job_node nodes[GA_MOST_NODES];      /* Operands before their users. */
  ga_program program;
} ga_job;

/* Nothing else may be evaluated between this and the run. A status other than GA_OK ends a job. */
void ga_job_open(ga_job *job, ga_device *device, ga_pattern pattern, int64_t count,
                 ga_job_terms terms);

/* ROOT has the job's number of elements, or one. */
ga_status ga_job_add(ga_job *job, ga_array *root);

/* Opens a job, and adds roots that the caller holds. */
ga_status ga_job_begin(ga_job *job, ga_pattern pattern, int64_t count, int root_count,
                       ga_array *const *roots);

/* Reduces or scans the one root, into the geometry's result and positions. */
void ga_job_fold(ga_job *job, ga_fold how, ga_axis axis);
void ga_job_set_axis(ga_job *job, ga_axis axis);
int ga_state_bytes(ga_fold how);

void ga_job_probe(ga_job *job, const ga_array *root);

/* After GA_AGAIN, whatever the kernel wrote is void. */
ga_status ga_job_run(ga_job *job);

/* ---- In schedule/lower.c ---- */

/* Adds a node's instructions. Gives NULL, or a node that must be evaluated or retyped first. */
ga_array *ga_job_lower(ga_job *job, ga_array *node) __attribute__((nonnull));

/* Does so for the element that the instruction NUMBER names, which takes each in its turn. */
ga_array *ga_job_lower_at(ga_job *job, ga_array *node, int number, int *value);

/* A node's entry in the present scope, or NULL. */
ga_job_node *ga_job_entry(ga_job *job, const ga_array *node);

/* Declares that INSTRUCTION holds NODE in the present scope. */
void ga_job_define(ga_job *job, ga_array *node, int instruction);

/* The instruction that holds a lowered node's value as TYPE. */
int ga_job_value(ga_job *job, const ga_array *node, ga_type type);

/* Has the job turn a lowered node into dense data. */
void ga_job_keep(ga_job *job, const ga_array *node);

/* What is added from now on runs once for each of COUNT lines; or, again, for each element. */
void ga_job_begin_finish(ga_job *job, int64_t count);
void ga_job_begin_phase(ga_job *job);

#endif
