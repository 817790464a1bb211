/* The collective that a worker takes part in as it ends. */
#ifndef GA_SPMD_COLLECTIVES_H
#define GA_SPMD_COLLECTIVES_H

#include "spmd/interface.h"

/* Returns once all workers have ended. Until then, their collectives with this one fail. */
ga_status ga_agree_to_end(void);

#endif
