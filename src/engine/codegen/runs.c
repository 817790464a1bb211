/* Writes evaluate_run, which finds how long a run of elements is, and then goes over it in a few
 * loops. A compiler vectorises a loop wholly or not at all. So what it cannot vectorise gets a loop
 * of its own, as does each side of a branch, and values pass between the loops in small arrays.
 *
 * Instruction N gives the track tN, the value vN, the pointer qN or the array keptN.
 */
#include "codegen/runs.h"

#include "base/sources.h"
#include "codegen/scalar_step.h"

#include <stdio.h>

/* A kernel with more arrays than this would burden the stack, and stays one loop. */
enum { MOST_ARRAYS = 128 };

/* Operations up to the first cost are a few instructions, and from the second on, calls. */
enum { SELECTION_COST = 3, LIBRARY_COST = 20 };

/* A choice that is the same for all elements is vectorised only in a loop that is small enough to
 * be copied for each outcome. Loops that write where the data says, or run an inset, keep their
 * order.
 */
typedef enum { NO_LOOP, VECTOR_LOOP, SMALL_LOOP, SCALAR_LOOP, ORDERED_LOOP } loop_kind;

typedef struct {
  const ga_structure *structure;
  int first, end;
  ga_text *text;
  loop_kind open;
  int first_loop, loop;
  int known_in[GA_MAX_INSTRUCTIONS];    /* The latest loop that has the value. */
  bool is_carried[GA_MAX_INSTRUCTIONS]; /* It has an array. */
} writer;

static const ga_instruction *step_at(const writer *w, int number) {
  return &w->structure->code[number];
}

static const char *type_at(const writer *w, int number) {
  return ga_types[step_at(w, number)->type].code;
}

static bool is_track(const ga_instruction *step) {
  return step->opcode < GA_DO_LOAD || step->type == GA_NUMBER_TYPE;
}

/* A load or store whose elements lie along a track, and not where the data says. */
static bool is_regular(const writer *w, const ga_instruction *step) {
  bool is_access = step->opcode == GA_DO_LOAD || step->opcode == GA_DO_GATHER ||
                   step->opcode == GA_DO_STORE || step->opcode == GA_DO_SCATTER;
  return is_access && is_track(step_at(w, step->operands[0]));
}

static bool is_load(const writer *w, const ga_instruction *step) {
  return step->opcode < GA_DO_STORE && is_regular(w, step);
}

/* These come last, when every load has been made. */
static bool is_output(const ga_instruction *step) {
  return step->opcode == GA_DO_STORE || step->opcode == GA_DO_YIELD || step->opcode == GA_DO_KEEP;
}

/* ---- Before the loops ---- */

static void write_place(const writer *w, const ga_instruction *place) {
  char element[16] = "own";
  if (place->operands[1])
    (void)snprintf(element, sizeof element, "t%d", place->operands[1] - 1);
  int before = place->operands[0];
  if (place->opcode == GA_DO_TERM)
    ga_text_printf(w->text,
                   "added(t%d, scaled(quotient_along(%s, p->a + %d, &n), p->a[%d].as_u64))", before,
                   element, place->divisor, place->slot);
  else if (place->opcode == GA_DO_JUMP)
    ga_text_printf(w->text, "shifted(t%d, jump_along(%s, p->a + %d, p->a + %d, &n))", before,
                   element, place->divisor, place->slot);
  else if (place->mode == GA_START_STRIDED)
    ga_text_printf(w->text, "scaled(%s, p->a[%d].as_u64)", element, place->slot);
  else
    ga_text_printf(w->text, "scaled(%s, %d)", element, place->mode == GA_START_UNIT);
}

static void write_within(const writer *w, const ga_instruction *test) {
  bool continues = test->mode & GA_WITHIN_CONTINUES;
  if (continues)
    ga_text_printf(w->text, "added(t%d, scaled(", test->operands[1]);
  if (test->mode & GA_WITHIN_STEPS)
    ga_text_printf(w->text, "within_steps_along(t%d, p->a + %d", test->operands[0], test->divisor);
  else
    ga_text_printf(w->text, "within_along(t%d", test->operands[0]);
  ga_text_printf(w->text, ", p->a + %d, &n)", test->slot);
  if (continues)
    ga_text_printf(w->text, ", p->a[%d].as_u64))", test->slot + 2);
}

static void write_track(const writer *w, int number) {
  const ga_instruction *step = step_at(w, number);
  const uint16_t *from = step->operands;
  ga_text_printf(w->text, "  const Track t%d = ", number);
  switch ((ga_opcode)step->opcode) {
  case GA_DO_NUMBER: ga_text_printf(w->text, "own"); break;
  case GA_DO_PLACE:
    ga_text_printf(w->text, "shifted(t%d, p->a[%d].as_u64)", from[0], step->slot);
    break;
  case GA_DO_QUOTIENT:
  case GA_DO_MODULO:
    ga_text_printf(w->text, "%s_along(t%d, p->a + %d, &n)",
                   step->opcode == GA_DO_MODULO ? "modulo" : "quotient", from[0], step->divisor);
    break;
  case GA_DO_WITHIN: write_within(w, step); break;
  case GA_DO_CHOOSE:
    ga_text_printf(w->text, "chosen_along(t%d, t%d, t%d, &n)", from[0], from[1], from[2]);
    break;
  default: write_place(w, step); break;
  }
  ga_text_printf(w->text, ";\n");
}

static void write_declaration(const writer *w, int number) {
  const ga_instruction *step = step_at(w, number);
  const char *type = type_at(w, number);
  if (step->opcode == GA_DO_CONSTANT) {
    ga_text_printf(w->text, "  const %s v%d = ", type, number);
    ga_write_scalar_step(w->structure, step, w->text);
    ga_text_printf(w->text, ";\n");
  } else if (step->opcode == GA_DO_PLACE) {
    ga_text_printf(w->text, "  const i64 q%d = p->a[%d].as_i64 + (Offset)t%d.at;\n", number,
                   step->slot, step->operands[0]);
  } else if (is_regular(w, step)) {
    ga_text_printf(w->text, "  %s *const q%d = START(%s, %d, t%d);\n", type, number, type,
                   step->slot, step->operands[0]);
  } else if (step->opcode == GA_DO_GATHER || step->opcode == GA_DO_SCATTER) {
    ga_text_printf(w->text, "  %s *const q%d = p->a[%d].pointer;\n", type, number, step->slot);
  }
  if (w->is_carried[number])
    ga_text_printf(w->text, "  CARRIED(%s, kept%d);\n", type, number);
}

/* ---- The loops ---- */

static void enter_loop(writer *w, loop_kind kind) {
  if (w->open == kind)
    return;
  if (w->open != NO_LOOP)
    ga_text_printf(w->text, "  }\n");
  if (kind != NO_LOOP)
    ga_text_printf(w->text, "  EACH_%s {\n", kind == ORDERED_LOOP ? "IN_ORDER" : "SEPARATE");
  w->open = kind;
  w->loop++;
}

static void enter_any_loop(writer *w) { enter_loop(w, w->open == NO_LOOP ? VECTOR_LOOP : w->open); }

/* Makes a value known in the present loop. A load is made again in each loop that needs it. */
static void use(writer *w, int number) {
  const ga_instruction *step = step_at(w, number);
  if (w->known_in[number] == w->loop || step->opcode == GA_DO_CONSTANT || is_track(step))
    return;
  w->known_in[number] = w->loop;
  w->is_carried[number] = !is_load(w, step);
  ga_text_printf(w->text, "    const %s v%d = ", type_at(w, number), number);
  if (w->is_carried[number])
    ga_text_printf(w->text, "kept%d[lane];\n", number);
  else
    ga_text_printf(w->text, "q%d[ALONG(t%d)];\n", number, step->operands[0]);
}

static bool is_wide(ga_type type) { return type == GA_INT64 || type == GA_UINT64; }

/* What converts in vector instructions where the scalar math does not, or else NULL. */
static const char *vector_conversion(ga_type to, ga_type from) {
  if (to == GA_INT64 && from == GA_DOUBLE)
    return "vector_i64";
  if (to == GA_DOUBLE && from == GA_INT64)
    return "vector_f64";
  if (from == GA_BOOL && (to == GA_DOUBLE || to == GA_SINGLE))
    return "ONE_OR_ZERO";
  if (is_wide(from) || ga_type_is_float(from))
    return NULL;
  return to == GA_DOUBLE ? "(f64)" : to == GA_SINGLE ? "(f32)" : NULL;
}

static loop_kind loop_for_call(const writer *w, const ga_instruction *call) {
  const ga_op *op = &ga_ops[call->op];
  if (op == GA_ROW(philox_low) || op == GA_ROW(philox_high))
    return VECTOR_LOOP;
  for (int k = 0; k < op->arity; k++)
    if (is_wide(step_at(w, call->operands[k])->type))
      return op->cost <= SELECTION_COST && op != GA_ROW(times) ? VECTOR_LOOP : SCALAR_LOOP;
  if (op->cost < LIBRARY_COST)
    return VECTOR_LOOP;
  return op == GA_ROW(mod) || op == GA_ROW(rem) ? SMALL_LOOP : SCALAR_LOOP;
}

/* By what compilers are known to vectorise. A wrong guess costs only time. */
static loop_kind loop_for(const writer *w, const ga_instruction *step) {
  if (w->structure->inset || step->opcode == GA_DO_SCATTER)
    return ORDERED_LOOP;
  if (step->opcode == GA_DO_PROBE || step->opcode == GA_DO_PLACE)
    return VECTOR_LOOP;
  ga_type operand = step_at(w, step->operands[0])->type;
  if (step->opcode == GA_DO_GATHER || ga_type_is_complex(step->type) || ga_type_is_complex(operand))
    return SCALAR_LOOP;
  if (step->opcode == GA_DO_CALL)
    return loop_for_call(w, step);
  bool needs_instruction = (is_wide(step->type) && ga_type_is_float(operand)) ||
                           (is_wide(operand) && ga_type_is_float(step->type));
  return !needs_instruction || vector_conversion(step->type, operand) ? VECTOR_LOOP : SCALAR_LOOP;
}

/* Those of kernels/cpu/optimised/vector_calls.h. */
static bool is_vector_function(const writer *w, const ga_instruction *step) {
  return step->opcode == GA_DO_CALL && !w->structure->inset &&
         (step->work_type == GA_DOUBLE || step->work_type == GA_SINGLE) &&
         (step->op == GA_OP_exp || step->op == GA_OP_sin || step->op == GA_OP_cos ||
          step->op == GA_OP_erf);
}

static void write_vector_function(writer *w, int number) {
  const ga_instruction *call = step_at(w, number);
  enter_any_loop(w);
  use(w, call->operands[0]);
  ga_text_printf(w->text, "    kept%d[lane] = v%d;\n", number, call->operands[0]);
  enter_loop(w, NO_LOOP);
  ga_text_printf(w->text, "  APPLY_TO_ALL(%s%s, kept%d, n);\n", ga_ops[call->op].name,
                 call->type == GA_SINGLE ? "f" : "", number);
  w->is_carried[number] = true;
}

static int operand_count(const ga_instruction *step) {
  switch ((ga_opcode)step->opcode) {
  case GA_DO_CALL: return ga_ops[step->op].arity;
  case GA_DO_SCATTER: return 2;
  case GA_DO_RUN:
  case GA_DO_TAKE: return 0;
  default: return 1;
  }
}

static void write_scatter(const writer *w, int number) {
  static const char *const updates[] = {
      [GA_SCATTER_SET] = "PUT", [GA_SCATTER_MAX] = "SCATTER_MAX", [GA_SCATTER_ADD] = "SCATTER_ADD"};
  const ga_instruction *step = step_at(w, number);
  int place = step->operands[0];
  if (is_regular(w, step) && step->mode == GA_SCATTER_SET)
    ga_text_printf(w->text, "q%d[ALONG(t%d)] = v%d", number, place, step->operands[1]);
  else
    ga_text_printf(w->text, "if (v%d >= 0) %s(q%d + v%d, v%d)", place, updates[step->mode], number,
                   place, step->operands[1]);
}

static void write_conversion(const writer *w, const ga_instruction *step) {
  const char *name = vector_conversion(step->type, step_at(w, step->operands[0])->type);
  if (name)
    ga_text_printf(w->text, "%s(v%d)", name, step->operands[0]);
  else
    ga_write_scalar_step(w->structure, step, w->text);
}

static void write_statement(writer *w, int number) {
  const ga_instruction *step = step_at(w, number);
  int first = step->operands[0];
  if (is_regular(w, step))
    enter_any_loop(w);
  else
    enter_loop(w, loop_for(w, step));
  for (int k = 0; k < operand_count(step); k++)
    use(w, step->operands[k]);
  if (step->opcode == GA_DO_CALL && ga_reads_findings(step))
    use(w, step->operands[2]);
  ga_text_printf(w->text, "    ");
  if (step->opcode < GA_DO_STORE)
    ga_text_printf(w->text, "const %s v%d = ", type_at(w, number), number);
  switch ((ga_opcode)step->opcode) {
  case GA_DO_PLACE: ga_text_printf(w->text, "q%d + ALONG(t%d)", number, first); break;
  case GA_DO_GATHER: ga_text_printf(w->text, "q%d[v%d]", number, first); break;
  case GA_DO_CONVERT: write_conversion(w, step); break;
  case GA_DO_SCATTER: write_scatter(w, number); break;
  case GA_DO_RUN: ga_text_printf(w->text, "run(p, own.at + ALONG(own), &frame)"); break;
  case GA_DO_PROBE: ga_text_printf(w->text, "found |= v%d", first); break;
  default: ga_write_scalar_step(w->structure, step, w->text); break;
  }
  ga_text_printf(w->text, ";\n");
  w->known_in[number] = w->loop;
  if (w->is_carried[number])
    ga_text_printf(w->text, "    kept%d[lane] = v%d;\n", number, number);
}

static void write_output(const writer *w, int number) {
  const ga_instruction *step = step_at(w, number);
  int first = step->operands[0];
  if (step->opcode == GA_DO_STORE)
    ga_text_printf(w->text, "    q%d[ALONG(t%d)] = v%d;\n", number, first, step->operands[1]);
  else if (step->opcode == GA_DO_KEEP)
    ga_text_printf(w->text, "    keeps[lane * spacing] = v%d;\n", first);
  else if (w->structure->parts[step->slot])
    ga_text_printf(w->text, "    values[lane * spacing].part%d = v%d;\n", step->slot, first);
  else
    ga_text_printf(w->text, "    values[lane * spacing] = v%d;\n", first);
}

static void write_outputs(writer *w) {
  enter_any_loop(w);
  for (int k = w->first; k < w->end; k++)
    if (is_output(step_at(w, k)))
      use(w, step_at(w, k)->operands[step_at(w, k)->opcode == GA_DO_STORE]);
  for (int k = w->first; k < w->end; k++)
    if (is_output(step_at(w, k)))
      write_output(w, k);
  enter_loop(w, NO_LOOP);
}

/* Whether an instruction has a statement in its own turn. */
static bool has_turn(const writer *w, const ga_instruction *step) {
  return !is_track(step) && step->opcode != GA_DO_CONSTANT && !is_load(w, step) && !is_output(step);
}

static bool is_last_turn(const writer *w, int number) {
  for (int k = number + 1; k < w->end; k++)
    if (has_turn(w, step_at(w, k)))
      return false;
  return true;
}

/* One side of a branch gives it VALUE. After the last branch, each side has the outputs to itself,
 * which spares them a pass. */
static void write_side(writer *w, int branch, int value, bool is_last) {
  enter_any_loop(w);
  use(w, value);
  if (is_last) {
    ga_text_printf(w->text, "    const %s v%d = v%d;\n", type_at(w, branch), branch, value);
    w->known_in[branch] = w->loop;
    write_outputs(w);
  } else {
    w->is_carried[branch] = true;
    ga_text_printf(w->text, "    kept%d[lane] = v%d;\n", branch, value);
    enter_loop(w, NO_LOOP);
  }
}

/* Later gathers by the same subscript share this one's loop. */
static void write_gathers(writer *w, int first) {
  for (int k = first; k < w->end && step_at(w, k)->opcode < GA_DO_STORE; k++) {
    const ga_instruction *step = step_at(w, k);
    if (step->opcode == GA_DO_GATHER && step->operands[0] == step_at(w, first)->operands[0] &&
        w->known_in[k] < w->first_loop)
      write_statement(w, k);
  }
}

static void write_loops(writer *w) {
  w->first_loop = ++w->loop;
  for (int k = w->first; k < w->end; k++) {
    const ga_instruction *step = step_at(w, k);
    if (step->opcode == GA_DO_ENTER) {
      enter_loop(w, NO_LOOP);
      ga_text_printf(w->text, "  if (t%d.is_live) {\n", step->operands[0]);
    } else if (step->opcode == GA_DO_LEAVE) {
      int branch = step->operands[0];
      bool is_last = is_last_turn(w, k);
      write_side(w, branch, step->operands[1], is_last);
      ga_text_printf(w->text, "  } else {\n");
      write_side(w, branch, step_at(w, branch)->operands[1], is_last);
      ga_text_printf(w->text, "  }\n");
      if (is_last)
        return;
    } else if (is_vector_function(w, step)) {
      write_vector_function(w, k);
    } else if (has_turn(w, step) && step->opcode == GA_DO_GATHER) {
      write_gathers(w, k);
    } else if (has_turn(w, step)) {
      write_statement(w, k);
    }
  }
  write_outputs(w);
}

/* A trial finds out which values need arrays. Gives their number. */
static int choose_arrays(writer *w) {
  GA_LOCAL_TEXT ga_text trial = {0};
  ga_text *text = w->text;
  w->text = &trial;
  write_loops(w);
  w->text = text;
  int arrays = 0;
  for (int k = w->first; k < w->end; k++)
    arrays += w->is_carried[k];
  return arrays;
}

static void write_body(writer *w, int arrays) {
  ga_text_printf(w->text, "  LIMIT_RUN(%d);\n", arrays);
  for (int k = w->first; k < w->end; k++)
    if (is_track(step_at(w, k)))
      write_track(w, k);
  ga_text_printf(w->text, "  if (mode == TRIAL)\n    return n;\n  int outside = 0, found = 0;\n%s",
                 w->structure->inset ? "  Frame frame;\n" : "");
  for (int k = w->first; k < w->end; k++)
    if (!is_track(step_at(w, k)))
      write_declaration(w, k);
  write_loops(w);
  ga_text_printf(w->text, "  raise_flags(p, outside, found);\n");
}

/* Another order can make runs longer only where something divides, and would change a sum. */
static bool may_stride(const writer *w) {
  bool divides = false;
  for (const ga_instruction *step = step_at(w, w->first); step < step_at(w, w->end); step++) {
    if (step->opcode == GA_DO_SCATTER && step->mode != GA_SCATTER_SET)
      return false;
    divides |=
        step->opcode == GA_DO_TERM || step->opcode == GA_DO_JUMP || step->opcode == GA_DO_WITHIN;
  }
  return divides;
}

/* It is a few instructions in one vector loop, and does nothing but yield. */
static bool is_simple(const writer *w) {
  enum { MOST_STATEMENTS = 8 };
  int statements = 0;
  for (const ga_instruction *step = step_at(w, w->first); step < step_at(w, w->end); step++) {
    if (step->opcode == GA_DO_YIELD || (!has_turn(w, step) && !is_output(step)))
      continue;
    if (step->opcode >= GA_DO_STORE || loop_for(w, step) != VECTOR_LOOP ||
        (step->opcode == GA_DO_CALL && step->mode != GA_DOMAIN_SAFE))
      return false;
    statements++;
  }
  return statements <= MOST_STATEMENTS && !w->structure->inset;
}

ga_status ga_emit_runs(const ga_structure *structure, int first, ga_text *text) {
  writer w = {structure, first, first, .text = text};
  while (w.end < structure->length && step_at(&w, w.end)->opcode != GA_DO_FINISH &&
         step_at(&w, w.end)->opcode != GA_DO_PHASE)
    w.end++;
  if (first == 0)
    GA_TRY(ga_source_append(text, "cpu/optimised/tracks.h"));
  int arrays = choose_arrays(&w);
  ga_text_printf(
      text,
      "#undef MAY_STRIDE\n#define MAY_STRIDE %d\n#undef IS_SIMPLE\n#define IS_SIMPLE %d\n"
      "INLINED Index evaluate_run(const Params *p, Track own, Index n, Value *values, "
      "b8 *keeps, long spacing, Mode mode, long only_lane) {\n",
      may_stride(&w), is_simple(&w));
  if (arrays <= MOST_ARRAYS)
    write_body(&w, arrays);
  else
    ga_text_printf(text, "  EVALUATE_ONE_BY_ONE\n");
  ga_text_printf(text, "  return n;\n}\n");
  GA_TRY(ga_source_append(text, "cpu/optimised/blocks.h"));
  char skeleton[64];
  (void)snprintf(skeleton, sizeof skeleton, "cpu/optimised%s",
                 strrchr(structure->form.skeleton, '/'));
  return ga_source_append(text, skeleton);
}
