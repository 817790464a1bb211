/* Fourier transforms through FFTW, whose one planner is Octave's too and must be left as it was. */
#include "base/interrupt.h"
#include "device/cpu/libraries/libraries.h"

#include <dlfcn.h>
#include <stdio.h>

/* A plan by estimate touches no data, and takes no time to make. */
enum { FFTW_FORWARD = -1, FFTW_BACKWARD = 1, FFTW_ESTIMATE = 1 << 6 };

typedef struct {
  ptrdiff_t length, from_stride, to_stride;
} axis;

/* FFTW for one precision. */
typedef struct {
  const char *prefix;
  bool is_open;
  void *(*plan_guru64_dft)(int rank, const axis *, int, const axis *batch, const void *, void *,
                           int sign, unsigned flags);
  void *(*plan_guru64_dft_r2c)(int rank, const axis *, int, const axis *batch, const void *, void *,
                               unsigned flags);
  void (*execute_dft)(void *plan, const void *from, void *to);
  void (*execute_dft_r2c)(void *plan, const void *from, void *to);
  void (*destroy_plan)(void *plan);
  int (*alignment_of)(const void *data);
  /* NULL in an FFTW without threads, and the last also before version 3.3.9. */
  int (*init_threads)(void);
  void (*plan_with_nthreads)(int threads);
  int (*planner_nthreads)(void);
} library;

static bool find(const library *fftw, const char *name, void *slot) {
  char symbol[32];
  (void)snprintf(symbol, sizeof symbol, "%s_%s", fftw->prefix, name);
  void *address = dlsym(RTLD_DEFAULT, symbol);
  memcpy(slot, &address, sizeof address);
  return address != NULL;
}

#define FIND(name) find(fftw, #name, (void *)&fftw->name)

static ga_status open_library(library *fftw) {
  if (fftw->is_open)
    return GA_OK;
  if (!(FIND(plan_guru64_dft) && FIND(plan_guru64_dft_r2c) && FIND(execute_dft) &&
        FIND(execute_dft_r2c) && FIND(destroy_plan) && FIND(alignment_of)))
    return ga_fail(GA_UNSUPPORTED, "fft: the process has no FFTW");
  /* A planner that starts without this never learns to use threads, for Octave either. */
  if (FIND(init_threads) && !fftw->init_threads())
    return ga_fail(GA_UNSUPPORTED, "fft: FFTW failed to start");
  if (FIND(plan_with_nthreads))
    FIND(planner_nthreads);
  fftw->is_open = true;
  return GA_OK;
}

/* A plan serves all arrays that are aligned like those that it was made for. */
typedef struct {
  const library *fftw;
  ga_transform transform;
  bool inverse;
  int alignments[2];
  void *handle;
} fft_plan;

enum { MOST_PLANS = 8 };

typedef struct {
  int count;
  fft_plan plans[MOST_PLANS]; /* Most recently used first. */
} plan_cache;

static bool is_same(const fft_plan *a, const fft_plan *b) {
  const ga_transform *x = &a->transform;
  const ga_transform *y = &b->transform;
  return a->inverse == b->inverse && a->alignments[0] == b->alignments[0] &&
         a->alignments[1] == b->alignments[1] && x->type == y->type && x->rank == y->rank &&
         x->count == y->count && x->interleaved == y->interleaved &&
         memcmp(x->lengths, y->lengths, (size_t)x->rank * sizeof x->lengths[0]) == 0;
}

static void *make_plan(const fft_plan *plan, const void *from, void *to) {
  const library *fftw = plan->fftw;
  const ga_transform *transform = &plan->transform;
  bool is_real = !ga_type_is_complex(transform->type);
  int64_t from_stride = transform->interleaved ? transform->count : 1;
  int64_t to_stride = from_stride;
  axis axes[GA_COUNT(transform->lengths)];
  for (int k = 0; k < transform->rank; k++) {
    int64_t length = transform->lengths[k];
    axes[transform->rank - 1 - k] = (axis){length, from_stride, to_stride};
    from_stride *= length;
    to_stride *= is_real && k == 0 ? length / 2 + 1 : length;
  }
  axis batch = transform->interleaved ? (axis){transform->count, 1, 1}
                                      : (axis){transform->count, from_stride, to_stride};
  if (is_real)
    return fftw->plan_guru64_dft_r2c(transform->rank, axes, 1, &batch, from, to, FFTW_ESTIMATE);
  return fftw->plan_guru64_dft(transform->rank, axes, 1, &batch, from, to,
                               plan->inverse ? FFTW_BACKWARD : FFTW_FORWARD, FFTW_ESTIMATE);
}

/* FFTW's threads do not survive a fork, and their number, which is Octave's, changes the bits. */
static void *make_serial_plan(const fft_plan *plan, const void *from, void *to) {
  const library *fftw = plan->fftw;
  if (!fftw->planner_nthreads)
    return make_plan(plan, from, to);
  int threads = fftw->planner_nthreads();
  fftw->plan_with_nthreads(1);
  void *handle = make_plan(plan, from, to);
  fftw->plan_with_nthreads(threads);
  return handle;
}

static void keep_at_most(plan_cache *cache, int count) {
  while (cache->count > count) {
    const fft_plan *plan = &cache->plans[--cache->count];
    plan->fftw->destroy_plan(plan->handle);
  }
}

ga_status ga_cpu_transform(ga_device *device, const ga_transform *transform, bool inverse,
                           const void *from, void *to) {
  static library libraries[] = {{.prefix = "fftwf"}, {.prefix = "fftw"}};
  library *fftw = &libraries[ga_type_real(transform->type) == GA_DOUBLE];
  GA_TRY(open_library(fftw));
  if (!device->state)
    GA_TRY(ga_host_allocate(1, sizeof(plan_cache), &device->state));
  plan_cache *cache = device->state;
  fft_plan plan = {
      fftw, *transform, inverse, {fftw->alignment_of(from), fftw->alignment_of(to)}, NULL};
  int place = 0;
  while (place < cache->count && !is_same(&cache->plans[place], &plan))
    place++;
  if (place < cache->count) {
    plan = cache->plans[place];
  } else {
    keep_at_most(cache, MOST_PLANS - 1);
    plan.handle = make_serial_plan(&plan, from, to);
    if (!plan.handle)
      return ga_fail(GA_UNSUPPORTED, "fft: FFTW has no plan for this size");
    place = cache->count++;
  }
  memmove(cache->plans + 1, cache->plans, (size_t)place * sizeof plan);
  cache->plans[0] = plan;

  (ga_type_is_complex(transform->type) ? fftw->execute_dft : fftw->execute_dft_r2c)(plan.handle,
                                                                                    from, to);
  return ga_check_interrupt();
}

void ga_cpu_close_fft(ga_device *device) {
  keep_at_most(device->state, 0);
  free(device->state);
}
