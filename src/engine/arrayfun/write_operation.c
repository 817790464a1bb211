/* The text of an operation or a cast, typed by the rules that arrays follow.
 *
 * On the host a complex number is real whenever its imaginary part is zero. An operation that can
 * tell is written once for each way in which its operands can be so.
 */
#include "arrayfun/writer.h"
#include "codegen/scalar.h"
#include "graph/typing.h"

#include <math.h>
#include <stdio.h>

enum { MOST_CASES = 4, HEAVY_COST = 20, COMPLEX_COST = 6, BRANCH_COST = 20 };

typedef struct {
  ga_value value;
  ga_phrase name;
} operand;

/* One case. Its checks come before its expression. */
typedef struct {
  bool is_possible, is_complete;
  ga_value value;
  ga_text checks, expression;
} outcome;

typedef struct {
  ga_writer *w;
  const ga_step *step;
  bool may_be_complex; /* The result, at little extra cost. */
  outcome cases[MOST_CASES];
} operation;

static void free_operation(operation *o) {
  for (int k = 0; k < MOST_CASES; k++) {
    ga_text_free(&o->cases[k].checks);
    ga_text_free(&o->cases[k].expression);
  }
}

static bool is_constant(const operand *x) { return (x->value.facts & GA_IS_CONSTANT) != 0; }

static void stop(operation *o, ga_status status, const char *words, outcome *out) {
  ga_site site = {.kind = status == GA_INVALID ? GA_SITE_FAILS : GA_SITE_REFUSES};
  ga_text_printf(&out->checks, "STOP(%d); ", ga_add_site(o->w, o->step, site, words));
}

static void fail_if(operation *o, const char *test, ga_type type, const operand *x,
                    const char *words, outcome *out) {
  ga_text_printf(&out->checks, "FAIL_IF(%s_%s(", test, ga_types[type].code);
  ga_write_converted(&out->checks, type, x->value.type, x->name.text);
  ga_text_printf(&out->checks, "), %d); ",
                 ga_add_site(o->w, o->step, (ga_site){.kind = GA_SITE_FAILS}, words));
}

static void write_call(ga_text *text, const ga_op *op, const char *suffix,
                       const ga_signature *signature, const operand *x) {
  ga_write_operation_name(text, op, suffix, signature->work, signature->operands);
  for (int k = 0; k < op->arity; k++) {
    ga_text_printf(text, k ? ", " : "(");
    ga_write_converted(text, signature->operands[k], x[k].value.type, x[k].name.text);
  }
  ga_text_printf(text, ")");
}

/* Outside the real domain the first operand turns complex; inside it, the result does. */
static void write_promoted(const ga_op *op, const ga_signature *real, const operand *x,
                           outcome *out) {
  ga_signature promoted = *real;
  promoted.work = promoted.operands[0] = out->value.type = ga_type_complex(real->work);
  out->value.facts &= GA_IS_SCALAR;
  write_call(&out->expression, op, "_outside", real, x);
  ga_text_printf(&out->expression, " ? ");
  write_call(&out->expression, op, "", &promoted, x);
  ga_text_printf(&out->expression, " : make_%s(", ga_types[promoted.work].code);
  write_call(&out->expression, op, "", real, x);
  ga_text_printf(&out->expression, ", 0)");
}

static void write_ordered(const ga_op *op, ga_array *const *nodes, const operand *x, outcome *out) {
  ga_ordering ordering = ga_ordering_of(nodes);
  ga_signature signature = {{ordering.major, ordering.minor}, ordering.major, GA_DOUBLE};
  ga_text_printf(&out->expression, "%s_f64(%s", op->name, ordering.is_swapped ? "0, " : "");
  write_call(&out->expression, GA_ROW(order), "", &signature,
             (operand[]){x[ordering.is_swapped], x[!ordering.is_swapped]});
  ga_text_printf(&out->expression, "%s)", ordering.is_swapped ? "" : ", 0");
  out->value.type = GA_BOOL;
  out->is_complete = true;
}

/* Just what decides a function's checks of its arguments, and literals with a sign. */
static void fold(const ga_op *op, const operand *x, ga_value *result) {
  for (int k = 0; k < op->arity; k++)
    if (!is_constant(&x[k]) || (x[k].value.type != GA_DOUBLE && x[k].value.type != GA_BOOL))
      return;
  double a = x[0].value.number;
  double b = x[op->arity - 1].value.number;
  const struct {
    const ga_op *op;
    double number;
  } known[] = {{GA_ROW(uminus), -a},   {GA_ROW(logical), a != 0},
               {GA_ROW(not ), a == 0}, {GA_ROW(eq), a == b},
               {GA_ROW(ne), a != b},   {GA_ROW(lt), a < b},
               {GA_ROW(le), a <= b},   {GA_ROW(gt), a > b},
               {GA_ROW(ge), a >= b},   {GA_ROW(is_not_whole), isinf(a) || a != trunc(a)}};
  for (int k = 0; k < GA_COUNT(known); k++)
    if (known[k].op == op)
      *result = ga_constant_value(result->type, ga_scalar_make(result->type, known[k].number, 0));
}

/* The host raises scalars to a power by pow. These round as well, and are much faster. */
static const ga_op *power_shortcut(const operand *x) {
  ga_type base = x[0].value.type;
  if (!is_constant(&x[1]) || !ga_type_is_float(base) || ga_type_join(base, x[1].value.type) != base)
    return NULL;
  double exponent = x[1].value.number;
  return exponent == 2 ? GA_ROW(square) : exponent == -1 ? GA_ROW(reciprocal) : NULL;
}

static bool takes_classes(const ga_op *op, const operand *x) {
  bool is_bitwise = op == GA_ROW(bitand) || op == GA_ROW(bitor) || op == GA_ROW(bitxor);
  if (is_bitwise && ga_type_is_float(x[0].value.type) && ga_type_is_float(x[1].value.type))
    return x[0].value.type == x[1].value.type;
  for (int k = 0; k < op->arity && op->rule == GA_RULE_AS_GIVEN; k++)
    if (!ga_type_has_kind(x[k].value.type, op->kinds))
      return false;
  return true;
}

static void write_checks(operation *o, const ga_op *op, ga_type work, const operand *x,
                         outcome *out) {
  for (int k = 0; k < op->arity; k++) {
    ga_type type = x[k].value.type;
    if (op->rule == GA_RULE_LOGICAL && ga_type_is_float(type) && !is_constant(&x[k]))
      fail_if(o, "isnan", type, &x[k], "invalid conversion from NaN to logical", out);
    if ((op->flags & GA_NEEDS_WHOLE) && ga_type_is_float(type) && ga_type_is_float(work))
      fail_if(o, "is_not_whole", work, &x[k], "all values must be integers", out);
  }
}

static void describe_as_node(const operand *x, ga_array *node) {
  const ga_value *value = &x->value;
  *node = (ga_array){.kind = is_constant(x) ? GA_NODE_CONSTANT : GA_NODE_DATA, .type = value->type};
  node->value = ga_scalar_make(value->type, is_constant(x) ? value->number : 0, 0);
  node->facts.not_negative = (value->facts & GA_IS_NOT_NEGATIVE) ||
                             ga_type_has_kind(value->type, GA_KIND_BOOL | GA_KIND_UNSIGNED);
}

static void plan_call(operation *o, const ga_op *op, const operand *x, outcome *out) {
  ga_array *nodes[GA_MAX_OPERANDS] = {&(ga_array){0}, &(ga_array){0}, &(ga_array){0}};
  ga_array call = {.kind = GA_NODE_CALL, .op = op, .operand_count = op->arity};
  for (int k = 0; k < op->arity && k < GA_MAX_OPERANDS; k++) {
    describe_as_node(&x[k], nodes[k]);
    call.operands[k] = nodes[strcmp(x[k].name.text, x[0].name.text) == 0 ? 0 : k];
  }
  if (ga_needs_order(op, call.operands)) {
    write_ordered(op, call.operands, x, out);
    return;
  }
  ga_status status = takes_classes(op, x)
                         ? ga_signature_of(op, call.operands, &call.signature)
                         : ga_fail(GA_UNSUPPORTED, "%s for these classes", op->name);
  if (status != GA_OK) {
    stop(o, status, ga_error_message(), out);
    return;
  }
  call.type = out->value.type = call.signature.result;
  ga_deduce(&call);
  out->is_complete = true;
  out->value.stays_complex = op->result == GA_RESULT_COMPLEX;
  out->value.facts |= call.facts.not_negative ? GA_IS_NOT_NEGATIVE : 0;
  fold(op, x, &out->value);
  write_checks(o, op, call.signature.work, x, out);

  int cost = op->cost * (ga_type_is_complex(call.signature.work) ? COMPLEX_COST : 1);
  o->w->cost += cost;
  o->w->heavy_calls += cost >= HEAVY_COST;
  if (call.domain == GA_DOMAIN_CHECKED && o->may_be_complex) {
    o->w->heavy_calls++;
    write_promoted(op, &call.signature, x, out);
    return;
  }
  if (call.domain == GA_DOMAIN_CHECKED) {
    o->w->checks++;
    ga_text_printf(&out->checks, "outside |= ");
    write_call(&out->checks, op, "_outside", &call.signature, x);
    ga_text_printf(&out->checks, "; ");
  }
  write_call(&out->expression, op, "", &call.signature, x);
}

static void plan_cast(operation *o, const operand *x, outcome *out) {
  ga_type from = x[0].value.type;
  ga_type type = ga_type_real(x[1].value.type);
  if (type == GA_BOOL) {
    plan_call(o, GA_ROW(logical), x, out);
    return;
  }
  if (ga_type_is_complex(from) && !ga_type_is_float(type)) {
    stop(o, GA_INVALID, "invalid conversion from complex to integer", out);
    return;
  }
  out->is_complete = true;
  out->value.type = ga_type_is_complex(from) ? ga_type_complex(type) : type;
  out->value.facts = x[0].value.facts & (GA_IS_SCALAR | GA_IS_NOT_NEGATIVE);
  if (is_constant(x))
    out->value = ga_constant_value(type, ga_scalar_make(type, x[0].value.number, 0));
  ga_write_converted(&out->expression, out->value.type, from, x[0].name.text);
}

/* Beside a single, the host's & and | round a double first. */
static void round_beside_single(operand *x) {
  for (int k = 0; k < 2; k++) {
    ga_type type = x[k].value.type;
    if (ga_type_real(type) != GA_DOUBLE || ga_type_real(x[1 - k].value.type) != GA_SINGLE)
      continue;
    ga_phrase name = x[k].name;
    x[k].value = (ga_value){ga_type_is_complex(type) ? GA_COMPLEX_SINGLE : GA_SINGLE,
                            .facts = x[k].value.facts & GA_IS_SCALAR};
    (void)snprintf(x[k].name.text, sizeof name.text, "from_%.3s_%.3s(%.30s)", ga_types[type].code,
                   ga_types[x[k].value.type].code, name.text);
  }
}

/* For the magnitude in abs (z) <= 2 and its kin: that constant. Else 0. */
static double limit_of_magnitude(const ga_step *step) {
  const ga_step *limit = step + 1;
  const ga_step *test = step + 2;
  if (limit->kind != GA_STEP_CONSTANT || limit->type != GA_DOUBLE || test->kind != GA_STEP_APPLY ||
      ga_ops[test->number].rule != GA_RULE_COMPARISON || test->operands[0] != step->result ||
      test->operands[1] != limit->result)
    return 0;
  return limit->value.f64[0] > 0x1p-40 && limit->value.f64[0] < 0x1p40 ? limit->value.f64[0] : 0;
}

static void plan_compared_magnitude(const operation *o, const operand *z, outcome *out) {
  out->is_complete = true;
  out->value.type = ga_type_real(z->value.type);
  ga_text_printf(&out->expression, "abs_beside_%s(%s, %a)", ga_types[z->value.type].code,
                 z->name.text, limit_of_magnitude(o->step));
  o->w->cost += BRANCH_COST;
}

/* Of 0 and -0, a host that does not order its extremes takes the second. */
static void plan_extreme(operation *o, const ga_op *op, operand *x, outcome *out) {
  bool is_complex = ga_type_is_complex(x[0].value.type) || ga_type_is_complex(x[1].value.type);
  if (!o->w->steps->has_ordered_extremes)
    plan_call(o, op, is_complex ? x : (operand[]){x[1], x[0]}, out);
  else if (is_complex)
    plan_call(o, op == GA_ROW(max) ? GA_ROW(ordered_max) : GA_ROW(ordered_min), x, out);
  else
    plan_call(o, op, x, out);
}

static void plan(operation *o, operand *x, outcome *out) {
  out->is_possible = true;
  out->value.facts = GA_IS_SCALAR;
  for (int k = 0; k < o->step->operand_count; k++)
    out->value.facts &= x[k].value.facts;
  const ga_op *op = &ga_ops[o->step->number];
  if (op == GA_ROW(and) || op == GA_ROW(or))
    round_beside_single(x);
  if (o->step->kind == GA_STEP_CAST)
    plan_cast(o, x, out);
  else if (op == GA_ROW(abs) && ga_type_is_complex(x[0].value.type) &&
           limit_of_magnitude(o->step) > 0)
    plan_compared_magnitude(o, x, out);
  else if (op == GA_ROW(power) && power_shortcut(x))
    plan_call(o, power_shortcut(x), x, out);
  else if ((op == GA_ROW(max) || op == GA_ROW(min)) &&
           ga_type_is_float(ga_type_join(x[0].value.type, x[1].value.type)))
    plan_extreme(o, op, x, out);
  else
    plan_call(o, op, x, out);
}

static bool can_tell_real(const ga_step *step, const operand *x) {
  static const ga_op_number alike[] = {GA_OP_plus, GA_OP_minus, GA_OP_uplus, GA_OP_uminus,
                                       GA_OP_conj, GA_OP_real,  GA_OP_abs,   GA_OP_eq,
                                       GA_OP_ne,   GA_OP_isnan, GA_OP_isinf, GA_OP_isfinite};
  for (int k = 0; k < step->operand_count; k++)
    if (ga_type_is_integer(x[k].value.type))
      return true;
  for (int k = 0; k < GA_COUNT(alike); k++)
    if (step->number == (int)alike[k])
      return false;
  return step->kind != GA_STEP_CAST;
}

/* A bit for each of the first two operands that must be looked at. */
static unsigned undecided_operands(const ga_step *step, const operand *x) {
  unsigned undecided = 0;
  for (int k = 0; k < (step->kind == GA_STEP_CAST ? 1 : step->operand_count); k++)
    if (ga_type_is_complex(x[k].value.type) && !x[k].value.stays_complex)
      undecided |= 1U << k;
  return can_tell_real(step, x) ? undecided : 0;
}

/* REAL has a bit for each operand that is taken as real. */
static void plan_case(operation *o, const operand *given, unsigned real) {
  operand x[GA_MAX_OPERANDS];
  memcpy(x, given, sizeof x);
  for (int k = 0; k < 2; k++) {
    if (real >> k & 1) {
      x[k].value.type = ga_type_real(x[k].value.type);
      (void)snprintf(x[k].name.text, sizeof x[k].name.text, "%.40s.re", given[k].name.text);
    }
  }
  plan(o, x, &o->cases[real]);
}

/* The cases differ at most in whether they are complex. */
static ga_value join(const operation *o) {
  ga_value joined = {.type = GA_UNDEFINED};
  for (const outcome *out = o->cases; out < o->cases + MOST_CASES; out++) {
    if (!out->is_complete)
      continue;
    if (joined.type == GA_UNDEFINED)
      joined = out->value;
    joined.stays_complex &= out->value.stays_complex;
    joined.facts &= out->value.facts;
    if (ga_type_is_complex(out->value.type))
      joined.type = out->value.type;
  }
  return joined;
}

static void write_case(operation *o, const outcome *out, ga_value result) {
  ga_text *text = &o->w->text;
  text->failed |= out->checks.failed || out->expression.failed;
  ga_text_printf(text, "{ %s", out->checks.data ? out->checks.data : "");
  if (out->is_complete && !text->failed) {
    ga_text_printf(text, "%s = ", ga_define(o->w, o->step, result).text);
    ga_write_converted(text, result.type, out->value.type, out->expression.data);
    ga_text_printf(text, "; ");
  }
  ga_text_printf(text, "}\n");
}

static bool is_complex_square(const ga_step *step, const operand *x) {
  if (step->kind != GA_STEP_APPLY || !ga_type_is_complex(x[0].value.type) ||
      x[0].value.stays_complex)
    return false;
  return step->number == GA_OP_times
             ? step->operands[0] == step->operands[1]
             : step->number == GA_OP_power && power_shortcut(x) == GA_ROW(square);
}

bool ga_write_operation(ga_writer *w, const ga_step *step) {
  __attribute__((cleanup(free_operation))) operation o = {.w = w, .step = step};
  operand x[GA_MAX_OPERANDS] = {0};
  for (int k = 0; k < step->operand_count; k++)
    x[k] = (operand){w->values[step->operands[k]], ga_operand_name(w, step, k)};
  if (is_complex_square(step, x)) {
    ga_text_printf(&w->text, "  %s = %s_as_narrowed_%s(%s);\n", ga_define(w, step, x[0].value).text,
                   ga_ops[step->number].name, ga_types[x[0].value.type].code, x[0].name.text);
    w->cost += BRANCH_COST;
    return true;
  }
  unsigned undecided = undecided_operands(step, x);
  o.may_be_complex = w->findings->turns_complex || undecided;
  for (unsigned real = 0; real < MOST_CASES; real++)
    if ((real & ~undecided) == 0)
      plan_case(&o, x, real);

  ga_value result = join(&o);
  ga_text_printf(&w->text, "  ");
  for (int real = MOST_CASES - 1; real >= 0; real--) {
    if (!o.cases[real].is_possible)
      continue;
    if (real == 3)
      ga_text_printf(&w->text, "if (%s.im == 0 && %s.im == 0) ", x[0].name.text, x[1].name.text);
    else if (real > 0)
      ga_text_printf(&w->text, "if (%s.im == 0) ", x[real - 1].name.text);
    write_case(&o, &o.cases[real], result);
    ga_text_printf(&w->text, real > 0 ? "  else " : "%s", "");
  }
  return result.type != GA_UNDEFINED;
}
