/* The cuda device: one stream on the primary context. */
#include "base/parallel.h"
#include "base/sources.h"
#include "device/cuda/cuda.h"
#include "device/cuda/fork.h"
#include "device/cuda/interface.h"
#include "device/cuda/memory.h"

ga_status ga_gpu_describe(int index, ga_device_info *info) {
  GA_TRY(ga_driver_open());
  int count = ga_gpu_count();
  if (index < 0 || index >= count)
    return ga_fail(GA_NO_DEVICE, "there is no GPU number %d; this machine has %d", index + 1,
                   count);
  int handle = 0;
  GA_TRY(GA_DRIVER(cuDeviceGet, &handle, index));
  const struct {
    int attribute;
    int *value;
  } wanted[] = {
      {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, &info->capability_major},
      {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, &info->capability_minor},
      {CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, &info->multiprocessors},
      {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK, &info->shared_bytes_per_block},
      {CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, &info->threads_per_block},
      {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X, &info->block_extents[0]},
      {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y, &info->block_extents[1]},
      {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z, &info->block_extents[2]},
      {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X, &info->grid_extents[0]},
      {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y, &info->grid_extents[1]},
      {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z, &info->grid_extents[2]},
      {CU_DEVICE_ATTRIBUTE_WARP_SIZE, &info->simd_width},
      {CU_DEVICE_ATTRIBUTE_CLOCK_RATE, &info->clock_khz},
      {CU_DEVICE_ATTRIBUTE_GPU_OVERLAP, &info->overlaps_transfers},
      {CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT, &info->has_timeout},
      {CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY, &info->maps_host_memory},
      {CU_DEVICE_ATTRIBUTE_COMPUTE_MODE, &info->compute_mode},
  };
  for (int k = 0; k < GA_COUNT(wanted); k++)
    GA_TRY(GA_DRIVER(cuDeviceGetAttribute, wanted[k].value, wanted[k].attribute, handle));
  size_t total = 0;
  GA_TRY(GA_DRIVER(cuDeviceTotalMem_v2, &total, handle));
  info->total_bytes = total;
  info->is_gpu = true;
  info->index = index;
  GA_TRY(GA_DRIVER(cuDriverGetVersion, &info->driver_version));
  return GA_DRIVER(cuDeviceGetName, info->name, sizeof info->name, handle);
}

ga_status ga_gpu_single_double_ratio(int index, int *ratio) {
  int handle = 0;
  GA_TRY(ga_driver_open());
  GA_TRY(GA_DRIVER(cuDeviceGet, &handle, index));
  return GA_DRIVER(cuDeviceGetAttribute, ratio,
                   CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO, handle);
}

ga_status ga_cuda_compile_errands(ga_device *device, ga_text *binary) {
  GA_LOCAL_TEXT ga_text source = {0};
  GA_TRY(ga_source_append(&source, ga_cuda_backend.prelude));
  GA_TRY(ga_source_append(&source, "cuda/errands.cuh"));
  return ga_cuda_compile(device, &source, binary);
}

typedef struct {
  ga_device *device;
  ga_status status;
  ga_text *errands;
} opening;

/* Making the context and starting NVRTC each take tenths of a second, so they run side by side.
 * What is wrong with NVRTC is reported when a kernel needs it. */
static void open_part(void *context, long long begin, long long end) {
  opening *work = context;
  ga_cuda *cuda = ga_cuda_of(work->device);
  if (begin == 0)
    work->status = GA_DRIVER(cuDevicePrimaryCtxRetain, &cuda->context, cuda->handle);
  if (end == 2 && ga_cuda_compile_errands(work->device, work->errands) != GA_OK)
    ga_text_free(work->errands);
}

/* If these cannot be loaded, no kernel can, and the first of those will say why. */
static void load_errands(ga_device *device, const ga_text *binary) {
  ga_cuda *cuda = ga_cuda_of(device);
  ga_kernel clear;
  if (binary->length == 0 || device->backend->load(device, binary, "ga_clear", &clear) != GA_OK)
    return;
  cuda->clear = clear;
  if (device->info.maps_host_memory &&
      GA_DRIVER(cuModuleGetFunction, &cuda->courier.entry, clear.module, "ga_courier") != GA_OK)
    cuda->courier.entry = NULL;
}

static ga_status open_device(ga_device *device) {
  GA_TRY(ga_gpu_describe(device->info.index, &device->info));
  ga_cuda *cuda = device->state = calloc(1, sizeof *cuda);
  if (!cuda)
    return ga_fail_host_memory();
  GA_TRY(GA_DRIVER(cuDeviceGet, &cuda->handle, device->info.index));
  GA_LOCAL_TEXT ga_text errands = {0};
  opening work = {device, GA_OK, &errands};
  ga_parallel_for(2, 2, open_part, &work);
  GA_TRY(work.status);
  GA_TRY(GA_DRIVER(cuCtxSetCurrent, cuda->context));
  /* A blocking stream stays in order with other code's work on the default stream. */
  GA_TRY(GA_DRIVER(cuStreamCreate, &cuda->stream, CU_STREAM_DEFAULT));
  load_errands(device, &errands);
  GA_TRY(ga_cuda_open_waiting(device));
  return ga_cuda_open_memory(device);
}

static void close_device(ga_device *device) {
  ga_cuda *cuda = ga_cuda_of(device);
  ga_cuda_close_staging(device);
  ga_cuda_close_graphs(device);
  if (!ga_cuda_is_inherited()) {
    ga_cuda_close_sparse(device);
    ga_cuda_close_fft(device);
    ga_cuda_close_solver(device);
    ga_cuda_close_blas(device);
  }
  if (cuda->stream) {
    ga_cuda_note(device, ga_driver.cuStreamSynchronize(cuda->stream));
    ga_cuda_note(device, ga_driver.cuStreamDestroy_v2(cuda->stream));
  }
  if (cuda->clear.module)
    ga_cuda_note(device, ga_driver.cuModuleUnload(cuda->clear.module));
  ga_cuda_close_waiting(device);
  ga_cuda_close_memory(device);
  if (cuda->context)
    ga_cuda_note(device, ga_driver.cuDevicePrimaryCtxRelease_v2(cuda->handle));
  free(cuda);
}

static ga_status zero(ga_device *device, void *pointer, size_t bytes) {
  return GA_DRIVER(cuMemsetD8Async, pointer, 0, bytes, ga_cuda_of(device)->stream);
}

static void unload(ga_device *device, ga_kernel kernel) {
  ga_cuda_note(device, ga_driver.cuModuleUnload(kernel.module));
}

static ga_status load(ga_device *device, const ga_text *binary, const char *name,
                      ga_kernel *kernel) {
  GA_TRY(GA_DRIVER(cuModuleLoadData, &kernel->module, binary->data));
  ga_status status = GA_DRIVER(cuModuleGetFunction, &kernel->entry, kernel->module, name);
  if (status != GA_OK)
    unload(device, *kernel);
  return status;
}

static ga_status launch(ga_device *device, ga_kernel kernel, ga_grid grid, void *parameters) {
  GA_TRY(ga_cuda_pace(device));
  return ga_cuda_launch(device, kernel, grid, &parameters);
}

const ga_backend ga_cuda_backend = {
    .name = "cuda",
    .prelude = "cuda/prelude.cuh",
    .events = &ga_cuda_events,
    .sharing = &ga_cuda_sharing,
    .check_process = ga_cuda_check_process,
    .open = open_device,
    .close = close_device,
    .available_bytes = ga_cuda_available_bytes,
    .allocate = ga_cuda_allocate,
    .free = ga_cuda_free,
    .zero = zero,
    .upload = ga_cuda_upload,
    .download = ga_cuda_download,
    .fetch = ga_cuda_fetch,
    .wait = ga_cuda_wait,
    .plan = ga_cuda_plan,
    .identify_compiler = ga_cuda_identify_compiler,
    .compile = ga_cuda_compile,
    .load = load,
    .unload = unload,
    .launch = launch,
    .send_together = ga_cuda_send_together,
    .release_caches = ga_cuda_release_caches,
    .multiply = ga_cuda_multiply,
    .factor = ga_cuda_factor,
    .substitute = ga_cuda_substitute,
    .transform = ga_cuda_transform,
    .multiply_mixed = ga_cuda_multiply_mixed,
    .multiply_sparse = ga_cuda_multiply_sparse,
};
