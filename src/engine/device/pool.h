/* Blocks of device memory that are used again without asking the driver.
 *
 * All work on a device is in one order, so a block can be handed out as soon as it is given back,
 * even while queued commands still name it. Only the driver must not get it before those are sent.
 */
#ifndef GA_POOL_H
#define GA_POOL_H

#include "device/device.h"

ga_status ga_pool_open(ga_device *device);
void ga_pool_close(ga_device *device);

/* The block that was given back last, which may still be in a cache. While the device
 * wants_recurring_blocks it is the lowest instead, so that a loop's addresses soon repeat. */
ga_status ga_pool_take(ga_device *device, size_t bytes, void **pointer);
void ga_pool_give(ga_device *device, void *pointer, size_t bytes);

/* If nothing is queued: frees the blocks that the pool did not want, or all of them. */
void ga_pool_trim(ga_device *device);
void ga_pool_drain(ga_device *device);

/* From now on every block comes from the backend, so that tools see each. */
void ga_pool_disable(ga_device *device);

#endif
