/* Copies the scalar math that a kernel uses out of kernels/math; its README has the notation. */
#ifndef GA_SCALAR_H
#define GA_SCALAR_H

#include "base/text.h"
#include "base/type.h"

/* Appends the definitions of all scalar functions that CODE calls, directly or not. */
ga_status ga_scalar_math_for(const ga_text *code, ga_text *output);

#endif
