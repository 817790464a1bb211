#include "arrayfun/writer.h"

#include "codegen/scalar.h"

#include <math.h>
#include <stdio.h>

void ga_writer_free(ga_writer *w) {
  free(w->values);
  free(w->declared);
  ga_text_free(&w->text);
  ga_text_free(&w->sites);
  ga_text_free(&w->messages);
}

ga_phrase ga_variable_name(int variable, ga_type type) {
  ga_phrase name;
  (void)snprintf(name.text, sizeof name.text, "x%d%s", variable, ga_types[type].code);
  return name;
}

ga_phrase ga_operand_name(const ga_writer *w, const ga_step *step, int operand) {
  return ga_variable_name(step->operands[operand], w->values[step->operands[operand]].type);
}

ga_value ga_constant_value(ga_type type, ga_scalar value) {
  long double exact = ga_scalar_real(type, value);
  ga_value known = {type, ga_type_is_complex(type), GA_IS_SCALAR, (double)exact};
  if (!ga_type_is_complex(type) && known.number == exact)
    known.facts |= GA_IS_CONSTANT | (signbit(known.number) ? 0 : GA_IS_NOT_NEGATIVE);
  return known;
}

ga_phrase ga_define(ga_writer *w, const ga_step *step, ga_value value) {
  w->values[step->result] = value;
  w->declared[step->result] |= (uint16_t)(w->is_final << value.type);
  return ga_variable_name(step->result, value.type);
}

void ga_write_converted(ga_text *text, ga_type to, ga_type from, const char *expression) {
  if (to != from)
    ga_write_conversion_name(text, to, from);
  ga_text_printf(text, to != from ? "(%s)" : "%s", expression);
}

int ga_add_site(ga_writer *w, const ga_step *step, ga_site site, const char *words) {
  w->checks++;
  if (!w->is_final)
    return 0;
  site.message = w->messages.length;
  ga_text_printf(&w->messages, "%s%s%s", site.kind == GA_SITE_REFUSES ? "cannot compile " : "",
                 words, step->words[1] ? step->words[1] : "");
  if (step->code)
    ga_text_printf(&w->messages, ", in line %d of %s", step->origin->line,
                   ga_text_of(step->code, &step->code->root));
  ga_text_append(&w->messages, "", 1);
  ga_text_append(&w->sites, &site, sizeof site);
  return (int)(w->sites.length / sizeof site);
}

bool ga_write_stop(ga_writer *w, const ga_step *step, ga_site site, const char *words) {
  ga_text_printf(&w->text, "  STOP(%d);\n", ga_add_site(w, step, site, words));
  return false;
}
