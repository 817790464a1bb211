/* Makes one or two calls of gpu/mxGPUArray.h, or of Octave's own interface, on either device. */
#include "gpu/mxGPUArray.h"
#include "gpuarray_mex.h"
#include "matrix.h"

GA_MEX_ACCEPTS_CPU_DEVICE;

static mxArray *address_value(const void *address) {
  mxArray *value = mxCreateNumericMatrix(1, 1, mxUINT64_CLASS, mxREAL);
  *(const void **)mxGetData(value) = address;
  return value;
}

static mxArray *row_of(const double *numbers, mwSize count) {
  mxArray *row = mxCreateDoubleMatrix(1, count, mxREAL);
  memcpy(mxGetPr(row), numbers, count * sizeof *numbers);
  return row;
}

static mxArray *describe(const mxGPUArray *array, const mxArray *host) {
  double facts[4 + GA_MAX_DIMS] = {mxGPUGetClassID(array) == mxGetClassID(host),
                                   mxGPUGetComplexity(array) == mxCOMPLEX, mxGPUIsSparse(array),
                                   mxGPUGetNumberOfElements(array)};
  const mwSize *dims = mxGPUGetDimensions(array);
  for (mwSize k = 0; k < mxGPUGetNumberOfDimensions(array); k++)
    facts[4 + k] = dims[k];
  mxFree((void *)dims);
  return row_of(facts, 4 + mxGPUGetNumberOfDimensions(array));
}

static mxArray *sum_on_host(const mxArray *value) {
  double sums[2] = {0, 0};
  for (size_t k = 0; k < mxGetNumberOfElements(value); k++) {
    sums[1] += mxIsComplex(value) ? mxGetPi(value)[k] : 0;
    sums[0] += mxGetPr(value)[k];
  }
  return row_of(sums, 2);
}

#define IS(name) (strcmp(command, name) == 0)

/* Commands that make no mxGPUArray of their first argument. */
static mxArray *ask(const char *command, const mxArray *first, const mxArray *const *more) {
  if (IS("kind"))
    return row_of((double[]){mxInitGPU(), mxIsGPUArray(first), mxGPUIsValidGPUData(first),
                             mxIsClass(first, "gpuArray"), mxIsClass(first, "double")},
                  5);
  if (IS("duplicate"))
    return mxDuplicateArray(first);
  if (IS("sum on host"))
    return sum_on_host(first);
  if (IS("keep")) {
    static const mxGPUArray *kept;
    if (mxIsGPUArray(first))
      kept = mxGPUCreateFromMxArray(first);
    return address_value(mxGPUGetDataReadOnly(kept));
  }
  if (!IS("create"))
    return NULL;
  mxGPUArray *made =
      mxGPUCreateGPUArray(mxGetNumberOfElements(first), mxGetData(first), mxGetClassID(more[0]),
                          mxGetScalar(more[1]) ? mxCOMPLEX : mxREAL, MX_GPU_INITIALIZE_VALUES);
  mxArray *result = mxGPUCreateMxArrayOnGPU(made);
  mxGPUDestroyGPUArray(made);
  return result;
}

/* The results are an array and the address of its data. */
void mexFunction(int result_count, mxArray *results[], int count, const mxArray *arguments[]) {
  const char *command = mxArrayToString(arguments[0]);
  const mxArray *first = mxIsCell(arguments[1]) ? mxGetCell(arguments[1], 0) : arguments[1];
  if ((results[0] = ask(command, first, arguments + 2)))
    return;

  const mxGPUArray *x = mxGPUCreateFromMxArray(first);
  const mxGPUArray *y = IS("complex") || IS("same") ? mxGPUCreateFromMxArray(arguments[2]) : NULL;
  mxGPUArray *made = IS("copy")      ? mxGPUCopyGPUArray(x)
                     : IS("copy in") ? mxGPUCopyFromMxArray(first)
                     : IS("real")    ? mxGPUCopyReal(x)
                     : IS("imag")    ? mxGPUCopyImag(x)
                     : IS("complex") ? mxGPUCreateComplexGPUArray(x, y)
                                     : NULL;
  mxGPUArray *last = made ? made : (mxGPUArray *)x;
  if (IS("reshape"))
    mxGPUSetDimensions(last, mxGetData(arguments[2]), mxGetNumberOfElements(arguments[2]));
  if (IS("cast away const"))
    mxGPUGetData(last);
  results[0] = IS("describe") ? describe(x, arguments[count - 1])
               : IS("same")   ? mxCreateLogicalScalar(mxGPUIsSame(x, y))
               : IS("gather") ? mxGPUCreateMxArrayOnCPU(x)
                              : mxGPUCreateMxArrayOnGPU(last);
  if (result_count > 1)
    results[1] = address_value(made ? mxGPUGetData(made) : mxGPUGetDataReadOnly(x));
  mxGPUDestroyGPUArray(x);
  mxGPUDestroyGPUArray(y);
  mxGPUDestroyGPUArray(made);
}
