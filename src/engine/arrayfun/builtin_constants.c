/* Constants, the limits of classes, and random numbers. */
#include "arrayfun/builtins.h"

#include <math.h>

/* The arguments from FIRST on are the extents of a result that must be a scalar. */
static void need_unit_size(ga_lowering *l, ga_call call, int first) {
  int one = ga_add_constant(l, ga_fresh(l), GA_DOUBLE, 1);
  int test = ga_fresh(l);
  for (int k = first; k < call.count; k++) {
    bool is_pair = call.arguments[k].kind == GA_TERM_PAIR && call.count == first + 1;
    for (int part = 0; part <= is_pair; part++) {
      int extent = is_pair ? call.arguments[k].number + part : ga_number_at(l, call, k);
      ga_add_check(l, GA_ADD_APPLY(l, eq, test, ga_need_scalar(l, extent), one), GA_STEP_REFUSE,
                   "making an array");
    }
  }
}

static ga_term lower_constant(ga_lowering *l, const ga_builtin *self, ga_call call) {
  ga_type type = self->which;
  int sample = ga_take_class(l, self, &call, ga_type_real(type));
  need_unit_size(l, call, 0);
  ga_scalar value = ga_scalar_make(type, self->value, ga_type_is_complex(type));
  ga_add_step(l, (ga_step){GA_STEP_CONSTANT, call.result, .type = type, .value = value});
  return ga_number_in(ga_add_binary(l, GA_STEP_CAST, call.result, 0, call.result, sample));
}

static ga_term lower_limit(ga_lowering *l, const ga_builtin *self, ga_call call) {
  bool is_of_integers = self->kinds == GA_KIND_INTEGER;
  if (self->which == GA_LIMIT_EPS && call.count == 1 && call.arguments[0].kind == GA_TERM_NUMBER)
    return ga_number_in(
        ga_add_unary(l, GA_STEP_APPLY, call.result, GA_OP_eps, ga_number_at(l, call, 0)));
  int sample = ga_take_class(l, self, &call, is_of_integers ? GA_INT32 : GA_DOUBLE);
  if (call.count > 0)
    return ga_refuse_form(l, self);
  return ga_number_in(ga_add_unary(l, GA_STEP_LIMIT, call.result, self->which, sample));
}

static int draw(ga_lowering *l, ga_distribution distribution, int result, int sample) {
  if (l->out->is_by_columns)
    return ga_refuse(l, "a random number that a whole column shares", NULL).number;
  ga_parameter wanted = {GA_PARAMETER_SEED, GA_INT64, .source = (int)distribution};
  l->out->seeds[distribution] = ga_parameter_number(l, wanted);
  wanted.kind = GA_PARAMETER_COUNTER;
  l->out->counters[distribution] = ga_parameter_number(l, wanted);
  return ga_add_unary(l, GA_STEP_RANDOM, result, (int)distribution, sample);
}

static ga_term lower_random(ga_lowering *l, const ga_builtin *self, ga_call call) {
  int sample = ga_take_class(l, self, &call, GA_DOUBLE);
  need_unit_size(l, call, 0);
  return ga_number_in(draw(l, self->which, call.result, sample));
}

static ga_term lower_randi(ga_lowering *l, const ga_builtin *self, ga_call call) {
  int sample = ga_take_class(l, self, &call, GA_DOUBLE);
  if (call.count == 0)
    return ga_refuse_form(l, self);
  need_unit_size(l, call, 1);
  int least = ga_add_constant(l, ga_fresh(l), GA_DOUBLE, 1);
  int most = ga_fresh(l);
  if (call.arguments[0].kind == GA_TERM_PAIR) {
    ga_add_conversion(l, least, call.arguments[0].number, GA_DOUBLE);
    ga_add_conversion(l, most, call.arguments[0].number + 1, GA_DOUBLE);
  } else if (ga_is_array_term(l, call.arguments[0])) {
    int size = ga_lower_extent(l, call, 1, 0, ga_fresh(l));
    ga_add_check(l, GA_ADD_APPLY(l, eq, most, size, ga_add_constant(l, most, GA_DOUBLE, 2)),
                 GA_STEP_REFUSE, "randi with these bounds");
    ga_term ends[] = {ga_number_in(least), ga_number_in(size)};
    for (int k = 0; k < 2; k++) {
      ga_term bound =
          ga_lower_indexing(l, call.arguments[0], (ga_call){&ends[k], 1, 1, ga_fresh(l)});
      ga_add_conversion(l, least + k, bound.number, GA_DOUBLE);
    }
  } else {
    ga_add_conversion(l, most, ga_number_at(l, call, 0), GA_DOUBLE);
  }
  int value = ga_fresh(l);
  for (int bound = least; bound <= most; bound++) {
    ga_need_whole(l, bound);
    ga_add_binary(l, GA_STEP_CAST, value, 0, bound, sample);
    ga_add_conversion(l, value, value, GA_DOUBLE);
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

#define FLOAT_CONSTANT(name, number)                                                               \
  { name, lower_constant, 0, GA_MOST_ARGUMENTS, GA_DOUBLE, GA_KIND_INEXACT, .value = (number) }
#define IMAGINARY_UNIT(name)                                                                       \
  { name, lower_constant, 0, GA_MOST_ARGUMENTS, GA_COMPLEX_DOUBLE, GA_KIND_INEXACT, .value = 0 }

static const ga_builtin rows[] = {
    {"zeros", lower_constant, 0, GA_MOST_ARGUMENTS, GA_DOUBLE, GA_KIND_ANY, .value = 0},
    {"ones", lower_constant, 0, GA_MOST_ARGUMENTS, GA_DOUBLE, GA_KIND_ANY, .value = 1},
    {"false", lower_constant, 0, GA_MOST_ARGUMENTS, GA_BOOL, GA_KIND_BOOL, .value = 0},
    {"true", lower_constant, 0, GA_MOST_ARGUMENTS, GA_BOOL, GA_KIND_BOOL, .value = 1},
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
    {"eps", lower_limit, 0, 2, GA_LIMIT_EPS, .kinds = GA_KIND_INEXACT},
    {"realmin", lower_limit, 0, 2, GA_LIMIT_LEAST, .kinds = GA_KIND_INEXACT},
    {"realmax", lower_limit, 0, 2, GA_LIMIT_MOST, .kinds = GA_KIND_INEXACT},
    {"flintmax", lower_limit, 0, 2, GA_LIMIT_WHOLE, .kinds = GA_KIND_INEXACT},
    {"intmin", lower_limit, 0, 2, GA_LIMIT_LEAST, .kinds = GA_KIND_INTEGER},
    {"intmax", lower_limit, 0, 2, GA_LIMIT_MOST, .kinds = GA_KIND_INTEGER},
    {"rand", lower_random, 0, GA_MOST_ARGUMENTS, GA_UNIFORM, .kinds = GA_KIND_INEXACT},
    {"randn", lower_random, 0, GA_MOST_ARGUMENTS, GA_NORMAL, .kinds = GA_KIND_INEXACT},
    {"rande", lower_random, 0, GA_MOST_ARGUMENTS, GA_EXPONENTIAL, .kinds = GA_KIND_INEXACT},
    {"randi", lower_randi, 1, GA_MOST_ARGUMENTS, .kinds = GA_KIND_INTEGER | GA_KIND_INEXACT},
};

bool ga_find_constant_builtin(const char *name, ga_builtin *found) {
  return ga_find_in(rows, GA_COUNT(rows), name, found);
}
