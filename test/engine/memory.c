/* The cuda device's memory where the driver has no pools, on a made-up driver with little room. */
#include "device/cuda/memory.h"

#include "device/cuda/cuda.h"
#include "harness.h"

enum { ROOM = 1 << 20 };

static struct {
  size_t used;
  int allocations;
  bool is_busy, freed_while_busy;
} card;

static int allocate(void **pointer, size_t bytes) {
  size_t *block = bytes <= ROOM - card.used ? malloc(sizeof *block) : NULL;
  if (!block)
    return CUDA_ERROR_OUT_OF_MEMORY;
  card.used += *block = bytes;
  card.allocations++;
  *pointer = block;
  return 0;
}

static int release(void *pointer) {
  card.freed_while_busy |= card.is_busy;
  card.used -= *(size_t *)pointer;
  free(pointer);
  return 0;
}

static int measure(void **base, size_t *bytes, void *pointer) {
  (void)base;
  *bytes = *(size_t *)pointer;
  return 0;
}

static int tell_room(size_t *unclaimed, size_t *total) {
  *total = ROOM;
  *unclaimed = ROOM - card.used;
  return 0;
}

static int finish(void *stream) {
  (void)stream;
  card.is_busy = false;
  return 0;
}

static int succeed(void) { return 0; }

static ga_status use_and_free(ga_device *gpu, int count, size_t bytes) {
  void *pointers[200];
  for (int k = 0; k < count; k++)
    GA_TRY(ga_cuda_allocate(gpu, bytes, &pointers[k]));
  card.is_busy = true;
  for (int k = 0; k < count; k++)
    ga_cuda_free(gpu, pointers[k]);
  return GA_OK;
}

static ga_status exercise(ga_device *gpu) {
  for (int k = 0; k < 10; k++)
    GA_TRY(use_and_free(gpu, 2, ROOM / 16));
  EXPECT(card.allocations == 2 && card.is_busy);
  GA_TRY(use_and_free(gpu, 1, ROOM));
  GA_TRY(use_and_free(gpu, 200, 8));
  EXPECT(use_and_free(gpu, 1, ROOM + 1) == GA_OUT_OF_MEMORY);
  GA_TRY(use_and_free(gpu, 1, ROOM / 2));
  uint64_t available = 0;
  GA_TRY(ga_cuda_available_bytes(gpu, &available));
  EXPECT(available == ROOM);
  return use_and_free(gpu, 3, 100);
}

static int pin(void **memory, size_t bytes, unsigned flags) {
  static _Alignas(256) char pinned[1 << 17];
  (void)flags;
  *memory = pinned;
  return bytes <= sizeof pinned ? 0 : CUDA_ERROR_OUT_OF_MEMORY;
}

TEST(memory_without_pools_is_reused_and_never_freed_in_use) {
  (void)device;
  ga_driver_table real = ga_driver;
#define GA_FUNCTION(result, name, parameters)                                                      \
  ga_driver.name = (__typeof__(ga_driver.name))(void (*)(void))succeed;
#include "device/cuda/driver.def"
#undef GA_FUNCTION
  ga_driver.cuMemAlloc_v2 = allocate;
  ga_driver.cuMemFree_v2 = release;
  ga_driver.cuMemGetAddressRange_v2 = measure;
  ga_driver.cuMemGetInfo_v2 = tell_room;
  ga_driver.cuStreamSynchronize = finish;
  ga_driver.cuMemHostAlloc = pin;
  ga_cuda cuda = {0};
  ga_device gpu = {.state = &cuda, .info.total_bytes = ROOM};
  ga_status status = ga_cuda_open_waiting(&gpu);
  status = status == GA_OK ? ga_cuda_open_memory(&gpu) : status;
  status = status == GA_OK ? exercise(&gpu) : status;
  card.is_busy = false;
  ga_cuda_close_memory(&gpu);
  ga_cuda_close_waiting(&gpu);
  ga_driver = real;
  GA_TRY(status);
  EXPECT(card.used == 0 && !card.freed_while_busy);
  return GA_OK;
}
