/* Calling foreign code that would take over the process's signal handlers. */
#ifndef GA_SIGNAL_GUARD_H
#define GA_SIGNAL_GUARD_H

/* Runs WORK to its end on a thread that cannot change a signal's handler. Where the system offers
 * no such thread, it runs unguarded. */
void ga_run_keeping_signal_handlers(void (*work)(void *context), void *context);

#endif
