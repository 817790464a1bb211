/* Which inner values a kernel stores on its way, because they will be wanted again. */
#ifndef GA_KEEP_H
#define GA_KEEP_H

#include "schedule/job.h"

enum { GA_MOST_KEPT = 24 };

/* Sets `keep` on more of the job's nodes, up to GA_MOST_KEPT in all. */
void ga_choose_kept(ga_job *job);

#endif
