/* mexcuda links this into a MEX file for -lmwblas and -lmwlapack. Each routine converts its
 * integers, and calls the one of the same name that Octave uses. */
#include <dlfcn.h>
#include <mex.h>
#include <stdarg.h>
#include <string.h>

#define HIDDEN __attribute__((visibility("hidden")))

typedef octave_f77_int_type fortran_int;

enum { MOST_WORDS = 24 };

typedef struct {
  const char *parameters;
  void *routine;
  void *given[MOST_WORDS], *words[MOST_WORDS]; /* The latter end with the characters' lengths. */
  ptrdiff_t lengths[MOST_WORDS];
  fortran_int scalars[MOST_WORDS];
} fortran_call;

HIDDEN const char link_with_lmwblas_or_lmwlapack = 1;

static ptrdiff_t integer_count(const fortran_call *call, int k) {
  char kind = call->parameters[k];
  if (kind == 'i' || kind == 'o')
    return 1;
  const char *first = strchr(call->parameters, 'i');
  ptrdiff_t rows = *(ptrdiff_t *)call->given[first - call->parameters];
  ptrdiff_t columns = *(ptrdiff_t *)call->given[strchr(first + 1, 'i') - call->parameters];
  ptrdiff_t least = rows < columns ? rows : columns;
  switch (kind) {
  case 'N': return rows;
  case 'M': return columns;
  case 'S': return least;
  case 'E': return 8 * least;
  case 'W': return *(ptrdiff_t *)call->given[k + 1] > 1 ? *(ptrdiff_t *)call->given[k + 1] : 1;
  default: return 0;
  }
}

static void convert_integers(fortran_call *call, int k, const char *name) {
  const ptrdiff_t *given = call->given[k];
  char kind = call->parameters[k];
  ptrdiff_t count = call->lengths[k] = integer_count(call, k);
  fortran_int *narrow = call->words[k] =
      count > 1 ? mxCalloc(count, sizeof *narrow) : &call->scalars[k];
  /* A query for the size of the workspace may come without the workspace. */
  if (kind == 'E' || !given)
    call->lengths[k] = -count;
  for (ptrdiff_t at = 0; at < call->lengths[k]; at++)
    narrow[at] = (fortran_int)given[at];
  if (kind == 'i' && *narrow != *given)
    mexErrMsgIdAndTxt("gpuarray:mex:blas", "argument %d of %s is too large for Octave's BLAS",
                      k + 1, name);
}

static void begin(fortran_call *call, const char *name, const void *first, va_list rest) {
  call->routine = dlsym(dlopen(NULL, RTLD_LAZY), name);
  if (!call->routine)
    mexErrMsgIdAndTxt("gpuarray:mex:blas", "Octave's libraries lack %s", name);
  int count = (int)strlen(call->parameters);
  for (int k = 0; k < count; k++)
    call->words[k] = call->given[k] = k == 0 ? (void *)first : va_arg(rest, void *);
  for (int k = count; k < MOST_WORDS; k++)
    call->words[k] = (void *)1;
  for (int k = 0; k < count; k++)
    if (!strchr(".c", call->parameters[k]))
      convert_integers(call, k, name);
}

static void end(fortran_call *call) {
  for (int k = 0; call->parameters[k]; k++) {
    for (ptrdiff_t at = 0; at < call->lengths[k] && call->parameters[k] != 'i'; at++)
      ((ptrdiff_t *)call->given[k])[at] = ((fortran_int *)call->words[k])[at];
    if (call->words[k] != call->given[k] && call->words[k] != &call->scalars[k])
      mxFree(call->words[k]);
  }
}

/* A routine ignores the words beyond its own. */
#define EIGHT(w, k) w[k], w[k + 1], w[k + 2], w[k + 3], w[k + 4], w[k + 5], w[k + 6], w[k + 7]
#define DEFINE_CALL(Result, Returned)                                                              \
  static Result call_##Result(const char *name, const char *parameters, const void *first,         \
                              va_list rest) {                                                      \
    __attribute__((cleanup(end))) fortran_call call = {parameters};                                \
    begin(&call, name, first, rest);                                                               \
    void **w = call.words;                                                                         \
    return (Result)((Returned(*)(void *, ...))call.routine)(EIGHT(w, 0), EIGHT(w, 8),              \
                                                            EIGHT(w, 16));                         \
  }
DEFINE_CALL(void, void)
DEFINE_CALL(float, float)
DEFINE_CALL(double, double)
DEFINE_CALL(ptrdiff_t, fortran_int)

static void end_list(va_list *list) { va_end(*list); }

#define GA_ROUTINE(Result, name, parameters)                                                       \
  HIDDEN Result name##_(const void *first, ...) {                                                  \
    __attribute__((cleanup(end_list))) va_list rest;                                               \
    va_start(rest, first);                                                                         \
    return call_##Result(#name "_", parameters, first, rest);                                      \
  }
#include "fortran_routines.def"
