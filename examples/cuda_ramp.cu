// Allocates with cudaMalloc, and hands the memory over to a gpuArray.
//
//   mexcuda cuda_ramp.cu
//   g = cuda_ramp (1000);  tail = g(end-9:end);
//   clear g;     cuda_ramp ()     % 0 allocations have been freed, as tail is a view
//   clear tail;  cuda_ramp ()     % 1
#include "gpuarray_mex.h"

static int freed = 0;

static void free_ramp(void *pointer) { freed += cudaFree(pointer) == cudaSuccess; }

static void check(cudaError_t failure) {
  if (failure)
    mexErrMsgTxt(cudaGetErrorString(failure));
}

__global__ void count_up(double *ramp, int64_t count) {
  int64_t k = blockIdx.x * int64_t(blockDim.x) + threadIdx.x;
  if (k < count)
    ramp[k] = k + 1;
}

void mexFunction(int, mxArray *results[], int argument_count, const mxArray *arguments[]) {
  if (argument_count == 0) {
    results[0] = mxCreateDoubleScalar(freed);
    return;
  }
  ga_device *device = ga_mex_device();
  const int64_t count = mxGetScalar(arguments[0]);
  double *ramp = nullptr;
  check(cudaMalloc(&ramp, count * sizeof(double)));
  count_up<<<count / 256 + 1, 256>>>(ramp, count);

  const ga_shape column = {2, {count, 1}};
  ga_layout layout;
  ga_dense_layout(ramp, GA_DOUBLE, &column, &layout);
  ga_array *array = nullptr;
  const cudaError_t launch = cudaGetLastError();
  const ga_status status = launch ? GA_OK : ga_wrap_owned(device, &layout, free_ramp, ramp, &array);
  if (!array)
    cudaFree(ramp);
  check(launch);
  ga_mex_check(status);
  results[0] = ga_mex_value(array);
}
