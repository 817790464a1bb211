/* Functions, assignments and control flow. */
#include "arrayfun/lowering.h"

static void lower_statement(ga_lowering *l, const ga_syntax *node);

static void lower_block(ga_lowering *l, const ga_syntax *block) {
  GA_EACH_CHILD(statement, block)
  lower_statement(l, statement);
}

/* A name can stand for what is no number if that is the only value that it ever gets. */
static void assign(ga_lowering *l, const ga_syntax *target, ga_term value) {
  if (target->kind == GA_SYNTAX_IGNORED)
    return;
  ga_name *name = &l->scope->names[target->name];
  bool is_fixed = name->assignments == 1 && !name->was_number;
  if (is_fixed && (value.kind == GA_TERM_TEXT || value.kind == GA_TERM_ENTITY)) {
    name->term = value;
    ga_add_constant(l, name->variable, GA_BOOL, 1);
  } else if (is_fixed && value.kind == GA_TERM_CLASS) {
    name->term.kind = GA_TERM_CLASS;
    ga_add_unary(l, GA_STEP_COPY, name->variable, 0, value.number);
  } else {
    ga_add_unary(l, GA_STEP_COPY, name->variable, 0, ga_number_of(l, value));
  }
}

static void lower_assignment(ga_lowering *l, const ga_syntax *node) {
  const ga_syntax *targets = node + 1;
  const ga_syntax *value = ga_after(targets);
  if (targets->kind == GA_SYNTAX_LIST) {
    int count = ga_child_count(targets);
    int result = ga_take_variables(l, count);
    ga_term first = ga_lower_expression(l, value, count, result);
    if (first.kind == GA_TERM_NUMBER && targets[1].kind != GA_SYNTAX_IGNORED)
      first.number = ga_add_unary(l, GA_STEP_COPY, result, 0, first.number);
    for (int k = 0; k < count; k++)
      assign(l, targets + 1 + k, k == 0 ? first : ga_number_in(result + k));
  } else if (value->kind == GA_SYNTAX_ASSIGN && value[1].kind == GA_SYNTAX_TARGET) {
    lower_statement(l, value);
    assign(l, targets, l->scope->names[value[1].name].term);
  } else {
    assign(l, targets, ga_lower_term(l, value));
  }
}

/* For values that leave the variable's class as it is. */
static void lower_masked_assignment(ga_lowering *l, const ga_syntax *node) {
  const char *words = "an assignment to a part of a variable";
  const ga_syntax *subscript = ga_after(node + 1);
  int test = ga_take_variables(l, 1);
  int mask = ga_lower_number(l, subscript);
  ga_add_check(l, ga_add_unary(l, GA_STEP_HAS_KIND, test, GA_KIND_BOOL, mask), GA_STEP_REFUSE,
               words);
  int value = ga_lower_number(l, ga_after(subscript));
  int variable = ga_number_of(l, l->scope->names[node[1].name].term);

  int fits = ga_new_label(l);
  ga_add_binary(l, GA_STEP_HAS_CLASS, test, 0, value, variable);
  ga_add_unless(l, ga_add_unary(l, GA_STEP_APPLY, test, GA_OP_not, test), fits);
  ga_add_binary(l, GA_STEP_HAS_CLASS, test, 0, value, ga_add_constant(l, test, GA_DOUBLE, 0));
  ga_add_check(l, test, GA_STEP_REFUSE, words);
  ga_add_unary(l, GA_STEP_HAS_KIND, test, GA_KIND_ANY & ~GA_KIND_BOOL, variable);
  ga_add_check(l, test, GA_STEP_REFUSE, words);
  ga_add_flow(l, GA_STEP_LABEL, fits);
  ga_add_binary(l, GA_STEP_CAST, test, 0, value, variable);
  ga_add_binary(l, GA_STEP_CAST, variable, 0, variable, variable);
  if (l->out->is_by_columns) {
    ga_add_selection(l, variable, mask, ga_need_scalar(l, test), ga_need_column(l, variable));
    return;
  }
  int done = ga_new_label(l);
  ga_add_unless(l, mask, done);
  ga_add_unary(l, GA_STEP_COPY, variable, 0, test);
  ga_add_flow(l, GA_STEP_LABEL, done);
}

static void lower_case(ga_lowering *l, ga_term value, const ga_syntax *label, int false_label) {
  int mark = l->free_variable;
  int matched = ga_new_label(l);
  const ga_syntax *choice = label->kind == GA_SYNTAX_LIST ? label + 1 : label;
  for (; choice < ga_after(label); choice = ga_after(choice), l->free_variable = mark) {
    ga_term pair[2] = {value, ga_lower_term(l, choice)};
    const char *comparison = value.kind == GA_TERM_NUMBER ? "eq" : "strcmp";
    ga_term same = ga_lower_builtin(l, comparison, (ga_call){pair, 2, 1, ga_take_variables(l, 1)});
    int other = ga_new_label(l);
    ga_add_unless(l, ga_need_scalar(l, same.number), other);
    ga_add_flow(l, GA_STEP_JUMP, matched);
    ga_add_flow(l, GA_STEP_LABEL, other);
  }
  ga_add_flow(l, GA_STEP_JUMP, false_label);
  ga_add_flow(l, GA_STEP_LABEL, matched);
}

/* An if or a switch. */
static void lower_choice(ga_lowering *l, const ga_syntax *node) {
  const ga_syntax *test = node + 1;
  ga_term value = {0};
  if (node->kind == GA_SYNTAX_SWITCH) {
    value = ga_lower_term(l, test);
    test = ga_after(test);
  }
  int done = ga_new_label(l);
  for (; test < ga_after(node) && test->kind != GA_SYNTAX_BLOCK; test = ga_after(ga_after(test))) {
    int other = ga_new_label(l);
    if (node->kind == GA_SYNTAX_SWITCH)
      lower_case(l, value, test, other);
    else
      ga_lower_condition(l, test, other);
    lower_block(l, ga_after(test));
    ga_add_flow(l, GA_STEP_JUMP, done);
    ga_add_flow(l, GA_STEP_LABEL, other);
  }
  if (test < ga_after(node))
    lower_block(l, test);
  ga_add_flow(l, GA_STEP_LABEL, done);
}

/* A short inner loop is repeated, so that it polls less often. */
static int copies_of_pass(const ga_lowering *l, int first_step) {
  enum { MOST_COPIES = 8, MOST_COST = 160, MOST_STEPS = 400 };
  int cost = 1;
  for (int k = first_step; k < l->out->count; k++) {
    const ga_step *step = &l->out->steps[k];
    if (step->kind == GA_STEP_POLL || step->kind == GA_STEP_RANDOM)
      return 1;
    /* Most powers are squares. */
    if (step->kind == GA_STEP_APPLY)
      cost += step->number == GA_OP_power ? 2 : ga_ops[step->number].cost;
    cost += step->kind == GA_STEP_READ;
  }
  if (!l->out->may_repeat)
    return 1;
  return (int)ga_min(MOST_COPIES,
                     ga_min(MOST_COST / cost, MOST_STEPS / (l->out->count - first_step + 1)));
}

typedef struct {
  ga_step next;
  const ga_term *row; /* If not NULL, the range counts its elements. */
} iteration;

static void set_loop_variable(ga_lowering *l, const ga_syntax *target, const iteration *each) {
  int mark = l->free_variable;
  ga_term value = ga_number_in(each->next.result);
  if (each->row)
    value = ga_lower_call(l, *each->row, (ga_call){&value, 1, 1, ga_take_variables(l, 1)});
  assign(l, target, value);
  l->free_variable = mark;
}

/* One pass of any loop. EACH is NULL but for a for loop. */
static void lower_pass(ga_lowering *l, const ga_syntax *node, const iteration *each) {
  ga_scope *scope = l->scope;
  const ga_syntax *first = node + 1;
  const ga_syntax *second = ga_after(first);
  int again = scope->continue_label = ga_new_label(l);
  if (node->kind == GA_SYNTAX_WHILE)
    ga_lower_condition(l, first, scope->break_label);
  if (each)
    set_loop_variable(l, first, each);
  lower_block(l, each ? ga_after(second) : node->kind == GA_SYNTAX_WHILE ? second : first);
  ga_add_flow(l, GA_STEP_LABEL, again);
  if (each)
    ga_add_step(l, each->next);
  if (node->kind == GA_SYNTAX_UNTIL) {
    int goes_on = ga_new_label(l);
    ga_lower_condition(l, second, goes_on);
    ga_add_flow(l, GA_STEP_JUMP, scope->break_label);
    ga_add_flow(l, GA_STEP_LABEL, goes_on);
  }
}

static void lower_passes(ga_lowering *l, const ga_syntax *node, const iteration *each, int done) {
  const ga_scope outer = *l->scope;
  l->scope->break_label = done;
  int top = ga_new_label(l);
  ga_add_flow(l, GA_STEP_LABEL, top);
  ga_add_flow(l, GA_STEP_POLL, 0);
  int first_step = l->out->count;
  lower_pass(l, node, each);
  for (int copies = copies_of_pass(l, first_step); copies > 1; copies--) {
    l->out->has_repeated = true;
    lower_pass(l, node, each);
  }
  ga_add_flow(l, GA_STEP_JUMP, top);
  *l->scope = outer;
}

/* Gives FIRST the range of the row's positions. */
static void count_elements(ga_lowering *l, ga_term row, ga_step *first) {
  int one = ga_add_constant(l, ga_take_variables(l, 1), GA_DOUBLE, 1);
  int count = ga_take_variables(l, 1);
  ga_parameter extent = {GA_PARAMETER_EXTENT, .subscripts = 2};
  ga_add_check(l, GA_ADD_APPLY(l, eq, count, ga_lower_measure(l, row, extent, count), one),
               GA_STEP_REFUSE, "a for loop over columns");
  extent.dim = 1;
  first->operands[0] = first->operands[1] = one;
  first->operands[2] = ga_lower_measure(l, row, extent, count);
  first->operand_count = 3;
}

static void lower_for(ga_lowering *l, const ga_syntax *node) {
  const ga_syntax *values = ga_after(node + 1);
  int empty = ga_new_label(l);
  int done = ga_new_label(l);
  ga_step first = {GA_STEP_FIRST, ga_take_variables(l, 1), .number = done, .label = empty};
  iteration each = {
      .next = {GA_STEP_NEXT, first.result, done, done, 1, .operands = {first.result}}};
  ga_term row = {0};
  if (values->kind == GA_SYNTAX_RANGE) {
    GA_EACH_CHILD(bound, values)
    first.operands[first.operand_count++] = ga_need_scalar(l, ga_lower_number(l, bound));
  } else {
    row = ga_lower_term(l, values);
    each.row = &row;
    count_elements(l, row, &first);
  }
  ga_add_step(l, first);
  lower_passes(l, node, &each, done);
  /* The host leaves the variable empty. */
  ga_add_flow(l, GA_STEP_LABEL, empty);
  ga_add_step(l, (ga_step){GA_STEP_FORGET, .result = l->scope->names[node[1].name].variable});
  ga_add_flow(l, GA_STEP_LABEL, done);
}

static void lower_while(ga_lowering *l, const ga_syntax *node) {
  int done = ga_new_label(l);
  lower_passes(l, node, NULL, done);
  ga_add_flow(l, GA_STEP_LABEL, done);
}

static void lower_statement(ga_lowering *l, const ga_syntax *node) {
  const ga_syntax *outer = NULL;
  if (!ga_enter(l, node, &outer))
    return;
  int mark = l->free_variable;
  switch (node->kind) {
  case GA_SYNTAX_ASSIGN: lower_assignment(l, node); break;
  case GA_SYNTAX_ASSIGN_WHERE: lower_masked_assignment(l, node); break;
  case GA_SYNTAX_IF:
  case GA_SYNTAX_SWITCH: lower_choice(l, node); break;
  case GA_SYNTAX_WHILE:
  case GA_SYNTAX_UNTIL: lower_while(l, node); break;
  case GA_SYNTAX_FOR: lower_for(l, node); break;
  case GA_SYNTAX_BREAK: ga_add_flow(l, GA_STEP_JUMP, l->scope->break_label); break;
  case GA_SYNTAX_CONTINUE: ga_add_flow(l, GA_STEP_JUMP, l->scope->continue_label); break;
  case GA_SYNTAX_RETURN: ga_add_flow(l, GA_STEP_JUMP, l->scope->return_label); break;
  default: ga_lower_expression(l, node, 0, ga_take_variables(l, 1)); break;
  }
  l->free_variable = mark;
  ga_leave(l, outer);
}

static void declare_variables(ga_lowering *l) {
  const ga_syntax *root = &l->scope->function->code->root;
  l->visits += root->size;
  for (const ga_syntax *node = root; node < ga_after(root); node++) {
    if (node->kind == GA_SYNTAX_TARGET && l->scope->names[node->name].assignments++ == 0) {
      int variable = ga_take_variables(l, 1);
      l->scope->names[node->name] = (ga_name){ga_number_in(variable), variable, .assignments = 1};
      ga_add_step(l, (ga_step){GA_STEP_FORGET, .result = variable});
    }
  }
}

static void bind_parameters(ga_lowering *l, const ga_syntax *parameters, ga_call call) {
  int position = 0;
  GA_EACH_CHILD(parameter, parameters) {
    bool has_default = parameter->kind == GA_SYNTAX_ASSIGN;
    if (parameter->kind == GA_SYNTAX_REFUSED && position < call.count)
      ga_lower_term(l, parameter);
    else if (position < call.count)
      assign(l, parameter + has_default, call.arguments[position++]);
    else if (has_default)
      lower_statement(l, parameter);
  }
  if (position < call.count)
    ga_add_exit(l, GA_STEP_FAIL, "a call with too many inputs", NULL);
}

static ga_term lower_body(ga_lowering *l, const ga_syntax *root, ga_call call) {
  declare_variables(l);
  bind_parameters(l, root + 1, call);
  const ga_syntax *results = ga_after(root + 1);
  if (root->kind == GA_SYNTAX_FORMULA)
    return ga_lower_expression(l, results, call.nargout, call.result);

  int count = ga_child_count(results);
  if (call.nargout > count)
    ga_add_exit(l, GA_STEP_FAIL, "a call with too many outputs", NULL);
  lower_block(l, ga_after(results));
  ga_add_flow(l, GA_STEP_LABEL, l->scope->return_label);
  /* A result that was never set is an error only where it is used. */
  for (int k = 0; k < ga_min(ga_max(call.nargout, 1), count); k++)
    ga_add_unary(l, GA_STEP_COPY, call.result + k, true,
                 l->scope->names[results[1 + k].name].variable);
  return ga_number_in(call.result);
}

ga_term ga_lower_function(ga_lowering *l, const ga_entity *function, ga_call call) {
  const ga_syntax *root = &function->code->root;
  for (const ga_scope *caller = l->scope; caller; caller = caller->caller)
    if (caller->function == function && root->kind == GA_SYNTAX_FUNCTION)
      return ga_refuse(l, "a recursive call of ", ga_text_of(function->code, root));

  GA_LOCAL_MEMORY ga_name *names = NULL;
  if (l->status == GA_OK)
    l->status = ga_host_allocate((size_t)function->link_count, sizeof *names, &names);
  const ga_syntax *outer = NULL;
  if (!names || !ga_enter(l, root, &outer))
    return ga_number_in(call.result);
  int done = ga_new_label(l);
  ga_scope scope = {l->scope,     function, names, call.count,
                    call.nargout, done,     done,  .continue_label = done};
  l->scope = &scope;
  ga_term result = lower_body(l, root, call);
  l->scope = scope.caller;
  ga_leave(l, outer);
  return result;
}

ga_status ga_lower(const ga_application *application, ga_steps *steps) {
  ga_lowering l = {.application = application, .out = steps};
  steps->is_by_columns = application->is_by_columns;
  bool has_columns = false;
  int result_count = (int)ga_max(application->nargout, 1);
  int result = ga_take_variables(&l, result_count);
  ga_term inputs[GA_MOST_ARGUMENTS];
  for (int k = 0; k < application->input_count; k++) {
    ga_parameter input = {GA_PARAMETER_INPUT, ga_type_of(application->inputs[k]), .source = k,
                          .is_column = ga_is_column_input(application, k)};
    has_columns |= input.is_column;
    inputs[k] = ga_number_in(ga_add_parameter(&l, ga_take_variables(&l, 1), input));
  }

  ga_call call = {inputs, application->input_count, application->nargout, result};
  ga_add_step(&l, (ga_step){.kind = GA_STEP_FORGET, .result = result});
  int first = ga_number_of(&l, ga_lower_call(&l, (ga_term){.kind = GA_TERM_ENTITY}, call));
  if (has_columns)
    ga_need_column(&l, first);
  for (int k = 0; k < result_count; k++)
    ga_add_unary(&l, GA_STEP_OUTPUT, 0, k, k == 0 ? first : result + k);
  ga_add_flow(&l, GA_STEP_FINISH, 0);
  return l.status;
}
