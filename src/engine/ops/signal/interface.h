/* What this folder offers beyond gpuarray.h. */
#ifndef GA_SIGNAL_INTERFACE_H
#define GA_SIGNAL_INTERFACE_H

#include "gpuarray.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Comes before ga_fft, for an array that is about to go, and so needs less care. */
ga_status ga_prepare_last_for_fft(ga_array *array, int first_dim, int rank);

/* The linear method of interp1, for settled, real floats. VALUES is a vector of at least two.
 * OUTSIDE is the value beyond the grid, or NULL to extrapolate. */
ga_status ga_interpolate_line(ga_array *values, const ga_grid_axis *axis, ga_array *outside,
                              ga_array **result);

/* The signal package's upfirdn on each column, in double precision. The weights are real. */
ga_status ga_resample(ga_array *matrix, ga_array *weights, int64_t up, int64_t down,
                      ga_array **result);

#ifdef __cplusplus
}
#endif

#endif
