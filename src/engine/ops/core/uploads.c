/* Host code can change an array without anybody's noticing, so only its bytes can tell whether it
 * is the same. Each entry has a copy of them to compare with. */
#include "ops/core/uploads.h"

#include "base/parallel.h"

enum {
  ENTRIES = 32,
  MOST_BYTES = 512 << 20,
  /* Beyond this size, or after so many in a row that never came again, an array is remembered only
   * on its second coming. */
  LARGEST_ON_TRUST = 16 << 20,
  MOST_MISSES = 8,
  LIFETIME = 256, /* In uploads of other arrays. */
  BYTES_FOR_A_THREAD = 2 << 20,
  LEAST_UNIFORM = 4096, /* Smaller arrays are not worth kernels of their own. */
};

typedef struct {
  uint64_t sample, last_use;
  char *copy;
  ga_type type;
  ga_facts facts;
  ga_buffer *buffer; /* NULL if only the sample is remembered. */
} entry;

struct ga_uploads {
  uint64_t clock;
  int64_t bytes;
  int misses;
  entry entries[ENTRIES];
};

static void forget(struct ga_uploads *uploads, entry *known) {
  if (known->buffer) {
    uploads->bytes -= (int64_t)known->buffer->memory.bytes;
    ga_buffer_uncache(known->buffer);
  }
  free(known->copy);
  *known = (entry){0};
}

void ga_forget_uploads(ga_device *device) {
  for (int k = 0; device->uploads && k < ENTRIES; k++)
    forget(device->uploads, &device->uploads->entries[k]);
  free(device->uploads);
  device->uploads = NULL;
}

static uint64_t sample_of(const char *data, size_t bytes) {
  enum { PIECES = 16, PIECE_BYTES = 32 };
  if (bytes <= (size_t)PIECES * PIECE_BYTES)
    return ga_hash(data, bytes);
  uint64_t sample = bytes;
  for (size_t k = 0; k < PIECES; k++)
    sample = ga_mix(sample, ga_hash(data + (bytes - PIECE_BYTES) * k / (PIECES - 1), PIECE_BYTES));
  return sample;
}

typedef struct {
  const char *first, *second;
  _Atomic bool differ;
} comparison;

static void compare_part(void *context, long long begin, long long end) {
  comparison *job = context;
  if (memcmp(job->first + begin, job->second + begin, (size_t)(end - begin)) != 0)
    job->differ = true;
}

static bool holds(const entry *known, const void *data, size_t bytes) {
  if (!known->buffer || known->buffer->memory.bytes != bytes)
    return false;
  comparison job = {known->copy, data, false};
  int threads = (int)(bytes / BYTES_FOR_A_THREAD);
  ga_parallel_for((long long)bytes, threads > 1 ? (int)ga_min(threads, ga_core_count()) : 1,
                  compare_part, &job);
  return !job.differ;
}

static entry *least_recent(struct ga_uploads *uploads, bool with_buffer) {
  entry *oldest = NULL;
  for (entry *known = uploads->entries; known < uploads->entries + ENTRIES; known++)
    if ((known->buffer || !with_buffer) && (!oldest || known->last_use < oldest->last_use))
      oldest = known;
  return oldest;
}

static entry *find(struct ga_uploads *uploads, uint64_t sample) {
  entry *found = NULL;
  uploads->clock++;
  for (entry *known = uploads->entries; known < uploads->entries + ENTRIES; known++) {
    if (known->last_use > 0 && known->sample == sample)
      found = known;
    else if (known->buffer && known->last_use + LIFETIME < uploads->clock)
      forget(uploads, known);
  }
  return found;
}

static void remember(struct ga_uploads *uploads, entry *place, const void *data,
                     ga_buffer *buffer) {
  int64_t bytes = (int64_t)buffer->memory.bytes;
  int64_t room = ga_min(MOST_BYTES, (int64_t)buffer->device->memory_limit / 16);
  place->copy =
      bytes <= room && ga_has_ample_room(buffer->device, 0) ? malloc((size_t)bytes) : NULL;
  if (!place->copy)
    return;
  while (uploads->bytes + bytes > room)
    forget(uploads, least_recent(uploads, true));
  memcpy(place->copy, data, (size_t)bytes);
  place->buffer = buffer;
  ga_buffer_cache(buffer);
  uploads->bytes += bytes;
}

ga_status ga_upload_operand(ga_device *device, ga_type type, const ga_shape *shape,
                            const void *data, ga_array **result) {
  GA_TRY(ga_shape_check(shape));
  GA_TRY(ga_device_check(device));
  if (ga_shape_numel(shape) <= 1)
    return ga_upload(device, type, shape, data, result);
  if (ga_shape_numel(shape) >= LEAST_UNIFORM && ga_is_uniform(data, ga_shape_numel(shape), type))
    return ga_constant(device, type, shape, data, result);
  if (!device->uploads)
    GA_TRY(ga_host_allocate(1, sizeof *device->uploads, &device->uploads));
  struct ga_uploads *uploads = device->uploads;
  size_t bytes = (size_t)ga_shape_numel(shape) * ga_types[type].size;
  uint64_t sample = ga_mix(sample_of(data, bytes), type);
  entry *known = find(uploads, sample);
  if (known && known->type == type && holds(known, data, bytes)) {
    GA_TRY(ga_node_create(device, GA_NODE_DATA, type, shape, result));
    ga_buffer_revive(known->buffer);
    ga_node_read(*result, known->buffer);
    (*result)->maybe_real = false;
    (*result)->facts = known->facts;
    known->last_use = uploads->clock;
    uploads->misses = 0;
    return GA_OK;
  }

  GA_TRY(ga_upload(device, type, shape, data, result));
  bool has_come_before = known && !known->buffer;
  bool is_trusted = bytes <= LARGEST_ON_TRUST && uploads->misses < MOST_MISSES;
  uploads->misses += uploads->misses < MOST_MISSES;
  entry *place = known ? known : least_recent(uploads, false);
  forget(uploads, place);
  *place = (entry){sample, uploads->clock, .type = type, .facts = (*result)->facts};
  if (has_come_before || is_trusted)
    remember(uploads, place, data, (*result)->buffer);
  return GA_OK;
}
