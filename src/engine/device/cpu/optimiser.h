/* Makes the optimised forms of kernels while the program goes on with their plain ones. */
#ifndef GA_CPU_OPTIMISER_H
#define GA_CPU_OPTIMISER_H

#include "device/device.h"

typedef enum { GA_FROM_DISK, GA_WHEN_IDLE, GA_IN_BACKGROUND, GA_AT_ONCE } ga_urgency;

/* Fills in RESULT, now or in a later call of ga_cpu_collect_optimised. */
ga_status ga_cpu_optimise(ga_device *device, ga_kernel kernel, ga_urgency urgency,
                          ga_kernel *result);

/* Whether fewer compilers that are as urgent are running than the device has threads. */
bool ga_cpu_can_optimise(const ga_device *device, ga_urgency urgency);
void ga_cpu_collect_optimised(const ga_device *device);

/* The threads of a BLAS wait for one another, and so crawl while one shares its core. This stops
 * the compilers until the end of the block, for a call of about so many OPERATIONS. */
#define GA_PAUSE_COMPILERS_FOR(operations)                                                         \
  __attribute__((cleanup(ga_cpu_resume_compilers), unused)) const bool are_compilers_paused =      \
      ga_cpu_pause_compilers(operations)

bool ga_cpu_pause_compilers(double operations);
void ga_cpu_resume_compilers(const bool *were_paused);

/* RESULT is about to go. */
void ga_cpu_stop_optimising(const ga_kernel *result);

#endif
