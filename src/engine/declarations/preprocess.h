/* As much of the preprocessor as declarations need. Mistakes are left for the compiler to report.
 */
#ifndef GA_PREPROCESS_H
#define GA_PREPROCESS_H

#include "declarations/tokens.h"

/* One of the user's own. */
typedef struct ga_header {
  struct ga_header *next;
  const char *name; /* As the #include spells it. */
  const char *path, *text;
} ga_header;

typedef struct {
  const char *text;
  const char *path;       /* Headers are sought beside it. If NULL, no file is ever opened. */
  const char *predefined; /* Directives that precede the text, or NULL. */
  int option_count;
  const char *const *options; /* The compiler's: -D, -U and -I count, with their values attached. */
  ga_header **headers;        /* If not NULL, this list receives the headers that were read. */
} ga_source_unit;

/* Headers that are not found, such as the system's, are passed over. */
ga_status ga_preprocess(ga_arena *arena, const ga_source_unit *unit, const ga_token **result);

#endif
