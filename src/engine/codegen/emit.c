#include "codegen/emit.h"

#include "base/sources.h"
#include "codegen/optimise.h"
#include "codegen/runs.h"
#include "codegen/scalar.h"
#include "codegen/scalar_step.h"

#include <stdio.h>

/* More heavy calls than this cost more in compile time and code size than inlining gains. */
enum { MOST_INLINED_CALLS = 24, HEAVY_COST = 20, MOST_NAMED_OPS = 4 };

/* The generated functions, written side by side in one walk over the instructions. */
typedef struct {
  const ga_structure *structure;
  ga_text places, loaded, fetch, mends, packs, lanes, stores;
  ga_text elements; /* The lanes, once the lines' finish has taken their place. */
  ga_text members, parts;
  int part_count;
  bool finishes;
  unsigned pack_types, word_types;
} sections;

static void free_sections(sections *out) {
  ga_text *all[] = {&out->places, &out->loaded, &out->fetch,    &out->mends,   &out->packs,
                    &out->lanes,  &out->stores, &out->elements, &out->members, &out->parts};
  for (int k = 0; k < GA_COUNT(all); k++)
    ga_text_free(all[k]);
}

static const char *code_of(unsigned type) {
  return type == GA_NUMBER_TYPE ? "Index" : ga_types[type].code;
}

static ga_type operand_type(const sections *out, const ga_instruction *instruction, int operand) {
  return out->structure->code[instruction->operands[operand]].type;
}

/* What a place adds to the one before. ELEMENT is the number of the element, and GROUP that of an
 * element which is as good for dividing. */
static void write_step(const ga_instruction *place, const char *element, const char *group,
                       ga_text *text) {
  if (place->opcode == GA_DO_TERM)
    ga_text_printf(text, "quotient(%s, p->a + %d) * (Index)p->a[%d].as_u64", group, place->divisor,
                   place->slot);
  else if (place->opcode == GA_DO_JUMP)
    ga_text_printf(
        text, "(modulo(%s, p->a + %d)%s >= (Index)p->a[%d].as_u64 ? (Index)p->a[%d].as_u64 : 0)",
        group, place->divisor, group != element ? " + lane" : "", place->slot, place->slot + 1);
  else if (place->mode == GA_START_STRIDED)
    ga_text_printf(text, "(%s) * (Index)p->a[%d].as_u64", element, place->slot);
  else
    ga_text_printf(text, "%s", place->mode == GA_START_ZERO ? "0" : element);
}

/* A function of the skeleton's element, or if it is renumbered, a statement. */
static void emit_place(sections *out, int number, const ga_instruction *place) {
  bool is_renumbered = place->operands[1] != 0;
  ga_text *text = is_renumbered ? &out->lanes : &out->places;
  char element[16] = "i + lane";
  if (is_renumbered) {
    (void)snprintf(element, sizeof element, "v%d", place->operands[1] - 1);
    ga_text_printf(text, "    const Index v%d = ", number);
  } else {
    ga_text_printf(text, "FN Index at%d(const Params *p, Index i, int lane) { return ", number);
  }
  if (place->opcode != GA_DO_START)
    ga_text_printf(text, is_renumbered ? "v%d + " : "at%d(p, i, lane) + ", place->operands[0]);
  write_step(place, element, place->mode == GA_BY_GROUP ? "i" : element, text);
  ga_text_printf(text, is_renumbered ? ";\n" : "; }\n");
}

/* An offset that a place or a value holds. */
static void emit_offset(sections *out, int number) {
  const ga_instruction *offset = &out->structure->code[number];
  ga_text_printf(&out->lanes,
                 offset->opcode >= GA_DO_LOAD ? "v%d"
                 : offset->operands[1]        ? "(Offset)v%d"
                                              : "(Offset)at%d(p, i, lane)",
                 number);
}

static void emit_within(sections *out, const ga_instruction *test) {
  ga_text *text = &out->lanes;
  if (test->mode & GA_WITHIN_STEPS)
    ga_text_printf(text, "within_steps(p->a + %d, ", test->divisor);
  else
    ga_text_printf(text, "within(");
  ga_text_printf(text, "p->a + %d, v%d, ", test->slot, test->operands[0]);
  if (test->mode & GA_WITHIN_CONTINUES)
    ga_text_printf(text, "v%d)", test->operands[1]);
  else
    ga_text_printf(text, "0)");
}

static void emit_yield(sections *out, const ga_instruction *yield) {
  const ga_reducer *reducer = out->structure->parts[yield->slot];
  if (!reducer) {
    ga_text_printf(&out->lanes, "out.value[lane] = v%d", yield->operands[0]);
    return;
  }
  const char *type = code_of(operand_type(out, yield, 0));
  out->part_count++;
  ga_text_printf(&out->lanes, "out.value[lane].part%d = v%d", yield->slot, yield->operands[0]);
  ga_text_printf(&out->members, " %s part%d;", type, yield->slot);
  ga_text_printf(&out->parts, " DO##_%s(part%d, %s, %s_%s, %s_%s)",
                 reducer->ranked ? "RANKED" : "PLAIN", yield->slot, type, reducer->identity, type,
                 reducer->combine, type);
}

static const char *access_style(const ga_instruction *access) {
  return access->mode == GA_BY_GROUP ? "PACKED" : "LANES";
}

/* The condition that a group's lanes are all there, with no jump or row's end between them. */
static void write_wholeness(const ga_structure *structure, const ga_instruction *load,
                            ga_text *text) {
  ga_text_printf(text, "HAS_LANE(LANES - 1)");
  for (const ga_instruction *place = &structure->code[load->operands[0]];
       load->mode == GA_BY_RUN && place->opcode != GA_DO_START;
       place = &structure->code[place->operands[0]]) {
    if (place->mode != GA_BY_GROUP)
      ga_text_printf(text, " && is_clear_of(i, p->a + %d, p->a + %d)", place->divisor,
                     place->divisor);
    if (place->opcode == GA_DO_JUMP)
      ga_text_printf(text, " && is_clear_of(i, p->a + %d, p->a + %d)", place->divisor, place->slot);
  }
}

static void emit_word_fetch(sections *out, int number, const ga_instruction *load) {
  const char *type = code_of(load->type);
  ga_text_printf(&out->fetch, "  const b8 whole%d = ", number);
  write_wholeness(out->structure, load, &out->fetch);
  ga_text_printf(&out->fetch, ";\n  LOAD_%s", load->mode == GA_BY_RUN ? "SHIFTED" : "WORDS");
  ga_text_printf(&out->mends, "  MEND_WORDS");
  for (int k = 0; k < 2; k++)
    ga_text_printf(k ? &out->mends : &out->fetch, "(in.v%d, %s, %d, at%d, whole%d);\n", number,
                   type, load->slot, load->operands[0], number);
}

static void emit_word_load(sections *out, int number, const ga_instruction *load) {
  ga_type bits_type = load->type == GA_SINGLE ? GA_UINT32 : load->type;
  const char *type = code_of(bits_type);
  out->word_types |= 1U << bits_type;
  ga_text_printf(&out->loaded, "  Words_%s v%d;\n", type, number);
  if (load->mode == GA_BY_SKELETON)
    ga_text_printf(&out->places,
                   "typedef %s Staged;\n#define STAGED v%d\n#define STAGED_SLOT %d\n"
                   "#define STAGED_PLACE at%d\n",
                   type, number, load->slot, load->operands[0]);
  else
    emit_word_fetch(out, number, load);
  ga_text_printf(&out->lanes, "%s(LANE_OF_WORDS(in->v%d, %s, lane))",
                 load->type == GA_SINGLE ? "f32_of_word" : "", number, type);
}

static void emit_load(sections *out, int number, const ga_instruction *load) {
  int size = ga_types[load->type].size;
  if (load->mode == GA_BY_SKELETON ||
      (load->mode != GA_BY_LANE && size < 4 && size * out->structure->form.lanes >= 4)) {
    emit_word_load(out, number, load);
    return;
  }
  const char *type = code_of(load->type);
  out->pack_types |= 1U << load->type;
  ga_text_printf(&out->loaded, "  Pack_%s v%d;\n", type, number);
  ga_text_printf(&out->fetch, "  LOAD_%s(in.v%d, %s, %d, at%d);\n", access_style(load), number,
                 type, load->slot, load->operands[0]);
  ga_text_printf(&out->lanes, "in->v%d.at[lane]", number);
}

static void emit_store(sections *out, int number, const ga_instruction *store) {
  const char *type = code_of(store->type);
  out->pack_types |= 1U << store->type;
  ga_text_printf(&out->packs, "  Pack_%s s%d;\n", type, number);
  ga_text_printf(&out->lanes, "s%d.at[lane] = v%d", number, store->operands[1]);
  ga_text_printf(&out->stores, "  STORE_%s(s%d, %s, %d, at%d);\n", access_style(store), number,
                 type, store->slot, store->operands[0]);
}

static void emit_statement(sections *out, int number, const ga_instruction *step) {
  static const char *const scatters[] = {
      [GA_SCATTER_SET] = "PUT", [GA_SCATTER_MAX] = "SCATTER_MAX", [GA_SCATTER_ADD] = "SCATTER_ADD"};
  ga_text *text = &out->lanes;
  const char *type = code_of(step->type);
  int first = step->operands[0];
  ga_text_printf(text, "    ");
  if (step->opcode < GA_DO_STORE)
    ga_text_printf(text, "const %s v%d = ", type, number);

  switch ((ga_opcode)step->opcode) {
  case GA_DO_LOAD: emit_load(out, number, step); break;
  case GA_DO_PLACE:
    ga_text_printf(text, "p->a[%d].as_i64 + ", step->slot);
    emit_offset(out, first);
    break;
  case GA_DO_GATHER:
    ga_text_printf(text, "((const %s *)p->a[%d].pointer)[", type, step->slot);
    emit_offset(out, first);
    ga_text_printf(text, "]");
    break;
  case GA_DO_TOTAL: ga_text_printf(text, "totals.part%d", step->slot); break;
  case GA_DO_NUMBER: ga_text_printf(text, "i + lane"); break;
  case GA_DO_QUOTIENT:
    ga_text_printf(text, "quotient(v%d, p->a + %d)", first, step->divisor);
    break;
  case GA_DO_MODULO: ga_text_printf(text, "modulo(v%d, p->a + %d)", first, step->divisor); break;
  case GA_DO_WITHIN: emit_within(out, step); break;
  case GA_DO_CHOOSE:
    ga_text_printf(text, "v%d != OUTSIDE ? v%d : v%d", first, step->operands[1], step->operands[2]);
    break;
  case GA_DO_ENTER:
    ga_text_printf(text, "%s v%d = v%d;\n    if (v%d != OUTSIDE) {\n", type, number,
                   step->operands[1], first);
    return;
  case GA_DO_LEAVE: ga_text_printf(text, "v%d = v%d;\n    }\n", first, step->operands[1]); return;
  case GA_DO_RUN: ga_text_printf(text, "run(p, i + lane, &frame)"); break;
  case GA_DO_STORE: emit_store(out, number, step); break;
  case GA_DO_SCATTER:
    ga_text_printf(text, "if (v%d >= 0) %s((%s *)p->a[%d].pointer + v%d, v%d)", first,
                   scatters[step->mode], type, step->slot, first, step->operands[1]);
    break;
  case GA_DO_PROBE: ga_text_printf(text, "found |= v%d", first); break;
  case GA_DO_YIELD: emit_yield(out, step); break;
  case GA_DO_KEEP: ga_text_printf(text, "out.keep[lane] = v%d", first); break;
  default: ga_write_scalar_step(out->structure, step, text); break;
  }
  ga_text_printf(text, ";\n");
}

static void append_section(ga_text *text, const char *heading, const ga_text *section) {
  ga_text_printf(text, "%s", heading);
  if (section->length > 0)
    ga_text_append(text, section->data, section->length);
  text->failed |= section->failed;
}

static void emit_types(const sections *out, unsigned *known_packs, unsigned *known_words,
                       ga_text *text) {
  const ga_structure *structure = out->structure;
  if (structure->parts[0]) {
    append_section(text, "typedef struct {", &out->members);
    ga_text_printf(text, " } Value;\n#undef PARTS\n#undef EACH_PART\n#define PARTS %d\n",
                   out->part_count);
    append_section(text, "#define EACH_PART(DO)", &out->parts);
    ga_text_printf(text, "\n");
  } else {
    ga_text_printf(text, "typedef %s Value;\ntypedef %s Result;\n", code_of(structure->value_type),
                   code_of(structure->result_type));
  }
  for (unsigned type = 0; type < GA_TYPE_COUNT; type++) {
    if ((out->pack_types & ~*known_packs) >> type & 1)
      ga_text_printf(text, "DEFINE_PACK(%s);\n", code_of(type));
    if ((out->word_types & ~*known_words) >> type & 1)
      ga_text_printf(text, "DEFINE_WORDS(%s);\n", code_of(type));
  }
  *known_packs |= out->pack_types;
  *known_words |= out->word_types;
}

static void emit_functions(const sections *out, ga_text *text) {
  const char *locals = out->structure->inset ? "  b8 outside = 0, found = 0;\n  Frame frame;\n"
                                             : "  b8 outside = 0, found = 0;\n";
  append_section(text, "typedef struct {\n  Value value[LANES];\n  b8 keep[LANES];\n} Values;\n",
                 &out->places);
  append_section(text, "typedef struct {\n", &out->loaded);
  append_section(
      text,
      "} Loaded;\nFN Loaded fetch_group(const Params *p, Index i, b8 is_full) {\n  Loaded in;\n",
      &out->fetch);
  append_section(text, "", &out->mends);
  ga_text_printf(
      text, "  return in;\n}\n"
            "FN Values evaluate_group(const Params *p, Index i, const Loaded *in, b8 is_full) {\n"
            "  Values out = {};\n");
  append_section(text, locals, &out->packs);
  append_section(text, "  EACH_LANE(lane) {\n", out->finishes ? &out->elements : &out->lanes);
  append_section(text, "  }\n", &out->stores);
  ga_text_printf(text, "  raise_flags(p, outside, found);\n  return out;\n}\n");
  if (out->structure->parts[0]) {
    ga_text_printf(text, "FN void finish(const Params *p, Index i, Value totals) {\n"
                         "  const int lane = 0;\n");
    append_section(text, locals, out->finishes ? &out->lanes : &(ga_text){0});
    ga_text_printf(text, "  raise_flags(p, outside, found);\n}\n");
  }

  const ga_reducer *reducer = out->structure->reducer;
  const char *type = code_of(out->structure->value_type);
  if (reducer)
    ga_text_printf(text, "#define RANKED %d\n#define IDENTITY %s_%s\n#define COMBINE %s_%s\n",
                   reducer->ranked, reducer->identity, type, reducer->combine, type);
}

/* Gives the number of the instruction at which the phase ends. */
static int emit_phase(sections *out, int first) {
  int k = first;
  for (; k < out->structure->length && out->structure->code[k].opcode != GA_DO_PHASE; k++) {
    const ga_instruction *step = &out->structure->code[k];
    if (step->opcode == GA_DO_FINISH) {
      out->finishes = true;
      out->elements = out->lanes;
      out->lanes = (ga_text){0};
    } else if (step->opcode < GA_DO_LOAD) {
      emit_place(out, k, step);
    } else {
      emit_statement(out, k, step);
    }
  }
  return k;
}

/* Each phase is followed by a copy of the skeleton. The last of those defines the kernel. */
static ga_status emit_body(const ga_structure *structure, bool is_optimised, ga_text *text) {
  unsigned known_packs = 0;
  unsigned known_words = 0;
  if (structure->inset)
    ga_text_printf(text, "%s", structure->inset->source);
  for (int phase = 0, next = 0; next <= structure->length; phase++, next++) {
    __attribute__((cleanup(free_sections))) sections out = {.structure = structure};
    int first = next;
    next = emit_phase(&out, first);
    ga_text_printf(text, "#undef PHASE\n#define PHASE %d\n", phase);
    if (next == structure->length) {
      ga_text_printf(text, "#define RUN_PHASES(...) run_phase0(__VA_ARGS__)");
      for (int later = 1; later <= phase; later++)
        ga_text_printf(text, "; BETWEEN_PHASES; run_phase%d(__VA_ARGS__)", later);
      ga_text_printf(text, "\n");
    }
    emit_types(&out, &known_packs, &known_words, text);
    emit_functions(&out, text);
    GA_TRY(is_optimised ? ga_emit_runs(structure, first, text)
                        : ga_source_append(text, structure->form.skeleton));
  }
  return GA_OK;
}

static bool is_long(const ga_structure *structure) {
  if (structure->inset)
    return structure->inset->is_long;
  int heavy_calls = 0;
  for (const ga_instruction *step = structure->code; step < structure->code + structure->length;
       step++)
    if (step->opcode == GA_DO_CALL)
      heavy_calls +=
          ga_ops[step->op].cost * (ga_type_is_complex(step->work_type) ? 6 : 1) >= HEAVY_COST;
  return heavy_calls * structure->form.lanes * structure->form.unroll > MOST_INLINED_CALLS;
}

static const char *word_for(const ga_structure *structure, const ga_instruction *step) {
  bool is_computed = structure->code[step->operands[0]].opcode >= GA_DO_LOAD;
  switch (step->opcode) {
  case GA_DO_CALL: return ga_ops[step->op].name;
  case GA_DO_RUN: return "function";
  case GA_DO_GATHER: return is_computed ? "gather" : NULL;
  case GA_DO_SCATTER: return is_computed ? "scatter" : NULL;
  case GA_DO_LEAVE:
  case GA_DO_CHOOSE: return "assign";
  default: return NULL;
  }
}

/* For profilers: the skeleton or reducer, then the outermost operations, each once. */
static void name_kernel(const ga_structure *structure, char *name, size_t room) {
  const char *slash = strrchr(structure->form.skeleton, '/');
  const char *stem = slash ? slash + 1 : structure->form.skeleton;
  const ga_reducer *reducer = structure->reducer ? structure->reducer : structure->parts[0];
  size_t used = (size_t)snprintf(name, room, "ga_%.*s%s%s", (int)strcspn(stem, "."), stem,
                                 reducer ? "_" : "", reducer ? reducer->name : "");
  const char *words[MOST_NAMED_OPS];
  int count = 0;
  for (int k = structure->length - 1; k >= 0 && count < MOST_NAMED_OPS; k--) {
    const char *word = word_for(structure, &structure->code[k]);
    for (int earlier = 0; word && earlier < count; earlier++)
      word = strcmp(word, words[earlier]) == 0 ? NULL : word;
    if (word)
      words[count++] = word;
  }
  if (count == 0 && strncmp(stem, "map", 3) == 0)
    words[count++] = "copy";
  for (int k = 0; k < count && used < room; k++)
    used += (size_t)snprintf(name + used, room - used, "_%s", words[k]);
}

ga_status ga_emit(const ga_structure *structure, const char *prelude, ga_kernel_text *text) {
  const ga_form *form = &structure->form;
  ga_text *source = &text->source;
  name_kernel(structure, text->name, sizeof text->name);
  ga_text_printf(source,
                 "#define KERNEL_NAME %s\n#define LANES %d\n#define UNROLL %d\n#define ITEMS %d\n"
                 "#define VARIANT %d\n#define WIDE %d\n#define RAGGED %d\n#define SLOTS %d\n"
                 "#define HEAVY %s\n",
                 text->name, form->lanes, form->unroll, form->items, form->variant, structure->wide,
                 structure->ragged, (int)ga_max(structure->slot_count, 1),
                 is_long(structure) ? "SLOW" : "FN");
  GA_TRY(ga_source_append(source, prelude));
  GA_TRY(ga_source_append(source, "fused/fused.h"));
  GA_LOCAL_TEXT ga_text body = {0};
  /* A skeleton that serves both devices has no loops over runs. */
  bool has_runs = ga_is_optimised(source) && strncmp(form->skeleton, "cpu/", 4) == 0;
  GA_TRY(emit_body(structure, has_runs, &body));
  GA_TRY(ga_scalar_math_for(&body, source));
  ga_text_append(source, body.data, body.length);
  return ga_text_status(source);
}
