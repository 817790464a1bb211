/* Rounding keeps the order of values, so where the host and the device round alike, the operation
 * itself gives the bounds. Library functions differ in their last bits, and get a margin. */
#include "graph/bounds.h"

#include <float.h>

#define HALF_TURN 3.1416 /* Above pi in either precision. */

static ga_facts between(double low, double high, bool not_nan, bool is_whole) {
  return (ga_facts){.not_nan = not_nan,
                    .is_whole = is_whole,
                    .is_bounded = true,
                    .low = isnan(low) ? -INFINITY : low,
                    .high = isnan(high) ? INFINITY : high};
}

/* The same, with bounds that can be read directly. */
static ga_facts opened(const ga_facts *x) {
  return between(ga_facts_low(x), ga_facts_high(x), x->not_nan, x->is_whole);
}

static double magnitude(ga_facts x) { return fmax(-x.low, x.high); }
static bool may_be_infinite(ga_facts x) { return magnitude(x) > DBL_MAX; }
static bool may_be_zero(ga_facts x) { return x.low <= 0 && x.high >= 0; }

static ga_facts negated(ga_facts x) { return between(-x.high, -x.low, x.not_nan, x.is_whole); }

static ga_facts absolute(ga_facts x) {
  return between(fmax(fmax(x.low, -x.high), 0), magnitude(x), x.not_nan, x.is_whole);
}

static ga_facts sum(ga_facts a, ga_facts b) {
  bool may_cancel =
      (a.high > DBL_MAX && b.low < -DBL_MAX) || (a.low < -DBL_MAX && b.high > DBL_MAX);
  return between(a.low + b.low, a.high + b.high, a.not_nan && b.not_nan && !may_cancel,
                 a.is_whole && b.is_whole);
}

/* A corner that is NaN, as zero times infinity, has zero on one side and another corner on the
 * other. */
static ga_facts spanning(const double corners[4], bool not_nan, bool is_whole) {
  double low = INFINITY;
  double high = -INFINITY;
  for (int k = 0; k < 4; k++) {
    double corner = isnan(corners[k]) ? 0 : corners[k];
    low = corner < low ? corner : low;
    high = corner > high ? corner : high;
  }
  return between(low, high, not_nan, is_whole);
}

static ga_facts product(ga_facts a, ga_facts b) {
  bool may_fail = (may_be_zero(a) && may_be_infinite(b)) || (may_be_zero(b) && may_be_infinite(a));
  return spanning((double[]){a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high},
                  a.not_nan && b.not_nan && !may_fail, a.is_whole && b.is_whole);
}

static ga_facts quotient(ga_facts a, ga_facts b) {
  if (may_be_zero(b))
    return (ga_facts){0};
  return spanning((double[]){a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high},
                  a.not_nan && b.not_nan && !(may_be_infinite(a) && may_be_infinite(b)), false);
}

/* Where one is NaN, it is the other. */
static ga_facts larger(ga_facts a, ga_facts b) {
  double low = fmin(a.low, b.low);
  low = fmax(a.not_nan ? a.low : low, b.not_nan ? b.low : low);
  return between(low, fmax(a.high, b.high), a.not_nan || b.not_nan, a.is_whole && b.is_whole);
}

/* Floats divide and multiply back, which is exact only for whole numbers that are not too large. */
static ga_facts rest(ga_facts x, ga_facts y, bool has_sign_of_x, ga_type type) {
  double exact = ga_type_is_integer(type) ? INFINITY : type == GA_SINGLE ? 0x1p22 : 0x1p51;
  if (y.low < 1 || !x.is_whole || !y.is_whole || magnitude(x) + y.high > exact)
    return between(y.low > 0 && !has_sign_of_x ? 0 : -INFINITY, INFINITY, false, false);
  return between(has_sign_of_x && x.low < 0 ? 1 - y.high : 0, y.high - 1, x.not_nan && y.not_nan,
                 true);
}

static double signum(double x) { return (x > 0) - (x < 0); }

typedef struct {
  double (*function)(double); /* Monotone, or NULL. */
  enum { EXACT = 1, WHOLE, NEARLY, PERIODIC, ANGLE } kind;
  double least, most;
} curve;

static const curve curves[GA_OP_COUNT] = {
    [GA_OP_floor] = {floor, WHOLE, -INFINITY, INFINITY},
    [GA_OP_ceil] = {ceil, WHOLE, -INFINITY, INFINITY},
    [GA_OP_fix] = {trunc, WHOLE, -INFINITY, INFINITY},
    [GA_OP_round] = {round, WHOLE, -INFINITY, INFINITY},
    [GA_OP_roundb] = {rint, WHOLE, -INFINITY, INFINITY},
    [GA_OP_sign] = {signum, WHOLE, -1, 1},
    [GA_OP_sqrt] = {sqrt, EXACT, 0, INFINITY},
    [GA_OP_cbrt] = {cbrt, NEARLY, -INFINITY, INFINITY},
    [GA_OP_exp] = {exp, NEARLY, 0, INFINITY},
    [GA_OP_expm1] = {expm1, NEARLY, -1, INFINITY},
    [GA_OP_log] = {log, NEARLY, -INFINITY, INFINITY},
    [GA_OP_log2] = {log2, NEARLY, -INFINITY, INFINITY},
    [GA_OP_log10] = {log10, NEARLY, -INFINITY, INFINITY},
    [GA_OP_log1p] = {log1p, NEARLY, -INFINITY, INFINITY},
    [GA_OP_sin] = {NULL, PERIODIC, -1, 1},
    [GA_OP_cos] = {NULL, PERIODIC, -1, 1},
    [GA_OP_asin] = {asin, NEARLY, -INFINITY, INFINITY},
    [GA_OP_acos] = {acos, NEARLY, 0, INFINITY},
    [GA_OP_atan] = {atan, NEARLY, -INFINITY, INFINITY},
    [GA_OP_sinh] = {sinh, NEARLY, -INFINITY, INFINITY},
    [GA_OP_tanh] = {tanh, NEARLY, -1, 1},
    [GA_OP_asinh] = {asinh, NEARLY, -INFINITY, INFINITY},
    [GA_OP_erf] = {erf, NEARLY, -1, 1},
    [GA_OP_erfc] = {erfc, NEARLY, 0, 2},
    [GA_OP_arg] = {NULL, ANGLE, -HALF_TURN, HALF_TURN},
    [GA_OP_atan2] = {NULL, ANGLE, -HALF_TURN, HALF_TURN},
};

/* A little below LOW, but not below zero if that is not. */
static double with_margin(double low) {
  if (fabs(low) < 1e-30)
    return signbit(low) ? -1e-30 : 0;
  return fmin(low, FLT_MAX) * (low > 0 ? 1 - 1e-5 : 1 + 1e-5);
}

static ga_facts through(const curve *row, ga_facts x) {
  if (!row->function)
    return between(row->least, row->most, row->kind == PERIODIC && x.not_nan && !may_be_infinite(x),
                   false);
  double first = row->function(x.low);
  double last = row->function(x.high);
  double low = fmin(first, last);
  double high = fmax(first, last);
  if (row->kind == NEARLY) {
    low = with_margin(low);
    high = -with_margin(-high);
  }
  return between(fmax(low, row->least), fmin(high, row->most), x.not_nan, row->kind == WHOLE);
}

static ga_facts in_double(const ga_op *op, const ga_facts *operands, ga_type type) {
  ga_facts a = opened(&operands[0]);
  ga_facts b = op->arity > 1 ? opened(&operands[1]) : a;
  switch (op - ga_ops) {
  case GA_OP_uplus:
  case GA_OP_real:
  case GA_OP_conj: return a;
  case GA_OP_uminus: return negated(a);
  case GA_OP_abs: return absolute(a);
  case GA_OP_plus: return sum(a, b);
  case GA_OP_minus: return sum(a, negated(b));
  case GA_OP_times: return product(a, b);
  case GA_OP_square:
  case GA_OP_squared_abs: return product(absolute(a), absolute(a));
  case GA_OP_cube:
    return product(ga_facts_convert(product(absolute(a), absolute(a)), GA_DOUBLE, type), a);
  case GA_OP_rdivide: return quotient(a, b);
  case GA_OP_reciprocal: return quotient(between(1, 1, true, true), a);
  case GA_OP_max: return larger(a, b);
  case GA_OP_min: return negated(larger(negated(a), negated(b)));
  case GA_OP_mod: return rest(a, b, false, type);
  case GA_OP_rem: return rest(a, b, true, type);
  case GA_OP_merge: return ga_facts_join(b, opened(&operands[2]));
  case GA_OP_uniform:
    return product(a, type == GA_SINGLE ? between(0x1p-24, 1 - 0x1p-24, true, false)
                                        : between(0x1p-53, 1 - 0x1p-53, true, false));
  case GA_OP_power: /* Only the sign of an even power. */
    return between(b.not_nan && b.low == b.high && fmod(b.low, 2) == 0 ? 0 : -INFINITY, INFINITY,
                   false, false);
  default: return curves[op - ga_ops].kind ? through(&curves[op - ga_ops], a) : (ga_facts){0};
  }
}

/* Wide integers do not round as doubles do. */
static bool is_exact_in_double(const ga_facts *x) {
  return ga_facts_are_within(x, -0x1p52, 0x1p52);
}

ga_facts ga_bounds_of_call(const ga_op *op, const ga_facts *operands, ga_type type) {
  if (type == GA_BOOL)
    return ga_facts_of_type(type);
  ga_facts result = in_double(op, operands, type);
  if (type == GA_INT64 || type == GA_UINT64) {
    bool is_exact = is_exact_in_double(&result);
    bool is_arithmetic = op->rule == GA_RULE_ARITHMETIC;
    for (int k = 0; k < op->arity && is_arithmetic; k++)
      is_exact &= is_exact_in_double(&operands[k]) && operands[k].is_whole;
    if (!is_exact)
      return ga_facts_of_type(type);
  }
  result = ga_facts_convert(result, GA_DOUBLE, type);
  result.not_negative |= ga_facts_low(&result) > 0;
  return result;
}

ga_facts ga_bounds_of_sums(const ga_facts *terms, int64_t count, ga_type type) {
  ga_facts term = opened(terms);
  ga_facts sums = product(term, between(1, (double)count, true, true));
  /* Where sums round, only their side of zero is sure. */
  if (!term.is_whole || magnitude(sums) > (type == GA_SINGLE ? 0x1p24 : 0x1p52))
    sums = between(term.low >= 0 ? term.low : -INFINITY, term.high <= 0 ? term.high : INFINITY,
                   term.not_nan && (term.low >= 0 || term.high <= 0), term.is_whole);
  sums.not_negative = terms->not_negative;
  return ga_facts_convert(sums, GA_DOUBLE, type);
}

bool ga_is_within_domain(const ga_op *op, const ga_facts *operands) {
  switch (op - ga_ops) {
  case GA_OP_asin:
  case GA_OP_acos:
  case GA_OP_atanh: return ga_facts_are_within(operands, -1, 1);
  case GA_OP_acosh: return ga_facts_low(operands) >= 1;
  case GA_OP_log1p: return ga_facts_low(operands) >= -1;
  case GA_OP_power:
    return ga_facts_low(operands) >= 0 ||
           ga_facts_are_whole_within(&operands[1], INT32_MIN, INT32_MAX);
  default: return (op->flags & GA_ONLY_IF_NEGATIVE) && ga_facts_low(operands) >= 0;
  }
}
