/* Between a MEX file's arguments and the engine's arrays. These raise Octave errors. */
#ifndef GPUARRAY_MEX_H
#define GPUARRAY_MEX_H

#include "gpuarray.h"

#include <mex.h>

#ifdef __cplusplus
extern "C" {
#endif

/* On the cpu device, pointers are to host memory. A MEX file is refused there unless it has the
 * line GA_MEX_ACCEPTS_CPU_DEVICE; */
extern __attribute__((visibility("default"))) const int ga_mex_accepts_cpu_device;
#define GA_MEX_ACCEPTS_CPU_DEVICE const int ga_mex_accepts_cpu_device = 1

/* An input whose memory other variables share is backed up, and compared after the call, in case
 * the MEX file writes to it. The line GA_MEX_ONLY_READS_INPUTS; promises that it never does. */
extern __attribute__((visibility("default"))) const int ga_mex_only_reads_inputs;
#define GA_MEX_ONLY_READS_INPUTS const int ga_mex_only_reads_inputs = 1

/* The device in use, which this opens. */
ga_device *ga_mex_device(void);

/* A new reference to a gpuArray's array, or to an upload of a host value. */
ga_array *ga_mex_array(const mxArray *value);

/* A gpuArray, which takes over the caller's reference. */
mxArray *ga_mex_value(ga_array *array);

/* Raises the engine's latest failure unless STATUS is GA_OK. */
void ga_mex_check(ga_status status);

#ifdef __cplusplus
}
#endif

#endif
