#include "codegen/emit.h"

#include "base/sources.h"
#include "codegen/scalar.h"

#include <stdio.h>

/* More heavy calls than this cost more in compile time and code size than inlining gains. */
enum { MOST_INLINED_CALLS = 24, HEAVY_COST = 20, MOST_NAMED_OPS = 4 };

/* The generated functions, written side by side in one walk over the instructions. */
typedef struct {
  const ga_structure *structure;
  ga_text places, loaded, fetch, mends, packs, lanes, stores;
  unsigned pack_types, word_types;
} sections;

static void free_sections(sections *out) {
  ga_text *all[] = {&out->places, &out->loaded, &out->fetch, &out->mends,
                    &out->packs,  &out->lanes,  &out->stores};
  for (int k = 0; k < GA_COUNT(all); k++)
    ga_text_free(all[k]);
}

static const char *code_of(unsigned type) { return ga_types[type].code; }

static ga_type operand_type(const sections *out, const ga_instruction *instruction, int operand) {
  return out->structure->code[instruction->operands[operand]].type;
}

static void emit_place(sections *out, int number, const ga_instruction *place) {
  static const char *const starts[] = {[GA_START_ZERO] = "0", [GA_START_UNIT] = "i + lane"};
  ga_text *text = &out->places;
  bool grouped = place->mode == GA_BY_GROUP;
  ga_text_printf(text, "FN Index at%d(const Params *p, Index i, int lane) { return ", number);
  if (place->opcode != GA_DO_START)
    ga_text_printf(text, "at%d(p, i, lane) + ", place->operands[0]);

  if (place->opcode == GA_DO_TERM)
    ga_text_printf(text, "quotient(%s, p->a + %d) * (Index)p->a[%d].as_u64",
                   grouped ? "i" : "i + lane", place->divisor, place->slot);
  else if (place->opcode == GA_DO_JUMP)
    ga_text_printf(
        text, "(modulo(%s, p->a + %d)%s >= (Index)p->a[%d].as_u64 ? (Index)p->a[%d].as_u64 : 0)",
        grouped ? "i" : "i + lane", place->divisor, grouped ? " + lane" : "", place->slot,
        place->slot + 1);
  else if (place->mode == GA_START_STRIDED)
    ga_text_printf(text, "(i + lane) * (Index)p->a[%d].as_u64", place->slot);
  else
    ga_text_printf(text, "%s", starts[place->mode]);
  ga_text_printf(text, "; }\n");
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

static void emit_conversion(ga_text *text, ga_type to, ga_type from, int value) {
  ga_write_conversion_name(text, to, from);
  ga_text_printf(text, "(v%d)", value);
}

static void emit_function(sections *out, const ga_instruction *call, const char *suffix) {
  const ga_op *op = &ga_ops[call->op];
  uint8_t types[GA_MAX_OPERANDS] = {0};
  for (int k = 0; k < op->arity; k++)
    types[k] = operand_type(out, call, k);
  ga_write_operation_name(&out->lanes, op, suffix, call->work_type, types);
  for (int k = 0; k < op->arity; k++)
    ga_text_printf(&out->lanes, "%sv%d", k ? ", " : "(", call->operands[k]);
  ga_text_printf(&out->lanes, ")");
}

/* Outside the real domain the first operand turns complex; inside it, the result does. */
static void emit_promoted_call(sections *out, const ga_instruction *call) {
  const ga_op *op = &ga_ops[call->op];
  const char *type = code_of(call->type);
  emit_function(out, call, "_outside");
  ga_text_printf(&out->lanes, " ? %s%s_%s(make_%s(v%d, 0)", op->name, op->arity > 1 ? "_tr" : "",
                 type, type, call->operands[0]);
  if (op->arity > 1)
    ga_text_printf(&out->lanes, ", v%d", call->operands[1]);
  ga_text_printf(&out->lanes, ") : make_%s(", type);
  emit_function(out, call, "");
  ga_text_printf(&out->lanes, ", 0)");
}

static void emit_call(sections *out, const ga_instruction *call) {
  if (call->mode == GA_DOMAIN_PROMOTED) {
    emit_promoted_call(out, call);
    return;
  }
  emit_function(out, call, "");
  if (call->mode == GA_DOMAIN_CHECKED) {
    ga_text_printf(&out->lanes, ";\n    outside |= ");
    emit_function(out, call, "_outside");
  }
}

static void emit_statement(sections *out, int number, const ga_instruction *step) {
  static const char *const scatters[] = {
      [GA_SCATTER_SET] = "PUT", [GA_SCATTER_MAX] = "ATOMIC_MAX", [GA_SCATTER_ADD] = "ATOMIC_ADD"};
  ga_text *text = &out->lanes;
  const char *type = code_of(step->type);
  int first = step->operands[0];
  ga_text_printf(text, "    ");
  if (step->opcode < GA_DO_STORE)
    ga_text_printf(text, "const %s v%d = ", type, number);

  switch ((ga_opcode)step->opcode) {
  case GA_DO_LOAD: emit_load(out, number, step); break;
  case GA_DO_PLACE:
    ga_text_printf(text, "p->a[%d].as_i64 + (Offset)at%d(p, i, lane)", step->slot, first);
    break;
  case GA_DO_GATHER:
    ga_text_printf(text, "((const %s *)p->a[%d].pointer)[v%d]", type, step->slot, first);
    break;
  case GA_DO_CONSTANT:
    if (step->type == GA_COMPLEX_DOUBLE)
      ga_text_printf(text, "make_c64(p->a[%d].as_f64, p->a[%d].as_f64)", step->slot,
                     step->slot + 1);
    else
      ga_text_printf(text, "p->a[%d].as_%s", step->slot, type);
    break;
  case GA_DO_CONVERT: emit_conversion(text, step->type, operand_type(out, step, 0), first); break;
  case GA_DO_CALL: emit_call(out, step); break;
  case GA_DO_TAKE: ga_text_printf(text, "frame.out%d", step->slot); break;
  case GA_DO_GIVE: ga_text_printf(text, "frame.in%d = v%d", step->slot, first); break;
  case GA_DO_RUN:
    ga_text_printf(&out->packs, "  Frame frame;\n");
    ga_text_printf(text, "run(p, i + lane, &frame)");
    break;
  case GA_DO_STORE: emit_store(out, number, step); break;
  case GA_DO_SCATTER:
    ga_text_printf(text, "if (v%d >= 0) %s((%s *)p->a[%d].pointer + v%d, v%d)", first,
                   scatters[step->mode], type, step->slot, first, step->operands[1]);
    break;
  case GA_DO_PROBE: ga_text_printf(text, "found |= v%d", first); break;
  case GA_DO_YIELD:
    if (out->structure->yields > 1)
      ga_text_printf(text, "out.value[lane].parts[%d] = v%d", step->slot, first);
    else
      ga_text_printf(text, "out.value[lane] = v%d", first);
    break;
  case GA_DO_KEEP: ga_text_printf(text, "out.keep[lane] = v%d", first); break;
  default: break;
  }
  ga_text_printf(text, ";\n");
}

static void append_section(ga_text *text, const char *heading, const ga_text *section) {
  ga_text_printf(text, "%s", heading);
  ga_text_append(text, section->data, section->length);
  text->failed |= section->failed;
}

static void emit_body(const ga_structure *structure, ga_text *text) {
  __attribute__((cleanup(free_sections))) sections out = {.structure = structure};
  for (int k = 0; k < structure->length; k++) {
    if (structure->code[k].opcode < GA_DO_LOAD)
      emit_place(&out, k, &structure->code[k]);
    else
      emit_statement(&out, k, &structure->code[k]);
  }

  if (structure->inset)
    ga_text_printf(text, "%s", structure->inset->source);
  if (structure->yields > 1)
    ga_text_printf(text, "#define PARTS %d\ntypedef struct {\n  %s parts[PARTS];\n} Value;\n",
                   structure->yields, code_of(structure->value_type));
  else
    ga_text_printf(text, "typedef %s Value;\n", code_of(structure->value_type));
  ga_text_printf(text, "typedef %s Result;\n", code_of(structure->result_type));
  for (unsigned type = 0; type < GA_TYPE_COUNT; type++) {
    if (out.pack_types >> type & 1)
      ga_text_printf(text, "DEFINE_PACK(%s);\n", code_of(type));
    if (out.word_types >> type & 1)
      ga_text_printf(text, "DEFINE_WORDS(%s);\n", code_of(type));
  }
  append_section(text, "typedef struct {\n  Value value[LANES];\n  b8 keep[LANES];\n} Values;\n",
                 &out.places);
  append_section(text, "typedef struct {\n", &out.loaded);
  append_section(
      text,
      "} Loaded;\nFN Loaded fetch_group(const Params *p, Index i, b8 is_full) {\n  Loaded in;\n",
      &out.fetch);
  append_section(text, "", &out.mends);
  append_section(
      text,
      "  return in;\n}\n"
      "FN Values evaluate_group(const Params *p, Index i, const Loaded *in, b8 is_full) {\n"
      "  Values out = {0};\n  b8 outside = 0, found = 0;\n",
      &out.packs);
  append_section(text, "  EACH_LANE(lane) {\n", &out.lanes);
  append_section(text, "  }\n", &out.stores);
  ga_text_printf(text, "  if (outside)\n    raise_flag(p, GA_FLAG_DOMAIN);\n"
                       "  if (found)\n    raise_flag(p, GA_FLAG_PROBE);\n  return out;\n}\n");

  const ga_reducer *reducer = structure->reducer;
  if (reducer)
    ga_text_printf(text, "#define RANKED %d\n#define IDENTITY %s_%s\n#define COMBINE %s_%s\n",
                   reducer->ranked, reducer->identity, code_of(structure->value_type),
                   reducer->combine, code_of(structure->value_type));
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

static const char *word_for(const ga_instruction *step) {
  switch (step->opcode) {
  case GA_DO_CALL: return ga_ops[step->op].name;
  case GA_DO_RUN: return "function";
  case GA_DO_GATHER: return "gather";
  case GA_DO_SCATTER: return "scatter";
  default: return NULL;
  }
}

/* For profilers: the skeleton or reducer, then the outermost operations, each once. */
static void name_kernel(const ga_structure *structure, char *name, size_t room) {
  const char *slash = strrchr(structure->form.skeleton, '/');
  const char *stem = slash ? slash + 1 : structure->form.skeleton;
  size_t used = (size_t)snprintf(name, room, "ga_%.*s%s%s", (int)strcspn(stem, "."), stem,
                                 structure->reducer ? "_" : "",
                                 structure->reducer ? structure->reducer->name : "");
  const char *words[MOST_NAMED_OPS];
  int count = 0;
  for (int k = structure->length - 1; k >= 0 && count < MOST_NAMED_OPS; k--) {
    const char *word = word_for(&structure->code[k]);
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
  emit_body(structure, &body);
  GA_TRY(ga_scalar_math_for(&body, source));
  ga_text_append(source, body.data, body.length);
  return ga_source_append(source, form->skeleton);
}
