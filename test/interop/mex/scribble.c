/* Writes -7 into the first element of its input, a real double array, in the ways that MEX files
 * do. It works on either device. */
#include "gpu/mxGPUArray.h"
#include "gpuarray_mex.h"

#include <dlfcn.h>

GA_MEX_ACCEPTS_CPU_DEVICE;

static const double mark = -7;

static void put_mark(const void *to) {
  if (!ga_device_describe(ga_mex_device())->is_gpu) {
    *(double *)to = mark;
    return;
  }
  int (*copy)(const void *, const void *, size_t) =
      dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuMemcpyHtoD_v2");
  if (copy(to, &mark, sizeof mark) != 0)
    mexErrMsgTxt("the copy failed");
}

#define IS(name) (strcmp(way, name) == 0)

/* scribble (way, x) may return x as written, and scribble (way, x, other) another input. */
void mexFunction(int result_count, mxArray *results[], int count, const mxArray *arguments[]) {
  static const mxGPUArray *kept;
  const char *way = mxArrayToString(arguments[0]);
  const mxArray *input = arguments[1];
  if (mxIsStruct(input))
    input = mxGetFieldByNumber(input, 0, 0);
  if (IS("host") || IS("host, same array")) {
    *mxGetPr(input) = mark;
    if (result_count > 0)
      results[0] = IS("host") ? mxDuplicateArray(input) : (mxArray *)input;
    return;
  }
  if (IS("keep")) {
    mxGPUDestroyGPUArray(kept);
    kept = mxGPUCreateFromMxArray(input);
    return;
  }
  if (IS("kept")) {
    put_mark(mxGPUGetData((mxGPUArray *)kept));
    return;
  }
  if (IS("duplicate"))
    input = results[0] = mxDuplicateArray(input);
  const mxGPUArray *x = mxGPUCreateFromMxArray(input);
  const mxGPUArray *other = count > 2 ? mxGPUCreateFromMxArray(arguments[2]) : NULL;
  const void *data = IS("cast") ? mxGPUGetData((mxGPUArray *)x) : mxGPUGetDataReadOnly(x);
  if (IS("misalignment"))
    results[0] = mxCreateDoubleScalar((double)((size_t)data % 16));
  else
    put_mark(data);
  if (result_count > 0 && !results[0])
    results[0] = other ? mxGPUCreateMxArrayOnCPU(other) : mxGPUCreateMxArrayOnGPU(x);
  mxGPUDestroyGPUArray(x);
  mxGPUDestroyGPUArray(other);
  if (IS("fail"))
    mexErrMsgTxt("failed on purpose");
}
