#include "declarations/ptx_stores.h"

#include "base/util.h"

/* Where the address in a register may come from: a const parameter, numbered from 1, or these. */
enum { NOWHERE = 0, ELSEWHERE = -1 };

typedef struct {
  const ga_prototype *prototype;
  int *origins; /* For each of the registers %rd0, %rd1, ... */
  long count;
} tracing;

static int *origin_of(const tracing *state, const ga_token *at) {
  if (!ga_token_is(at, "%") || strncmp(at[1].text, "rd", 2) != 0)
    return NULL;
  long number = strtol(at[1].text + 2, NULL, 10);
  return number < state->count ? &state->origins[number] : NULL;
}

static int joined(int one, int other) {
  return one == ELSEWHERE || other == ELSEWHERE ? ELSEWHERE : one != NOWHERE ? one : other;
}

static int origin_of_parameter(const tracing *state, const char *kernel, const char *name) {
  size_t length = strlen(kernel);
  if (strncmp(name, kernel, length) != 0 || strncmp(name + length, "_param_", 7) != 0)
    return NOWHERE;
  long number = strtol(name + length + 7, NULL, 10);
  const ga_c_type *type =
      number < state->prototype->count ? state->prototype->parameters[number].type : NULL;
  if (type && type->kind == GA_C_NUMBER)
    return NOWHERE;
  return type && type->kind == GA_C_POINTER && !type->lets_kernel_write ? (int)number + 1
                                                                        : ELSEWHERE;
}

static const ga_token *find(const ga_token *at, const ga_token *end, const char *text) {
  while (at < end && !ga_token_is(at, text))
    at++;
  return at;
}

/* Gives the number of the const parameter that the instruction stores through, or less than 1. */
static int follow(const tracing *state, const char *kernel, const ga_token *at,
                  const ga_token *end) {
  const ga_token *address = find(at, end, "[") + 1;
  if (ga_token_is_among(at, "st atom red"))
    return address < end && origin_of(state, address) ? *origin_of(state, address) : NOWHERE;
  const ga_token *first = find(at, end, "%");
  int *result = first < end ? origin_of(state, first) : NULL;
  if (result && address < end)
    *result = joined(*result, origin_of_parameter(state, kernel, address->text));
  /* The difference of two addresses, for one, can lead from a const array into another. */
  bool keeps_address = ga_token_is_among(at, "mov cvta add mad selp");
  for (const ga_token *source = first + 1; result && address > end && source < end; source++) {
    const int *origin = origin_of(state, source);
    if (origin && *origin != NOWHERE)
      *result = joined(*result, keeps_address ? *origin : ELSEWHERE);
  }
  return NOWHERE;
}

static int follow_all(const tracing *state, const char *kernel, const ga_token *at,
                      const ga_token *end) {
  int written = NOWHERE;
  while (at < end) {
    const ga_token *last = find(at, end, ";");
    /* Past braces, labels and a predicate, to a word that is followed by a dot. */
    while (at < last && !(at->kind == GA_WORD && at->follows_space && ga_token_is(at + 1, ".") &&
                          !at[1].follows_space))
      at++;
    written = (int)ga_max(written, at < last ? follow(state, kernel, at, last) : NOWHERE);
    at = last + 1;
  }
  return written;
}

ga_status ga_check_const_pointers(const char *ptx, const ga_ptx_symbol *kernel,
                                  const ga_prototype *prototype) {
  GA_LOCAL_ARENA ga_arena scratch = {0};
  const ga_token *at = NULL;
  GA_TRY(ga_tokenize(&scratch, ptx, &at));
  while (at->kind != GA_END && !(ga_token_is(at, "entry") && ga_token_is(at + 1, kernel->symbol)))
    at++;
  while (at->kind != GA_END && !ga_token_is(at, "{"))
    at++;
  const ga_token *end = ga_skip_group(at);
  tracing state = {.prototype = prototype};
  for (const ga_token *token = at; token + 3 < end && state.count == 0; token++)
    if (ga_token_is(token, "rd") && ga_token_is(token + 1, "<"))
      state.count = ga_clamp(strtol(token[2].text, NULL, 10), 0, 16 * (end - at));
  GA_TRY(ga_arena_allocate(&scratch, (size_t)state.count * sizeof(int), &state.origins));
  /* The first round learns what comes round a loop. */
  follow_all(&state, kernel->symbol, at, end);
  int written = follow_all(&state, kernel->symbol, at, end);
  if (written > 0)
    return ga_fail(GA_INVALID,
                   "%s writes through its parameter %d, which is const; remove the const, and take "
                   "that array from the results of feval",
                   kernel->name, written);
  return GA_OK;
}
