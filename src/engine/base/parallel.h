/* Host threads for one loop. None outlives the call, so fork stays safe. */
#ifndef GA_PARALLEL_H
#define GA_PARALLEL_H

typedef void (*ga_loop_body)(void *context, long long begin, long long end);

/* The cores that this process may use. */
int ga_core_count(void);

/* Runs BODY over [0, COUNT) in at most THREADS pieces. */
void ga_parallel_for(long long count, int threads, ga_loop_body body, void *context);

#endif
