/* The rows of the table of element-wise operations. */
#ifndef GA_OPERATIONS_H
#define GA_OPERATIONS_H

#include "base/type.h"

/* How the operands' classes combine. */
typedef enum {
  GA_RULE_ARITHMETIC, /* An integer or complex operand meets a real one unconverted. */
  GA_RULE_COMPARISON, /* Exact between any two classes, but for single with double. */
  GA_RULE_LOGICAL,    /* Operands become logical; NaN is an error. */
  GA_RULE_COMMON,     /* Operands take one class; kinds that the row lacks become double. */
  GA_RULE_SELECTION,  /* A logical, then operands as for GA_RULE_COMMON. */
  GA_RULE_AS_GIVEN
} ga_rule;

/* The result's type, from the one that the operation is computed in. */
typedef enum {
  GA_RESULT_SAME,
  GA_RESULT_REAL,
  GA_RESULT_COMPLEX, /* And it stays so, even with no imaginary part. */
  GA_RESULT_BOOL,
  GA_RESULT_DOUBLE
} ga_result;

/* When a real result is sure not to be negative: never, if no operand is, or always. */
typedef enum { GA_SIGN_UNKNOWN, GA_SIGN_KEEPS, GA_SIGN_ALWAYS } ga_sign;

enum {
  GA_IS_INTERNAL = 1,
  GA_IS_WHOLE = 2,          /* Between integers, the same as with a whole double. */
  GA_IS_BY_PARTS = 4,       /* With no imaginary part, gives what it gives for a real operand. */
  GA_TELLS_COMPLEX = 8,     /* Its result is real, but shows whether an operand was. */
  GA_TURNS_COMPLEX = 16,    /* Has a real domain. */
  GA_ONLY_IF_NEGATIVE = 32, /* That domain holds all first operands that are not negative. */
  GA_REFUSES_BOOL = 64,
  GA_REFUSES_INTEGER = 128,
  GA_WIDENS_INTEGERS = 256, /* Two integer classes of one signedness take the wider. */
  GA_NEEDS_WHOLE = 512      /* Computed in floats, it refuses fractions, Inf and NaN. */
};

struct ga_op {
  const char *name;
  int arity;
  ga_rule rule;
  unsigned kinds; /* The ga_kind values that it has scalar code for. */
  ga_result result;
  ga_sign sign;
  unsigned flags;
  int cost; /* In simple instructions, for real operands. */
};

typedef enum {
#define GA_OP(name, ...) GA_OP_##name,
#include "codegen/operations.def"
#undef GA_OP
  GA_OP_COUNT
} ga_op_number;

extern const ga_op ga_ops[GA_OP_COUNT];

#define GA_ROW(name) (&ga_ops[GA_OP_##name])

enum { GA_MAX_OPERANDS = 3 };

/* Its result can depend on whether an operand without an imaginary part is complex, if only in the
 * sign of a zero or in a NaN. */
bool ga_minds_complex(const ga_op *op);

/* It does, and a kernel can hold its real code beside the complex one. */
bool ga_has_real_case(const ga_op *op);

#endif
