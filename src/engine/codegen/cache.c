#include "codegen/cache.h"

#include "codegen/disk_cache.h"

enum { BUCKETS = 4096 };

typedef struct entry {
  struct entry *next;
  uint64_t hash;
  ga_kernel_writer write;
  ga_kernel kernel;
  size_t key_bytes;
  _Alignas(max_align_t) char key[];
} entry;

struct ga_kernel_cache {
  entry *buckets[BUCKETS];
};

static ga_status build(ga_device *device, const ga_kernel_text *text, ga_kernel *kernel) {
  const ga_backend *backend = device->backend;
  GA_LOCAL_TEXT ga_text recipe = {0};
  GA_TRY(backend->identify_compiler(device, &recipe));
  ga_text_printf(&recipe, "\n%s", text->source.data);
  GA_TRY(ga_text_status(&recipe));

  GA_LOCAL_TEXT ga_text binary = {0};
  if (ga_disk_cache_read(&recipe, &binary) &&
      backend->load(device, &binary, text->name, kernel) == GA_OK)
    return GA_OK;
  ga_text_free(&binary);
  device->stats.compiles++;
  GA_TRY(backend->compile(device, &text->source, &binary));
  GA_TRY(backend->load(device, &binary, text->name, kernel));
  ga_disk_cache_write(&recipe, &binary);
  return GA_OK;
}

static ga_status fill(ga_device *device, const void *key, entry *fresh) {
  ga_kernel_text text = {0};
  ga_status status = fresh->write(device, key, &text);
  if (status == GA_OK)
    status = build(device, &text, &fresh->kernel);
  ga_text_free(&text.source);
  return status;
}

ga_status ga_kernel_find(ga_device *device, const void *key, size_t key_bytes,
                         ga_kernel_writer write, ga_kernel *kernel) {
  GA_TRY(ga_device_check(device));
  if (!device->kernel_cache)
    device->kernel_cache = calloc(1, sizeof *device->kernel_cache);
  if (!device->kernel_cache)
    return ga_fail_host_memory();

  uint64_t hash = ga_hash(key, key_bytes);
  entry **bucket = &device->kernel_cache->buckets[hash % BUCKETS];
  for (entry *known = *bucket; known; known = known->next) {
    if (known->hash == hash && known->write == write && known->key_bytes == key_bytes &&
        memcmp(known->key, key, key_bytes) == 0) {
      *kernel = known->kernel;
      return GA_OK;
    }
  }

  entry *fresh = malloc(sizeof *fresh + key_bytes);
  if (!fresh)
    return ga_fail_host_memory();
  *fresh = (entry){.next = *bucket, .hash = hash, .write = write, .key_bytes = key_bytes};
  memcpy(fresh->key, key, key_bytes);
  ga_status status = fill(device, key, fresh);
  if (status != GA_OK) {
    free(fresh);
    return status;
  }
  *bucket = fresh;
  *kernel = fresh->kernel;
  return GA_OK;
}

ga_status ga_kernel_describe(const ga_device *device, ga_kernel kernel, ga_kernel_text *text) {
  for (int k = 0; device->kernel_cache && k < BUCKETS; k++)
    for (const entry *known = device->kernel_cache->buckets[k]; known; known = known->next)
      if (known->kernel.entry == kernel.entry)
        return known->write(device, known->key, text);
  return GA_OK;
}

void ga_kernel_cache_free(ga_device *device) {
  for (int k = 0; device->kernel_cache && k < BUCKETS; k++) {
    for (entry *known = device->kernel_cache->buckets[k], *next; known; known = next) {
      next = known->next;
      device->backend->unload(device, known->kernel);
      free(known);
    }
  }
  free(device->kernel_cache);
  device->kernel_cache = NULL;
}
