/* What a user's kernel takes. */
#ifndef GA_PROTOTYPE_H
#define GA_PROTOTYPE_H

#include "declarations/preprocess.h"
#include "declarations/ptx.h"
#include "declarations/scope.h"

typedef struct {
  const char *name; /* NULL if it is not known. */
  const ga_c_type *type;
} ga_parameter;

typedef struct {
  int count;
  ga_parameter *parameters;
} ga_prototype;

/* The declarations of a source file. */
ga_status ga_read_source(ga_arena *arena, const ga_source_unit *unit, ga_scope **result);

/* TEXT is a list of parameters, or a whole declaration. Definitions of types may precede it, and it
 * may use those of SOURCE. */
ga_status ga_parse_prototype(ga_arena *arena, ga_scope *source, const char *text,
                             ga_prototype *result);

/* From TEXT unless that is NULL, else from the mangled name, else from the declaration in SOURCE.
 * The result is checked against the sizes of the kernel's parameters. */
ga_status ga_prototype_of(ga_arena *arena, const ga_ptx_symbol *kernel, ga_scope *source,
                          const char *text, ga_prototype *result);

/* The declared type of a variable; NULL if it is not known. */
ga_status ga_type_of_variable(const ga_ptx_symbol *variable, ga_scope *source,
                              const ga_c_type **result);

#endif
