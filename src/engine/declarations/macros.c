#include "declarations/macros.h"

#include "base/util.h"
#include "declarations/constant.h"

enum { MOST_PARAMETERS = 128, MOST_STEPS = 1 << 23 };

typedef struct ga_macro {
  struct ga_macro *next;
  const ga_token *name, *body, *end;
  int parameter_count; /* -1 without parentheses. */
  bool is_variadic, is_expanding;
} macro;

/* Argument k lies between the tokens bounds[k] and bounds[k + 1]. */
typedef struct {
  int count;
  const ga_token *bounds[MOST_PARAMETERS + 1];
} call;

static macro **place_of(ga_macros *macros, const char *name) {
  macro **place = &macros->buckets[ga_hash(name, strlen(name)) % GA_MACRO_BUCKETS];
  while (*place && !ga_token_is((*place)->name, name))
    place = &(*place)->next;
  return place;
}

bool ga_is_macro(ga_macros *macros, const char *name) { return *place_of(macros, name) != NULL; }

void ga_undefine_macro(ga_macros *macros, const char *name) {
  macro **place = place_of(macros, name);
  if (*place)
    *place = (*place)->next;
}

ga_status ga_define_macro(ga_macros *macros, const ga_token *name, const ga_token *end) {
  macro *fresh = NULL;
  GA_TRY(ga_arena_allocate(macros->arena, sizeof *fresh, &fresh));
  *fresh = (macro){.name = name, .body = name + 1, .end = end, .parameter_count = -1};
  if (name + 1 < end && ga_token_is(name + 1, "(") && !name[1].follows_space) {
    const ga_token *closing = name + 2;
    while (closing < end && !ga_token_is(closing, ")"))
      closing++;
    if (closing == end)
      return GA_OK;
    fresh->parameter_count = (int)((closing - name - 1) / 2);
    fresh->is_variadic = ga_token_is(closing - 1, "...");
    fresh->body = closing + 1;
  }
  ga_undefine_macro(macros, name->text);
  *place_of(macros, name->text) = fresh;
  return GA_OK;
}

static int parameter_number(const macro *called, const ga_token *token) {
  if (called->is_variadic && ga_token_is(token, "__VA_ARGS__"))
    return called->parameter_count - 1;
  for (int k = 0; k < called->parameter_count; k++)
    if (ga_token_is(token, called->name[2 + 2 * k].text))
      return k;
  return -1;
}

/* False unless a whole call begins with the token at AT. */
static bool read_call(ga_macros *macros, const macro *called, const ga_token *at,
                      const ga_token *end, call *found) {
  if (at == end || !ga_token_is(at, "("))
    return false;
  found->bounds[0] = at;
  for (int64_t depth = 0; at < end && found->count < MOST_PARAMETERS; at++, macros->steps++) {
    depth += ga_token_is(at, "(") - ga_token_is(at, ")");
    bool is_last = called->is_variadic && found->count + 1 >= called->parameter_count;
    if (depth == 0 || (depth == 1 && !is_last && ga_token_is(at, ",")))
      found->bounds[++found->count] = at;
    if (depth == 0)
      return true;
  }
  return false;
}

static ga_status append(ga_macros *macros, const ga_token *token, bool is_pasted, ga_text *list) {
  if (++macros->steps > MOST_STEPS)
    return ga_fail(GA_TOO_LARGE, "the source has more than %d tokens", MOST_STEPS);
  if (is_pasted) {
    ga_token *last = (ga_token *)(void *)(list->data + list->length) - 1;
    return ga_arena_printf(macros->arena, &last->text, "%s%s", last->text, token->text);
  }
  ga_text_append(list, token, sizeof *token);
  return ga_text_status(list);
}

static ga_status substitute(ga_macros *macros, const macro *called, const call *given,
                            ga_text *list) {
  size_t chain_start = 0; /* Of tokens joined by ##, of which some may be empty. */
  for (const ga_token *at = called->body; at < called->end; at++) {
    if (ga_token_is(at, "##"))
      continue;
    bool is_joined = ga_token_is(at - 1, "##");
    if (!is_joined)
      chain_start = list->length;
    bool is_pasted = list->length > chain_start;
    int k = parameter_number(called, at);
    if (k < 0)
      GA_TRY(append(macros, at, is_pasted, list));
    if (k < 0 || k >= given->count)
      continue;
    const ga_token *first = given->bounds[k] + 1;
    const ga_token *end = given->bounds[k + 1];
    if (ga_token_is(at - 1, "#")) {
      GA_TRY(append(macros, &(ga_token){.text = "\"\"", .kind = GA_QUOTED}, false, list));
    } else if (is_joined || ga_token_is(at + 1, "##")) {
      for (const ga_token *piece = first; piece < end; piece++)
        GA_TRY(append(macros, piece, is_pasted && piece == first, list));
    } else {
      GA_TRY(ga_expand_macros(macros, first, end, list));
    }
  }
  return GA_OK;
}

static ga_status expand_call(ga_macros *macros, macro *called, const call *given, ga_text *list) {
  GA_LOCAL_TEXT ga_text replaced = {0};
  macros->steps += called->end - called->body;
  GA_TRY(substitute(macros, called, given, &replaced));
  if (replaced.length == 0)
    return GA_OK;
  const ga_token *first = (const void *)replaced.data;
  called->is_expanding = true;
  ga_status status = ga_expand_macros(macros, first, first + replaced.length / sizeof *first, list);
  called->is_expanding = false;
  return status;
}

/* A macro that only stands for another's name passes the call on to that. */
static macro *called_through(ga_macros *macros, macro *found) {
  if (found->parameter_count >= 0 || found->end != found->body + 1)
    return found;
  macro *other = *place_of(macros, found->body->text);
  return other && other->parameter_count >= 0 && !other->is_expanding ? other : found;
}

static ga_status expand(ga_macros *macros, const ga_token *at, const ga_token *end, ga_text *list) {
  for (; at < end; at++) {
    macro *found = at->kind == GA_WORD ? *place_of(macros, at->text) : NULL;
    if (!found || found->is_expanding || ++macros->steps > MOST_STEPS) {
      GA_TRY(append(macros, at, false, list));
      continue;
    }
    macro *called = called_through(macros, found);
    call given;
    given.count = 0;
    if (called->parameter_count >= 0 && read_call(macros, called, at + 1, end, &given)) {
      GA_TRY(expand_call(macros, called, &given, list));
      at = given.bounds[given.count];
    } else if (found->parameter_count < 0) {
      GA_TRY(expand_call(macros, found, &given, list));
    } else {
      GA_TRY(append(macros, at, false, list));
    }
  }
  return GA_OK;
}

ga_status ga_expand_macros(ga_macros *macros, const ga_token *at, const ga_token *end,
                           ga_text *list) {
  if (macros->depth >= GA_DEEPEST_NESTING)
    return ga_fail_nesting();
  macros->depth++;
  ga_status status = expand(macros, at, end, list);
  macros->depth--;
  return status;
}
