/* mexcuda puts this between a MEX file and the two calls of CUDA's that take the GPU away from the
 * package, which need not be loaded. */
#define HIDDEN __attribute__((visibility("hidden")))

__attribute__((weak)) void ga_mex_before_reset(void);
__attribute__((weak)) void ga_mex_before_selecting(void);
int __real_cudaDeviceReset(void);
int __real_cudaSetDevice(int device);

HIDDEN int __wrap_cudaDeviceReset(void) {
  if (ga_mex_before_reset)
    ga_mex_before_reset();
  return __real_cudaDeviceReset();
}

HIDDEN int __wrap_cudaSetDevice(int device) {
  if (ga_mex_before_selecting)
    ga_mex_before_selecting();
  return __real_cudaSetDevice(device);
}
