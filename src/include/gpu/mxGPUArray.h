/* The interface to gpuArrays that CUDA MEX files written for MATLAB use.
 *
 * Every mxGPUArray is dense and column-major, with complex elements interleaved, and must be
 * destroyed, even if it has been returned. A failure is an Octave error.
 */
#ifndef GPUARRAY_MXGPUARRAY_H
#define GPUARRAY_MXGPUARRAY_H

#include <mex.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mxGPUArray mxGPUArray;

enum { MX_GPU_SUCCESS, MX_GPU_FAILURE };
typedef enum { MX_GPU_DO_NOT_INITIALIZE, MX_GPU_INITIALIZE_VALUES } mxGPUInitialize;

/* Warns of the cause if it fails. */
int mxInitGPU(void);

int mxIsGPUArray(const mxArray *value);
int mxGPUIsValidGPUData(const mxArray *value); /* And the device has not been reset since. */

/* Shares a gpuArray's memory, or uploads a host value. */
const mxGPUArray *mxGPUCreateFromMxArray(const mxArray *value);

/* These make arrays with memory of their own. */
mxGPUArray *mxGPUCreateGPUArray(size_t ndims, const size_t *dims, mxClassID class_id,
                                mxComplexity complexity, mxGPUInitialize initialize);
mxGPUArray *mxGPUCreateComplexGPUArray(const mxGPUArray *real, const mxGPUArray *imag);
mxGPUArray *mxGPUCopyFromMxArray(const mxArray *value);
mxGPUArray *mxGPUCopyGPUArray(const mxGPUArray *array);
mxGPUArray *mxGPUCopyReal(const mxGPUArray *array);
mxGPUArray *mxGPUCopyImag(const mxGPUArray *array);

void mxGPUDestroyGPUArray(const mxGPUArray *array);

/* The data is ready for any stream. Work that is not on the default stream must be done before the
 * array is destroyed. A write to an input reaches the variable that was passed. */
const void *mxGPUGetDataReadOnly(const mxGPUArray *array);
void *mxGPUGetData(mxGPUArray *array);

mxArray *mxGPUCreateMxArrayOnGPU(const mxGPUArray *array); /* Shares the memory. */
mxArray *mxGPUCreateMxArrayOnCPU(const mxGPUArray *array);

mxClassID mxGPUGetClassID(const mxGPUArray *array);
mxComplexity mxGPUGetComplexity(const mxGPUArray *array);
size_t mxGPUGetNumberOfElements(const mxGPUArray *array);
size_t mxGPUGetNumberOfDimensions(const mxGPUArray *array);
const size_t *mxGPUGetDimensions(const mxGPUArray *array); /* From mxMalloc. */
int mxGPUIsSame(const mxGPUArray *first, const mxGPUArray *second);
int mxGPUIsSparse(
    const mxGPUArray *array); /* Then it can be copied and returned, but has no data. */

/* Keeps the first elements; there cannot be more than before. */
void mxGPUSetDimensions(mxGPUArray *array, const size_t *dims, size_t ndims);

#ifdef MX_COMPAT_32
static inline const int *ga_mex_narrow_gpu_dims(const mxGPUArray *array) {
  return ga_mex_narrowed(mxGPUGetDimensions(array), mxGPUGetNumberOfDimensions(array));
}
#define mxGPUGetDimensions(array) ga_mex_narrow_gpu_dims(array)
#define mxGPUCreateGPUArray(ndims, dims, ...)                                                      \
  GA_WITH_WIDE_DIMS(mxGPUCreateGPUArray, ndims, dims, __VA_ARGS__)
#define mxGPUSetDimensions(array, dims, ndims)                                                     \
  mxGPUSetDimensions(array, ga_mex_widened(dims, ndims), ndims)
#endif

/* To Octave's own functions a gpuArray is a host array, which they would gather. */
mxArray *ga_mex_duplicate(const mxArray *value);
#define mxDuplicateArray(value) ga_mex_duplicate(value)

static inline bool ga_mex_is_class(const mxArray *value, const char *name) {
  return mxIsGPUArray(value) ? strcmp(name, "gpuArray") == 0 : mxIsClass(value, name);
}
#define mxIsClass(value, name) ga_mex_is_class(value, name)

#ifdef __cplusplus
}
#endif

#endif
