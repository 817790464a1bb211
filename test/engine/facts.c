/* What is deduced of a result must hold for its computed values, NaN and infinities included. */
#include "harness.h"
#include "schedule/elementwise.h"

enum { SAMPLES = 7, COUNT = SAMPLES * SAMPLES };

static const double ends[][2] = {{-INFINITY, INFINITY},
                                 {0, INFINITY},
                                 {-INFINITY, -0.0},
                                 {INFINITY, INFINITY},
                                 {0, 0},
                                 {-1, 1},
                                 {1, 9},
                                 {-7, -2},
                                 {2, 2},
                                 {0.1, 0.7},
                                 {-300, 100},
                                 {1e-44, 1e-20},
                                 {1e20, 3e38},
                                 {3, 1e17},
                                 {-1e300, 1e-300}};

/* Values from both ends of an interval and between, each repeated RUN times, with true facts. An
 * odd KIND adds NaN. */
static ga_status bounded_array(ga_device *device, ga_type type, int kind, int run,
                               ga_array **result) {
  double low = ends[kind / 2][0];
  double high = ends[kind / 2][1];
  bool is_whole = low == floor(low) && high == floor(high);
  double inner[SAMPLES] = {low, high, 0, 1, -1, 0.3 * low + 0.7 * high, low + 5};
  double values[COUNT];
  for (int k = 0; k < COUNT; k++) {
    double value = inner[k / run % SAMPLES];
    value = is_whole ? floor(value) : value;
    values[k] = kind % 2 && k / run % SAMPLES == SAMPLES - 1 ? NAN : fmin(fmax(value, low), high);
  }
  GA_LOCAL ga_array *doubles = NULL;
  GA_TRY(ga_upload(device, GA_DOUBLE, &(ga_shape){2, {COUNT, 1}}, values, &doubles));
  doubles->facts = (ga_facts){
      .not_nan = kind % 2 == 0, .is_whole = is_whole, .is_bounded = true, .low = low, .high = high};
  return ga_convert(doubles, type, result);
}

static ga_status check_facts(const ga_op *op, ga_array *array) {
  ga_facts facts = array->facts;
  GA_LOCAL_MEMORY double *values = NULL;
  GA_TRY(read_doubles(array, &values));
  for (int k = 0; k < COUNT; k++) {
    double x = values[k];
    bool holds = isnan(x) ? !facts.not_nan
                          : x >= ga_facts_low(&facts) && x <= ga_facts_high(&facts) &&
                                !(facts.is_whole && x != floor(x)) &&
                                !(facts.not_negative && signbit(x));
    if (!holds)
      return ga_fail(GA_INVALID, "%s of %s gives %g, against its facts (%g to %g)", op->name,
                     ga_type_class(array->type), x, ga_facts_low(&facts), ga_facts_high(&facts));
  }
  return GA_OK;
}

static ga_status check_operation(ga_device *device, const ga_op *op, const ga_type types[2]) {
  enum { KINDS = 2 * GA_COUNT(ends) };
  for (int k = 0; k < (op->arity == 1 ? KINDS : KINDS * KINDS); k++) {
    GA_LOCAL ga_array *a = NULL;
    GA_LOCAL ga_array *b = NULL;
    GA_LOCAL ga_array *result = NULL;
    GA_TRY(bounded_array(device, types[0], k % KINDS, 1, &a));
    GA_TRY(bounded_array(device, types[1], k / KINDS, SAMPLES, &b));
    GA_TRY(ga_apply(op, (ga_array *[]){a, b}, &result));
    if (!result->unchecked)
      GA_TRY(check_facts(op, result));
  }
  return GA_OK;
}

TEST(facts_hold_for_computed_values) {
  static const ga_type types[][2] = {
      {GA_DOUBLE, GA_DOUBLE}, {GA_SINGLE, GA_DOUBLE}, {GA_INT8, GA_DOUBLE}, {GA_INT64, GA_INT64}};
  static const char *const names[] = {
      "uminus", "abs",   "plus", "minus",  "times", "rdivide",    "power", "max",   "min", "mod",
      "rem",    "round", "sign", "square", "cube",  "reciprocal", "floor", "ceil",  "fix", "roundb",
      "sqrt",   "cbrt",  "exp",  "expm1",  "log",   "log2",       "log10", "log1p", "sin", "cos",
      "asin",   "acos",  "atan", "sinh",   "tanh",  "asinh",      "erf",   "erfc",  "arg", "atan2"};
  enum { FOR_INTEGERS = 13 };
  for (int t = 0; t < GA_COUNT(types); t++)
    for (int k = 0; k < (ga_type_is_float(types[t][0]) ? GA_COUNT(names) : FOR_INTEGERS); k++)
      GA_TRY(check_operation(device, ga_op_find(names[k]), types[t]));
  return GA_OK;
}
