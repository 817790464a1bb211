/* What the scheduler has been asked for. Each kernel that it chooses serves as much as it can. */
#ifndef GA_DEMAND_H
#define GA_DEMAND_H

#include "schedule/job.h"

enum { GA_MOST_DEMANDED = 32 };

typedef struct {
  int count;
  ga_array *const *nodes; /* To be stored, unless they are by now. The asker holds them. */
  ga_array *condition;    /* NULL, or a node to probe, */
  bool is_answered, found;
} ga_demand;

/* Does with a lowered node what the demand asks, or else stores it. */
static inline void ga_job_serve(ga_job *job, const ga_array *node, const ga_demand *demand) {
  if (node == demand->condition)
    ga_job_probe(job, node);
  if (node != demand->condition || node->kind == GA_NODE_REDUCE)
    ga_job_keep(job, node);
}

/* Runs a job that has taken in part of a demand. */
static inline ga_status ga_run_for(ga_job *job, ga_demand *demand) {
  GA_TRY(ga_job_run(job));
  demand->is_answered |= job->probes;
  demand->found |= job->found;
  return GA_OK;
}

#endif
