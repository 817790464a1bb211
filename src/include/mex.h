/* Octave's mex.h with MATLAB's types, on which MEX files written for it rely. They have the sizes
 * of Octave's own, so only the declarations change. */
#ifndef GPUARRAY_MATLAB_MEX_H
#define GPUARRAY_MATLAB_MEX_H

#pragma GCC system_header

#include <mxtypes.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#define mwSize size_t
#define mwIndex size_t
#define mxLogical bool

#include_next <mex.h>

/* Octave's own refuses singles. */
#define mxGetComplexSingles(array) ((mxComplexSingle *)mxGetData(array))

#define FMT64 "l"
#define FMT_SIZE_T "z"
#define FMT_PTRDIFF_T "t"

typedef float real32_T;
typedef double real64_T, real_T;
typedef unsigned char boolean_T;
typedef char char_T;
typedef int int_T;
typedef unsigned uint_T;
typedef struct {
  real32_T re, im;
} creal32_T;
typedef struct {
  real64_T re, im;
} creal64_T, creal_T;

#ifdef MX_COMPAT_32
#include "mex_int_sizes.h"
#endif

#endif
