/* CUDA does not survive fork: a child of a process that has started the driver must not call it. */
#ifndef GA_CUDA_FORK_H
#define GA_CUDA_FORK_H

#include "base/status.h"

ga_status ga_cuda_watch_for_fork(void);

/* Whether this process is such a child. */
bool ga_cuda_is_inherited(void);

/* GA_NO_DEVICE, with the remedy, in such a child. */
ga_status ga_cuda_check_process(void);

#endif
