/* Written as for CUDA 8: texture references, shuffles and votes without a mask, and a reset. */
#include "gpu/mxGPUArray.h"

#include <cuda_fp16.h>

texture<float, cudaTextureType3D, cudaReadModeElementType> volume;
static texture<float, 2> plane;
texture<float> line;
texture<unsigned char, 1, cudaReadModeNormalizedFloat> bytes;

__device__ float corner(texture<float, 2> from) { return tex2D(from, 1.5f, 1.5f); }

__global__ void sample(float *out) {
  float total = threadIdx.x;
  for (int step = 16; step > 0; step /= 2)
    total += __shfl_down(total, step);
  int votes = __popc(__ballot(threadIdx.x < 5)) + 10 * __any(threadIdx.x == 3) +
              100 * __all(threadIdx.x < 31);
  if (threadIdx.x > 0)
    return;
  out[0] = total;
  out[1] = votes;
  out[2] = tex3D(volume, 1.0f, 0.5f, 1.5f);
  out[3] = corner(plane);
  out[4] = tex1Dfetch(line, 2) + tex1Dfetch(line, 1000);
  out[5] = tex1Dfetch(bytes, 1);
}

static void check(cudaError_t status) {
  if (status != cudaSuccess)
    mexErrMsgTxt(cudaGetErrorString(status));
}

/* The input has 64 singles. Without one, this resets the device. */
void mexFunction(int, mxArray *results[], int count, const mxArray *arguments[]) {
  if (count == 0)
    return check(cudaDeviceReset());
  const mxGPUArray *input = mxGPUCreateFromMxArray(arguments[0]);
  const void *data = mxGPUGetDataReadOnly(input);
  check(cudaSetDevice(0));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray *cube = NULL;
  cudaMemcpy3DParms copy = {};
  copy.extent = make_cudaExtent(4, 4, 4);
  check(cudaMalloc3DArray(&cube, &format, copy.extent));
  copy.srcPtr = make_cudaPitchedPtr((void *)data, 4 * sizeof(float), 4, 4);
  copy.dstArray = cube;
  copy.kind = cudaMemcpyDeviceToDevice;
  check(cudaMemcpy3D(&copy));
  volume.addressMode[0] = cudaAddressModeBorder;
  volume.normalized = false;
  check(cudaBindTextureToArray(volume, cube, format));
  volume.filterMode = cudaFilterModeLinear;
  check(cudaBindTexture2D(NULL, &plane, data, &format, 8, 8, 8 * sizeof(float)));
  check(cudaBindTexture(NULL, line, data, 64 * sizeof(float)));
  unsigned char *full = NULL;
  check(cudaMalloc(&full, 4));
  check(cudaMemset(full, 255, 4));
  check(cudaBindTexture(NULL, bytes, full));

  const mwSize dims[] = {1, 6};
  mxGPUArray *output =
      mxGPUCreateGPUArray(2, dims, mxSINGLE_CLASS, mxREAL, MX_GPU_INITIALIZE_VALUES);
  sample<<<1, 32>>>((float *)mxGPUGetData(output));
  check(cudaThreadSynchronize());
  check(cudaUnbindTexture(volume));
  check(cudaUnbindTexture(&plane));
  check(cudaUnbindTexture(bytes));
  check(cudaFreeArray(cube));
  check(cudaFree(full));
  results[0] = mxGPUCreateMxArrayOnGPU(output);
  mxGPUDestroyGPUArray(input);
  mxGPUDestroyGPUArray(output);
}
