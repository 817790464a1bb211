/* What the rest of the engine needs of the profiler. */
#ifndef GA_PROFILE_H
#define GA_PROFILE_H

#include "device/device.h"

/* For work that does not pass through the backend. START is from ga_clock_seconds. The last passes
 * the launch's OUTCOME on. */
ga_status ga_profile_note_compile(ga_device *device, double start);
ga_status ga_profile_begin_launch(ga_device *device, const char *name, int *row);
ga_status ga_profile_end_launch(ga_device *device, int row, ga_status outcome);

/* Detaches the profile that watches DEVICE, if any, without computing anything. */
ga_status ga_profile_leave(ga_device *device);

#endif
