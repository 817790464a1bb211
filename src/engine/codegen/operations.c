#include "codegen/operations.h"

#include <string.h>

/* The table's short words. */
enum {
  BOOLS = GA_KIND_BOOL,
  INTEGERS = GA_KIND_INTEGER,
  FLOATS = GA_KIND_FLOAT,
  COMPLEXES = GA_KIND_COMPLEX,
  INEXACT = GA_KIND_FLOAT | GA_KIND_COMPLEX,
  NUMBERS = INTEGERS | INEXACT,
  REALS = INTEGERS | FLOATS,
  ORDERED = BOOLS | INTEGERS | FLOATS,
  ANY = GA_KIND_ANY,

  INTERNAL = GA_IS_INTERNAL,
  WHOLE = GA_IS_WHOLE,
  BY_PARTS = GA_IS_BY_PARTS,
  TELLS = GA_TELLS_COMPLEX,
  TURNS = GA_TURNS_COMPLEX,
  NEGATIVE_TURNS = GA_TURNS_COMPLEX | GA_ONLY_IF_NEGATIVE,
  NO_BOOL = GA_REFUSES_BOOL,
  NO_INTEGER = GA_REFUSES_INTEGER,
  WIDENS = GA_WIDENS_INTEGERS,
  NEEDS_WHOLE = GA_NEEDS_WHOLE,
};

const ga_op ga_ops[GA_OP_COUNT] = {
#define GA_OP(name, arity, rule, kinds, result, sign, flags, cost)                                 \
  {#name, (arity), GA_RULE_##rule, (kinds), GA_RESULT_##result, GA_SIGN_##sign, (flags), (cost)},
#include "codegen/operations.def"
#undef GA_OP
};

int ga_op_count(void) { return GA_OP_COUNT; }
const ga_op *ga_op_at(int index) {
  return index >= 0 && index < GA_OP_COUNT ? &ga_ops[index] : NULL;
}
const char *ga_op_name(const ga_op *op) { return op->name; }
int ga_op_arity(const ga_op *op) { return op->arity; }
bool ga_op_is_public(const ga_op *op) { return !(op->flags & GA_IS_INTERNAL); }

const ga_op *ga_op_find(const char *name) {
  for (int k = 0; k < GA_OP_COUNT; k++)
    if (strcmp(ga_ops[k].name, name) == 0)
      return &ga_ops[k];
  return NULL;
}

bool ga_minds_complex(const ga_op *op) {
  bool computes = op->result == GA_RESULT_SAME &&
                  (op->rule == GA_RULE_ARITHMETIC || op->rule == GA_RULE_COMMON);
  return (op->kinds & GA_KIND_COMPLEX) &&
         (computes ? !(op->flags & GA_IS_BY_PARTS) : op->flags & GA_TELLS_COMPLEX);
}

bool ga_has_real_case(const ga_op *op) {
  enum { SPECIAL_COST = 100 };
  return ga_minds_complex(op) && !(op->flags & GA_TURNS_COMPLEX) && op->cost < SPECIAL_COST;
}
