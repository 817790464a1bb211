#include "spmd/connection.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/settings.h"
#include "base/sources.h"
#include "codegen/disk_cache.h"
#include "device/cpu/system_cc.h"

#include <math.h>
#include <sched.h>
#include <strings.h>

const ga_mpi_bridge *ga_mpi;

static enum { AS_MPI_SAYS, DEVICE_MEMORY, HOST_MEMORY } chosen_memory;

static const ga_compiler mpicc = {
    .variable = "GPUARRAY_MPICC",
    .usual = "mpicc",
    .need = "several workers need MPI's C compiler",
    .remedy = "install Open MPI or MPICH (on Debian, openmpi-bin and libopenmpi-dev)"};

static ga_status read_memory_setting(void) {
  GA_LOCAL_TEXT ga_text setting = {0};
  GA_TRY(ga_setting_text("GPUARRAY_MPI_MEMORY", &setting));
  if (setting.length == 0)
    chosen_memory = AS_MPI_SAYS;
  else if (strcasecmp(setting.data, "device") == 0)
    chosen_memory = DEVICE_MEMORY;
  else if (strcasecmp(setting.data, "host") == 0)
    chosen_memory = HOST_MEMORY;
  else
    return ga_fail(GA_NO_DEVICE, "GPUARRAY_MPI_MEMORY must be \"device\" or \"host\", not \"%s\"",
                   setting.data);
  return GA_OK;
}

ga_status ga_mpi_load(void) {
  GA_TRY(read_memory_setting());
  GA_LOCAL_TEXT ga_text source = {0};
  GA_LOCAL_TEXT ga_text recipe = {0};
  GA_LOCAL_TEXT ga_text binary = {0};
  GA_TRY(ga_source_append(&source, "mpi/bridge.c"));
  GA_TRY(ga_compiler_identify(&mpicc, &recipe));
  ga_text_printf(&recipe, "\n%s", source.data);
  GA_TRY(ga_text_status(&recipe));

  ga_kernel library = {0};
  if (!ga_disk_cache_read(&recipe, &binary) ||
      ga_cpu_load(NULL, &binary, "ga_bridge", &library) != GA_OK) {
    ga_text_free(&binary);
    GA_TRY(ga_compiler_run(&mpicc, &source, &binary));
    GA_TRY(ga_cpu_load(NULL, &binary, "ga_bridge", &library));
    ga_disk_cache_write(&recipe, &binary);
  }
  ga_mpi = library.entry;
  return GA_OK;
}

ga_status ga_mpi_status(int code) {
  return code == 0 ? GA_OK : ga_fail(GA_DEVICE_ERROR, "MPI failed: %s", ga_mpi->describe(code));
}

bool ga_mpi_reaches(const ga_device *device) {
  if (chosen_memory != AS_MPI_SAYS)
    return chosen_memory == DEVICE_MEMORY;
  return !device->info.is_gpu || ga_mpi->is_cuda_aware();
}

ga_status ga_mpi_pause(double *since, bool is_moving) {
  const double shortest_sleep = 5e-5;
  const double longest_sleep = 1e-3;
  double now = ga_clock_seconds();
  if (*since == 0)
    *since = now;
  double sleep = fmin((now - *since) / 32, longest_sleep);
  if (is_moving || sleep < shortest_sleep)
    sched_yield();
  else
    nanosleep(&(struct timespec){.tv_nsec = (long)(1e9 * sleep)}, NULL);
  return ga_check_interrupt();
}

ga_status ga_mpi_complete(ga_mpi_request *request) {
  double since = 0;
  for (int is_done = 0;;) {
    GA_TRY(GA_MPI(test, request, &is_done));
    if (is_done)
      return GA_OK;
    GA_TRY(ga_mpi_pause(&since, true));
  }
}
