#include "base/parallel.h"

#include "base/util.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>

enum { MOST_THREADS = 64 };

typedef struct {
  ga_loop_body body;
  void *context;
  long long begin, end;
  pthread_t thread;
  bool started;
} piece;

int ga_core_count(void) {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

static void *run_piece(void *argument) {
  piece *self = argument;
  self->body(self->context, self->begin, self->end);
  return NULL;
}

void ga_parallel_for(long long count, int threads, ga_loop_body body, void *context) {
  threads = (int)ga_min(ga_min(threads, MOST_THREADS), count);
  if (threads <= 1) {
    body(context, 0, count);
    return;
  }
  piece pieces[MOST_THREADS];
  long long share = ga_ceil_div(count, threads);

  /* Signals such as Ctrl-C belong to the caller's thread. */
  sigset_t all;
  sigset_t previous;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &previous);
  for (int k = 0; k < threads; k++) {
    pieces[k] = (piece){.body = body,
                        .context = context,
                        .begin = ga_min(k * share, count),
                        .end = ga_min((k + 1) * share, count)};
    pieces[k].started = k > 0 && !pthread_create(&pieces[k].thread, NULL, run_piece, &pieces[k]);
  }
  pthread_sigmask(SIG_SETMASK, &previous, NULL);

  for (int k = 0; k < threads; k++) {
    if (pieces[k].started)
      pthread_join(pieces[k].thread, NULL);
    else
      run_piece(&pieces[k]);
  }
}
