/* What the shared sources need of the cuda device. */
#define FN static __device__ __forceinline__
#define SLOW static __device__ __noinline__
#define ALIGNED(bytes) alignas(bytes)
#define UNROLLED _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")
#define LIBM(name) name
#define POSITION_BESIDE(T) Index
#define SHARED_READ(place) (*(place))
#define SHARED_WRITE(place, value) (*(place) = (value))
#define IN_VECTORS(function, x) function(x)
#define LIBM_ELSE(call, own) (call)
#define INF __int_as_float(0x7f800000)
#define NOT_A_NUMBER __int_as_float(0x7fc00000)

#define THREADS 256
#define WARP 32
#define ALL_LANES 0xffffffffU

/* From capability 9.0 on, a kernel is started while the one before it is still ending, which hides
 * part of the time that a launch takes. So each must call this before it touches memory or ends. */
FN void await_earlier_kernel() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

/* Defines the kernel, with these launch bounds; the block that follows gets `params`. */
#define KERNEL_WITHIN(...)                                                                         \
  FN void run_kernel(const Params &params);                                                        \
  extern "C" __global__ void __launch_bounds__(__VA_ARGS__) KERNEL_NAME(const Params params) {     \
    await_earlier_kernel();                                                                        \
    run_kernel(params);                                                                            \
  }                                                                                                \
  FN void run_kernel(const Params &params)
#define KERNEL KERNEL_WITHIN(THREADS)

/* Defines the kernel; the block that follows runs once for each of its work items. */
#define KERNEL_OVER(item, count)                                                                   \
  FN void run_item(const Params *p, Index item);                                                   \
  KERNEL {                                                                                         \
    const Params *p = &params;                                                                     \
    Index mine = (Index)blockIdx.x * THREADS + threadIdx.x;                                        \
    if (mine < (Index)(count))                                                                     \
      run_item(p, mine);                                                                           \
  }                                                                                                \
  FN void run_item(const Params *p, Index item)

FN unsigned high_product_u32(unsigned a, unsigned b) { return __umulhi(a, b); }

FN unsigned long long high_product_u64(unsigned long long a, unsigned long long b) {
  return __umul64hi(a, b);
}

/* The low word of (high, low) >> bits % 32. */
FN unsigned shift_pair(unsigned low, unsigned high, unsigned bits) {
  return __funnelshift_r(low, high, bits);
}

FN int leading_zeros(unsigned long long x) { return __clzll(x); }

/* As on the cpu device, a NaN in PLACE gives way. */
FN void atomicMax(double *place, double value) {
  unsigned long long *word = (unsigned long long *)place, seen = *word, expected = ~seen;
  while (seen != expected && !(__longlong_as_double(seen) >= value))
    seen = atomicCAS(word, expected = seen, __double_as_longlong(value));
}

#if __CUDA_ARCH__ < 600
FN void atomicAdd(double *place, double value) {
  unsigned long long *word = (unsigned long long *)place, seen = *word, expected = ~seen;
  while (seen != expected) {
    expected = seen;
    seen = atomicCAS(word, expected, __double_as_longlong(__longlong_as_double(expected) + value));
  }
}
#endif

/* Starts to bring the 128 bytes around PLACE into the cache that all blocks share. */
FN void prefetch(const void *place) { asm volatile("prefetch.global.L2 [%0];" ::"l"(place)); }

FN void pause(unsigned nanoseconds) {
#if __CUDA_ARCH__ >= 700
  __nanosleep(nanoseconds);
#endif
}

/* This block's number in the order in which blocks started. One that waits only for lower numbers
 * waits for blocks that are running, however few fit on the card. COUNTER is zero between launches.
 * Every thread must call. */
FN unsigned starting_rank(unsigned *counter) {
  __shared__ unsigned rank;
  if (threadIdx.x == 0)
    rank = atomicInc(counter, gridDim.x - 1);
  __syncthreads();
  return rank;
}

#define ATOMIC_MAX(place, value) atomicMax(place, value)
#define SCATTER_MAX(place, value) atomicMax(place, value)
#define SCATTER_ADD(place, value) atomicAdd(place, value)
#define ATOMIC_REPLACE(place, old, value) (atomicCAS(place, old, value) == (old))
