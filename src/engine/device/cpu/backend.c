/* The cpu device: host memory, and kernels that are plain loops. */
#include "base/interrupt.h"
#include "base/parallel.h"
#include "device/cpu/libraries/libraries.h"
#include "device/cpu/sharing.h"
#include "device/cpu/system_cc.h"

#include <stdio.h>
#include <unistd.h>

/* Simple instructions that make starting a thread worth while. */
enum { WORK_PER_THREAD = 1 << 20 };

/* A thread looks for an interrupt so many times in a launch. */
enum { SLICES = 128 };

static uint64_t pages_as_bytes(int which) {
  return (uint64_t)sysconf(which) * (uint64_t)sysconf(_SC_PAGESIZE);
}

static ga_status open_device(ga_device *device) {
  if (device->info.index != 0)
    return ga_fail(GA_NO_DEVICE, "there is only one cpu device");
  (void)snprintf(device->info.name, sizeof device->info.name, "cpu");
  device->info.multiprocessors = ga_core_count();
  device->info.total_bytes = pages_as_bytes(_SC_PHYS_PAGES);
  return GA_OK;
}

static ga_status available_bytes(ga_device *device, uint64_t *bytes) {
  uint64_t total = device->info.total_bytes;
  *bytes = total > device->stats.bytes_in_use ? total - device->stats.bytes_in_use : 0;
  return GA_OK;
}

static ga_status allocate(ga_device *device, size_t bytes, void **pointer) {
  (void)device;
  *pointer = malloc(bytes);
  return *pointer ? GA_OK : ga_fail_host_memory();
}

static void free_memory(ga_device *device, void *pointer) {
  (void)device;
  free(pointer);
}

static ga_status zero(ga_device *device, void *pointer, size_t bytes) {
  (void)device;
  memset(pointer, 0, bytes);
  return GA_OK;
}

static ga_status copy(ga_device *device, void *to, const void *from, size_t bytes) {
  (void)device;
  memcpy(to, from, bytes);
  return GA_OK;
}

static ga_status wait_for_device(ga_device *device) {
  (void)device;
  return GA_OK;
}

static void plan_kernel(const ga_device_info *info, const ga_work *work, ga_plan *plan) {
  static const char *const skeletons[] = {[GA_MAP] = "cpu/map.h",
                                          [GA_REDUCE] = "fused/serial.h",
                                          [GA_SCAN] = "fused/serial.h",
                                          [GA_COMPACT] = "cpu/compact.h"};
  plan->form = (ga_form){skeletons[work->pattern], 1, 1, 0, (int16_t)(work->pattern == GA_SCAN)};
  if (work->pattern == GA_REDUCE && work->order <= GA_ORDER_FIXED)
    plan->form.skeleton = "cpu/reduce.h";
  /* A long line would keep a map that follows it on one core. */
  plan->allows_phases = work->inner * work->outer > 1 || work->count <= WORK_PER_THREAD / 16;
  plan->grid.blocks = work->pattern == GA_MAP ? work->count : work->inner * work->outer;
  int64_t elements_per_thread = WORK_PER_THREAD / (work->cost + 4) + 1;
  plan->grid.threads = (int)ga_clamp(work->count / elements_per_thread, 1, info->multiprocessors);
}

typedef struct {
  ga_loop_body body;
  void *parameters;
  const volatile int *stop;
} sliced_loop;

static void run_slices(void *context, long long begin, long long end) {
  const sliced_loop *loop = context;
  long long slice = ga_ceil_div(end - begin, SLICES);
  for (; begin < end && *loop->stop <= 0; begin += slice)
    loop->body(loop->parameters, begin, ga_min(begin + slice, end));
}

static ga_status launch(ga_device *device, ga_kernel kernel, ga_grid grid, void *parameters) {
  sliced_loop loop = {.parameters = parameters, .stop = device->stop};
  memcpy(&loop.body, &kernel.entry, sizeof loop.body);
  if (ga_interrupts_are_held())
    ga_parallel_for(grid.blocks, grid.threads, loop.body, parameters);
  else
    ga_parallel_for(grid.blocks, grid.threads, run_slices, &loop);
  return ga_check_interrupt();
}

const ga_backend ga_cpu_backend = {
    .name = "cpu",
    .prelude = "cpu/prelude.h",
    .sort_source = "cpu/sort.h",
    .events = &ga_cpu_events,
    .sharing = &ga_cpu_sharing,
    .open = open_device,
    .close = ga_cpu_close_fft,
    .available_bytes = available_bytes,
    .allocate = allocate,
    .free = free_memory,
    .zero = zero,
    .upload = copy,
    .download = copy,
    .wait = wait_for_device,
    .plan = plan_kernel,
    .identify_compiler = ga_cpu_identify_compiler,
    .compile = ga_cpu_compile,
    .load = ga_cpu_load,
    .unload = ga_cpu_unload,
    .launch = launch,
    .multiply = ga_cpu_multiply,
    .factor = ga_cpu_factor,
    .substitute = ga_cpu_substitute,
    .transform = ga_cpu_transform,
    .multiply_mixed = ga_cpu_multiply_mixed,
    .multiply_sparse = ga_cpu_multiply_sparse,
};
