/* Whether the host holds a complex value as real depends on all its elements. So a kernel that must
 * know that of some values is preceded by an inquiry: a launch that computes just so many of their
 * elements as it takes to tell, and stores none. Its findings are a word on the device, with a bit
 * for each value that has an imaginary part. */
#ifndef GA_INQUIRY_H
#define GA_INQUIRY_H

#include "schedule/job.h"

/* The DOUBTED values include those that they themselves doubt, which come earlier. Evaluates
 * nothing. The status is GA_TOO_LARGE if they do not fit into one kernel. */
ga_status ga_inquire(int count, ga_array *const *doubted, ga_buffer *findings);

/* Takes a finished job's doubts back if they have no bearing on what can be seen. */
void ga_drop_idle_doubts(ga_job *job);

#endif
