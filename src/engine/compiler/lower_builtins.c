/* Octave's own functions, for scalars. */
#include "compiler/lowering.h"

#include <math.h>

typedef struct builtin builtin;
typedef ga_term (*builtin_lowering)(ga_lowering *l, const builtin *self, ga_call call);

struct builtin {
  const char *name;
  builtin_lowering lower;
  int least, most; /* Arguments. */
  int which;
  unsigned kinds; /* The classes that it can be asked for, if it takes one. */
  double value;
};

enum { MANY = GA_MOST_ARGUMENTS, FLOATS = GA_KIND_FLOAT | GA_KIND_COMPLEX };

static ga_term refuse_form(ga_lowering *l, const builtin *self) {
  return ga_refuse(l, "this form of ", self->name);
}

static int fresh(ga_lowering *l) { return ga_take_variables(l, 1); }

static int number_at(ga_lowering *l, ga_call call, int position) {
  return ga_number_of(l, call.arguments[position]);
}

static bool is_text(ga_term term, const char *text) {
  return term.kind == GA_TERM_TEXT && strcmp(term.text, text) == 0;
}

static void need_scalar(ga_lowering *l, int variable) {
  if (l->application->host_operands != GA_GIVEN_SCALARS)
    ga_add_binary(l, GA_STEP_NEED_UNIFORM, 0, 0, variable, variable);
}

static void need_kinds(ga_lowering *l, int variable, unsigned kinds, const char *words) {
  int has = ga_add_unary(l, GA_STEP_HAS_KIND, fresh(l), (int)kinds, variable);
  ga_add_check(l, has, GA_STEP_REFUSE, words);
}

static void need_whole(ga_lowering *l, int variable) {
  int test = ga_add_unary(l, GA_STEP_APPLY, fresh(l), GA_OP_is_not_whole, variable);
  ga_add_check(l, ga_add_unary(l, GA_STEP_APPLY, test, GA_OP_not, test), GA_STEP_REFUSE,
               "a count or bound that is not a whole number");
}

static int converted(ga_lowering *l, int result, int variable, ga_type type) {
  return ga_add_binary(l, GA_STEP_CAST, result, 0, variable, ga_add_constant(l, fresh(l), type, 0));
}

static bool is_array(const ga_lowering *l, ga_term term) {
  return term.kind == GA_TERM_ENTITY &&
         l->application->entities[term.number].kind == GA_ENTITY_ARRAY;
}

static int extent_of(ga_lowering *l, ga_call call, int subscripts, int dim, int result) {
  ga_parameter extent = {GA_PARAMETER_EXTENT, .subscripts = subscripts, .dim = dim};
  return ga_lower_measure(l, call.arguments[0], extent, result);
}

/* ---- Operations ---- */

/* f (a, b, c) is f (f (a, b), c). */
static ga_term lower_operation(ga_lowering *l, const builtin *self, ga_call call) {
  int left = number_at(l, call, 0);
  if (call.count == 1)
    return ga_number_in(ga_add_unary(l, GA_STEP_APPLY, call.result, self->which, left));
  for (int k = 1; k < call.count; k++)
    left = ga_add_binary(l, GA_STEP_APPLY, call.result, self->which, left, number_at(l, call, k));
  return ga_number_in(left);
}

static ga_term lower_left_division(ga_lowering *l, const builtin *self, ga_call call) {
  call.arguments = (ga_term[]){call.arguments[1], call.arguments[0]};
  return ga_lower_builtin(l, self->which ? "mrdivide" : "rdivide", call);
}

static ga_term lower_matrix_operator(ga_lowering *l, const builtin *self, ga_call call) {
  if (l->application->host_operands == GA_GIVEN_SQUARE_MATRICES) {
    int left = number_at(l, call, 0);
    int right = number_at(l, call, 1);
    ga_add_binary(l, GA_STEP_NEED_UNIFORM, 0, 0, self->which == GA_OP_times ? left : right, right);
    if (self->which == GA_OP_power)
      need_scalar(l, left);
  }
  return lower_operation(l, self, call);
}

/* The value of a scalar that a function of whole arrays leaves as it is. */
static ga_term lower_identity(ga_lowering *l, const builtin *self, ga_call call) {
  int value = number_at(l, call, 0);
  need_scalar(l, value);
  if (self->kinds)
    need_kinds(l, value, self->kinds, "a function of whole arrays, for this class");
  return ga_number_in(ga_add_binary(l, GA_STEP_CAST, call.result, 0, value, value));
}

static ga_term lower_adjoint(ga_lowering *l, const builtin *self, ga_call call) {
  int value = lower_identity(l, self, call).number;
  int conjugate = ga_add_unary(l, GA_STEP_APPLY, fresh(l), GA_OP_conj, value);
  return ga_number_in(ga_add_binary(l, GA_STEP_CAST, call.result, 0, conjugate, value));
}

static ga_term lower_extreme(ga_lowering *l, const builtin *self, ga_call call) {
  return call.count == 1 ? lower_identity(l, self, call) : lower_operation(l, self, call);
}

static ga_term lower_complex(ga_lowering *l, const builtin *self, ga_call call) {
  if (call.count == 2)
    return lower_operation(l, self, call);
  int real = ga_add_unary(l, GA_STEP_APPLY, fresh(l), GA_OP_real, number_at(l, call, 0));
  int imag = ga_add_unary(l, GA_STEP_APPLY, fresh(l), GA_OP_imag, number_at(l, call, 0));
  return ga_number_in(GA_ADD_APPLY(l, complex, call.result, real, imag));
}

static ga_term lower_log2(ga_lowering *l, const builtin *self, ga_call call) {
  if (call.nargout < 2)
    return lower_operation(l, self, call);
  int x = number_at(l, call, 0);
  ga_add_unary(l, GA_STEP_APPLY, call.result + 1, GA_OP_binary_exponent, x);
  return ga_number_in(ga_add_unary(l, GA_STEP_APPLY, call.result, GA_OP_binary_fraction, x));
}

static ga_term lower_bitshift(ga_lowering *l, const builtin *self, ga_call call) {
  (void)self;
  int bits = number_at(l, call, 0);
  int count = converted(l, fresh(l), number_at(l, call, 1), GA_DOUBLE);
  need_whole(l, count);
  return ga_number_in(GA_ADD_APPLY(l, bitshift, call.result, bits, count));
}

/* For a scalar mask, the host gives one of the values as it is. */
static ga_term lower_merge(ga_lowering *l, const builtin *self, ga_call call) {
  (void)self;
  int done = ga_new_label(l);
  ga_add_unary(l, GA_STEP_COPY, fresh(l), 0, number_at(l, call, 1));
  ga_add_unary(l, GA_STEP_COPY, call.result, 0, number_at(l, call, 2));
  ga_add_unless(l, number_at(l, call, 0), done);
  ga_add_unary(l, GA_STEP_COPY, call.result, 0, number_at(l, call, 1));
  ga_add_flow(l, GA_STEP_LABEL, done);
  return ga_number_in(call.result);
}

/* ---- Classes ---- */

/* A variable that has the class of a number or of an array's elements. */
static int sample_of(ga_lowering *l, ga_term term) {
  if (is_array(l, term))
    return ga_add_constant(l, fresh(l), l->application->entities[term.number].type, 0);
  return ga_number_of(l, term);
}

/* A variable that has the class NAME; -1 if there is no such class. */
static int sample_named(ga_lowering *l, ga_term name) {
  for (int type = 0; type <= GA_DOUBLE; type++)
    if (is_text(name, ga_type_class(type)))
      return ga_add_constant(l, fresh(l), type, 0);
  return name.kind == GA_TERM_CLASS ? name.number : -1;
}

/* Removes a last argument that names a class, or "like" and a value, and "gpuArray". */
static int take_class(ga_lowering *l, const builtin *self, ga_call *call, ga_type otherwise) {
  call->count -= call->count > 0 && is_text(call->arguments[call->count - 1], "gpuArray");
  int sample = -1;
  if (call->count >= 2 && is_text(call->arguments[call->count - 2], "like")) {
    sample = sample_of(l, call->arguments[call->count - 1]);
    need_kinds(l, sample, GA_KIND_ANY & ~GA_KIND_COMPLEX, "\"like\" with a complex value");
    call->count -= 2;
  } else if (call->count >= 1) {
    sample = sample_named(l, call->arguments[call->count - 1]);
    call->count -= sample >= 0;
  }
  if (sample < 0)
    return ga_add_constant(l, fresh(l), otherwise, 0);
  need_kinds(l, sample, self->kinds, "a class that the function does not have");
  return sample;
}

/* The arguments from FIRST on are the extents of a result that must be a scalar. */
static void need_unit_size(ga_lowering *l, ga_call call, int first) {
  int one = ga_add_constant(l, fresh(l), GA_DOUBLE, 1);
  int test = fresh(l);
  for (int k = first; k < call.count; k++) {
    bool is_pair = call.arguments[k].kind == GA_TERM_PAIR && call.count == first + 1;
    for (int part = 0; part <= is_pair; part++) {
      int extent = is_pair ? call.arguments[k].number + part : number_at(l, call, k);
      ga_add_check(l, GA_ADD_APPLY(l, eq, test, extent, one), GA_STEP_REFUSE, "making an array");
    }
  }
}

static ga_term lower_conversion(ga_lowering *l, const builtin *self, ga_call call) {
  return ga_number_in(converted(l, call.result, number_at(l, call, 0), self->which));
}

static ga_term lower_cast(ga_lowering *l, const builtin *self, ga_call call) {
  int sample = take_class(l, self, &call, GA_DOUBLE);
  if (call.count != 1 || is_text(call.arguments[1], "gpuArray"))
    return refuse_form(l, self);
  return ga_number_in(
      ga_add_binary(l, GA_STEP_CAST, call.result, 0, number_at(l, call, 0), sample));
}

static ga_term lower_class(ga_lowering *l, const builtin *self, ga_call call) {
  (void)self;
  return (ga_term){.kind = GA_TERM_CLASS, .number = sample_of(l, call.arguments[0])};
}

static ga_term lower_kind_test(ga_lowering *l, const builtin *self, ga_call call) {
  int sample = sample_of(l, call.arguments[0]);
  /* A whole array is complex if any element is. */
  if (!(self->kinds & GA_KIND_FLOAT) != !(self->kinds & GA_KIND_COMPLEX))
    need_scalar(l, sample);
  return ga_number_in(ga_add_unary(l, GA_STEP_HAS_KIND, call.result, (int)self->kinds, sample));
}

static ga_term lower_text_test(ga_lowering *l, const builtin *self, ga_call call) {
  ga_term value = call.arguments[0];
  if (value.kind == GA_TERM_TEXT || value.kind == GA_TERM_CLASS)
    return ga_number_in(ga_add_constant(l, call.result, GA_BOOL, 1));
  return lower_kind_test(l, self, call);
}

static ga_term lower_isa(ga_lowering *l, const builtin *self, ga_call call) {
  static const struct {
    const char *name;
    int kinds;
  } groups[] = {
      {"numeric", GA_KIND_INTEGER | FLOATS}, {"integer", GA_KIND_INTEGER}, {"float", FLOATS}};
  int sample = sample_of(l, call.arguments[0]);
  for (int k = 0; k < GA_COUNT(groups); k++)
    if (is_text(call.arguments[1], groups[k].name))
      return ga_number_in(ga_add_unary(l, GA_STEP_HAS_KIND, call.result, groups[k].kinds, sample));
  int other = sample_named(l, call.arguments[1]);
  if (other < 0)
    return refuse_form(l, self);
  return ga_number_in(ga_add_binary(l, GA_STEP_HAS_CLASS, call.result, 0, sample, other));
}

static ga_term lower_strcmp(ga_lowering *l, const builtin *self, ga_call call) {
  ga_term left = call.arguments[0];
  ga_term right = call.arguments[1];
  if (left.kind == GA_TERM_TEXT && right.kind == GA_TERM_TEXT)
    return ga_number_in(ga_add_constant(l, call.result, GA_BOOL, is_text(left, right.text)));
  int first = sample_named(l, left);
  int second = sample_named(l, right);
  if (first < 0 || second < 0)
    return refuse_form(l, self);
  return ga_number_in(ga_add_binary(l, GA_STEP_HAS_CLASS, call.result, 0, first, second));
}

/* ---- Constants and random numbers ---- */

static ga_term lower_constant(ga_lowering *l, const builtin *self, ga_call call) {
  ga_type type = self->which;
  int sample = take_class(l, self, &call, ga_type_real(type));
  need_unit_size(l, call, 0);
  ga_scalar value = ga_scalar_make(type, self->value, ga_type_is_complex(type));
  ga_add_step(l, (ga_step){GA_STEP_CONSTANT, call.result, .type = type, .value = value});
  return ga_number_in(ga_add_binary(l, GA_STEP_CAST, call.result, 0, call.result, sample));
}

static ga_term lower_limit(ga_lowering *l, const builtin *self, ga_call call) {
  bool is_of_integers = self->kinds == GA_KIND_INTEGER;
  if (self->which == GA_LIMIT_EPS && call.count == 1 && call.arguments[0].kind == GA_TERM_NUMBER)
    return ga_number_in(
        ga_add_unary(l, GA_STEP_APPLY, call.result, GA_OP_eps, number_at(l, call, 0)));
  int sample = take_class(l, self, &call, is_of_integers ? GA_INT32 : GA_DOUBLE);
  if (call.count > 0)
    return refuse_form(l, self);
  return ga_number_in(ga_add_unary(l, GA_STEP_LIMIT, call.result, self->which, sample));
}

static int draw(ga_lowering *l, ga_distribution distribution, int result, int sample) {
  l->out->seed = ga_parameter_number(l, (ga_parameter){GA_PARAMETER_SEED, .type = GA_INT64});
  l->out->counter = ga_parameter_number(l, (ga_parameter){GA_PARAMETER_COUNTER, .type = GA_INT64});
  return ga_add_unary(l, GA_STEP_RANDOM, result, (int)distribution, sample);
}

static ga_term lower_random(ga_lowering *l, const builtin *self, ga_call call) {
  int sample = take_class(l, self, &call, GA_DOUBLE);
  need_unit_size(l, call, 0);
  return ga_number_in(draw(l, self->which, call.result, sample));
}

static ga_term lower_randi(ga_lowering *l, const builtin *self, ga_call call) {
  int sample = take_class(l, self, &call, GA_DOUBLE);
  if (call.count == 0)
    return refuse_form(l, self);
  need_unit_size(l, call, 1);
  int least = ga_add_constant(l, fresh(l), GA_DOUBLE, 1);
  int most = fresh(l);
  if (call.arguments[0].kind == GA_TERM_PAIR) {
    converted(l, least, call.arguments[0].number, GA_DOUBLE);
    converted(l, most, call.arguments[0].number + 1, GA_DOUBLE);
  } else if (is_array(l, call.arguments[0])) {
    int size = extent_of(l, call, 1, 0, fresh(l));
    ga_add_check(l, GA_ADD_APPLY(l, eq, most, size, ga_add_constant(l, most, GA_DOUBLE, 2)),
                 GA_STEP_REFUSE, "randi with these bounds");
    ga_term ends[] = {ga_number_in(least), ga_number_in(size)};
    for (int k = 0; k < 2; k++) {
      ga_term bound = ga_lower_call(l, call.arguments[0], (ga_call){&ends[k], 1, 1, fresh(l)});
      converted(l, least + k, bound.number, GA_DOUBLE);
    }
  } else {
    converted(l, most, number_at(l, call, 0), GA_DOUBLE);
  }
  int value = fresh(l);
  for (int bound = least; bound <= most; bound++) {
    need_whole(l, bound);
    ga_add_binary(l, GA_STEP_CAST, value, 0, bound, sample);
    converted(l, value, value, GA_DOUBLE);
    ga_add_check(l, GA_ADD_APPLY(l, eq, value, value, bound), GA_STEP_REFUSE,
                 "randi beyond the range of its class");
  }
  ga_add_check(l, GA_ADD_APPLY(l, le, value, least, most), GA_STEP_FAIL, "randi over no numbers");

  /* So few that rounding neither favours a number nor passes the last. */
  int count = GA_ADD_APPLY(l, minus, most, most, least);
  GA_ADD_APPLY(l, plus, count, count, ga_add_constant(l, value, GA_DOUBLE, 1));
  ga_add_check(l, GA_ADD_APPLY(l, le, value, count, ga_add_constant(l, value, GA_DOUBLE, 0x1p32)),
               GA_STEP_REFUSE, "randi over more than 2^32 numbers");
  GA_ADD_APPLY(l, times, value, draw(l, GA_UNIFORM, value, count), count);
  GA_ADD_APPLY(l, plus, value, ga_add_unary(l, GA_STEP_APPLY, value, GA_OP_floor, value), least);
  return ga_number_in(ga_add_binary(l, GA_STEP_CAST, call.result, 0, value, sample));
}

/* ---- Sizes ---- */

static ga_term lower_measure(ga_lowering *l, const builtin *self, ga_call call) {
  ga_parameter measure = {.kind = self->which};
  return ga_number_in(ga_lower_measure(l, call.arguments[0], measure, call.result));
}

static ga_term lower_extent(ga_lowering *l, const builtin *self, ga_call call) {
  return ga_number_in(extent_of(l, call, 0, self->which, call.result));
}

static ga_term lower_numel(ga_lowering *l, const builtin *self, ga_call call) {
  (void)self;
  return ga_number_in(extent_of(l, call, 1, 0, call.result));
}

static ga_term lower_numel_test(ga_lowering *l, const builtin *self, ga_call call) {
  int wanted = ga_add_constant(l, fresh(l), GA_DOUBLE, self->value);
  return ga_number_in(GA_ADD_APPLY(l, eq, call.result, lower_numel(l, self, call).number, wanted));
}

static ga_term lower_size(ga_lowering *l, const builtin *self, ga_call call) {
  enum { MOST_DIMS = 4 };
  if (call.count == 1 && call.nargout > 1) {
    for (int dim = 0; dim < call.nargout; dim++)
      extent_of(l, call, call.nargout, dim, call.result + dim);
    return ga_number_in(call.result);
  }
  if (call.count == 1 || call.nargout > 1)
    return refuse_form(l, self);
  int done = ga_new_label(l);
  int test = fresh(l);
  for (int dim = 0; dim < MOST_DIMS; dim++) {
    int other = ga_new_label(l);
    ga_add_constant(l, test, GA_DOUBLE, dim + 1);
    ga_add_unless(l, GA_ADD_APPLY(l, eq, test, test, number_at(l, call, 1)), other);
    extent_of(l, call, 0, dim, call.result);
    ga_add_flow(l, GA_STEP_JUMP, done);
    ga_add_flow(l, GA_STEP_LABEL, other);
  }
  refuse_form(l, self);
  ga_add_flow(l, GA_STEP_LABEL, done);
  return ga_number_in(call.result);
}

/* ---- Calls and errors ---- */

static ga_term lower_count(ga_lowering *l, const builtin *self, ga_call call) {
  if (!l->scope)
    return refuse_form(l, self);
  int count = self->which ? l->scope->nargout : l->scope->nargin;
  return ga_number_in(ga_add_constant(l, call.result, GA_DOUBLE, count));
}

static ga_term lower_narginchk(ga_lowering *l, const builtin *self, ga_call call) {
  int count = lower_count(l, self, call).number;
  int test = fresh(l);
  const char *words = "a call with the wrong number of inputs";
  ga_add_check(l, GA_ADD_APPLY(l, ge, test, count, number_at(l, call, 0)), GA_STEP_FAIL, words);
  ga_add_check(l, GA_ADD_APPLY(l, le, test, count, number_at(l, call, 1)), GA_STEP_FAIL, words);
  return ga_number_in(call.result);
}

static ga_term lower_deal(ga_lowering *l, const builtin *self, ga_call call) {
  int count = (int)ga_max(call.nargout, 1);
  if (call.count != 1 && call.count != call.nargout)
    return refuse_form(l, self);
  for (int k = 0; k < count; k++)
    ga_add_unary(l, GA_STEP_COPY, call.result + k, 0, number_at(l, call, call.count == 1 ? 0 : k));
  return ga_number_in(call.result);
}

static ga_term lower_feval(ga_lowering *l, const builtin *self, ga_call call) {
  ga_term callee = *call.arguments++;
  call.count--;
  if (callee.kind != GA_TERM_ENTITY || is_array(l, callee))
    return refuse_form(l, self);
  return ga_lower_call(l, callee, call);
}

static ga_term lower_error(ga_lowering *l, const builtin *self, ga_call call) {
  ga_add_exit(l, GA_STEP_FAIL, "a call of ", self->name);
  return ga_number_in(call.result);
}

static ga_term lower_assert(ga_lowering *l, const builtin *self, ga_call call) {
  if (call.count > 1 && call.arguments[1].kind != GA_TERM_TEXT)
    return refuse_form(l, self);
  need_kinds(l, number_at(l, call, 0), GA_KIND_BOOL, "assert of a number");
  ga_add_check(l, number_at(l, call, 0), GA_STEP_FAIL, "a failed assertion");
  return ga_number_in(call.result);
}

/* Public rows of the table of operations are found there, unless they are here. */
#define ANY_NUMBER (GA_KIND_INTEGER | FLOATS)
#define FLOAT_CONSTANT(name, value)                                                                \
  { name, lower_constant, 0, MANY, GA_DOUBLE, FLOATS, value }
#define IMAGINARY_UNIT(name)                                                                       \
  { name, lower_constant, 0, MANY, GA_COMPLEX_DOUBLE, FLOATS, 0 }
#define ROW(name, lower, least, most, row)                                                         \
  { name, lower, least, most, .which = GA_OP_##row }
#define KIND_TEST(name, tested)                                                                    \
  { name, lower_kind_test, 1, 1, .kinds = (tested) }

static const builtin builtins[] = {
    ROW("plus", lower_operation, 2, MANY, plus),
    ROW("times", lower_operation, 2, MANY, times),
    ROW("and", lower_operation, 2, MANY, and),
    ROW("or", lower_operation, 2, MANY, or),
    ROW("xor", lower_operation, 2, MANY, xor),
    ROW("hypot", lower_operation, 2, MANY, hypot),
    ROW("gcd", lower_operation, 2, MANY, gcd),
    ROW("angle", lower_operation, 1, 1, arg),
    ROW("gammaln", lower_operation, 1, 1, lgamma),
    ROW("mtimes", lower_matrix_operator, 2, 2, times),
    ROW("mrdivide", lower_matrix_operator, 2, 2, rdivide),
    ROW("mpower", lower_matrix_operator, 2, 2, power),
    ROW("max", lower_extreme, 1, 2, max),
    ROW("min", lower_extreme, 1, 2, min),
    ROW("complex", lower_complex, 1, 2, complex),
    ROW("log2", lower_log2, 1, 1, log2),
    ROW("bitshift", lower_bitshift, 2, 2, bitshift),
    ROW("merge", lower_merge, 3, 3, merge),
    ROW("ifelse", lower_merge, 3, 3, merge),
    {"ldivide", lower_left_division, 2, 2, .which = false},
    {"mldivide", lower_left_division, 2, 2, .which = true},
    {"transpose", lower_identity, 1, .most = 1},
    {"ctranspose", lower_adjoint, 1, .most = 1},
    {"any", lower_identity, 1, 1, .kinds = GA_KIND_BOOL},
    {"all", lower_identity, 1, 1, .kinds = GA_KIND_BOOL},

    {"cast", lower_cast, 2, 3, .kinds = GA_KIND_ANY},
    {"class", lower_class, 1, .most = 1},
    {"isa", lower_isa, 2, .most = 2},
    {"strcmp", lower_strcmp, 2, .most = 2},
    {"ischar", lower_text_test, 1, .most = 1},
    KIND_TEST("isreal", GA_KIND_ANY & ~GA_KIND_COMPLEX),
    KIND_TEST("iscomplex", GA_KIND_COMPLEX),
    KIND_TEST("isfloat", FLOATS),
    KIND_TEST("isinteger", GA_KIND_INTEGER),
    KIND_TEST("isnumeric", ANY_NUMBER),
    KIND_TEST("islogical", GA_KIND_BOOL),
    KIND_TEST("isbool", GA_KIND_BOOL),
    KIND_TEST("issparse", 0),
    KIND_TEST("iscell", 0),

    {"zeros", lower_constant, 0, MANY, GA_DOUBLE, GA_KIND_ANY, 0},
    {"ones", lower_constant, 0, MANY, GA_DOUBLE, GA_KIND_ANY, 1},
    {"false", lower_constant, 0, MANY, GA_BOOL, GA_KIND_BOOL, 0},
    {"true", lower_constant, 0, MANY, GA_BOOL, GA_KIND_BOOL, 1},
    FLOAT_CONSTANT("pi", M_PI),
    FLOAT_CONSTANT("e", M_E),
    FLOAT_CONSTANT("Inf", INFINITY),
    FLOAT_CONSTANT("inf", INFINITY),
    FLOAT_CONSTANT("NaN", NAN),
    FLOAT_CONSTANT("nan", NAN),
    IMAGINARY_UNIT("i"),
    IMAGINARY_UNIT("j"),
    IMAGINARY_UNIT("I"),
    IMAGINARY_UNIT("J"),
    {"eps", lower_limit, 0, 2, GA_LIMIT_EPS, .kinds = FLOATS},
    {"realmin", lower_limit, 0, 2, GA_LIMIT_LEAST, .kinds = FLOATS},
    {"realmax", lower_limit, 0, 2, GA_LIMIT_MOST, .kinds = FLOATS},
    {"flintmax", lower_limit, 0, 2, GA_LIMIT_WHOLE, .kinds = FLOATS},
    {"intmin", lower_limit, 0, 2, GA_LIMIT_LEAST, .kinds = GA_KIND_INTEGER},
    {"intmax", lower_limit, 0, 2, GA_LIMIT_MOST, .kinds = GA_KIND_INTEGER},
    {"rand", lower_random, 0, MANY, GA_UNIFORM, .kinds = FLOATS},
    {"randn", lower_random, 0, MANY, GA_NORMAL, .kinds = FLOATS},
    {"rande", lower_random, 0, MANY, GA_EXPONENTIAL, .kinds = FLOATS},
    {"randi", lower_randi, 1, MANY, .kinds = ANY_NUMBER},

    {"size", lower_size, 1, .most = 2},
    {"numel", lower_numel, 1, .most = 1},
    {"rows", lower_extent, 1, 1, .which = 0},
    {"columns", lower_extent, 1, 1, .which = 1},
    {"ndims", lower_measure, 1, 1, .which = GA_PARAMETER_NDIMS},
    {"length", lower_measure, 1, 1, .which = GA_PARAMETER_LENGTH},
    {"isempty", lower_numel_test, 1, 1, .value = 0},
    {"isscalar", lower_numel_test, 1, 1, .value = 1},

    {"nargin", lower_count, .which = false},
    {"nargout", lower_count, .which = true},
    {"narginchk", lower_narginchk, 2, .most = 2},
    {"deal", lower_deal, 1, .most = MANY},
    {"feval", lower_feval, 1, .most = MANY},
    {"assert", lower_assert, 1, .most = MANY},
    {"error", lower_error, .most = MANY},
    {"print_usage", lower_error, .most = MANY},
};

static bool find_builtin(const char *name, builtin *found) {
  for (int k = 0; k < GA_COUNT(builtins); k++) {
    if (strcmp(builtins[k].name, name) == 0) {
      *found = builtins[k];
      return true;
    }
  }
  const ga_op *op = ga_op_find(name);
  if (op && ga_op_is_public(op)) {
    *found =
        (builtin){op->name, lower_operation, op->arity, op->arity, .which = (int)(op - ga_ops)};
    return true;
  }
  for (int type = GA_INT8; type <= GA_DOUBLE; type++) {
    if (strcmp(ga_type_class(type), name) == 0) {
      *found = (builtin){ga_type_class(type), lower_conversion, 1, 1, .which = type};
      return true;
    }
  }
  return false;
}

bool ga_is_builtin(const char *name) {
  builtin found;
  return find_builtin(name, &found);
}

static int most_results(const builtin *self) {
  if (self->lower == lower_deal || self->lower == lower_feval || self->lower == lower_size)
    return MANY;
  if (self->lower == lower_assert || self->lower == lower_narginchk)
    return 0;
  return self->lower == lower_log2 ? 2 : 1;
}

ga_term ga_lower_builtin(ga_lowering *l, const char *name, ga_call call) {
  builtin self;
  if (!find_builtin(name, &self))
    return ga_refuse(l, "a call of ", name);
  if (call.count < self.least || call.count > self.most || call.nargout > most_results(&self))
    return refuse_form(l, &self);
  return self.lower(l, &self, call);
}
