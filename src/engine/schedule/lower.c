/* Turns nodes into a program's instructions. */
#include "graph/build.h"
#include "graph/typing.h"
#include "schedule/keep.h"

enum {
  COSTLY_ENOUGH = 1 << 16,
  MOST_ENTRIES_FOR_VIEWS = 192, /* A view repeats what it looks at, so these can multiply. */
};

ga_job_node *ga_job_entry(ga_job *job, const ga_array *node) {
  int number = node->visit == job->visit ? node->number : -1;
  while (number >= 0 && job->nodes[number].scope != job->scope.id)
    number = job->nodes[number].earlier;
  return number >= 0 ? &job->nodes[number] : NULL;
}

static void add_entry(ga_job *job, ga_job_node entry) {
  job->program.overflowed |= job->node_count == GA_MOST_NODES;
  if (job->program.overflowed)
    return;
  ga_array *node = entry.node;
  entry.scope = job->scope.id;
  entry.earlier = node->visit == job->visit ? node->number : -1;
  node->visit = job->visit;
  node->number = job->node_count++;
  job->nodes[node->number] = entry;
}

void ga_job_define(ga_job *job, ga_array *node, int instruction) {
  add_entry(job, (ga_job_node){.node = node, .instruction = instruction});
}

int ga_job_value(ga_job *job, const ga_array *node, ga_type type) {
  if (job->program.overflowed)
    return 0;
  if (node->kind == GA_NODE_CONSTANT || ga_is_parameter(node))
    return ga_program_constant(&job->program, type,
                               ga_scalar_convert(type, node->type, node->value), node->parameter);
  return ga_program_convert(&job->program, type, ga_job_entry(job, node)->instruction);
}

/* ---- Stores ---- */

static int kept_number(const ga_job *job, const ga_array *node) {
  int number = job->kept_count - 1;
  while (number >= 0 && job->kept[number].node != node)
    number--;
  return number;
}

void ga_job_keep(ga_job *job, const ga_array *node) {
  job->program.overflowed |= job->kept_count == GA_MOST_KEPT;
  if (job->program.overflowed)
    return;
  ga_job_node *entry = ga_job_entry(job, node);
  entry->is_stored = true;
  if (kept_number(job, node) >= 0)
    return;
  /* A block finds only what it has stored itself: its own elements, and its lines. */
  bool is_own = job->scope.id <= 0;
  ga_view dense;
  ga_view_dense(ga_shape_of(node), &dense);
  ga_program_store(&job->program, ga_job_value(job, node, node->type),
                   ga_program_placeholder(job->kept_count), &dense);
  job->kept[job->kept_count++] = (ga_kept){entry->node, false, is_own ? job->phase + 1 : INT32_MAX};
}

/* Where an earlier phase has left the node's dense elements, if they can be read here; or NULL. */
static void *left_by_earlier_phase(const ga_job *job, const ga_array *node) {
  int number = job->phase > 0 ? kept_number(job, node) : -1;
  bool is_readable = number >= 0 && job->kept[number].readable_from <= job->phase &&
                     (node->numel < job->count || !job->program.numbering);
  return is_readable ? ga_program_placeholder(number) : NULL;
}

/* ---- Scopes ---- */

typedef struct {
  ga_scope scope;
  int numbering;
} outer_scope;

static outer_scope enter(ga_job *job, int number, int64_t count) {
  outer_scope outer = {job->scope, job->program.numbering};
  job->program.numbering = number + 1;
  job->scope = (ga_scope){number + 1, count};
  return outer;
}

static void leave(ga_job *job, outer_scope outer) {
  job->scope = outer.scope;
  job->program.numbering = outer.numbering;
}

static int control(ga_job *job, ga_opcode opcode, int type, int first, int second, int third) {
  return ga_program_control(&job->program, opcode, type, (int[]){first, second, third});
}

/* The scopes of a kernel's own elements and lines have ids that are not positive. */
void ga_job_begin_finish(ga_job *job, int64_t count) {
  control(job, GA_DO_FINISH, 0, 0, 0, 0);
  job->program.numbering = ga_program_number(&job->program) + 1;
  job->scope = (ga_scope){-2 * job->phase - 1, count};
}

void ga_job_begin_phase(ga_job *job) {
  control(job, GA_DO_PHASE, 0, 0, 0, 0);
  job->program.numbering = 0;
  job->scope = (ga_scope){-2 * ++job->phase, job->count};
  job->first_of_phase = job->node_count;
}

/* ---- The kinds of node ---- */

static uint64_t note_buffer(ga_job *job, ga_buffer *buffer, int64_t bytes_read) {
  if (buffer->visit != job->visit) {
    if (job->buffer_count == GA_MOST_BUFFERS)
      return 0;
    buffer->visit = job->visit;
    buffer->number = job->buffer_count++;
    job->buffers[buffer->number] = buffer;
    job->buffer_bytes[buffer->number] = 0;
  }
  int64_t *bytes = &job->buffer_bytes[buffer->number];
  *bytes = ga_min(*bytes + bytes_read, (int64_t)buffer->memory.bytes);
  return (uint64_t)1 << buffer->number;
}

static ga_array *lower_operand(ga_job *job, ga_array *operand, ga_job_node *user) {
  ga_array *obstacle = ga_job_lower(job, operand);
  if (obstacle || job->program.overflowed)
    return obstacle;
  ga_job_node *entry = ga_job_entry(job, operand);
  user->cost = (int)ga_min(user->cost + (entry->inner_uses ? 0 : entry->cost), COSTLY_ENOUGH);
  user->buffers |= entry->buffers;
  entry->inner_uses++;
  return NULL;
}

/* Gives USER the value of OPERAND's element NUMBER. COUNT is the new scope's. */
static ga_array *lower_renumbered(ga_job *job, ga_array *operand, int number, int64_t count,
                                  ga_job_node *user) {
  outer_scope outer = enter(job, number, count);
  ga_array *obstacle = lower_operand(job, operand, user);
  if (!obstacle)
    user->instruction = ga_job_value(job, operand, user->node->type);
  leave(job, outer);
  return obstacle;
}

static ga_array *lower_view(ga_job *job, ga_job_node *entry) {
  const ga_array *node = entry->node;
  ga_array *source = node->operands[0];
  void *dense = source->numel < job->count ? left_by_earlier_phase(job, source) : NULL;
  if (source->kind == GA_NODE_DATA && ga_view_is_dense(&source->view)) {
    dense = ga_buffer_at(source->buffer, source->type, source->view.offset + node->view.offset);
    entry->buffers = note_buffer(job, source->buffer, ga_bytes_of(node));
  }
  if (dense) {
    int loaded = ga_program_load(&job->program, source->type, dense, &node->view);
    entry->instruction = ga_program_convert(&job->program, node->type, loaded);
    return NULL;
  }
  if (source->kind == GA_NODE_UPDATE && !ga_is_held(source) && ga_beneath_thin_updates(source))
    return ga_beneath_thin_updates(source);
  if (source->kind == GA_NODE_UPDATE && job->node_count > MOST_ENTRIES_FOR_VIEWS)
    return source;
  return lower_renumbered(job, source, ga_program_renumber(&job->program, &node->view), 0, entry);
}

/* One part of an array that takes another's values is one look at it, in another place. */
static ga_array *lower_copy(ga_job *job, const ga_array *view, ga_job_node *entry) {
  const ga_array *node = entry->node;
  int within = ga_program_locate(&job->program, &node->box, node->numel);
  outer_scope outer = enter(job, within, 0);
  int moved = ga_program_renumber(&job->program, &view->view);
  leave(job, outer);
  int number =
      control(job, GA_DO_CHOOSE, GA_NUMBER_TYPE, within, moved, ga_program_number(&job->program));
  return lower_renumbered(job, node->operands[0], number, 0, entry);
}

static ga_array *lower_update(ga_job *job, ga_job_node *entry) {
  const ga_array *node = entry->node;
  if (ga_copied_view(node))
    return lower_copy(job, ga_copied_view(node), entry);
  ga_array *obstacle = lower_operand(job, node->operands[0], entry);
  if (obstacle)
    return obstacle;
  int base = ga_job_value(job, node->operands[0], node->type);
  int within = ga_program_locate(&job->program, &node->box, node->numel);
  int result = control(job, GA_DO_ENTER, node->type, within, base, 0);
  int64_t count = job->scope.count == node->numel ? ga_box_numel(&node->box) : 0;
  obstacle = lower_renumbered(job, node->operands[1], within, count, entry);
  control(job, GA_DO_LEAVE, 0, result, entry->instruction, 0);
  entry->instruction = result;
  return obstacle;
}

static int doubt_about(ga_job *job, ga_array *node) {
  if (node->numel == 1)
    return GA_BY_ELEMENT;
  int number = 0;
  while (number < job->doubted_count && job->doubted[number] != node)
    number++;
  job->program.overflowed |= number == GA_MOST_DOUBTED;
  if (number == job->doubted_count && !job->program.overflowed)
    job->doubted[job->doubted_count++] = node;
  return GA_BY_FINDING + number;
}

/* What an inquiry assumes is its first instruction. */
static int lower_findings(ga_job *job) {
  ga_view scalar;
  ga_view_dense(&(ga_shape){2, {1, 1}}, &scalar);
  return job->is_inquiry ? 0
                         : ga_program_load(&job->program, GA_UINT64,
                                           ga_program_placeholder(GA_MOST_KEPT), &scalar);
}

static int lower_call(ga_job *job, const ga_array *node) {
  int operands[GA_MAX_OPERANDS] = {0};
  int doubts[GA_MAX_OPERANDS] = {GA_NO_DOUBT};
  int findings = 0;
  for (int k = 0; k < node->operand_count; k++) {
    ga_array *operand = node->operands[k];
    ga_type type = node->signature.operands[k];
    /* A look may have narrowed it since the call was typed. */
    if (!ga_is_complex(operand) && ga_has_real_case(node->op))
      type = ga_type_real(type);
    operands[k] = ga_job_value(job, operand, type);
    if (ga_doubts_operand(node, k))
      doubts[k] = doubt_about(job, operand);
    if (doubts[k] >= GA_BY_FINDING)
      findings = lower_findings(job);
  }
  ga_domain domain =
      job->is_inquiry && node->domain == GA_DOMAIN_CHECKED ? GA_DOMAIN_SAFE : node->domain;
  int call = ga_program_call(&job->program, node->op, domain, node->signature.work,
                             node->signature.result, operands);
  for (int k = 0; k < node->operand_count; k++)
    if (doubts[k] != GA_NO_DOUBT)
      ga_program_doubt(&job->program, call, k, doubts[k], findings);
  return call;
}

static int lower_element(ga_job *job, const ga_array *node) {
  ga_program *program = &job->program;
  int operands[GA_MOST_NODE_OPERANDS] = {0};
  switch (node->kind) {
  case GA_NODE_DATA: return ga_program_load(program, node->type, ga_node_data(node), &node->view);
  case GA_NODE_PLACES: return ga_program_place(program, &node->view);
  case GA_NODE_CONSTANT: return 0; /* Each use converts it on the host. */
  case GA_NODE_GATHER:
    return ga_program_gather(program, node->type, ga_node_data(node),
                             ga_job_value(job, node->operands[0], GA_INT64));
  case GA_NODE_CALL: return lower_call(job, node);
  case GA_NODE_FUNCTION:
    for (int k = 0; k < node->operand_count; k++)
      operands[k] = ga_job_value(job, node->operands[k], node->operands[k]->type);
    ga_program_run(program, node->inset, node->inset_cost, node->operand_count, operands);
    return ga_program_take(program, node->type, 0);
  default: return ga_job_value(job, node->operands[0], node->type);
  }
}

static ga_array *first_call_of(const ga_job *job, const ga_inset *inset) {
  const ga_job_node *entry = job->nodes;
  while (entry->node->kind != GA_NODE_FUNCTION || entry->node->inset != inset)
    entry++;
  return entry->node;
}

static ga_array *lower_elementwise(ga_job *job, ga_job_node *entry) {
  ga_array *node = entry->node;
  entry->cost = node->kind == GA_NODE_CALL       ? node->op->cost
                : node->kind == GA_NODE_FUNCTION ? node->inset_cost
                                                 : 0;
  for (int k = 0; k < node->operand_count; k++) {
    ga_array *obstacle = lower_operand(job, node->operands[k], entry);
    if (obstacle)
      return obstacle;
  }
  /* A program has room for one compiled function. */
  const ga_inset *taken = job->program.structure.inset;
  if (node->kind == GA_NODE_FUNCTION && !job->program.overflowed && taken && taken != node->inset)
    return first_call_of(job, taken);
  if (node->buffer)
    entry->buffers |= note_buffer(job, node->buffer, ga_bytes_of(node));
  entry->instruction = lower_element(job, node);
  return NULL;
}

/* A variable that is looked at only in parts could not be stored on the way, and would be computed
 * again and again. */
static bool is_obstacle(const ga_job *job, const ga_array *node) {
  return node->kind == GA_NODE_REDUCE || (node->unchecked && ga_is_mistyped(node)) ||
         (job->scope.count == 0 && ga_is_deferred(node) && node->kind != GA_NODE_VIEW &&
          ga_is_held(node));
}

ga_array *ga_job_lower(ga_job *job, ga_array *node) {
  if (job->program.overflowed || ga_job_entry(job, node))
    return NULL;
  ga_job_node entry = {.node = node};
  void *stored = left_by_earlier_phase(job, node);
  if (stored) {
    ga_view dense;
    ga_view_dense(ga_shape_of(node), &dense);
    entry.instruction = ga_program_load(&job->program, node->type, stored, &dense);
    entry.is_stored = true;
    add_entry(job, entry);
    return NULL;
  }
  if (ga_is_parameter(node)) {
    add_entry(job, entry);
    return NULL;
  }
  if (is_obstacle(job, node))
    return node;
  ga_array *obstacle = node->kind == GA_NODE_VIEW     ? lower_view(job, &entry)
                       : node->kind == GA_NODE_UPDATE ? lower_update(job, &entry)
                                                      : lower_elementwise(job, &entry);
  if (obstacle)
    return obstacle;
  add_entry(job, entry);
  /* Within an update, a store must be added before its scope ends. */
  if (job->scope.id > 0 && !job->is_inquiry && !job->program.overflowed && ga_is_held(node))
    ga_keep_if_worth_it(job, &job->nodes[node->number], true);
  return NULL;
}

ga_array *ga_job_lower_at(ga_job *job, ga_array *node, int number, int *value) {
  ga_job_node user = {.node = node};
  ga_array *obstacle = lower_renumbered(job, node, number, node->numel, &user);
  *value = user.instruction;
  return obstacle;
}
