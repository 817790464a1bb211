/* The start of every generated kernel's parameters. The engine includes this file too. */
#ifndef GA_GEOMETRY_H
#define GA_GEOMETRY_H

/* How a device cuts the work into tiles; each skeleton says what the fields mean for it. */
typedef struct {
  int team, width, rows, slabs, walk;
  long long across, along;
} ga_tiling;

enum { GA_FLAG_DOMAIN, GA_FLAG_PROBE, GA_FLAG_COUNT };

/* The elements form an inner by length by outer array; reductions and scans run along length. */
typedef struct {
  long long count, inner, length, outer;
  void *result;
  void *positions;
  void *scratch;
  int *flags;         /* Raised by kernels, read and lowered by the host. */
  unsigned *counters; /* Zero between launches. */
  /* Positive after an interrupt. A kernel that may never end polls it, and gives up. Its launch
   * must be followed by ga_device_take_flags, and must write fresh memory only. */
  const volatile int *stop;
  ga_tiling tiling;
} ga_geometry;

#endif
