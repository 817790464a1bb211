#include "device/cuda/fork.h"

#include "device/cuda/cuda.h"

#include <pthread.h>

static bool is_inherited;

static int refuse(void) { return CUDA_ERROR_NOT_INITIALIZED; }

/* Clean-up code goes on calling the driver, and must reach neither its locks nor the parent's GPU.
 */
static void disconnect(void) {
  is_inherited = true;
#define GA_FUNCTION(result, name, parameters)                                                      \
  ga_driver.name = (__typeof__(ga_driver.name))(void (*)(void))refuse;
#include "device/cuda/driver.def"
#undef GA_FUNCTION
}

ga_status ga_cuda_watch_for_fork(void) {
  static bool is_watching;
  is_watching = is_watching || pthread_atfork(NULL, NULL, disconnect) == 0;
  return is_watching ? GA_OK : ga_fail_host_memory();
}

bool ga_cuda_is_inherited(void) { return is_inherited; }

ga_status ga_cuda_check_process(void) {
  if (is_inherited)
    return ga_fail(GA_NO_DEVICE,
                   "the GPU cannot be used after fork, as the parent had started CUDA; fork before "
                   "the first use of the GPU, or start new processes, as parcellfun does");
  return GA_OK;
}
