/* A program's structure as source text. */
#ifndef GA_EMIT_H
#define GA_EMIT_H

#include "codegen/cache.h"
#include "codegen/program.h"

ga_status ga_emit(const ga_structure *structure, const char *prelude, ga_kernel_text *text);

#endif
