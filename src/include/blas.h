/* MATLAB's BLAS and LAPACK, whose integers are ptrdiff_t, over Octave's. Link with -lmwblas or
 * -lmwlapack. A routine is called as dgemm or as dgemm_, and its arguments are not checked. */
#ifndef GPUARRAY_MATLAB_BLAS_H
#define GPUARRAY_MATLAB_BLAS_H

#include <mex.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GA_ROUTINE(Result, name, parameters)                                                       \
  Result name##_(const void *first, ...);                                                          \
  Result name(const void *first, ...) __asm__(#name "_");
#include "fortran_routines.def"
#undef GA_ROUTINE

/* Without the option, the calls would reach Octave's routines with integers of the wrong size. */
extern const char link_with_lmwblas_or_lmwlapack __attribute__((visibility("hidden")));
static const char *const ga_needs_mwblas __attribute__((used)) = &link_with_lmwblas_or_lmwlapack;

#ifdef __cplusplus
}
#endif

#endif
