#include "codegen/program.h"

#include "array/tape.h"
#include "codegen/cache.h"
#include "codegen/emit.h"

enum { MOST_LANES = 16, LONG_RUN = 128, WORD_BYTES = 4, NARROW_LIMIT = INT32_MAX };

void ga_program_begin(ga_program *program, ga_pattern pattern, int64_t count) {
  memset(&program->structure, 0, offsetof(ga_structure, code));
  program->structure.wide = count > NARROW_LIMIT;
  program->arguments.geometry =
      (ga_geometry){.count = count, .inner = 1, .length = count, .outer = 1};
  program->work =
      (ga_work){.pattern = pattern, .count = count, .widest_bytes = 1, .aligned_lanes = MOST_LANES};
  program->overflowed = program->has_checks = program->is_planned = program->guards_scatter = false;
  program->numbering = program->access_count = program->first_shared_access = 0;
}

static int add(ga_program *program, ga_instruction instruction) {
  if (program->structure.length == GA_MAX_INSTRUCTIONS) {
    program->overflowed = true;
    return 0;
  }
  program->structure.code[program->structure.length] = instruction;
  return program->structure.length++;
}

static uint16_t add_slots(ga_program *program, const void *words, int count) {
  uint16_t first = program->structure.slot_count;
  if (first + count > GA_MAX_SLOTS) {
    program->overflowed = true;
    return 0;
  }
  memcpy(program->arguments.slots + first, words, (size_t)count * sizeof(ga_slot));
  program->structure.slot_count = (uint16_t)(first + count);
  return first;
}

/* The largest number of lanes that divides X. */
static uint8_t lanes_dividing(int64_t x) {
  return (uint8_t)(1 << __builtin_ctzll((uint64_t)x | MOST_LANES));
}

static int note_access(ga_program *program, int instruction, int64_t group_lanes) {
  if (!program->overflowed) {
    program->accesses[program->access_count++] = (uint16_t)instruction;
    program->group_lanes[instruction] = (uint8_t)group_lanes;
  }
  return instruction;
}

/* Adds a place or a load with its slots, unless an equal one is there already. */
static int share(ga_program *program, ga_instruction wanted, const void *words, int count,
                 int64_t group_lanes) {
  wanted.operands[1] = (uint16_t)program->numbering;
  for (int k = program->first_shared_access; k < program->access_count; k++) {
    const ga_instruction *other = &program->structure.code[program->accesses[k]];
    if (other->opcode == wanted.opcode && other->operands[0] == wanted.operands[0] &&
        other->operands[1] == wanted.operands[1] && other->mode == wanted.mode &&
        other->type == wanted.type && other->divisor == wanted.divisor &&
        memcmp(program->arguments.slots + other->slot, words, (size_t)count * sizeof(ga_slot)) == 0)
      return program->accesses[k];
  }
  wanted.slot = add_slots(program, words, count);
  return note_access(program, add(program, wanted), group_lanes);
}

static bool divides(const ga_instruction *instruction) {
  ga_opcode opcode = instruction->opcode;
  return opcode == GA_DO_TERM || opcode == GA_DO_JUMP || opcode == GA_DO_QUOTIENT ||
         opcode == GA_DO_MODULO ||
         (opcode == GA_DO_WITHIN && (instruction->mode & GA_WITHIN_STEPS));
}

static uint16_t divisor_slots(ga_program *program, int64_t divisor) {
  for (int k = 0; k < program->access_count; k++) {
    const ga_instruction *other = &program->structure.code[program->accesses[k]];
    if (divides(other) && program->arguments.slots[other->divisor].integer == divisor)
      return other->divisor;
  }
  return add_slots(program, (int64_t[]){divisor, 0, 0}, 3);
}

static int extend_place(ga_program *program, ga_opcode opcode, int place, int64_t divisor,
                        const int64_t *words, int count) {
  ga_instruction next = {
      .opcode = opcode, .operands = {(uint16_t)place}, .divisor = divisor_slots(program, divisor)};
  return share(program, next, words, count, lanes_dividing(divisor));
}

typedef struct {
  int instruction;
  int64_t packed_lanes; /* So many neighbouring elements are always neighbours in memory. */
  bool is_uniform;      /* Neighbouring elements mostly share one place. */
  bool has_runs;        /* Neighbouring elements are mostly neighbours in memory. */
  int64_t cross_stride; /* 1 or -1 if a later dimension is the one that runs through memory. */
} place;

static int start_place(ga_program *program, int64_t stride) {
  ga_start_mode mode = stride == 0 ? GA_START_ZERO : stride == 1 ? GA_START_UNIT : GA_START_STRIDED;
  ga_instruction start = {.opcode = GA_DO_START, .mode = mode};
  return share(program, start, &stride, mode == GA_START_STRIDED, 0);
}

/* With q(k) = i / (the elements below dimension k), the offset is the sum of q(k) times what that
 * dimension's stride adds to running on from the one before. Dimensions that add nothing vanish. */
static place add_place(ga_program *program, const ga_view *view) {
  place result = {-1, 1, true, false, 0};
  int64_t below = 1;
  int64_t first_stride = 0;
  int64_t run_on = 0;
  for (int k = 0; k < view->shape.ndims; below *= view->shape.dims[k++]) {
    if (view->shape.dims[k] == 1)
      continue;
    int64_t stride = view->strides[k];
    int64_t delta = stride - run_on;
    run_on = stride * view->shape.dims[k];
    if (result.instruction < 0) {
      first_stride = stride;
      result = (place){start_place(program, stride), stride == 1 ? MOST_LANES : 1, stride == 0,
                       stride == 1, 0};
    } else if (delta != 0) {
      result.instruction = extend_place(program, GA_DO_TERM, result.instruction, below, &delta, 1);
      result.packed_lanes = ga_min(result.packed_lanes, lanes_dividing(below | delta));
      result.has_runs &= below >= LONG_RUN;
    }
    if (llabs(stride) == 1 && llabs(first_stride) > 1 && !program->numbering) {
      result.cross_stride = stride;
      program->work.transposed_step = below;
      program->work.transposed_length = view->shape.dims[k];
    }
  }
  if (result.instruction < 0)
    result.instruction = start_place(program, 0);

  for (const ga_jump *jump = view->jumps; jump < view->jumps + view->jump_count; jump++) {
    result.instruction = extend_place(program, GA_DO_JUMP, result.instruction, jump->period,
                                      (int64_t[]){jump->threshold, jump->delta}, 2);
    result.packed_lanes =
        ga_min(result.packed_lanes, lanes_dividing(jump->period | jump->threshold | jump->delta));
    result.has_runs &= jump->period >= LONG_RUN;
  }
  ga_span span = ga_view_span(view);
  program->structure.wide |= span.highest - span.lowest > NARROW_LIMIT;
  return result;
}

/* Gives the lanes that one instruction can move, and tells the planner. */
static int64_t account_for_access(ga_program *program, ga_type type, const void *first, place at) {
  int64_t size = ga_types[type].size;
  int64_t alignment = lanes_dividing((int64_t)(uintptr_t)first);
  int64_t lanes =
      ga_min(at.packed_lanes, alignment == MOST_LANES ? MOST_LANES : ga_max(alignment / size, 1));
  if (!at.is_uniform) {
    program->work.widest_bytes = (int)ga_max(program->work.widest_bytes, size);
    if (!at.has_runs)
      program->work.aligned_lanes = (int)ga_min(program->work.aligned_lanes, lanes);
  }
  return lanes;
}

int ga_program_load(ga_program *program, ga_type type, void *first, const ga_view *view) {
  place at = add_place(program, view);
  if (program->numbering) {
    at = (place){at.instruction, 1, at.is_uniform, false, 0};
    account_for_access(program, type, first, at);
    program->work.loaded_bytes += at.is_uniform ? 0 : ga_types[type].size;
    program->work.cost += 4;
    ga_instruction load = {
        .opcode = GA_DO_GATHER, .type = type, .operands = {(uint16_t)at.instruction}};
    return share(program, load, &first, 1, 0);
  }
  at.has_runs &= ga_types[type].size < WORD_BYTES;
  int before = program->structure.length;
  ga_instruction load = {
      .opcode = GA_DO_LOAD, .type = type, .operands = {(uint16_t)at.instruction}};
  int value = share(program, load, &first, 1, account_for_access(program, type, first, at));
  if (value >= before) {
    program->has_runs[value] = at.has_runs;
    program->work.loaded_bytes += at.is_uniform ? 0 : ga_types[type].size;
    program->work.cost += 2;
    program->work.transposed_accesses += at.cross_stride != 0;
  }
  if (at.cross_stride == 1 && view->jump_count == 0) {
    program->work.stageable_bytes = ga_types[type].size;
    program->stageable_load = (uint16_t)value;
  }
  return value;
}

void ga_program_store(ga_program *program, int value, void *first, const ga_view *view) {
  place at = add_place(program, view);
  if (program->numbering) {
    ga_program_scatter(program, GA_SCATTER_SET, value, first, at.instruction);
    return;
  }
  at.has_runs = false;
  program->work.transposed_accesses += at.cross_stride != 0;
  ga_type type = program->structure.code[value].type;
  ga_instruction store = {.opcode = GA_DO_STORE,
                          .type = type,
                          .operands = {(uint16_t)at.instruction, (uint16_t)value},
                          .slot = add_slots(program, &first, 1)};
  note_access(program, add(program, store), account_for_access(program, type, first, at));
}

static int add_offset(ga_program *program, uint8_t type, const ga_view *view) {
  place at = add_place(program, view);
  program->work.transposed_accesses += at.cross_stride != 0;
  return add(program, (ga_instruction){.opcode = GA_DO_PLACE,
                                       .type = type,
                                       .operands = {(uint16_t)at.instruction},
                                       .slot = add_slots(program, &view->offset, 1)});
}

int ga_program_place(ga_program *program, const ga_view *view) {
  return add_offset(program, GA_INT64, view);
}

int ga_program_renumber(ga_program *program, const ga_view *view) {
  return add_offset(program, GA_NUMBER_TYPE, view);
}

int ga_program_number(ga_program *program) {
  if (program->numbering)
    return program->numbering - 1;
  return add(program, (ga_instruction){.opcode = GA_DO_NUMBER, .type = GA_NUMBER_TYPE});
}

static int divide(ga_program *program, ga_opcode opcode, int number, int64_t divisor) {
  ga_instruction division = {.opcode = opcode,
                             .type = GA_NUMBER_TYPE,
                             .operands = {(uint16_t)number},
                             .divisor = divisor_slots(program, divisor)};
  return note_access(program, add(program, division), 0);
}

int ga_program_locate(ga_program *program, const ga_box *box, int64_t numel) {
  int number = ga_program_number(program);
  int within = 0;
  int64_t stride = 1;
  for (int k = 0; k < box->side_count; stride *= box->sides[k++].count) {
    const struct ga_side *side = &box->sides[k];
    int coordinate = k > 0 ? divide(program, GA_DO_QUOTIENT, number, side->below) : number;
    if (side->below * side->length < numel)
      coordinate = divide(program, GA_DO_MODULO, coordinate, side->length);
    bool steps = side->step > 1;
    ga_instruction test = {.opcode = GA_DO_WITHIN,
                           .mode = (steps ? GA_WITHIN_STEPS : 0) | (k ? GA_WITHIN_CONTINUES : 0),
                           .type = GA_NUMBER_TYPE,
                           .operands = {(uint16_t)coordinate, (uint16_t)within},
                           .divisor = steps ? divisor_slots(program, side->step) : 0};
    test.slot = add_slots(program, (int64_t[]){side->first, side->count, stride}, 3);
    within = note_access(program, add(program, test), 0);
    program->work.cost += 8;
  }
  return within;
}

int ga_program_control(ga_program *program, ga_opcode opcode, int type, const int *operands) {
  ga_instruction control = {.opcode = opcode, .type = (uint8_t)type};
  for (int k = 0; k < GA_MAX_OPERANDS; k++)
    control.operands[k] = (uint16_t)operands[k];
  if (opcode == GA_DO_PHASE)
    program->first_shared_access = program->access_count;
  return add(program, control);
}

int ga_program_reduce(ga_program *program, const ga_reducer *reducer, int value) {
  program->structure.parts[program->structure.yields] = reducer;
  ga_program_report(program, GA_DO_YIELD, value);
  return program->structure.yields - 1;
}

int ga_program_total(ga_program *program, ga_type type, int part) {
  return add(program,
             (ga_instruction){.opcode = GA_DO_TOTAL, .type = type, .slot = (uint16_t)part});
}

/* No memory has a negative address. These are as well aligned as any buffer. */
enum { PLACEHOLDER_STEP = -256 };

void *ga_program_placeholder(int number) {
  return (ga_slot){.integer = (int64_t)PLACEHOLDER_STEP * (number + 1)}.pointer;
}

static bool has_address(const ga_instruction *step) {
  return step->opcode == GA_DO_LOAD || step->opcode == GA_DO_GATHER ||
         step->opcode == GA_DO_STORE || step->opcode == GA_DO_SCATTER;
}

void ga_program_bind(ga_program *program, void *const *addresses) {
  for (int k = 0; k < program->structure.length; k++) {
    const ga_instruction *step = &program->structure.code[k];
    ga_slot *slot = &program->arguments.slots[step->slot];
    if (has_address(step) && slot->integer < 0)
      slot->pointer = addresses[slot->integer / PLACEHOLDER_STEP - 1];
  }
}

int ga_program_gather(ga_program *program, ga_type type, void *origin, int offset) {
  program->work.cost += 4;
  return add(program, (ga_instruction){.opcode = GA_DO_GATHER,
                                       .type = type,
                                       .operands = {(uint16_t)offset},
                                       .slot = add_slots(program, &origin, 1)});
}

void ga_program_scatter(ga_program *program, ga_scatter_mode mode, int value, void *origin,
                        int offset) {
  if (mode != GA_SCATTER_SET)
    program->work.private_run = program->work.count;
  add(program, (ga_instruction){.opcode = GA_DO_SCATTER,
                                .mode = mode,
                                .type = program->structure.code[value].type,
                                .operands = {(uint16_t)offset, (uint16_t)value},
                                .slot = add_slots(program, &origin, 1)});
}

int ga_program_constant(ga_program *program, ga_type type, ga_scalar value, int parameter) {
  uint16_t slot = add_slots(program, &value, type == GA_COMPLEX_DOUBLE ? 2 : 1);
  program->parameters[slot] = parameter;
  return add(program, (ga_instruction){.opcode = GA_DO_CONSTANT, .type = type, .slot = slot});
}

int ga_program_convert(ga_program *program, ga_type type, int value) {
  if (program->structure.code[value].type == type)
    return value;
  program->work.cost += 2;
  return add(program, (ga_instruction){
                          .opcode = GA_DO_CONVERT, .type = type, .operands = {(uint16_t)value}});
}

int ga_program_call(ga_program *program, const ga_op *op, ga_domain domain, ga_type work_type,
                    ga_type type, const int *operands) {
  ga_instruction call = {.opcode = GA_DO_CALL,
                         .mode = domain,
                         .type = type,
                         .work_type = work_type,
                         .op = (uint16_t)(op - ga_ops)};
  for (int k = 0; k < op->arity; k++)
    call.operands[k] = (uint16_t)operands[k];
  program->has_checks |= domain == GA_DOMAIN_CHECKED;
  program->work.cost += op->cost * (ga_type_has_kind(work_type, GA_KIND_COMPLEX) ? 6 : 1);
  return add(program, call);
}

void ga_program_doubt(ga_program *program, int call, int k, int doubt, int findings) {
  if (program->overflowed)
    return;
  program->structure.code[call].doubts[k] = (uint8_t)doubt;
  if (doubt >= GA_BY_FINDING)
    program->structure.code[call].operands[2] = (uint16_t)findings;
}

void ga_program_drop_findings(ga_program *program) {
  ga_instruction *code = program->structure.code;
  for (ga_instruction *call = code; call < code + program->structure.length; call++) {
    if (call->opcode != GA_DO_CALL || !ga_reads_findings(call))
      continue;
    code[call->operands[2]].opcode = GA_DO_CONSTANT;
    program->parameters[code[call->operands[2]].slot] = 0;
    for (int k = 0; k < GA_COUNT(call->doubts); k++)
      call->doubts[k] = call->doubts[k] == GA_BY_ELEMENT ? GA_BY_ELEMENT : GA_NO_DOUBT;
  }
}

void ga_program_run(ga_program *program, const ga_inset *inset, int cost, int count,
                    const int *values) {
  for (int k = 0; k < count; k++)
    add(program, (ga_instruction){
                     .opcode = GA_DO_GIVE, .operands = {(uint16_t)values[k]}, .slot = (uint16_t)k});
  add(program, (ga_instruction){.opcode = GA_DO_RUN});
  program->structure.inset = inset;
  program->work.cost += cost;
}

int ga_program_take(ga_program *program, ga_type type, int output) {
  return add(program,
             (ga_instruction){.opcode = GA_DO_TAKE, .type = type, .slot = (uint16_t)output});
}

void ga_program_report(ga_program *program, ga_opcode opcode, int value) {
  uint16_t slot = opcode == GA_DO_YIELD ? program->structure.yields++ : 0;
  add(program, (ga_instruction){.opcode = opcode, .operands = {(uint16_t)value}, .slot = slot});
}

/* Exact for dividends below 2^(bits - 1), as the quotient in kernels/fused/fused.h computes it. */
static void prepare_divisor(ga_slot *slots, int bits) {
  uint64_t divisor = (uint64_t)slots[0].integer;
  int log = ga_ceil_log2(slots[0].integer);
  __extension__ unsigned __int128 scale = (unsigned __int128)1 << (bits - 1 + log);
  slots[1].integer = (int64_t)(uint64_t)((scale + divisor - 1) / divisor);
  slots[2].integer = log - 1;
}

static uint8_t access_mode(const ga_program *program, int access, const ga_plan *plan) {
  int lanes = plan->form.lanes;
  const ga_instruction *instruction = &program->structure.code[access];
  if (plan->stages_load && access == program->stageable_load)
    return GA_BY_SKELETON;
  if (program->group_lanes[access] >= lanes && !plan->unaligned_groups)
    return GA_BY_GROUP;
  bool by_run = instruction->opcode == GA_DO_LOAD && program->has_runs[access] &&
                lanes * ga_types[instruction->type].size >= 2 * WORD_BYTES;
  return by_run ? GA_BY_RUN : GA_BY_LANE;
}

static void adopt_plan(ga_program *program, const ga_plan *plan) {
  ga_form form = plan->form;
  ga_structure *structure = &program->structure;
  structure->form = form;
  structure->ragged = program->work.count % form.lanes != 0 || plan->unaligned_groups;
  for (int k = 0; k < program->access_count; k++) {
    ga_instruction *access = &structure->code[program->accesses[k]];
    bool has_mode =
        access->opcode == GA_DO_STORE ||
        (access->opcode != GA_DO_START && access->opcode <= GA_DO_LOAD && !access->operands[1]);
    if (has_mode && form.lanes > 1)
      access->mode = access_mode(program, program->accesses[k], plan);
    if (divides(access))
      prepare_divisor(program->arguments.slots + access->divisor, structure->wide ? 64 : 32);
  }
}

static ga_status write_source(const ga_device *device, const void *key, ga_kernel_text *text) {
  return ga_emit(key, device->backend->prelude, text);
}

static void plan_once(ga_program *program, const ga_device *device) {
  if (program->is_planned)
    return;
  const ga_geometry *geometry = &program->arguments.geometry;
  program->work.inner = geometry->inner;
  program->work.length = geometry->length;
  program->work.outer = geometry->outer;
  program->plan = (ga_plan){0};
  device->backend->plan(&device->info, &program->work, &program->plan);
  adopt_plan(program, &program->plan);
  program->is_planned = true;
}

static size_t key_bytes(const ga_program *program) {
  return offsetof(ga_structure, code) + program->structure.length * sizeof(ga_instruction);
}

bool ga_program_is_known(ga_program *program, ga_device *device) {
  plan_once(program, device);
  return ga_kernel_is_known(device, &program->structure, key_bytes(program), write_source);
}

static bool takes_offset_from_data(const ga_program *program, const ga_instruction *step) {
  return (step->opcode == GA_DO_GATHER ||
          (step->opcode == GA_DO_SCATTER && !program->guards_scatter)) &&
         program->structure.code[step->operands[0]].opcode > GA_DO_JUMP;
}

static void explain_arguments(const ga_program *program, ga_tape *tape) {
  ga_tape_explain(tape, (ga_blank){.at = offsetof(ga_geometry, result)});
  ga_tape_explain(tape, (ga_blank){.at = offsetof(ga_geometry, positions)});
  ga_tape_explain(tape, (ga_blank){.at = offsetof(ga_geometry, scratch)});
  tape->is_next_harmless = !tape->is_paused && program->work.pattern != GA_COMPACT;
  for (int k = 0; k < program->structure.length; k++) {
    const ga_instruction *step = &program->structure.code[k];
    tape->is_next_harmless &= !takes_offset_from_data(program, step);
    int parameter = step->opcode == GA_DO_CONSTANT ? program->parameters[step->slot] : 0;
    if (parameter > 0 || has_address(step))
      ga_tape_explain(tape,
                      (ga_blank){.at = offsetof(ga_arguments, slots) + step->slot * sizeof(ga_slot),
                                 .parameter = parameter,
                                 .type = step->type});
  }
}

ga_status ga_program_launch(ga_program *program, ga_device *device) {
  GA_TRY(ga_device_check(device));
  plan_once(program, device);
  ga_geometry *geometry = &program->arguments.geometry;
  const ga_plan plan = program->plan;
  ga_kernel kernel;
  GA_TRY(ga_kernel_find(device, &program->structure, key_bytes(program), write_source, &kernel));

  GA_LOCAL_BUFFER ga_buffer *scratch = NULL;
  if (plan.scratch_bytes > 0) {
    GA_TRY(ga_buffer_create(device, GA_UINT8, (int64_t)plan.scratch_bytes, &scratch));
    geometry->scratch = scratch->memory.pointer;
    if (plan.zero_scratch)
      GA_TRY(ga_device_zero(device, geometry->scratch, plan.scratch_bytes));
  }
  geometry->flags = device->flags;
  geometry->counters = device->counters;
  geometry->stop = device->stop;
  geometry->tiling = plan.tiling;
  size_t bytes = offsetof(ga_arguments, slots) +
                 (size_t)ga_max(program->structure.slot_count, 1) * sizeof(ga_slot);
  ga_launch launch = {kernel, plan.grid, &program->arguments, bytes};
  launch.grid.duration = program->structure.inset
                             ? GA_ENDLESS
                             : ga_duration_of(program->work.count, program->work.cost + 4);
  if (device->tape)
    explain_arguments(program, device->tape);
  return ga_device_launch(device, &launch);
}
