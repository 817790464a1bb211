/* What the parts of ga_lower share. Calls are expanded in place.
 *
 * A construct that cannot be compiled becomes a step that refuses, so it matters only if it is
 * reached. Passing a limit sets the status, after which nothing more is added.
 *
 * Each file calls only those listed before it here, but that expressions and statements recurse as
 * the syntax does: a call holds a function's statements, which hold expressions.
 */
#ifndef GA_LOWERING_H
#define GA_LOWERING_H

#include "arrayfun/steps.h"
#include "base/status.h"

/* What an expression stands for. Only numbers exist while the kernel runs. */
typedef struct {
  enum {
    GA_TERM_NUMBER, /* In a variable. */
    GA_TERM_CLASS,  /* The name of a variable's class. */
    GA_TERM_TEXT,
    GA_TERM_ENTITY, /* An array that is no scalar, a struct or a function. */
    GA_TERM_PAIR,   /* [a, b], in a variable and the next. */
    GA_TERM_COLON
  } kind;
  int number; /* Of the variable or the entity. */
  const char *text;
} ga_term;

typedef struct {
  ga_term term;
  int variable;    /* Is defined whenever the name is, even if the term is no number. */
  int assignments; /* If none, the name is not a variable of this function. */
  bool was_number; /* It has been read as one. */
} ga_name;

/* One expanded call. */
typedef struct ga_scope {
  struct ga_scope *caller;
  const ga_entity *function;
  ga_name *names;
  int nargin, nargout;
  int return_label, break_label, continue_label;

  /* Inside subscripts, for `end`. */
  const ga_term *indexed;
  int subscripts, dim;
} ga_scope;

typedef struct {
  const ga_application *application;
  ga_steps *out;
  ga_status status;
  ga_scope *scope;
  const ga_syntax *origin;
  int free_variable; /* Variables are taken and given back like a stack. */
  int nesting, visits;
} ga_lowering;

/* A call's arguments, and the first of the variables that are there for its results. */
typedef struct {
  const ga_term *arguments;
  int count, nargout, result;
} ga_call;

static inline ga_term ga_number_in(int variable) {
  return (ga_term){.kind = GA_TERM_NUMBER, .number = variable};
}

static inline const ga_entity *ga_entity_of(const ga_lowering *l, ga_term term) {
  return &l->application->entities[term.number];
}

static inline bool ga_is_entity(const ga_lowering *l, ga_term term, ga_entity_kind kind) {
  return term.kind == GA_TERM_ENTITY && ga_entity_of(l, term)->kind == kind;
}

/* lowering.c. Those that give an int give the step's result. */
void ga_pass_limit(ga_lowering *l, const char *what, int limit);
int ga_take_variables(ga_lowering *l, int count);
int ga_new_label(ga_lowering *l);
int ga_parameter_number(ga_lowering *l, ga_parameter wanted);
int ga_add_step(ga_lowering *l, ga_step step);
void ga_add_flow(ga_lowering *l, ga_step_kind kind, int label);
void ga_add_unless(ga_lowering *l, int condition, int label);
void ga_add_check(ga_lowering *l, int condition, ga_step_kind otherwise, const char *words);
void ga_add_exit(ga_lowering *l, ga_step_kind kind, const char *words, const char *more_words);
int ga_add_constant(ga_lowering *l, int result, ga_type type, double value);
int ga_add_parameter(ga_lowering *l, int result, ga_parameter wanted);
int ga_add_unary(ga_lowering *l, ga_step_kind kind, int result, int number, int operand);
int ga_add_binary(ga_lowering *l, ga_step_kind kind, int result, int number, int left, int right);

/* Where the host passes columns, these refuse unless the variable is sure to be that there. */
int ga_need_scalar(ga_lowering *l, int variable);
int ga_need_column(ga_lowering *l, int variable);

/* Where the host passes columns: MASK ? IF_TRUE : IF_FALSE, for a column of conditions. */
int ga_add_selection(ga_lowering *l, int result, int mask, int if_true, int if_false);

#define GA_ADD_APPLY(l, name, result, left, right)                                                 \
  ga_add_binary(l, GA_STEP_APPLY, result, GA_OP_##name, left, right)

/* Refuses, and gives a term that nothing will reach. */
ga_term ga_refuse(ga_lowering *l, const char *words, const char *more_words);

/* Every visit of a node lies between these. False once a limit has been passed. */
bool ga_enter(ga_lowering *l, const ga_syntax *node, const ga_syntax **outer);
void ga_leave(ga_lowering *l, const ga_syntax *outer);

/* terms.c */
int ga_number_of(ga_lowering *l, ga_term term);
ga_term ga_lower_indexing(ga_lowering *l, ga_term indexed, ga_call call);

/* A measure of an array or of a number, as a double; MEASURE needs no source or type. */
int ga_lower_measure(ga_lowering *l, ga_term array, ga_parameter measure, int result);

/* lower_builtins.c */
ga_term ga_lower_builtin(ga_lowering *l, const char *name, ga_call call);

/* lower_expressions.c. Results go to the variables from RESULT on, unless they are elsewhere. */
ga_term ga_lower_expression(ga_lowering *l, const ga_syntax *node, int nargout, int result);
ga_term ga_lower_term(ga_lowering *l, const ga_syntax *node);
int ga_lower_number(ga_lowering *l, const ga_syntax *node);
void ga_lower_condition(ga_lowering *l, const ga_syntax *node, int false_label);
ga_term ga_lower_call(ga_lowering *l, ga_term callee, ga_call call);

/* lower_statements.c */
ga_term ga_lower_function(ga_lowering *l, const ga_entity *function, ga_call call);

#endif
