/* Copies the scalar math that a kernel uses out of kernels/math; its README has the notation. */
#ifndef GA_SCALAR_H
#define GA_SCALAR_H

#include "base/text.h"
#include "codegen/operations.h"

/* Appends the definitions of all scalar functions that CODE calls, directly or not. */
ga_status ga_scalar_math_for(const ga_text *code, ga_text *output);

/* The name of the scalar function that converts between two types. */
void ga_write_conversion_name(ga_text *text, ga_type to, ga_type from);

/* That of OP, computed in WORK for operands of TYPES. SUFFIX is "" or "_outside". */
void ga_write_operation_name(ga_text *text, const ga_op *op, const char *suffix, ga_type work,
                             const uint8_t *types);

#endif
