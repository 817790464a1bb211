/* A double that starts as a small whole number and changes by small ones, as a loop's count does,
 * is also kept as an int32: doubles are slow on most GPUs. The compiler drops what is not needed.
 *
 * Between two polls a counter moves by at most 2^8 passes of 2^14 steps of 2^6. So none overflows
 * before a poll has seen it beyond 2^29, and has had the function compiled without counters.
 */
#include "arrayfun/writer.h"

#include <math.h>
#include <stdio.h>

enum { MOST_START = 1 << 20, MOST_STEP = 1 << 6 };

static bool is_counter(ga_value value) { return (value.facts & GA_IS_COUNTER) != 0; }

static bool is_whole_constant(ga_value value, double most) {
  return value.type == GA_DOUBLE && (value.facts & GA_IS_CONSTANT) &&
         value.number == trunc(value.number) && fabs(value.number) <= most;
}

bool ga_is_counting_step(ga_value value) { return is_whole_constant(value, MOST_STEP); }

ga_phrase ga_counter_name(int variable) {
  ga_phrase name;
  (void)snprintf(name.text, sizeof name.text, "n%d", variable);
  return name;
}

void ga_write_counter(ga_writer *w, const ga_step *step, const char *expression) {
  w->values[step->result].facts |= GA_IS_COUNTER;
  w->declared[step->result] |= (uint16_t)(w->is_final << GA_AS_COUNTER);
  ga_text_printf(&w->text, "  %s = %s = %s;\n", ga_variable_name(step->result, GA_DOUBLE).text,
                 ga_counter_name(step->result).text, expression);
}

/* A whole number compares with another as it does with that number rounded the right way. */
static void write_comparison(ga_writer *w, const ga_step *step, const ga_value *operands) {
  static const char *const bounds[][2] = {{"lower_ceiling", "upper_floor"},
                                          {"lower_floor", "upper_ceiling"},
                                          {"upper_floor", "lower_ceiling"},
                                          {"upper_ceiling", "lower_floor"}};
  bool is_order = step->number >= GA_OP_lt;
  if (!is_order && !(is_counter(operands[0]) && is_counter(operands[1])))
    return;
  ga_text_printf(&w->text, "  %s = %s_i32", ga_variable_name(step->result, GA_BOOL).text,
                 ga_ops[step->number].name);
  for (int k = 0; k < 2; k++) {
    ga_text_printf(&w->text, k ? ", " : "(");
    if (is_counter(operands[k]))
      ga_text_printf(&w->text, "%s", ga_counter_name(step->operands[k]).text);
    else
      ga_text_printf(&w->text, "%s_f64(%s)", bounds[step->number - GA_OP_lt][!k],
                     ga_variable_name(step->operands[k], GA_DOUBLE).text);
  }
  ga_text_printf(&w->text, ");\n");
}

void ga_rewrite_with_counters(ga_writer *w, const ga_step *step, const ga_value *operands) {
  _Static_assert(GA_OP_le == GA_OP_lt + 1 && GA_OP_gt == GA_OP_lt + 2 && GA_OP_ge == GA_OP_lt + 3 &&
                     GA_OP_eq < GA_OP_lt && GA_OP_ne < GA_OP_lt,
                 "the order of the comparisons");
  ga_value result = w->values[step->result];
  const ga_op *op = step->kind == GA_STEP_APPLY ? &ga_ops[step->number] : GA_ROW(uplus);
  bool is_sum = op == GA_ROW(plus) || op == GA_ROW(minus);
  int counter =
      op == GA_ROW(plus) && ga_is_counting_step(operands[0]) && !ga_is_counting_step(operands[1]);
  ga_phrase text;
  if (w->findings->counts_far)
    return;
  if (is_whole_constant(result, MOST_START) && (result.number != 0 || !signbit(result.number))) {
    (void)snprintf(text.text, sizeof text.text, "%d", (int)result.number);
    ga_write_counter(w, step, text.text);
  } else if (step->kind == GA_STEP_COPY && is_counter(operands[0])) {
    ga_write_counter(w, step, ga_counter_name(step->operands[0]).text);
  } else if (is_sum && is_counter(operands[counter]) && ga_is_counting_step(operands[!counter])) {
    (void)snprintf(text.text, sizeof text.text, "%.20s %c %d",
                   ga_counter_name(step->operands[counter]).text, op == GA_ROW(plus) ? '+' : '-',
                   (int)operands[!counter].number);
    ga_write_counter(w, step, text.text);
  } else if (op->rule == GA_RULE_COMPARISON && operands[0].type == GA_DOUBLE &&
             operands[1].type == GA_DOUBLE &&
             (is_counter(operands[0]) || is_counter(operands[1]))) {
    /* A constant is a counter too, but no reason to convert what it is compared with. */
    const ga_value *other = &operands[is_counter(operands[0])];
    if (is_counter(*other) || !(operands[!is_counter(operands[0])].facts & GA_IS_CONSTANT))
      write_comparison(w, step, operands);
  }
}

void ga_write_poll(ga_writer *w) {
  ga_text_printf(&w->text, "  POLL(0");
  for (int variable = 0; variable < w->steps->variable_count; variable++)
    if (is_counter(w->values[variable]) && !(w->values[variable].facts & GA_IS_CONSTANT))
      ga_text_printf(&w->text, " | IS_FAR(%s)", ga_counter_name(variable).text);
  ga_text_printf(&w->text, ");\n");
  w->polls = true;
}
