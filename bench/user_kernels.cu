// The functions of user_kernels.m, as one would write them by hand.

template <typename Real, typename Count>
__device__ void escape(double *counts, const Real *xs, const Real *ys, Count most, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  const Real x0 = xs[i], y0 = ys[i];
  Real x = x0, y = y0;
  Count count = 0;
  while (count < most && x * x + y * y <= 4) {
    const Real next = x * x - y * y + x0;
    y = 2 * x * y + y0;
    x = next;
    count += 1;
  }
  counts[i] = count;
}

extern "C" __global__ void escape_double(double *counts, const double *xs, const double *ys,
                                         double most, int n) {
  escape(counts, xs, ys, most, n);
}

extern "C" __global__ void escape_single(double *counts, const float *xs, const float *ys,
                                         double most, int n) {
  escape(counts, xs, ys, most, n);
}

extern "C" __global__ void counted_double(double *counts, const double *xs, const double *ys,
                                          int most, int n) {
  escape(counts, xs, ys, most, n);
}

extern "C" __global__ void counted_single(double *counts, const float *xs, const float *ys,
                                          int most, int n) {
  escape(counts, xs, ys, most, n);
}

extern "C" __global__ void escape_complex(double *counts, const double *xs, const double *ys,
                                          double most, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  const double x0 = xs[i], y0 = ys[i];
  double x = x0, y = y0, count = 0;
  while (count < most && hypot(x, y) <= 2) {
    const double next = x * x - y * y + x0;
    y = x * y + y * x + y0;
    x = next;
    count += 1;
  }
  counts[i] = count;
}
