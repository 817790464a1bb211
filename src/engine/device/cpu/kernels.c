#include "device/cpu/kernels.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/parallel.h"
#include "base/settings.h"
#include "device/cpu/optimiser.h"
#include "device/cpu/system_cc.h"

/* In simple instructions. */
enum {
  USUAL_WARM_UP = 1 << 25,
  WORTH_A_LOOK_ON_DISK = 1 << 21,
  BETWEEN_INTERRUPTS = 1 << 24,
};

/* Where the cost is not known, a launch looks for an interrupt so many times. */
enum { ENDLESS_SLICES = 128 };

enum { WARM_UPS_IN_A_LOOP = 4, WARM_UPS_IN_A_WAIT = 16 };

/* A compiler slows the other kernels down, which one with less of their time cannot make up for. */
static const double least_share = 1.0 / 50;

static double warm_up;
static _Thread_local double seconds_in_kernels;

typedef struct {
  ga_kernel plain, optimised;
  double work;
  double seconds, seconds_before; /* Its own, and those of all kernels before its first launch. */
  int next;                       /* The least urgency that has not been tried. */
} forms;

ga_status ga_cpu_read_warm_up(void) {
  warm_up = USUAL_WARM_UP;
  return ga_setting_size("GPUARRAY_WARM_UP", (ga_size_rule){.unit = 1}, &warm_up);
}

ga_status ga_cpu_load_kernel(ga_device *device, const ga_text *binary, const char *name,
                             ga_kernel *kernel) {
  GA_LOCAL_MEMORY forms *both = NULL;
  GA_TRY(ga_host_allocate(1, sizeof *both, &both));
  GA_TRY(ga_cpu_load(device, binary, name, &both->plain));
  *kernel = (ga_kernel){.module = both, .entry = both->plain.entry};
  both = NULL;
  return GA_OK;
}

void ga_cpu_unload_kernel(ga_device *device, ga_kernel kernel) {
  forms *both = kernel.module;
  ga_cpu_stop_optimising(&both->optimised);
  if (both->optimised.entry)
    ga_cpu_unload(device, both->optimised);
  ga_cpu_unload(device, both->plain);
  free(both);
}

/* Or -1. A kernel waits for the compiler once it has taken about as long as that will. */
static int urgency_of(const ga_device *device, const forms *both) {
  double work = both->work;
  if (work >= WARM_UPS_IN_A_WAIT * warm_up * device->info.multiprocessors)
    return GA_AT_ONCE;
  bool matters = both->seconds >= least_share * (seconds_in_kernels - both->seconds_before);
  if (matters && work >= WARM_UPS_IN_A_LOOP * warm_up &&
      ga_cpu_can_optimise(device, GA_IN_BACKGROUND))
    return GA_IN_BACKGROUND;
  if (matters && work >= warm_up && ga_cpu_can_optimise(device, GA_WHEN_IDLE))
    return GA_WHEN_IDLE;
  return work >= WORTH_A_LOOK_ON_DISK ? GA_FROM_DISK : -1;
}

/* The plain form can always stand in. But a warm-up of 0 asks for the optimised form outright, and
 * gets the error. */
static ga_status choose_form(ga_device *device, ga_kernel kernel, int64_t cost, void **entry) {
  forms *both = kernel.module;
  if (both->work == 0)
    both->seconds_before = seconds_in_kernels;
  both->work += (double)cost;
  ga_cpu_collect_optimised(device);
  int urgency = both->optimised.entry ? -1 : urgency_of(device, both);
  if (urgency >= both->next) {
    ga_status status = ga_cpu_optimise(device, kernel, urgency, &both->optimised);
    if (status == GA_INTERRUPTED || (status != GA_OK && warm_up == 0))
      return status;
    both->next = urgency + 1;
  }
  *entry = both->optimised.entry ? both->optimised.entry : kernel.entry;
  return GA_OK;
}

typedef struct {
  ga_loop_body body;
  void *parameters;
  const volatile int *stop;
  int64_t slice;
} sliced_loop;

static void run_slices(void *context, long long begin, long long end) {
  const sliced_loop *loop = context;
  for (; begin < end && *loop->stop <= 0; begin += loop->slice)
    loop->body(loop->parameters, begin, ga_min(begin + loop->slice, end));
}

ga_status ga_cpu_launch(ga_device *device, ga_kernel kernel, ga_grid grid, void *parameters) {
  void *entry = NULL;
  GA_TRY(choose_form(device, kernel, grid.cost, &entry));
  int64_t slices =
      grid.cost / BETWEEN_INTERRUPTS + (grid.duration == GA_ENDLESS ? ENDLESS_SLICES : 1);
  sliced_loop loop = {NULL, parameters, device->stop, ga_ceil_div(grid.blocks, slices)};
  memcpy(&loop.body, &entry, sizeof loop.body);
  double start = ga_clock_seconds();
  if (ga_interrupts_are_held())
    ga_parallel_for(grid.blocks, grid.threads, loop.body, parameters);
  else
    ga_parallel_for(grid.blocks, grid.threads, run_slices, &loop);
  double seconds = ga_clock_seconds() - start;
  ((forms *)kernel.module)->seconds += seconds;
  seconds_in_kernels += seconds;
  ga_status status = ga_check_interrupt();
  /* The items that would have cleared them may not have run. */
  if (status != GA_OK)
    memset(device->counters, 0, GA_COUNTERS * sizeof *device->counters);
  return status;
}
