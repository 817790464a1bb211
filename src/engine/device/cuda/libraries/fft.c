/* Fourier transforms through cuFFT. Plans borrow their work area for each call. */
#include "device/cuda/cuda.h"
#include "device/cuda/memory.h"

static struct {
#define GA_FUNCTION GA_AS_POINTER
#include "device/cuda/libraries/cufft.def"
#undef GA_FUNCTION
} cufft;

static const char *const names[] = {
#define GA_FUNCTION GA_AS_NAME
#include "device/cuda/libraries/cufft.def"
#undef GA_FUNCTION
    NULL};

static ga_library library = {GA_CUFFT_FILES, .names = names, .table = &cufft};

enum { MOST_PLANS = 16 };

typedef struct {
  ga_transform transform;
  int handle;
  size_t work_bytes;
} fft_plan;

struct ga_fft_plans {
  int count;
  bool first_is_in_use;
  fft_plan plans[MOST_PLANS]; /* Most recently used first. */
};

static ga_status check(int result, const char *call) {
  if (result == 0)
    return GA_OK;
  if (result == CUFFT_INVALID_SIZE || result == CUFFT_NOT_SUPPORTED)
    return ga_fail(GA_UNSUPPORTED, "cuFFT does not transform arrays of this size");
  ga_set_error_message("%s failed with cuFFT error %d", call, result);
  return ga_cuda_library_failure(result == CUFFT_ALLOC_FAILED);
}

#define CUFFT(name, ...) check(cufft.name(__VA_ARGS__), #name)

static int64_t points(const ga_transform *transform) {
  int64_t product = 1;
  for (int k = 0; k < transform->rank; k++)
    product *= transform->lengths[k];
  return product;
}

static bool same_transform(const ga_transform *a, const ga_transform *b) {
  return a->type == b->type && a->rank == b->rank && a->count == b->count &&
         a->interleaved == b->interleaved &&
         memcmp(a->lengths, b->lengths, (size_t)a->rank * sizeof a->lengths[0]) == 0;
}

static ga_status configure(ga_device *device, fft_plan *plan) {
  static const int kinds[GA_TYPE_COUNT] = {[GA_SINGLE] = CUFFT_R2C,
                                           [GA_DOUBLE] = CUFFT_D2Z,
                                           [GA_COMPLEX_SINGLE] = CUFFT_C2C,
                                           [GA_COMPLEX_DOUBLE] = CUFFT_Z2Z};
  const ga_transform *transform = &plan->transform;
  long long lengths[3];
  for (int k = 0; k < transform->rank; k++)
    lengths[k] = transform->lengths[transform->rank - 1 - k];
  long long stride = transform->interleaved ? transform->count : 1;
  long long distance = transform->interleaved ? 1 : points(transform);
  long long *layout = transform->interleaved ? lengths : NULL;
  GA_TRY(CUFFT(cufftSetAutoAllocation, plan->handle, 0));
  GA_TRY(CUFFT(cufftMakePlanMany64, plan->handle, transform->rank, lengths, layout, stride,
               distance, layout, stride, distance, kinds[transform->type], transform->count,
               &plan->work_bytes));
  return CUFFT(cufftSetStream, plan->handle, ga_cuda_of(device)->stream);
}

static ga_status create_plan(ga_device *device, fft_plan *plan) {
  GA_TRY(CUFFT(cufftCreate, &plan->handle));
  ga_status status = configure(device, plan);
  if (status != GA_OK)
    ga_cuda_note(device, cufft.cufftDestroy(plan->handle));
  return status;
}

static ga_status keep_at_most(ga_device *device, int count) {
  struct ga_fft_plans *cache = ga_cuda_of(device)->fft_plans;
  if (cache->count <= count)
    return GA_OK;
  GA_TRY(ga_cuda_wait(device));
  ga_cuda_forget_graphs_with_transforms(device);
  while (cache->count > count)
    GA_TRY(CUFFT(cufftDestroy, cache->plans[--cache->count].handle));
  return GA_OK;
}

ga_status ga_cuda_release_fft_plans(ga_device *device) {
  const struct ga_fft_plans *cache = ga_cuda_of(device)->fft_plans;
  return cache ? keep_at_most(device, cache->first_is_in_use) : GA_OK;
}

/* A plan's tables come from outside the pool, and cuFFT reports a lack of room for them in more
 * than one way. So any failure is tried again with all idle memory given back. */
static ga_status make_plan(ga_device *device, fft_plan *plan) {
  GA_TRY(keep_at_most(device, MOST_PLANS - 1));
  ga_status status = create_plan(device, plan);
  if (status == GA_OK || status == GA_UNSUPPORTED)
    return status;
  GA_TRY(device->backend->release_caches(device));
  return create_plan(device, plan);
}

/* The cache's count if it has no such plan. */
static int place_of(const struct ga_fft_plans *cache, const ga_transform *transform) {
  int place = 0;
  while (place < cache->count && !same_transform(&cache->plans[place].transform, transform))
    place++;
  return place;
}

bool ga_cuda_can_capture(const ga_device *device, const ga_transform *transform) {
  const struct ga_fft_plans *cache = ga_cuda_of(device)->fft_plans;
  int place = cache ? place_of(cache, transform) : 0;
  return cache && place < cache->count &&
         cache->plans[place].work_bytes <= ga_cuda_workspace_bytes(device);
}

/* Puts the transform's plan first in the cache. */
static ga_status find_plan(ga_device *device, const ga_transform *transform) {
  struct ga_fft_plans *cache = ga_cuda_of(device)->fft_plans;
  fft_plan plan = {.transform = *transform};
  int place = place_of(cache, transform);
  if (place < cache->count) {
    plan = cache->plans[place];
  } else {
    GA_TRY(make_plan(device, &plan));
    place = cache->count++;
  }
  memmove(cache->plans + 1, cache->plans, (size_t)place * sizeof plan);
  cache->plans[0] = plan;
  return GA_OK;
}

static ga_status execute(ga_device *device, int plan, void *work, bool inverse, const void *from,
                         void *to) {
  GA_TRY(CUFFT(cufftSetWorkArea, plan, work));
  GA_TRY(ga_cuda_pace(device));
  return CUFFT(cufftXtExec, plan, (void *)from, to, inverse ? CUFFT_INVERSE : CUFFT_FORWARD);
}

ga_status ga_cuda_transform(ga_device *device, const ga_transform *transform, bool inverse,
                            const void *from, void *to) {
  GA_TRY(ga_cuda_open_library(&library));
  ga_cuda *cuda = ga_cuda_of(device);
  if (!cuda->fft_plans)
    cuda->fft_plans = calloc(1, sizeof *cuda->fft_plans);
  struct ga_fft_plans *cache = cuda->fft_plans;
  if (!cache)
    return ga_fail_host_memory();
  GA_TRY(ga_cuda_open_workspace(device));
  GA_TRY(find_plan(device, transform));
  if (cache->plans[0].work_bytes <= ga_cuda_workspace_bytes(device))
    return execute(device, cache->plans[0].handle, cuda->workspace, inverse, from, to);

  ga_memory work;
  cache->first_is_in_use = true;
  ga_status status = ga_device_allocate(device, cache->plans[0].work_bytes, &work);
  cache->first_is_in_use = false;
  GA_TRY(status);
  status = execute(device, cache->plans[0].handle, work.pointer, inverse, from, to);
  ga_device_free(device, &work);
  return status;
}

void ga_cuda_close_fft(ga_device *device) {
  ga_cuda *cuda = ga_cuda_of(device);
  for (int k = 0; cuda->fft_plans && k < cuda->fft_plans->count; k++)
    ga_cuda_note(device, cufft.cufftDestroy(cuda->fft_plans->plans[k].handle));
  free(cuda->fft_plans);
  cuda->fft_plans = NULL;
}
