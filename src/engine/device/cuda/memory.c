/* Memory comes from the driver's stream-ordered pool. Maxwell cards and virtual GPUs have none, and
 * there the driver frees a block only by waiting for the GPU. So freed blocks are kept for the next
 * request of their size, whose work comes later in the same stream. */
#include "device/cuda/memory.h"

#include "device/cuda/cuda.h"
#include "device/pool.h"

enum { MOST_IDLE_BLOCKS = 64 };

struct ga_idle_blocks {
  int count;
  struct idle_block {
    void *pointer;
    size_t bytes;
  } blocks[MOST_IDLE_BLOCKS];
};

ga_status ga_cuda_open_memory(ga_device *device) {
  ga_cuda *cuda = ga_cuda_of(device);
  int has_pools = 0;
  GA_TRY(GA_DRIVER(cuDeviceGetAttribute, &has_pools, CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED,
                   cuda->handle));
  if (!has_pools)
    return ga_host_allocate(1, sizeof *cuda->idle, &cuda->idle);
  GA_TRY(GA_DRIVER(cuDeviceGetDefaultMemPool, &cuda->pool, cuda->handle));
  uint64_t keep_all = UINT64_MAX;
  return GA_DRIVER(cuMemPoolSetAttribute, cuda->pool, CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, &keep_all);
}

/* Gives the driver what is not in use. The stream's work must be done. */
static int trim(ga_cuda *cuda) {
  int result = cuda->pool ? ga_driver.cuMemPoolTrimTo(cuda->pool, 0) : 0;
  while (cuda->idle && cuda->idle->count > 0) {
    int freed = ga_driver.cuMemFree_v2(cuda->idle->blocks[--cuda->idle->count].pointer);
    result = result ? result : freed;
  }
  return result;
}

static ga_status wait_and_trim(ga_device *device) {
  GA_TRY(ga_cuda_wait(device));
  return ga_driver_status(trim(ga_cuda_of(device)), "giving memory back");
}

size_t ga_cuda_workspace_bytes(const ga_device *device) {
  return device->info.capability_major >= 9 ? 32 << 20 : 4 << 20;
}

ga_status ga_cuda_open_workspace(ga_device *device) {
  void **workspace = &ga_cuda_of(device)->workspace;
  size_t bytes = ga_cuda_workspace_bytes(device);
  if (*workspace || GA_DRIVER(cuMemAlloc_v2, workspace, bytes) == GA_OK)
    return GA_OK;
  GA_TRY(ga_cuda_release_caches(device));
  return GA_DRIVER(cuMemAlloc_v2, workspace, bytes);
}

void ga_cuda_close_memory(ga_device *device) {
  if (ga_cuda_of(device)->workspace)
    ga_cuda_note(device, ga_driver.cuMemFree_v2(ga_cuda_of(device)->workspace));
  ga_cuda_note(device, trim(ga_cuda_of(device)));
  free(ga_cuda_of(device)->idle);
}

static ga_status allocate_without_pool(ga_device *device, size_t bytes, void **pointer) {
  struct ga_idle_blocks *idle = ga_cuda_of(device)->idle;
  size_t idle_bytes = 0;
  for (int k = 0; k < idle->count; k++) {
    idle_bytes += idle->blocks[k].bytes;
    if (idle->blocks[k].bytes == bytes) {
      *pointer = idle->blocks[k].pointer;
      idle->blocks[k] = idle->blocks[--idle->count];
      return GA_OK;
    }
  }
  if (idle_bytes > device->info.total_bytes / 4)
    GA_TRY(wait_and_trim(device));
  ga_status status = GA_DRIVER(cuMemAlloc_v2, pointer, bytes);
  if (status != GA_OUT_OF_MEMORY || idle->count == 0)
    return status;
  GA_TRY(wait_and_trim(device));
  return GA_DRIVER(cuMemAlloc_v2, pointer, bytes);
}

static ga_status allocate(ga_device *device, size_t bytes, void **pointer) {
  const ga_cuda *cuda = ga_cuda_of(device);
  return cuda->pool ? GA_DRIVER(cuMemAllocAsync, pointer, bytes, cuda->stream)
                    : allocate_without_pool(device, bytes, pointer);
}

ga_status ga_cuda_allocate(ga_device *device, size_t bytes, void **pointer) {
  /* Kernels read narrow elements a whole word at a time. */
  bytes = (bytes + 3) / 4 * 4;
  ga_status status = allocate(device, bytes, pointer);
  if (status != GA_OUT_OF_MEMORY)
    return status;
  GA_TRY(ga_cuda_release_fft_plans(device));
  return allocate(device, bytes, pointer);
}

void ga_cuda_free(ga_device *device, void *pointer) {
  ga_cuda *cuda = ga_cuda_of(device);
  if (cuda->pool) {
    ga_cuda_note(device, ga_driver.cuMemFreeAsync(pointer, cuda->stream));
    return;
  }
  if (cuda->idle->count == MOST_IDLE_BLOCKS) {
    ga_cuda_note(device, ga_driver.cuStreamSynchronize(cuda->stream));
    ga_cuda_note(device, trim(cuda));
  }
  struct idle_block *block = &cuda->idle->blocks[cuda->idle->count++];
  *block = (struct idle_block){.pointer = pointer};
  ga_cuda_note(device, ga_driver.cuMemGetAddressRange_v2(NULL, &block->bytes, pointer));
}

ga_status ga_cuda_available_bytes(ga_device *device, uint64_t *bytes) {
  void *pool = ga_cuda_of(device)->pool;
  size_t unclaimed = 0;
  size_t total = 0;
  uint64_t reserved = 0;
  uint64_t used = 0;
  GA_TRY(pool ? ga_cuda_wait(device) : wait_and_trim(device));
  GA_TRY(GA_DRIVER(cuMemGetInfo_v2, &unclaimed, &total));
  if (pool) {
    GA_TRY(GA_DRIVER(cuMemPoolGetAttribute, pool, CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT, &reserved));
    GA_TRY(GA_DRIVER(cuMemPoolGetAttribute, pool, CU_MEMPOOL_ATTR_USED_MEM_CURRENT, &used));
  }
  *bytes = unclaimed + reserved - used;
  return GA_OK;
}

/* What the libraries allocate for themselves does not come from the pool. */
ga_status ga_cuda_release_caches(ga_device *device) {
  ga_pool_drain(device);
  GA_TRY(ga_cuda_release_fft_plans(device));
  return wait_and_trim(device);
}
