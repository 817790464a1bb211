/* Joining a job, and leaving it. */
#include "base/settings.h"
#include "device/cuda/identity.h"
#include "device/device.h"
#include "spmd/collectives.h"
#include "spmd/mail.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

static pid_t member; /* The process that has joined, which a forked one is not. */
static int own_gpu, sharers;

static void end_job(const char *reason, int status) {
  ga_spmd_place place = ga_spmd_locate();
  (void)fprintf(stderr, "error: worker %d of %d ends the job: %s\n", place.worker + 1,
                place.workers, reason);
  (void)fflush(NULL);
  /* MPICH's launcher drops output that it has not yet passed on. */
  nanosleep(&(struct timespec){.tv_nsec = 300000000}, NULL);
  ga_mpi->abort(status);
}

void ga_spmd_abort(const char *reason) {
  end_job(reason, 1);
  _exit(1);
}

static void leave(int status, void *unused) {
  (void)unused;
  if (getpid() != member)
    return;
  (void)fflush(NULL);
  if (status != 0)
    end_job("it failed or was interrupted", status);
  else if (ga_agree_to_end() != GA_OK || ga_mpi_status(ga_mpi->finish()) != GA_OK)
    ga_spmd_abort(ga_error_message());
  member = 0;
}

void ga_spmd_leave_at_exit(void) {
  if (on_exit(leave, NULL) != 0)
    ga_spmd_abort("out of host memory");
}

static ga_status start(const ga_gpu_identity *identity) {
  ga_spmd_place place = ga_spmd_locate();
  int rank = 0;
  int size = 0;
  GA_TRY(GA_MPI(start, &rank, &size));
  if (rank != place.worker || size != place.workers)
    return ga_fail(GA_NO_DEVICE,
                   "MPI counts it as worker %d of %d; use the mpirun that belongs to mpicc, or "
                   "give srun the --mpi option that suits it",
                   rank + 1, size);
  GA_TRY(GA_MPI(count_equal_keys, identity, sizeof *identity, &sharers));
  return ga_mail_open();
}

ga_status ga_spmd_join(int gpus) {
  if (member)
    return getpid() == member
               ? GA_OK
               : ga_fail(GA_NO_DEVICE, "a process that a worker has forked is not a worker");
  /* A launcher may show each worker other GPUs, so their indices do not tell who shares one. */
  ga_gpu_identity identity = {{0}};
  own_gpu = gpus > 0 ? ga_spmd_own_gpu(gpus) : -1;
  if (gpus > 0)
    GA_TRY(ga_gpu_identify(own_gpu, &identity));
  GA_TRY(ga_mpi_load());
  if (start(&identity) != GA_OK)
    ga_spmd_abort(ga_error_message());
  member = getpid();
  return GA_OK;
}

ga_status ga_spmd_share_memory(ga_device *device) {
  /* The rest is for each process's context and libraries. */
  enum { SHARED_PERCENT = 90 };
  if (sharers <= 1 || own_gpu != (device->info.is_gpu ? device->info.index : -1))
    return GA_OK;
  GA_LOCAL_TEXT ga_text setting = {0};
  GA_TRY(ga_setting_text("GPUARRAY_MEMORY_LIMIT", &setting));
  if (setting.length == 0)
    device->memory_limit = device->info.total_bytes / 100 * SHARED_PERCENT / (uint64_t)sharers;
  return GA_OK;
}
