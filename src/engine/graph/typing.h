/* Octave's rules for the class of an element-wise result, and what follows for its values. */
#ifndef GA_TYPING_H
#define GA_TYPING_H

#include "graph/node.h"

ga_status ga_signature_of(const ga_op *op, ga_array *const *operands, ga_signature *signature);

/* No one type holds both operands exactly, or they are complex and OP needs an order. */
bool ga_needs_order(const ga_op *op, ga_array *const *operands);

/* For those: the row `order` takes the operands, perhaps swapped, as these types. */
typedef struct {
  bool is_swapped;
  ga_type major, minor;
} ga_ordering;

ga_ordering ga_ordering_of(ga_array *const *operands);

/* A real constant, and its value. */
bool ga_is_real_constant(const ga_array *node, long double *value);

/* Fills in the facts and the domain of a new call. */
void ga_deduce(ga_array *call);

/* Since the node was typed, an operand has turned complex or lost its known sign. */
bool ga_is_mistyped(const ga_array *node);

/* Makes a call that left its real domain complex. */
void ga_promote(ga_array *node);

/* The same for a new call that may never leave it, and has no other open check. */
void ga_promote_in_advance(ga_array *node);

/* NODE's value depends on whether the host holds operand K as real, and that is not known. */
bool ga_doubts_operand(const ga_array *node, int k);

/* It does, and the operand is no scalar, which would tell by itself. */
static inline bool ga_needs_inquiry(const ga_array *node, int k) {
  return node->operands[k]->numel > 1 && ga_doubts_operand(node, k);
}

#endif
