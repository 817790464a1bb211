#include "codegen/scalar_step.h"

#include "codegen/scalar.h"

static void write_function(const ga_structure *structure, const ga_instruction *call,
                           const char *suffix, ga_text *text) {
  const ga_op *op = &ga_ops[call->op];
  uint8_t types[GA_MAX_OPERANDS] = {0};
  for (int k = 0; k < op->arity; k++)
    types[k] = structure->code[call->operands[k]].type;
  ga_write_operation_name(text, op, suffix, call->work_type, types);
  for (int k = 0; k < op->arity; k++)
    ga_text_printf(text, "%sv%d", k ? ", " : "(", call->operands[k]);
  ga_text_printf(text, ")");
}

/* Outside the real domain the first operand turns complex; inside it, the result does. */
static void write_promoted_call(const ga_structure *structure, const ga_instruction *call,
                                ga_text *text) {
  const ga_op *op = &ga_ops[call->op];
  const char *type = ga_types[call->type].code;
  write_function(structure, call, "_outside", text);
  ga_text_printf(text, " ? %s%s_%s(make_%s(v%d, 0)", op->name, op->arity > 1 ? "_tr" : "", type,
                 type, call->operands[0]);
  if (op->arity > 1)
    ga_text_printf(text, ", v%d", call->operands[1]);
  ga_text_printf(text, ") : make_%s(", type);
  write_function(structure, call, "", text);
  ga_text_printf(text, ", 0)");
}

/* A complex call, for which the operands with a bit in AS_REAL count as real. */
static void write_case(const ga_structure *structure, const ga_instruction *call, unsigned as_real,
                       ga_text *text) {
  const ga_op *op = &ga_ops[call->op];
  bool is_real = as_real + 1 == 1U << op->arity;
  bool widens_operands = !is_real && op->rule == GA_RULE_COMMON;
  bool widens_result = is_real && ga_type_is_complex(call->type);
  const char *own = ga_types[call->work_type].code;
  ga_type real = ga_type_real(call->work_type);
  uint8_t types[GA_MAX_OPERANDS] = {0};
  for (int k = 0; k < op->arity; k++)
    types[k] = as_real >> k & 1 && !widens_operands ? real : call->work_type;
  if (widens_result)
    ga_text_printf(text, "make_%s(", own);
  ga_write_operation_name(text, op, "", is_real ? real : call->work_type, types);
  for (int k = 0; k < op->arity; k++) {
    int value = call->operands[k];
    bool is_cut = as_real >> k & 1 && ga_type_is_complex(structure->code[value].type);
    ga_text_printf(text, k ? ", " : "(");
    if (as_real >> k & 1 && widens_operands)
      ga_text_printf(text, "make_%s(v%d%s, 0)", own, value, is_cut ? ".re" : "");
    else
      ga_text_printf(text, "v%d%s", value, is_cut ? ".re" : "");
  }
  ga_text_printf(text, widens_result ? "), 0)" : ")");
}

/* Both cases of each doubted operand from number K on. */
static void write_cases(const ga_structure *structure, const ga_instruction *call, int k,
                        unsigned as_real, ga_text *text) {
  if (k == ga_ops[call->op].arity) {
    write_case(structure, call, as_real, text);
    return;
  }
  if (call->doubts[k] == GA_NO_DOUBT) {
    unsigned is_real = !ga_type_is_complex(structure->code[call->operands[k]].type);
    write_cases(structure, call, k + 1, as_real | is_real << k, text);
    return;
  }
  if (call->doubts[k] == GA_BY_ELEMENT)
    ga_text_printf(text, "(v%d.im != 0 ? ", call->operands[k]);
  else
    ga_text_printf(text, "(v%d >> %d & 1 ? ", call->operands[2], call->doubts[k] - GA_BY_FINDING);
  write_cases(structure, call, k + 1, as_real, text);
  ga_text_printf(text, " : ");
  write_cases(structure, call, k + 1, as_real | 1U << k, text);
  ga_text_printf(text, ")");
}

static void write_call(const ga_structure *structure, const ga_instruction *call, ga_text *text) {
  if (ga_type_is_complex(call->work_type) && ga_has_real_case(&ga_ops[call->op])) {
    write_cases(structure, call, 0, 0, text);
    return;
  }
  if (call->mode == GA_DOMAIN_PROMOTED) {
    write_promoted_call(structure, call, text);
    return;
  }
  write_function(structure, call, "", text);
  if (call->mode == GA_DOMAIN_CHECKED) {
    ga_text_printf(text, ";\n    outside |= ");
    write_function(structure, call, "_outside", text);
  }
}

void ga_write_scalar_step(const ga_structure *structure, const ga_instruction *step,
                          ga_text *text) {
  int first = step->operands[0];
  switch ((ga_opcode)step->opcode) {
  case GA_DO_CONSTANT:
    if (step->type == GA_COMPLEX_DOUBLE)
      ga_text_printf(text, "make_c64(p->a[%d].as_f64, p->a[%d].as_f64)", step->slot,
                     step->slot + 1);
    else
      ga_text_printf(text, "p->a[%d].as_%s", step->slot, ga_types[step->type].code);
    break;
  case GA_DO_CONVERT:
    ga_write_conversion_name(text, step->type, structure->code[first].type);
    ga_text_printf(text, "(v%d)", first);
    break;
  case GA_DO_CALL: write_call(structure, step, text); break;
  case GA_DO_TAKE: ga_text_printf(text, "frame.out%d", step->slot); break;
  case GA_DO_GIVE: ga_text_printf(text, "frame.in%d = v%d", step->slot, first); break;
  default: break;
  }
}
