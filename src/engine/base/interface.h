/* What the engine's lowest layer offers to Octave. */
#ifndef GA_BASE_INTERFACE_H
#define GA_BASE_INTERFACE_H

#include "gpuarray.h"

#ifdef __cplusplus
extern "C" {
#endif

/* GPUARRAY_DEVICE as "cuda", "cpu", or "" if it is not set. */
ga_status ga_setting_device(const char **kind);

#ifdef __cplusplus
}
#endif

#endif
