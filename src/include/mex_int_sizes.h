/* For -compatibleArrayDims, which makes sizes ints. Arrays of them are converted on the way. */
#ifndef GPUARRAY_MEX_INT_SIZES_H
#define GPUARRAY_MEX_INT_SIZES_H

#pragma GCC system_header

#include <limits.h>

#undef mwSize
#undef mwIndex
#define mwSize int
#define mwIndex int

/* Octave frees both kinds of copy when the call ends. */
static inline size_t *ga_mex_widened(const int *sizes, size_t count) {
  size_t *wide = (size_t *)mxCalloc(count + 1, sizeof *wide);
  for (size_t k = 0; k < count; k++)
    wide[k] = sizes[k];
  return wide;
}

static inline const int *ga_mex_narrowed(const size_t *sizes, size_t count) {
  int *narrow = (int *)mxCalloc(count + 1, sizeof *narrow);
  for (size_t k = 0; k < count; k++) {
    if (sizes[k] > INT_MAX)
      mexErrMsgTxt("an array is too large for -compatibleArrayDims");
    narrow[k] = (int)sizes[k];
  }
  return narrow;
}

static inline const int *ga_mex_narrow_dims(const mxArray *array) {
  return ga_mex_narrowed(mxGetDimensions(array), mxGetNumberOfDimensions(array));
}

/* With -R2018a the constructors are macros already, but MATLAB refuses that pair of options too. */
#define GA_WITH_WIDE_DIMS(name, ndims, dims, ...)                                                  \
  name(ndims, ga_mex_widened(dims, ndims), ##__VA_ARGS__)
#define mxCreateNumericArray(...) GA_WITH_WIDE_DIMS(mxCreateNumericArray, __VA_ARGS__)
#define mxCreateUninitNumericArray(...) GA_WITH_WIDE_DIMS(mxCreateUninitNumericArray, __VA_ARGS__)
#define mxCreateLogicalArray(...) GA_WITH_WIDE_DIMS(mxCreateLogicalArray, __VA_ARGS__)
#define mxCreateCharArray(...) GA_WITH_WIDE_DIMS(mxCreateCharArray, __VA_ARGS__)
#define mxCreateCellArray(...) GA_WITH_WIDE_DIMS(mxCreateCellArray, __VA_ARGS__)
#define mxCreateStructArray(...) GA_WITH_WIDE_DIMS(mxCreateStructArray, __VA_ARGS__)
#define mxGetDimensions(array) ga_mex_narrow_dims(array)
#define mxSetDimensions(array, dims, ndims)                                                        \
  mxSetDimensions(array, ga_mex_widened(dims, ndims), ndims)
#define mxCalcSingleSubscript(array, count, subscripts)                                            \
  mxCalcSingleSubscript(array, count, ga_mex_widened(subscripts, count))

/* A copy would lose what is written to it. */
#define GA_NEEDS_LARGE_SIZES _Pragma("GCC error \"sparse matrices need -largeArrayDims\"")
#define mxGetIr GA_NEEDS_LARGE_SIZES mxGetIr
#define mxGetJc GA_NEEDS_LARGE_SIZES mxGetJc
#define mxSetIr GA_NEEDS_LARGE_SIZES mxSetIr
#define mxSetJc GA_NEEDS_LARGE_SIZES mxSetJc

#endif
