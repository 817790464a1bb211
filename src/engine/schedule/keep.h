/* Which inner values a kernel stores on its way, because they will be wanted again. */
#ifndef GA_KEEP_H
#define GA_KEEP_H

#include "schedule/job.h"

/* ENTRY is in the present scope. IS_WANTED: something outside the job refers to it. */
void ga_keep_if_worth_it(ga_job *job, const ga_job_node *entry, bool is_wanted);

/* The same for all of the present scope, once nothing more will be added to it. */
void ga_choose_kept(ga_job *job);

#endif
