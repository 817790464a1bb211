/* The preprocessor's macros. */
#ifndef GA_MACROS_H
#define GA_MACROS_H

#include "declarations/tokens.h"

enum { GA_MACRO_BUCKETS = 512 };

/* Start from {arena}. */
typedef struct {
  ga_arena *arena;
  struct ga_macro *buckets[GA_MACRO_BUCKETS];
  int depth;
  int64_t steps;
} ga_macros;

/* The tokens from NAME up to END are what follows #define. */
ga_status ga_define_macro(ga_macros *macros, const ga_token *name, const ga_token *end);
void ga_undefine_macro(ga_macros *macros, const char *name);
bool ga_is_macro(ga_macros *macros, const char *name);

/* Appends the expansion of the tokens from AT up to END. */
ga_status ga_expand_macros(ga_macros *macros, const ga_token *at, const ga_token *end,
                           ga_text *list);

#endif
