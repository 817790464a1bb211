/* Kernels in the styles that people write. __global__ void not_this_one(int *x) {} */
#include "cuda_runtime.h"
#include "device_launch_parameters.h"
#include "precision.h"

#include <assert.h>
#include <cmath>
#include <float.h>
#include <stdint.h>
#include <stdio.h>

#define THREAD (blockIdx.x * blockDim.x + threadIdx.x)
#define INPUT(type) const type *__restrict__
#define FILLER(type)                                                                               \
  extern "C" __global__ void fill_##type(type *x, type value) { x[THREAD] = value; }

FILLER(short)
FILLER(bool)

static const float half_turn = M_PI;
__device__ float extremes[] = {INFINITY, NAN};

__device__ real twice(real x) { return x + x; }

// __global__ void nor_this_one(double *x);
extern "C" {
__global__ void __launch_bounds__(128, 2) doubled(real out[], INPUT(real) in, size_t count) {
  if (THREAD < count)
    out[THREAD] = twice(in[THREAD]);
}
}

template <typename T, int Step> __global__ void advance(T *x, const T by) {
  x[THREAD] += Step * by;
}

template __global__ void advance<float, 2>(float *, const float);
template __global__ void advance<uint8_t, 3>(uint8_t *, const uint8_t);

namespace waves {
__constant__ float phase[2];

__global__ void turn(double2 *z, float2 const *const w, double2 shift) {
  z[THREAD].x = z[THREAD].x * std::cos(half_turn) + w[THREAD].x + shift.x + phase[0];
  z[THREAD].y = z[THREAD].y * std::cos(half_turn) + w[THREAD].y + shift.y + phase[1];
}
} // namespace waves

namespace {
__global__ void limits(unsigned long long *a, long long int b, unsigned c, signed char d) {
  assert(FLT_MAX > INT_MAX && INFINITY > DBL_MAX);
  *a += b + c + d;
}
} // namespace

__global__ void overloaded(float *x) { *x = 1; }
__global__ void overloaded(double *x) { *x = 2; }

__global__ void lengths(float *out, const float4 *points, const int (*pairs)[2]) {
  out[THREAD] = points[THREAD].x + points[THREAD].w + pairs[THREAD][1];
}
