#include "graph/typing.h"

#include "graph/bounds.h"

#include <float.h>

bool ga_is_real_constant(const ga_array *node, long double *value) {
  if (node->kind != GA_NODE_CONSTANT || ga_is_complex(node))
    return false;
  *value = ga_scalar_real(node->type, node->value);
  return true;
}

/* Every value of NODE is one of the integer TYPE's. */
static bool fits(const ga_array *node, ga_type type) {
  long double value = 0;
  if (node->type == type || node->type == GA_BOOL)
    return true;
  return ga_is_real_constant(node, &value) &&
         ga_scalar_real(type, ga_scalar_make(type, value, 0)) == value;
}

static ga_status refuse(const ga_op *op, ga_array *const *operands, ga_status status) {
  const ga_array *last = operands[op->arity - 1];
  const char *first_prefix = ga_is_complex(operands[0]) ? "complex " : "";
  if (op->arity == 1)
    return ga_fail(status, "%s: not defined for %s%s", op->name, first_prefix,
                   ga_type_class(last->type));
  return ga_fail(status, "%s: not defined for %s%s with %s%s", op->name, first_prefix,
                 ga_type_class(operands[0]->type), ga_is_complex(last) ? "complex " : "",
                 ga_type_class(last->type));
}

static void compute_all_in(ga_type type, ga_signature *signature) {
  signature->work = type;
  for (int k = 0; k < GA_MAX_OPERANDS; k++)
    signature->operands[k] = type;
}

static ga_status type_arithmetic(const ga_op *op, ga_array *const *operands,
                                 ga_signature *signature) {
  ga_type work = ga_type_join(operands[0]->type, operands[1]->type);
  work = work == GA_BOOL ? GA_DOUBLE : work;
  compute_all_in(work, signature);
  for (int k = 0; k < 2; k++) {
    const ga_array *operand = operands[k];
    if (!ga_type_is_integer(work))
      signature->operands[k] = ga_is_complex(operand) ? work : ga_type_real(work);
    else if (operand->type == work)
      continue;
    else if (ga_type_has_kind(operand->type, GA_KIND_INTEGER | GA_KIND_COMPLEX))
      return refuse(op, operands, GA_INVALID);
    else if (!(op->flags & GA_IS_WHOLE) || !fits(operand, work))
      signature->operands[k] = GA_DOUBLE;
  }
  return GA_OK;
}

static bool is_wide_integer(ga_type type) { return type == GA_INT64 || type == GA_UINT64; }

/* GA_TYPE_COUNT if no type holds both exactly. */
static ga_type comparison_type(ga_array *const *operands) {
  ga_type joined = ga_type_join(operands[0]->type, operands[1]->type);
  if (!ga_type_is_integer(joined))
    return joined;
  for (int k = 0; k < 2; k++)
    if (ga_type_is_integer(operands[k]->type) && fits(operands[1 - k], operands[k]->type))
      return operands[k]->type;
  return is_wide_integer(operands[0]->type) || is_wide_integer(operands[1]->type) ? GA_TYPE_COUNT
                                                                                  : GA_DOUBLE;
}

static bool mixes_integer_and_complex(int count, ga_array *const *operands) {
  unsigned kinds = 0;
  for (int k = 0; k < count; k++)
    kinds |= ga_types[operands[k]->type].kind;
  return (kinds & GA_KIND_INTEGER) && (kinds & GA_KIND_COMPLEX);
}

bool ga_needs_order(const ga_op *op, ga_array *const *operands) {
  if (op->rule != GA_RULE_COMPARISON || mixes_integer_and_complex(2, operands))
    return false;
  ga_type type = comparison_type(operands);
  return type == GA_TYPE_COUNT || !ga_type_has_kind(type, op->kinds);
}

ga_ordering ga_ordering_of(ga_array *const *operands) {
  static const int precedence[GA_TYPE_COUNT] = {
      [GA_COMPLEX_SINGLE] = 3, [GA_COMPLEX_DOUBLE] = 3, [GA_INT64] = 2, [GA_UINT64] = 1};
  bool swapped = precedence[operands[1]->type] > precedence[operands[0]->type];
  const ga_array *major = operands[swapped];
  const ga_array *minor = operands[!swapped];
  ga_type type = ga_is_complex(major) ? ga_type_join(major->type, minor->type) : major->type;
  ga_type minor_type = ga_is_complex(minor)       ? type
                       : ga_is_complex(major)     ? ga_type_real(type)
                       : minor->type == GA_UINT64 ? GA_UINT64
                                                  : GA_DOUBLE;
  return (ga_ordering){swapped, type, minor_type};
}

static ga_status type_common(const ga_op *op, int first, ga_array *const *operands,
                             ga_signature *signature) {
  ga_type work = GA_BOOL;
  for (int k = first; k < op->arity; k++) {
    ga_type type = operands[k]->type;
    if ((type == GA_BOOL && (op->flags & GA_REFUSES_BOOL)) ||
        (ga_type_is_integer(type) && (op->flags & GA_REFUSES_INTEGER)))
      return refuse(op, operands, GA_INVALID);
    if (ga_type_is_integer(type) && !ga_type_has_kind(type, op->kinds))
      type = GA_DOUBLE;
    if (ga_type_is_integer(type) && ga_type_is_integer(work) && type != work) {
      if (!(op->flags & GA_WIDENS_INTEGERS) || ga_types[type].kind != ga_types[work].kind)
        return refuse(op, operands, GA_UNSUPPORTED);
      work = ga_type_size(type) > ga_type_size(work) ? type : work;
    }
    work = ga_type_join(work, type);
  }
  if (work == GA_BOOL && !(op->kinds & GA_KIND_BOOL))
    work = GA_DOUBLE;
  if (!ga_type_has_kind(work, op->kinds) ||
      (ga_type_is_integer(work) && mixes_integer_and_complex(op->arity - first, operands + first)))
    return refuse(op, operands, GA_UNSUPPORTED);
  compute_all_in(work, signature);
  return GA_OK;
}

/* Of the comparisons and logical operations. The host's xor is a function, and takes anything. */
static bool lacks_operator(const ga_op *op, ga_array *const *operands) {
  if (op->arity == 1 || op == GA_ROW(xor))
    return false;
  ga_type left = operands[0]->type;
  ga_type right = operands[1]->type;
  return mixes_integer_and_complex(2, operands) ||
         (op->rule == GA_RULE_LOGICAL && left != right && ga_type_is_integer(left) &&
          ga_type_is_integer(right));
}

static ga_status type_operands(const ga_op *op, ga_array *const *operands,
                               ga_signature *signature) {
  switch (op->rule) {
  case GA_RULE_ARITHMETIC: return type_arithmetic(op, operands, signature);
  case GA_RULE_COMMON: return type_common(op, 0, operands, signature);
  case GA_RULE_SELECTION:
    GA_TRY(type_common(op, 1, operands, signature));
    signature->operands[0] = GA_BOOL;
    return GA_OK;
  case GA_RULE_AS_GIVEN:
    for (int k = 0; k < op->arity; k++)
      signature->operands[k] = operands[k]->type;
    if (op == GA_ROW(order)) {
      ga_ordering ordering = ga_ordering_of(operands);
      signature->operands[0] = ordering.major;
      signature->operands[1] = ordering.minor;
    }
    signature->work = signature->operands[0];
    return GA_OK;
  default:
    if (lacks_operator(op, operands))
      return refuse(op, operands, GA_INVALID);
    compute_all_in(op->rule == GA_RULE_LOGICAL ? GA_BOOL : comparison_type(operands), signature);
    return GA_OK;
  }
}

ga_status ga_signature_of(const ga_op *op, ga_array *const *operands, ga_signature *signature) {
  GA_TRY(type_operands(op, operands, signature));
  switch (op->result) {
  case GA_RESULT_SAME: signature->result = signature->work; break;
  case GA_RESULT_REAL: signature->result = ga_type_real(signature->work); break;
  case GA_RESULT_COMPLEX: signature->result = ga_type_complex(signature->work); break;
  case GA_RESULT_BOOL: signature->result = GA_BOOL; break;
  case GA_RESULT_DOUBLE: signature->result = GA_DOUBLE; break;
  }
  return GA_OK;
}

static bool stays_real(const ga_array *call, const ga_facts *operands) {
  const ga_op *op = call->op;
  if (!(op->flags & GA_TURNS_COMPLEX) || !ga_type_has_kind(call->signature.work, GA_KIND_FLOAT))
    return true;
  if (op == GA_ROW(power) && fits(call->operands[1], GA_INT32))
    return true;
  bool is_of_first_kind = op == GA_ROW(besselj) || op == GA_ROW(scaled_besselj) ||
                          op == GA_ROW(besseli) || op == GA_ROW(scaled_besseli);
  return (is_of_first_kind && operands[1].is_whole) || ga_is_within_domain(op, operands);
}

static bool is_not_negative(const ga_array *call) {
  const ga_op *op = call->op;
  if (ga_is_complex(call) || op->sign == GA_SIGN_UNKNOWN)
    return false;
  if (op->sign == GA_SIGN_ALWAYS || (op == GA_ROW(times) && call->operands[0] == call->operands[1]))
    return true;
  for (int k = 0; k < call->operand_count; k++)
    if (!call->operands[k]->facts.not_negative)
      return false;
  return true;
}

/* Some imaginary part of an operand is sure to outlast the call. */
static bool keeps_imag(const ga_array *call, const ga_facts *operands) {
  const ga_op *op = call->op;
  int k = op->arity == 2 && !ga_is_complex(call->operands[0]);
  if (call->unchecked || call->operands[k]->maybe_real || !operands[k].has_imag)
    return false;
  if (op->arity != 2)
    return op == GA_ROW(uplus) || op == GA_ROW(uminus) || op == GA_ROW(conj);
  const ga_facts *other = &operands[1 - k];
  bool enlarges = ga_facts_low(other) >= 1 || ga_facts_high(other) <= -1;
  return !ga_is_complex(call->operands[1 - k]) &&
         (op == GA_ROW(plus) || op == GA_ROW(minus) || (op == GA_ROW(times) && enlarges));
}

static void pass_on_hints(ga_array *call, const ga_facts *operands) {
  const ga_op *op = call->op;
  ga_facts *facts = &call->facts;
  bool divides = op == GA_ROW(rdivide) || op == GA_ROW(reciprocal) || op == GA_ROW(log);
  bool keeps_zero = op == GA_ROW(times) || op == GA_ROW(uminus) || op == GA_ROW(abs) ||
                    op == GA_ROW(square) || op == GA_ROW(real);
  facts->shows_nonfinite = divides && operands[op->arity - 1].shows_zero;
  facts->shows_zero = op == GA_ROW(minus) && call->operands[0] == call->operands[1];
  for (int k = 0; k < call->operand_count; k++) {
    facts->shows_nonfinite |= operands[k].shows_nonfinite;
    facts->is_asymmetric |= operands[k].is_asymmetric && ga_is_complex(call);
    facts->shows_zero |= keeps_zero && operands[k].shows_zero;
  }
  facts->shows_nonfinite &= !facts->not_nan || !ga_facts_are_within(facts, -DBL_MAX, DBL_MAX);
}

/* Facts that rest on an open domain check would have to be taken back if it failed. That is done
 * for the sign alone, so such a node gets no others. */
void ga_deduce(ga_array *call) {
  const ga_op *op = call->op;
  ga_facts operands[GA_MAX_OPERANDS] = {{0}};
  for (int k = 0; k < call->operand_count; k++)
    operands[k] = ga_facts_convert(call->operands[k]->facts, call->operands[k]->type,
                                   call->signature.operands[k]);
  call->domain = stays_real(call, operands) ? GA_DOMAIN_SAFE : GA_DOMAIN_CHECKED;
  call->unchecked |= call->domain == GA_DOMAIN_CHECKED;
  if (!call->unchecked && !ga_is_complex(call)) {
    bool is_square = op == GA_ROW(times) && call->operands[0] == call->operands[1];
    call->facts = ga_bounds_of_call(is_square ? GA_ROW(square) : op, operands, call->type);
  }
  call->facts.not_negative |= is_not_negative(call);
  call->facts.has_imag = ga_is_complex(call) && keeps_imag(call, operands);
  call->maybe_real &= !call->facts.has_imag;
  pass_on_hints(call, operands);
}

/* OTHER is real, and leaves a zero imaginary part zero. */
static bool spares_imag(const ga_op *op, const ga_array *other, int k) {
  const ga_facts *facts = &other->facts;
  if (op == GA_ROW(plus) || op == GA_ROW(minus))
    return true;
  if (op == GA_ROW(times))
    return facts->not_nan && ga_facts_are_within(facts, -FLT_MAX, FLT_MAX);
  return op == GA_ROW(rdivide) && k == 0 && facts->not_nan &&
         (ga_facts_low(facts) >= FLT_MIN || ga_facts_high(facts) <= -FLT_MIN);
}

bool ga_doubts_operand(const ga_array *node, int k) {
  if (node->kind != GA_NODE_CALL || !node->operands[k]->maybe_real || !ga_has_real_case(node->op))
    return false;
  const ga_array *other = node->operands[node->operand_count - 1 - k];
  return ga_is_complex(other) || !spares_imag(node->op, other, k);
}

bool ga_is_mistyped(const ga_array *node) {
  for (int k = 0; k < node->operand_count; k++) {
    const ga_array *operand = node->operands[k];
    if ((ga_is_complex(operand) && !(node->complex_operands >> k & 1)) ||
        (!operand->facts.not_negative && (node->unsigned_operands >> k & 1)))
      return true;
  }
  return false;
}

void ga_promote_in_advance(ga_array *node) {
  node->domain = GA_DOMAIN_PROMOTED;
  node->type = ga_type_complex(node->type);
  node->signature.result = node->type;
  node->maybe_real = true;
  node->unchecked = false;
  node->facts = (ga_facts){.shows_nonfinite = node->facts.shows_nonfinite};
}

/* The imaginary part can vanish by underflow, but only where there is an exponent or an order. */
void ga_promote(ga_array *node) {
  bool unchecked = node->unchecked;
  ga_promote_in_advance(node);
  node->unchecked = unchecked;
  node->maybe_real = node->op->arity > 1;
  node->facts.has_imag = !node->maybe_real;
}
