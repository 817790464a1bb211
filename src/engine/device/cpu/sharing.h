/* Events, and memory that is shared with other code, on the cpu device. */
#ifndef GA_CPU_SHARING_H
#define GA_CPU_SHARING_H

#include "device/device.h"

extern const ga_event_backend ga_cpu_events;
extern const ga_sharing_backend ga_cpu_sharing;

#endif
