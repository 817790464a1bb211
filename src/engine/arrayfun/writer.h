/* Turning steps into source text, for known classes. kernels/fused/routine.h has the macros that it
 * uses.
 */
#ifndef GA_WRITER_H
#define GA_WRITER_H

#include "arrayfun/routine.h"

enum { GA_UNDEFINED = GA_TYPE_COUNT, GA_AS_COUNTER };

enum {
  GA_IS_NOT_NEGATIVE = 1,
  GA_IS_CONSTANT = 2, /* It is the real `number`. */
  GA_IS_COUNTER = 4,  /* See counters.c. */

  /* Where the host passes columns, the variable is sure to be this there. */
  GA_IS_SCALAR = 8,
  GA_IS_COLUMN = 16
};

/* What is known of a variable at one step. */
typedef struct {
  uint8_t type;
  bool stays_complex; /* Otherwise it is real on the host whenever its imaginary part is zero. */
  uint8_t facts;
  double number;
} ga_value;

typedef struct {
  const ga_steps *steps;
  const ga_findings *findings;
  ga_value *values; /* One for each variable. */

  int result_count;
  unsigned result_types[GA_MOST_ARGUMENTS]; /* A bit for each type that a result can have. */
  ga_type results[GA_MOST_ARGUMENTS];
  bool is_final; /* Until then, steps are followed only for their values. */

  ga_text text, sites, messages;
  uint16_t *declared; /* For each variable, a bit for each type, and GA_AS_COUNTER. */
  int cost, heavy_calls, checks;
  bool finishes, polls, draws;
} ga_writer;

typedef struct {
  char text[48];
} ga_phrase;

/* writer.c */
void ga_writer_free(ga_writer *w);
ga_phrase ga_variable_name(int variable, ga_type type);
ga_phrase ga_operand_name(const ga_writer *w, const ga_step *step, int operand);
ga_value ga_constant_value(ga_type type, ga_scalar value);

/* Sets the step's result, and gives its name. */
ga_phrase ga_define(ga_writer *w, const ga_step *step, ga_value value);

void ga_write_converted(ga_text *text, ga_type to, ga_type from, const char *expression);

/* The number of a new site. */
int ga_add_site(ga_writer *w, const ga_step *step, ga_site site, const char *words);

/* Ends the element there. Gives false. */
bool ga_write_stop(ga_writer *w, const ga_step *step, ga_site site, const char *words);

/* These give false if the element ends at the step. Jumps are left to the caller; the steps of a
 * for loop end in "if (...)". */
bool ga_write_step(ga_writer *w, const ga_step *step);
bool ga_write_operation(ga_writer *w, const ga_step *step); /* GA_STEP_APPLY and GA_STEP_CAST. */

/* counters.c */
ga_phrase ga_counter_name(int variable);
bool ga_is_counting_step(ga_value value);

/* Makes the step's result a counter with the value of EXPRESSION. */
void ga_write_counter(ga_writer *w, const ga_step *step, const char *expression);

/* Writes a step that has just been written once more, if counters can do it. */
void ga_rewrite_with_counters(ga_writer *w, const ga_step *step, const ga_value *operands);

void ga_write_poll(ga_writer *w);

/* Fills in the writer, which starts with its steps, findings and number of results. */
ga_status ga_specialise(ga_writer *w);

#endif
