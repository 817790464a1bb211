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

/* RESULT is about to go. */
void ga_cpu_stop_optimising(const ga_kernel *result);

#endif
