/* What the names in a source file stand for. */
#ifndef GA_SCOPE_H
#define GA_SCOPE_H

#include "declarations/c_type.h"

typedef enum {
  GA_SYMBOL_NAMESPACE,
  GA_SYMBOL_USED_NAMESPACE, /* Has no name: its scope is searched along with the owner's. */
  GA_SYMBOL_TYPE,
  GA_SYMBOL_TEMPLATE, /* Of a struct. Its tokens follow "template <"; NULL if it is specialised. */
  GA_SYMBOL_CONSTANT,
  GA_SYMBOL_VARIABLE,
  GA_SYMBOL_KERNEL /* Its tokens are those of its parameters. */
} ga_symbol_kind;

typedef struct ga_scope {
  struct ga_scope *parent;
  struct ga_symbol *symbols; /* The latest first. */
} ga_scope;

typedef struct ga_symbol {
  struct ga_symbol *next;
  const char *name;
  ga_symbol_kind kind;
  ga_c_type *type;
  bool is_const;
  bool is_being_instantiated;
  bool opens_namespace; /* Rather than reopens or renames one. */
  int64_t value;
  const ga_token *tokens;
  ga_scope *owner;
  ga_scope *inner; /* Of a namespace, a struct or an enumeration. */
} ga_symbol;

ga_status ga_scope_create(ga_arena *arena, ga_scope *parent, ga_scope **result);

/* Adds a copy of SYMBOL, which becomes the scope's first. */
ga_status ga_scope_add(ga_arena *arena, ga_scope *scope, ga_symbol symbol);

/* NULL if there is none. STEPS counts the symbols that were looked at. */
ga_symbol *ga_scope_find(const ga_scope *scope, const char *name, bool in_parents, int64_t *steps);

#endif
