#include "device/device.h"

#include "base/interrupt.h"
#include "device/memory_limit.h"
#include "device/pool.h"
#include "device/queue.h"

#include <strings.h>

/* The word that says to stop takes two, so that the counters can hold 64 bits. */
enum { FLAG_WORDS = 2 * GA_FLAG_COUNT, STOP_WORDS = 2 };

/* A process that is barred from its parent's GPU gets that error, not another device. */
static bool expects_gpu(void) {
  return ga_gpu_count() > 0 || ga_cuda_backend.check_process() != GA_OK;
}

static ga_status choose_backend(const char *kind, const ga_backend **backend) {
  if (!kind || !*kind)
    *backend = expects_gpu() ? &ga_cuda_backend : &ga_cpu_backend;
  else if (strcasecmp(kind, ga_cuda_backend.name) == 0)
    *backend = &ga_cuda_backend;
  else if (strcasecmp(kind, ga_cpu_backend.name) == 0)
    *backend = &ga_cpu_backend;
  else
    return ga_fail(GA_NO_DEVICE, "the device must be \"cuda\" or \"cpu\", not \"%s\"", kind);
  return GA_OK;
}

static ga_status allocate_flags_and_counters(ga_device *device) {
  size_t bytes = (FLAG_WORDS + STOP_WORDS + GA_COUNTERS) * sizeof(int);
  void *words = NULL;
  GA_TRY(device->backend->allocate(device, bytes, &words));
  device->flags = words;
  device->replay_flags = device->flags + GA_FLAG_COUNT;
  device->counters = (unsigned *)words + FLAG_WORDS + STOP_WORDS;
  device->stop = device->info.is_gpu ? device->flags + FLAG_WORDS : ga_interrupt_word();
  return device->backend->zero(device, words, bytes);
}

ga_status ga_device_create(const char *kind, int index, ga_device **result) {
  const ga_backend *backend = NULL;
  GA_TRY(choose_backend(kind, &backend));
  ga_device *device = calloc(1, sizeof *device);
  if (!device)
    return ga_fail_host_memory();
  device->backend = backend;
  device->info.index = index;
  device->references = 1;
  ga_link_init(&device->memory);
  ga_link_init(&device->resources);
  ga_link_init(&device->buffers);
  ga_link_init(&device->deferred);
  ga_link_init(&device->reductions);

  ga_status status = backend->open(device);
  if (status == GA_OK)
    status = ga_read_memory_limit(device->info.total_bytes, &device->memory_limit);
  if (status == GA_OK)
    status = ga_queue_open(device);
  if (status == GA_OK)
    status = ga_pool_open(device);
  if (status == GA_OK)
    status = allocate_flags_and_counters(device);
  if (status != GA_OK) {
    ga_device_shut_down(device);
    ga_device_release(device);
    return status;
  }
  *result = device;
  return GA_OK;
}

void ga_device_adopt(ga_device *device, ga_resource *resource) {
  ga_link_append(&device->resources, &resource->link);
}

void ga_device_drop(ga_device *device, ga_resource *resource) {
  if (!resource->link.next || ga_link_is_alone(&resource->link))
    return;
  ga_link_remove(&resource->link);
  resource->destroy(device, resource);
}

void ga_device_shut_down(ga_device *device) {
  ga_queue_close(device);
  while (!ga_link_is_alone(&device->resources))
    ga_device_drop(device, GA_OWNER(device->resources.next, ga_resource, link));
  while (!ga_link_is_alone(&device->memory))
    ga_device_free(device, GA_OWNER(device->memory.next, ga_memory, link));
  ga_pool_close(device);
  if (device->flags)
    device->backend->free(device, device->flags);
  if (device->state)
    device->backend->close(device);
  device->state = NULL;
  device->closed = true;
}

void ga_device_release(ga_device *device) {
  if (--device->references == 0)
    free(device);
}

ga_status ga_device_check(const ga_device *device) {
  if (device->closed)
    return ga_fail(GA_CLOSED, "the data no longer exists on the device");
  return device->backend->check_process ? device->backend->check_process() : GA_OK;
}

const ga_device_info *ga_device_describe(const ga_device *device) { return &device->info; }
ga_stats ga_device_stats(const ga_device *device) { return device->stats; }

void ga_device_reset_stats(ga_device *device) {
  uint64_t in_use = device->stats.bytes_in_use;
  device->stats = (ga_stats){.bytes_in_use = in_use, .peak_bytes = in_use};
  device->waits = 0;
}

uint64_t ga_device_room(const ga_device *device) {
  uint64_t in_use = device->stats.bytes_in_use;
  return device->memory_limit > in_use ? device->memory_limit - in_use : 0;
}

void ga_device_count_bytes(ga_device *device, size_t bytes) {
  device->stats.bytes_in_use += bytes;
  if (device->stats.bytes_in_use > device->stats.peak_bytes)
    device->stats.peak_bytes = device->stats.bytes_in_use;
}

ga_status ga_device_available_bytes(ga_device *device, uint64_t *bytes) {
  GA_TRY(ga_device_check(device));
  GA_TRY(ga_device_flush(device));
  ga_pool_drain(device);
  GA_TRY(device->backend->available_bytes(device, bytes));
  *bytes = (uint64_t)ga_min((int64_t)*bytes, (int64_t)ga_device_room(device));
  return GA_OK;
}

static ga_status fail_to_allocate(ga_device *device, size_t bytes) {
  uint64_t available = 0;
  GA_TRY(ga_device_available_bytes(device, &available));
  bool is_limited =
      device->memory_limit < device->info.total_bytes && bytes > ga_device_room(device);
  return ga_fail(GA_OUT_OF_MEMORY, "out of memory on the device: %s wanted, %s free%s",
                 ga_bytes_format((double)bytes).text, ga_bytes_format((double)available).text,
                 is_limited           ? " within GPUARRAY_MEMORY_LIMIT"
                 : available >= bytes ? " in pieces that cannot be used"
                                      : "");
}

ga_status ga_device_allocate(ga_device *device, size_t bytes, ga_memory *memory) {
  GA_TRY(ga_device_check(device));
  *memory = (ga_memory){.bytes = bytes};
  ga_link_init(&memory->link);
  if (bytes == 0)
    return GA_OK;

  ga_status status = bytes > ga_device_room(device) ? GA_OUT_OF_MEMORY
                                                    : ga_pool_take(device, bytes, &memory->pointer);
  if (status == GA_OUT_OF_MEMORY)
    return fail_to_allocate(device, bytes);
  GA_TRY(status);
  ga_link_append(&device->memory, &memory->link);
  ga_device_count_bytes(device, bytes);
  device->churn += bytes;
  return GA_OK;
}

void ga_device_free(ga_device *device, ga_memory *memory) {
  if (!memory->pointer)
    return;
  ga_pool_give(device, memory->pointer, memory->bytes);
  device->stats.bytes_in_use -= memory->bytes;
  memory->pointer = NULL;
  ga_link_remove(&memory->link);
}
