#include "schedule/lines.h"

#include "graph/typing.h"
#include "schedule/keep.h"

enum {
  MOST_PHASES = 4,
  BLOCKED = 1000, /* The level of a node that needs something which this kernel does not give. */
  MOST_PARTS_IN_A_PHASE = 4,
  MOST_STATE_BYTES = 128, /* For each thread, in shared memory. */
  MOST_MEMBERS = 48,
  MOST_NODES = 128,            /* Beyond these, no further reduction is taken in. */
  LARGEST_BYSTANDER = 1 << 22, /* A larger map is better off in a skeleton of its own. */
};

typedef enum { PART, FOR_EACH_LINE, FOR_EACH_ELEMENT } role;

/* A node's level is the number of phases whose totals it needs. */
typedef struct {
  ga_device *device;
  ga_axis axis;
  int64_t count, lines;
  uint64_t visit;
  int fixed_bytes; /* Of the values whose grouping binds the kernel, or 0. */
  int phases, most_phases, nodes, part_count, state_bytes, member_count;
  int parts_in[MOST_PHASES];
  struct member {
    ga_array *node;
    role role;
    int phase;
  } members[MOST_MEMBERS];
} gathering;

static ga_plan plan_for(const gathering *g, int element_bytes) {
  ga_work work = {GA_REDUCE,         GA_ORDER_FIXED,     g->count,
                  g->axis.inner,     g->axis.length,     g->axis.outer,
                  .widest_bytes = 1, .aligned_lanes = 1, .element_bytes = element_bytes};
  ga_plan plan = {0};
  g->device->backend->plan(&g->device->info, &work, &plan);
  return plan;
}

static int binding_bytes(const ga_array *reduction) {
  return reduction->fold.order == GA_ORDER_FIXED ? (int)ga_type_size(reduction->fold.value) : 0;
}

/* A sum must round as it would in a kernel of its own. */
static bool groups_alike(const gathering *g, int bytes) {
  if (bytes == 0 || g->fixed_bytes == 0 || bytes == g->fixed_bytes)
    return true;
  ga_plan own = plan_for(g, bytes);
  ga_plan shared = plan_for(g, g->fixed_bytes);
  return own.form.lanes == shared.form.lanes && own.tiling.team == shared.tiling.team &&
         own.tiling.along == shared.tiling.along;
}

static int bytes_for_phases(const gathering *g) {
  return g->fixed_bytes ? g->fixed_bytes : (int)sizeof(double);
}

static bool join(gathering *g, ga_array *node, role as, int phase) {
  if (g->member_count == MOST_MEMBERS || phase >= g->most_phases)
    return false;
  /* Once there is a second phase, the grouping is settled. */
  if (phase > 0 && g->phases == 1) {
    if (!plan_for(g, bytes_for_phases(g)).allows_phases)
      return false;
    g->fixed_bytes = bytes_for_phases(g);
  }
  g->phases = (int)ga_max(g->phases, phase + 1);
  g->members[g->member_count++] = (struct member){node, as, phase};
  return true;
}

static int part_bytes(const ga_array *reduction) {
  return (int)ga_max(ga_state_bytes(reduction->fold), 16);
}

static bool join_part(gathering *g, ga_array *node, int phase) {
  if (memcmp(&node->axis, &g->axis, sizeof g->axis) != 0 || phase >= MOST_PHASES ||
      g->parts_in[phase] == MOST_PARTS_IN_A_PHASE || g->part_count == GA_MOST_PARTS ||
      g->state_bytes + part_bytes(node) > MOST_STATE_BYTES ||
      (g->part_count > 0 && g->nodes > MOST_NODES) || !groups_alike(g, binding_bytes(node)))
    return false;
  int before = g->fixed_bytes;
  g->fixed_bytes = before ? before : binding_bytes(node);
  if (!join(g, node, PART, phase)) {
    g->fixed_bytes = before;
    return false;
  }
  g->parts_in[phase]++;
  g->part_count++;
  g->state_bytes += part_bytes(node);
  return true;
}

/* The view gives each element its own line's value. */
static bool spreads_lines(const gathering *g, const ga_array *node) {
  const ga_view *view = &node->view;
  int64_t slab = g->axis.inner * g->axis.length;
  bool spreads = node->numel == g->count && node->operands[0]->numel == g->lines &&
                 view->offset == 0 && view->jump_count == 0;
  int64_t below = 1;
  for (int k = 0; k < view->shape.ndims && spreads; below *= view->shape.dims[k++]) {
    int64_t above = below * view->shape.dims[k];
    spreads = above == below || (above <= g->axis.inner && view->strides[k] == below) ||
              (below >= g->axis.inner && above <= slab && view->strides[k] == 0) ||
              (below >= slab && view->strides[k] * g->axis.length == below);
  }
  return spreads;
}

static int level_of(gathering *g, ga_array *node);

static int find_level(gathering *g, ga_array *node) {
  int level = 0;
  for (int k = 0; k < node->operand_count; k++) {
    int own = level_of(g, node->operands[k]);
    bool is_renumbered = node->kind == GA_NODE_UPDATE
                             ? k == 1
                             : node->kind == GA_NODE_VIEW && own > 0 && !spreads_lines(g, node);
    /* An inquiry comes before the kernel, and so before any total. */
    bool is_blocked = own > 0 && (is_renumbered || ga_needs_inquiry(node, k));
    level = (int)ga_max(level, is_blocked ? BLOCKED : own);
  }
  if (node->kind == GA_NODE_REDUCE)
    return join_part(g, node, level) ? level + 1 : BLOCKED;
  if (level == 0 || level == BLOCKED || node->numel == g->count)
    return level;
  return node->numel == g->lines && join(g, node, FOR_EACH_LINE, level - 1) ? level : BLOCKED;
}

static int level_of(gathering *g, ga_array *node) {
  if (!ga_is_deferred(node))
    return 0;
  if (node->visit != g->visit) {
    g->nodes++;
    int level = find_level(g, node);
    node->visit = g->visit;
    node->number = level;
  }
  return node->number;
}

static void take_in(gathering *g, ga_array *node) {
  int level = level_of(g, node);
  if (ga_is_deferred(node) && node->numel == g->count &&
      (level > 0 || g->count <= LARGEST_BYSTANDER))
    join(g, node, FOR_EACH_ELEMENT, level);
}

static void gather(gathering *g, ga_array *lead, const ga_demand *demand, bool has_company) {
  g->fixed_bytes = binding_bytes(lead);
  g->most_phases = has_company ? MOST_PHASES : 1;
  level_of(g, lead);
  if (!has_company)
    return;
  if (demand->condition)
    take_in(g, demand->condition);
  for (int k = 0; k < demand->count; k++)
    take_in(g, demand->nodes[k]);
  GA_EACH_LINK (link, &g->device->reductions) {
    ga_array *other = GA_OWNER(link, ga_array, reader);
    if (memcmp(&other->axis, &g->axis, sizeof g->axis) == 0)
      level_of(g, other);
  }
}

/* Goes through the members of one role and phase, as `member`. */
#define EACH_MEMBER(g, wanted_role, wanted_phase)                                                  \
  for (const struct member *member = (g)->members; member < (g)->members + (g)->member_count;      \
       member++)                                                                                   \
    if (member->role == (wanted_role) && member->phase == (wanted_phase))

static bool is_member(const gathering *g, const ga_array *node) {
  for (int k = 0; k < g->member_count; k++)
    if (g->members[k].node == node)
      return true;
  return false;
}

static ga_status add_elements(ga_job *job, const gathering *g, const ga_demand *demand) {
  EACH_MEMBER (g, PART, job->phase) {
    ga_array *input = member->node->operands[0];
    GA_TRY(ga_job_add(job, input));
    ga_job_entry(job, input)->inner_uses++;
    ga_program_reduce(&job->program, member->node->fold.reducer,
                      ga_job_value(job, input, member->node->fold.value));
  }
  EACH_MEMBER (g, FOR_EACH_ELEMENT, job->phase) {
    GA_TRY(ga_job_add(job, member->node));
    ga_job_serve(job, member->node, demand);
  }
  ga_choose_kept(job);
  return GA_OK;
}

static ga_status add_finish(ga_job *job, const gathering *g, const ga_demand *demand, int part) {
  ga_job_begin_finish(job, g->lines);
  int first = job->node_count;
  EACH_MEMBER (g, PART, job->phase)
    ga_job_define(job, member->node, ga_program_total(&job->program, member->node->type, part++));
  EACH_MEMBER (g, FOR_EACH_LINE, job->phase)
    GA_TRY(ga_job_add(job, member->node));
  for (int k = first, end = job->node_count; k < end && !job->program.overflowed; k++) {
    const ga_job_node *entry = &job->nodes[k];
    if (entry->scope == job->scope.id && is_member(g, entry->node) && !entry->is_stored &&
        entry->node->references > entry->inner_uses)
      ga_job_serve(job, entry->node, demand);
  }
  return GA_OK;
}

ga_status ga_run_lines(ga_array *lead, ga_demand *demand, ga_job_terms terms, ga_job *job) {
  gathering g = {lead->device,           lead->axis, lead->operands[0]->numel, lead->numel,
                 ++lead->device->visits, .phases = 1};
  gather(&g, lead, demand, terms.has_company);
  ga_job_open(job, g.device, GA_REDUCE, g.count, terms);
  ga_job_set_axis(job, g.axis);
  ga_work *work = &job->program.work;
  for (int phase = 0; phase < g.phases; phase++) {
    if (phase > 0)
      ga_job_begin_phase(job);
    int first_part = job->program.structure.yields;
    GA_TRY(add_elements(job, &g, demand));
    /* What is done once a line has no say in the plan. */
    ga_work of_elements = *work;
    GA_TRY(add_finish(job, &g, demand, first_part));
    *work = of_elements;
  }
  work->order = g.fixed_bytes ? GA_ORDER_FIXED : GA_ORDER_FREE;
  work->element_bytes = g.fixed_bytes ? g.fixed_bytes : (int)ga_type_size(lead->fold.value);
  work->state_bytes = g.part_count > 1 ? g.state_bytes : ga_state_bytes(lead->fold);
  return ga_run_for(job, demand);
}
