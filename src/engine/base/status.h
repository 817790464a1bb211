/* Failing with a message, and passing failures up. */
#ifndef GA_STATUS_H
#define GA_STATUS_H

#include "gpuarray.h"

void ga_set_error_message(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A macro, so that static analysis sees which status comes out. */
#define ga_fail(status, ...) (ga_set_error_message(__VA_ARGS__), (status))
#define ga_fail_host_memory() ga_fail(GA_OUT_OF_MEMORY, "out of host memory")

/* Points the pointer at VARIABLE to COUNT zeroed elements of host memory, or to one for none. */
ga_status ga_host_allocate(size_t count, size_t size, void *variable);

#define GA_TRY(call)                                                                               \
  do {                                                                                             \
    ga_status tried = (call);                                                                      \
    if (tried != GA_OK)                                                                            \
      return tried;                                                                                \
  } while (0)

#endif
