/* The kernel around a reduction. It takes in the other reductions of the same lines, the arithmetic
 * on their results, and where a block has its lines to itself, what goes over them again. */
#ifndef GA_LINES_H
#define GA_LINES_H

#include "schedule/demand.h"

/* LEAD has no reduction beneath it. JOB is only room to work in. */
ga_status ga_run_lines(ga_array *lead, ga_demand *demand, ga_job_terms terms, ga_job *job);

#endif
