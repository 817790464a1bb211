// A library that knows nothing of gpuArrays: it has a stream of its own, and takes addresses.
// foreign_fft.m shows its use.
//
//   done = cufft_columns (from, to, size, strides, ready)
#include "mex.h"

#include <cuda_runtime.h>
#include <cufft.h>

#include <array>

static cudaStream_t stream;
static cudaEvent_t done;
static cufftHandle plan;
static std::array<int, 4> planned; // Size and strides; zero without a plan.

static void check(int status) {
  if (status != 0)
    mexErrMsgIdAndTxt("cufft_columns:failed", "CUDA or cuFFT failed with status %d", status);
}

static void clean_up() {
  cudaStreamSynchronize(stream);
  if (planned[0])
    cufftDestroy(plan);
  cudaEventDestroy(done);
  cudaStreamDestroy(stream);
}

static void prepare(std::array<int, 4> wanted) {
  if (!stream) {
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    check(cudaEventCreate(&done));
    mexAtExit(clean_up);
  }
  if (wanted == planned)
    return;
  check(cudaStreamSynchronize(stream));
  if (planned[0])
    check(cufftDestroy(plan));
  planned = {};
  int rows = wanted[0];
  check(cufftPlanMany(&plan, 1, &rows, &rows, wanted[2], wanted[3], &rows, 1, rows, CUFFT_Z2Z,
                      wanted[1]));
  planned = wanted;
  check(cufftSetStream(plan, stream));
}

template <typename Handle> static Handle &handle_in(const mxArray *value) {
  if (!mxIsUint64(value) || !mxIsScalar(value))
    mexErrMsgTxt("an address must be a uint64 scalar");
  return *static_cast<Handle *>(mxGetData(value));
}

void mexFunction(int, mxArray *results[], int argument_count, const mxArray *arguments[]) {
  if (argument_count != 5)
    mexErrMsgTxt("takes FROM, TO, SIZE, STRIDES and READY");
  const double *size = mxGetPr(arguments[2]), *strides = mxGetPr(arguments[3]);
  prepare({int(size[0]), int(size[1]), int(strides[0]), int(strides[1])});

  check(cudaStreamWaitEvent(stream, handle_in<cudaEvent_t>(arguments[4]), 0));
  check(cufftExecZ2Z(plan, handle_in<cufftDoubleComplex *>(arguments[0]),
                     handle_in<cufftDoubleComplex *>(arguments[1]), CUFFT_FORWARD));
  check(cudaEventRecord(done, stream));
  results[0] = mxCreateNumericMatrix(1, 1, mxUINT64_CLASS, mxREAL);
  handle_in<cudaEvent_t>(results[0]) = done;
}
