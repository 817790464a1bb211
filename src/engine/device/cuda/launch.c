/* Launching the package's own kernels. */
#include "device/cuda/cuda.h"
#include "device/cuda/launch_descriptors.h"

#include <limits.h>

/* See await_earlier_kernel in kernels/cuda/prelude.cuh. Older drivers' graphs cannot do it. */
static bool starts_kernels_early(const ga_device_info *info) {
  enum { FIRST_DRIVER = 12030 };
  return info->capability_major >= 9 && info->driver_version >= FIRST_DRIVER;
}

ga_status ga_cuda_launch(ga_device *device, ga_kernel kernel, ga_grid grid, void **arguments) {
  if (grid.blocks > INT_MAX)
    return ga_fail(GA_TOO_LARGE, "the operation has more elements than one launch can cover");
  ga_launch_attribute early = {CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION, .value = {1}};
  ga_launch_configuration configuration = {{(unsigned)grid.blocks, 1, 1},
                                           {(unsigned)grid.threads, 1, 1},
                                           (unsigned)grid.shared_bytes,
                                           ga_cuda_of(device)->stream,
                                           &early,
                                           starts_kernels_early(&device->info)};
  return GA_DRIVER(cuLaunchKernelEx, &configuration, kernel.entry, arguments, NULL);
}
