#include "device/cuda/identity.h"

#include "device/cuda/cuda.h"

ga_status ga_gpu_identify(int index, ga_gpu_identity *identity) {
  int handle = 0;
  GA_TRY(ga_driver_open());
  GA_TRY(GA_DRIVER(cuDeviceGet, &handle, index));
  return GA_DRIVER(cuDeviceGetUuid_v2, identity->bytes, handle);
}
