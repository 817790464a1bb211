/* Amounts of memory as users write and read them. */
#ifndef GA_MEMORY_LIMIT_H
#define GA_MEMORY_LIMIT_H

#include "base/status.h"

/* GPUARRAY_MEMORY_LIMIT in bytes, for a device that has TOTAL. Never more than that. */
ga_status ga_read_memory_limit(uint64_t total, uint64_t *limit);

typedef struct {
  char text[32];
} ga_bytes_name;

/* Such as "1.5 GiB". */
ga_bytes_name ga_bytes_format(double bytes);

#endif
