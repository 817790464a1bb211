#include "device/pool.h"

#include "device/queue.h"

enum {
  LEAST_LOG = 8,
  MOST_LOG = 30,
  MOST_LOG_ON_A_GPU = 25, /* Its driver has a pool for larger blocks. */
  STEP_LOG = 3,           /* Eight sizes to each doubling waste an eighth at most. */
  CLASSES = ((MOST_LOG - LEAST_LOG) << STEP_LOG) + 1,
  LARGEST_BLOCKS = 8, /* The idle memory is at most that of so many. */
};

/* Each text is a stack of addresses. */
struct ga_pool {
  ga_text spare[CLASSES], unwanted;
  size_t spare_bytes, most_bytes, unwanted_bytes, largest_block;
};

static size_t most_idle_bytes(const ga_device *device) {
  return (size_t)ga_min(LARGEST_BLOCKS * (int64_t)device->pool->largest_block,
                        (int64_t)(device->memory_limit / 32));
}

/* Rounds *BYTES up to its class, or gives -1 if it has none. */
static int class_of(const struct ga_pool *pool, size_t *bytes) {
  if (*bytes > pool->largest_block || pool->most_bytes == 0)
    return -1;
  int64_t wanted = ga_max((int64_t)*bytes, 1 << LEAST_LOG);
  int log = ga_floor_log2(wanted);
  int64_t steps = ga_ceil_div(wanted, 1 << (log - STEP_LOG));
  *bytes = (size_t)steps << (log - STEP_LOG);
  return ((log - LEAST_LOG - 1) * (1 << STEP_LOG)) + (int)steps;
}

static void *pop(ga_text *stack) {
  void *pointer = NULL;
  stack->length -= sizeof pointer;
  memcpy(&pointer, stack->data + stack->length, sizeof pointer);
  return pointer;
}

static void bring_lowest_to_top(ga_text *stack) {
  enum { MOST_COMPARED = 128 };
  uintptr_t *blocks = GA_ITEMS(uintptr_t, *stack);
  int top = GA_ITEM_COUNT(uintptr_t, *stack) - 1;
  int lowest = top;
  for (int k = (int)ga_max(top - MOST_COMPARED, 0); k < top; k++)
    lowest = blocks[k] < blocks[lowest] ? k : lowest;
  uintptr_t block = blocks[lowest];
  blocks[lowest] = blocks[top];
  blocks[top] = block;
}

static bool push(ga_text *stack, void *pointer) {
  ga_text_append(stack, &pointer, sizeof pointer);
  bool has_failed = stack->failed;
  stack->failed = false;
  return !has_failed;
}

static void free_all(ga_device *device, ga_text *stack) {
  while (stack->length > 0)
    device->backend->free(device, pop(stack));
}

ga_status ga_pool_open(ga_device *device) {
  GA_TRY(ga_host_allocate(1, sizeof *device->pool, &device->pool));
  device->pool->largest_block = 1U << (device->info.is_gpu ? MOST_LOG_ON_A_GPU : MOST_LOG);
#ifndef __SANITIZE_ADDRESS__
  device->pool->most_bytes = most_idle_bytes(device);
#endif
  return GA_OK;
}

void ga_pool_disable(ga_device *device) {
  ga_pool_drain(device);
  device->pool->most_bytes = 0;
}

void ga_pool_trim(ga_device *device) {
  if (!ga_queue_is_empty(device))
    return;
  free_all(device, &device->pool->unwanted);
  device->pool->unwanted_bytes = 0;
}

void ga_pool_drain(ga_device *device) {
  if (!ga_queue_is_empty(device))
    return;
  ga_pool_trim(device);
  for (int k = 0; k < CLASSES; k++)
    free_all(device, &device->pool->spare[k]);
  device->pool->spare_bytes = 0;
}

void ga_pool_close(ga_device *device) {
  if (!device->pool)
    return;
  ga_pool_drain(device);
  for (int k = 0; k < CLASSES; k++)
    ga_text_free(&device->pool->spare[k]);
  ga_text_free(&device->pool->unwanted);
  free(device->pool);
  device->pool = NULL;
}

ga_status ga_pool_take(ga_device *device, size_t bytes, void **pointer) {
  struct ga_pool *pool = device->pool;
  int size_class = class_of(pool, &bytes);
  /* A library that is being sent works ahead of commands that may name a spare block. */
  if (ga_queue_is_sending(device))
    return device->backend->allocate(device, bytes, pointer);
  if (size_class >= 0 && pool->spare[size_class].length > 0) {
    if (device->wants_recurring_blocks)
      bring_lowest_to_top(&pool->spare[size_class]);
    *pointer = pop(&pool->spare[size_class]);
    pool->spare_bytes -= bytes;
    return GA_OK;
  }
  if (pool->unwanted_bytes > most_idle_bytes(device))
    GA_TRY(ga_device_flush(device));
  ga_status status = device->backend->allocate(device, bytes, pointer);
  if (status != GA_OUT_OF_MEMORY || pool->spare_bytes + pool->unwanted_bytes == 0)
    return status;
  GA_TRY(ga_device_flush(device));
  ga_pool_drain(device);
  return device->backend->allocate(device, bytes, pointer);
}

void ga_pool_give(ga_device *device, void *pointer, size_t bytes) {
  struct ga_pool *pool = device->pool;
  int size_class = ga_queue_is_sending(device) ? -1 : class_of(pool, &bytes);
  /* Sizes that are no longer asked for must not keep the room for ever. */
  if (size_class >= 0 && pool->spare_bytes + bytes > pool->most_bytes && bytes <= pool->most_bytes)
    ga_pool_drain(device);
  if (size_class >= 0 && pool->spare_bytes + bytes <= pool->most_bytes &&
      push(&pool->spare[size_class], pointer)) {
    pool->spare_bytes += bytes;
    return;
  }
  bool may_be_named = !ga_queue_is_empty(device) && !ga_queue_is_sending(device);
  if (may_be_named && push(&pool->unwanted, pointer)) {
    pool->unwanted_bytes += bytes;
    return;
  }
  /* Without the host memory to remember it, a block that is still needed is better lost. */
  if (!may_be_named || ga_device_flush(device) == GA_OK)
    device->backend->free(device, pointer);
}
