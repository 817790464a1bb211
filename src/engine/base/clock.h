/* The host's clock. */
#ifndef GA_CLOCK_H
#define GA_CLOCK_H

#include <time.h>

/* Since some fixed moment; never steps back. */
static inline double ga_clock_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

#endif
