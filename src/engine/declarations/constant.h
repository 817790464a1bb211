/* Integer constant expressions, as in #if and in the extents of arrays. */
#ifndef GA_CONSTANT_H
#define GA_CONSTANT_H

#include "declarations/tokens.h"

typedef struct {
  const ga_token **at;
  /* Reads an operand that is neither a number nor in parentheses. */
  ga_status (*read_name)(void *context, int64_t *value);
  void *context;
  int *depth; /* Shared with whatever READ_NAME nests. */
} ga_constant_reader;

enum { GA_DEEPEST_NESTING = 200 };

/* Among a template's arguments, a > ends the expression. */
ga_status ga_read_constant(const ga_constant_reader *reader, bool is_template_argument,
                           int64_t *value);

/* GA_INVALID, naming the token. */
#define ga_fail_at(token)                                                                          \
  ga_fail(GA_INVALID, "%s%s%s was not expected", (token)->kind == GA_END ? "the end" : "\"",       \
          (token)->text, (token)->kind == GA_END ? "" : "\"")

#define ga_fail_nesting() ga_fail(GA_TOO_LARGE, "the source is nested too deeply")

#endif
