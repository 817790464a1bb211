/* Interval arithmetic: what an operation's real result can be, given facts about its operands. */
#ifndef GA_BOUNDS_H
#define GA_BOUNDS_H

#include "codegen/operations.h"
#include "graph/facts.h"

/* OPERANDS have been converted as the call converts them, and lie within OP's real domain. The
 * result is of the real TYPE. */
ga_facts ga_bounds_of_call(const ga_op *op, const ga_facts *operands, ga_type type);

/* Of sums of 1 to COUNT real TERMS, added in any order as TYPE. */
ga_facts ga_bounds_of_sums(const ga_facts *terms, int64_t count, ga_type type);

/* Whether real OPERANDS are sure to give a real result. */
bool ga_is_within_domain(const ga_op *op, const ga_facts *operands);

#endif
