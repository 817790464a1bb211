/* Fourier transforms through cuFFT. Plans borrow their work area from the pool for each call. */
#include "device/cuda/cuda.h"

static struct {
#define GA_FUNCTION GA_AS_POINTER
#include "device/cuda/cufft.def"
#undef GA_FUNCTION
} cufft;

static const char *const names[] = {
#define GA_FUNCTION GA_AS_NAME
#include "device/cuda/cufft.def"
#undef GA_FUNCTION
    NULL};

static ga_library library = {.title = "cuFFT",
                             .remedy = "install the CUDA toolkit 12 or 13, or set CUDA_HOME",
                             .files = {"libcufft.so.12", "libcufft.so.11"},
                             .names = names,
                             .table = &cufft};

enum { MOST_PLANS = 16 };

typedef struct {
  ga_transform transform;
  int handle;
  size_t work_bytes;
} fft_plan;

struct ga_fft_plans {
  int count;
  fft_plan plans[MOST_PLANS]; /* Most recently used first. */
};

static ga_status check(int result, const char *call) {
  if (result == 0)
    return GA_OK;
  return ga_fail(result == CUFFT_ALLOC_FAILED ? GA_OUT_OF_MEMORY : GA_DEVICE_ERROR,
                 "%s failed with cuFFT error %d", call, result);
}

#define CUFFT(name, ...) check(cufft.name(__VA_ARGS__), #name)

static int64_t points(const ga_transform *transform) {
  int64_t product = 1;
  for (int k = 0; k < transform->rank; k++)
    product *= transform->lengths[k];
  return product;
}

static bool same_transform(const ga_transform *a, const ga_transform *b) {
  return a->type == b->type && a->rank == b->rank && a->inner == b->inner && a->outer == b->outer &&
         memcmp(a->lengths, b->lengths, (size_t)a->rank * sizeof a->lengths[0]) == 0;
}

/* A plan has one batch dimension: outer where inner is 1, else inner, once for each outer. */
static ga_status configure(ga_device *device, fft_plan *plan) {
  const ga_transform *transform = &plan->transform;
  long long lengths[3];
  for (int k = 0; k < transform->rank; k++)
    lengths[k] = transform->lengths[transform->rank - 1 - k];
  bool interleaved = transform->inner > 1;
  long long distance = interleaved ? 1 : points(transform);
  GA_TRY(CUFFT(cufftSetAutoAllocation, plan->handle, 0));
  GA_TRY(CUFFT(cufftMakePlanMany64, plan->handle, transform->rank, lengths, lengths,
               transform->inner, distance, lengths, transform->inner, distance,
               transform->type == GA_COMPLEX_SINGLE ? CUFFT_C2C : CUFFT_Z2Z,
               interleaved ? transform->inner : transform->outer, &plan->work_bytes));
  return CUFFT(cufftSetStream, plan->handle, ga_cuda_of(device)->stream);
}

static ga_status find_plan(ga_device *device, const ga_transform *transform, fft_plan *plan) {
  ga_cuda *cuda = ga_cuda_of(device);
  if (!cuda->fft_plans)
    cuda->fft_plans = calloc(1, sizeof *cuda->fft_plans);
  struct ga_fft_plans *cache = cuda->fft_plans;
  if (!cache)
    return ga_fail_host_memory();

  int place = 0;
  while (place < cache->count && !same_transform(&cache->plans[place].transform, transform))
    place++;
  if (place < cache->count) {
    *plan = cache->plans[place];
  } else {
    if (cache->count == MOST_PLANS) {
      GA_TRY(ga_cuda_wait(device));
      GA_TRY(CUFFT(cufftDestroy, cache->plans[--cache->count].handle));
    }
    plan->transform = *transform;
    GA_TRY(CUFFT(cufftCreate, &plan->handle));
    ga_status status = configure(device, plan);
    if (status != GA_OK) {
      ga_cuda_note(device, cufft.cufftDestroy(plan->handle));
      return status;
    }
    place = cache->count++;
  }
  memmove(cache->plans + 1, cache->plans, (size_t)place * sizeof *plan);
  cache->plans[0] = *plan;
  return GA_OK;
}

static ga_status execute(ga_device *device, const fft_plan *plan, void *work, bool inverse,
                         const char *from, char *to) {
  const ga_transform *transform = &plan->transform;
  if (work)
    GA_TRY(CUFFT(cufftSetWorkArea, plan->handle, work));
  int64_t calls = transform->inner > 1 ? transform->outer : 1;
  int64_t step = transform->inner * points(transform) * (int64_t)ga_type_size(transform->type);
  for (int64_t k = 0; k < calls; k++) {
    device->stats.launches++;
    GA_TRY(CUFFT(cufftXtExec, plan->handle, (void *)(from + k * step), to + k * step,
                 inverse ? CUFFT_INVERSE : CUFFT_FORWARD));
  }
  return GA_OK;
}

ga_status ga_cuda_transform(ga_device *device, const ga_transform *transform, bool inverse,
                            const void *from, void *to) {
  GA_TRY(ga_library_open(&library));
  fft_plan plan;
  GA_TRY(find_plan(device, transform, &plan));
  ga_memory work;
  GA_TRY(ga_device_allocate(device, plan.work_bytes, &work));
  ga_status status = execute(device, &plan, work.pointer, inverse, from, to);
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
