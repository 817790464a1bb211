/* What a user hands in to make a kernel. */
#ifndef GA_USER_CODE_H
#define GA_USER_CODE_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  const char *ptx;       /* If NULL, the source is compiled. */
  const char *source;    /* CUDA C++, or NULL. */
  const char *path;      /* The source's file, or NULL. */
  const char *prototype; /* NULL to take it from the source or the mangled name. */
  const char *entry;     /* NULL if there is only one kernel. */
  int option_count;
  const char *const *options; /* NVRTC's. */
} ga_user_code;

/* Whether TEXT is PTX rather than CUDA C++. */
bool ga_is_ptx(const char *text);

#ifdef __cplusplus
}
#endif

#endif
