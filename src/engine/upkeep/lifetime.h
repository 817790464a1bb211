/* The life of a device, as the layers above it take part in it. */
#ifndef GA_LIFETIME_H
#define GA_LIFETIME_H

#include "base/status.h"

/* Starts computing every held array that was never computed. */
ga_status ga_compute_held(ga_device *device);

#endif
