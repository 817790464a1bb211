/* What the two halves of the parser share: types.c reads types, and declarations.c what declares
 * names. GA_INVALID means that one declaration was not understood; reading goes on after it. */
#ifndef GA_PARSER_H
#define GA_PARSER_H

#include "declarations/constant.h"
#include "declarations/scope.h"

typedef struct {
  ga_arena *arena;
  const ga_token *at;
  const ga_token *block_end; /* Unbalanced brackets must not lead past it. NULL outside braces. */
  ga_scope *scope, *global;
  int depth;
  int64_t steps;
  int64_t descents_left; /* So that a short text whose templates multiply fails soon. */
} ga_parser;

/* The words that begin a declaration, and then what one of its declarators makes of them. */
typedef struct {
  ga_c_type *type;
  ga_scope *inner;
  const char *name; /* NULL if the declarator has none. */
  bool is_const, is_typedef, is_static;
  ga_c_attributes attributes;
} ga_declared;

ga_status ga_read_specifiers(ga_parser *parser, ga_declared *result);
ga_status ga_read_declarator(ga_parser *parser, ga_declared *declared);

/* Both of those. */
ga_status ga_read_type(ga_parser *parser, ga_declared *result);

ga_status ga_read_attributes(ga_parser *parser, ga_c_attributes *attributes);
ga_status ga_read_value(ga_parser *parser, bool is_template_argument, int64_t *value);

/* A name that may be qualified and have template arguments. An unknown one is an opaque type. */
ga_status ga_read_name(ga_parser *parser, ga_symbol *result);

/* Begins at struct, class, union or enum. */
ga_status ga_read_tagged_type(ga_parser *parser, ga_declared *result);

/* Reads to the end of the text. */
ga_status ga_read_declarations(ga_parser *parser);

/* A word whose parentheses do not make a function of a declaration. */
bool ga_is_attribute(const ga_token *token);

/* The token after the > that closes the < at AT. */
const ga_token *ga_skip_angles(const ga_token *at);

/* Every recursion passes through this, which bounds its depth and the work in all. */
typedef ga_status (*ga_parser_step)(ga_parser *parser, void *context);
ga_status ga_descend(ga_parser *parser, ga_parser_step step, void *context);

#endif
