/* A worker's place in its job, from the variables that launchers set. */
#include "base/util.h"
#include "spmd/interface.h"

#include <limits.h>

/* Slurm comes last: under another launcher, its variables describe that one's own processes. */
static const struct {
  const char *worker, *workers, *worker_on_machine;
} launchers[] = {
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_RANK"},
    {"PMI_RANK", "PMI_SIZE", "MPI_LOCALRANKID"},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_LOCALID"},
};

/* Negative unless the variable holds a count. */
static int count_in(const char *name) {
  const char *text = getenv(name);
  char *end = NULL;
  long count = text && *text ? strtol(text, &end, 10) : -1;
  return count >= 0 && count <= INT_MAX && !*end ? (int)count : -1;
}

static ga_spmd_place read_place(void) {
  for (int k = 0; k < GA_COUNT(launchers); k++) {
    ga_spmd_place place = {count_in(launchers[k].worker), count_in(launchers[k].workers),
                           count_in(launchers[k].worker_on_machine)};
    if (place.worker >= 0 && place.worker < place.workers && place.worker_on_machine >= 0)
      return place;
  }
  return (ga_spmd_place){0, 1, 0};
}

ga_spmd_place ga_spmd_locate(void) {
  static ga_spmd_place place;
  if (place.workers == 0)
    place = read_place();
  return place;
}

int ga_spmd_own_gpu(int gpus) { return gpus > 0 ? ga_spmd_locate().worker_on_machine % gpus : 0; }
