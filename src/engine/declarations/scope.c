#include "declarations/scope.h"

#include <string.h>

ga_status ga_scope_create(ga_arena *arena, ga_scope *parent, ga_scope **result) {
  GA_TRY(ga_arena_allocate(arena, sizeof **result, result));
  (*result)->parent = parent;
  return GA_OK;
}

ga_status ga_scope_add(ga_arena *arena, ga_scope *scope, ga_symbol symbol) {
  symbol.next = scope->symbols;
  symbol.owner = symbol.owner ? symbol.owner : scope;
  GA_TRY(ga_arena_allocate(arena, sizeof symbol, &scope->symbols));
  *scope->symbols = symbol;
  return GA_OK;
}

static ga_symbol *find_own(const ga_scope *scope, const char *name, int64_t *steps) {
  ga_symbol *symbol = scope->symbols;
  for (; symbol && (!symbol->name || strcmp(symbol->name, name) != 0); symbol = symbol->next)
    ++*steps;
  return symbol;
}

ga_symbol *ga_scope_find(const ga_scope *scope, const char *name, bool in_parents, int64_t *steps) {
  for (; scope; scope = in_parents ? scope->parent : NULL) {
    ga_symbol *found = find_own(scope, name, steps);
    for (const ga_symbol *used = scope->symbols; used && !found; used = used->next, ++*steps)
      if (used->kind == GA_SYMBOL_USED_NAMESPACE)
        found = find_own(used->inner, name, steps);
    if (found)
      return found;
  }
  return NULL;
}
