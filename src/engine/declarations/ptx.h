/* The kernels and variables that PTX defines, and choosing among them by name. */
#ifndef GA_PTX_H
#define GA_PTX_H

#include "declarations/tokens.h"
#include "declarations/user_code.h"

typedef struct ga_ptx_symbol {
  struct ga_ptx_symbol *next;
  const char *symbol;     /* _ZN2ns3addIfEEvPT_i */
  const char *name;       /* ns::add<float> */
  const char *parameters; /* "float*, int"; NULL unless it is a kernel's mangled name. */
  int size_count;
  const int64_t *sizes; /* Of a kernel's parameters. */
} ga_ptx_symbol;

typedef struct {
  ga_ptx_symbol *kernels, *variables;
} ga_ptx;

ga_status ga_read_ptx(ga_arena *arena, const char *text, ga_ptx *result);

/* WANTED is a symbol, a name with or without its namespaces and template arguments, or for a kernel
 * any part of a symbol. NULL will do if there is only one. */
ga_status ga_ptx_choose_kernel(const ga_ptx *ptx, const char *wanted, const ga_ptx_symbol **result);
ga_status ga_ptx_choose_variable(const ga_ptx *ptx, const char *wanted,
                                 const ga_ptx_symbol **result);

#endif
