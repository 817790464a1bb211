/* What the C part of the MEX interface needs of Octave, beyond gpuarray_mex.h. Declare mxArray
 * first. */
#ifndef GPUARRAY_OCTAVE_MEX_SERVICES_H
#define GPUARRAY_OCTAVE_MEX_SERVICES_H

#include "gpuarray.h"

#ifdef __cplusplus
extern "C" {
#endif

void ga_mex_fail(const char *message) __attribute__((noreturn));
void *ga_mex_allocate(size_t bytes);
mxArray *ga_mex_gathered(ga_array *array);

bool ga_mex_is_sparse(const mxArray *value);
ga_sparse *ga_mex_sparse(const mxArray *value); /* A new reference. */
mxArray *ga_mex_sparse_value(ga_sparse *matrix, bool is_for_host);

/* For the code that mexcuda links into a MEX file. */
void ga_mex_unshare(mxArray *value);
void ga_mex_before_reset(void);
void ga_mex_before_selecting(void);

/* As ga_mex_array, but dense and aligned, and a write to it reaches VALUE's variable. */
ga_array *ga_mex_input(const mxArray *value);

/* For such an array in a later call. Tells whether that gave the device work to do. */
bool ga_mex_watch_kept(ga_array *array);

#ifdef __cplusplus
}
#endif

#endif
