// A CUDA MEX file as one writes it for MATLAB: kernel and host code in one source.
//
//   mexcuda times_two.cu
//   y = times_two (gpuArray (1:5))
#include "gpu/mxGPUArray.h"
#include "mex.h"

__global__ void double_each(const double *from, double *to, size_t count) {
  size_t k = blockIdx.x * size_t(blockDim.x) + threadIdx.x;
  if (k < count)
    to[k] = 2 * from[k];
}

void mexFunction(int, mxArray *results[], int argument_count, const mxArray *arguments[]) {
  mxInitGPU();
  if (argument_count != 1 || !mxIsGPUArray(arguments[0]))
    mexErrMsgTxt("takes one gpuArray");
  const mxGPUArray *x = mxGPUCreateFromMxArray(arguments[0]);
  if (mxGPUGetClassID(x) != mxDOUBLE_CLASS || mxGPUGetComplexity(x) != mxREAL) {
    mxGPUDestroyGPUArray(x);
    mexErrMsgTxt("X must be real and double");
  }
  mxGPUArray *y = mxGPUCreateGPUArray(mxGPUGetNumberOfDimensions(x), mxGPUGetDimensions(x),
                                      mxDOUBLE_CLASS, mxREAL, MX_GPU_DO_NOT_INITIALIZE);
  size_t count = mxGPUGetNumberOfElements(x);
  double_each<<<count / 256 + 1, 256>>>(static_cast<const double *>(mxGPUGetDataReadOnly(x)),
                                        static_cast<double *>(mxGPUGetData(y)), count);
  results[0] = mxGPUCreateMxArrayOnGPU(y);
  mxGPUDestroyGPUArray(x);
  mxGPUDestroyGPUArray(y);
  if (cudaError_t failure = cudaGetLastError())
    mexErrMsgTxt(cudaGetErrorString(failure));
}
