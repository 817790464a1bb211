#include "schedule/cut.h"

#include "schedule/evaluate.h"
#include "schedule/job.h"

enum {
  MOST_BUFFERS = 8, /* An expression keeps its inputs' memory alive. */
  MOST_VIEWS = 32,  /* Each takes registers and parameters. */
  USUAL_OPERATIONS = 64,
  MOST_OPERATIONS = 128,
  USUAL_UNDECIDED = 56,
  MOST_UNDECIDED = GA_MOST_DOUBTED, /* They must fit into one inquiry. */
  MOST_NESTED_UPDATES = 12,
  MOST_REDUCTIONS = 8, /* That wait on one device. */
};

/* Adds what the census has not met yet. True if that leads to PREVIOUS. */
static bool count_operands(ga_census *found, const ga_array *node, const ga_array *previous) {
  bool has_previous = false;
  for (int k = 0; k < node->operand_count; k++) {
    ga_array *operand = node->operands[k];
    has_previous |= operand == previous;
    if (operand->kind == GA_NODE_CONSTANT || operand->census == found->mark)
      continue;
    operand->census = found->mark;
    found->undecided += operand->maybe_real;
    if (operand->buffer && operand->numel > 1 && operand->buffer->census != found->mark) {
      operand->buffer->census = found->mark;
      found->buffers++;
    }
    if (!ga_is_deferred(operand) || operand->kind == GA_NODE_REDUCE) {
      found->views++;
      continue;
    }
    found->operations++;
    if (operand->hashes[2] < found->least_hash)
      found->least_hash = operand->hashes[2];
    has_previous |= count_operands(found, operand, previous);
  }
  return has_previous;
}

/* An expression mostly grows from the one that was counted last, so that count is carried on. */
static const ga_census *take_census(ga_array *node) {
  ga_census *found = &node->device->census;
  const ga_array *previous = found->root;
  if (previous && previous->hashes[2] < found->least_hash)
    found->least_hash = previous->hashes[2];
  if (!previous || !count_operands(found, node, previous)) {
    *found = (ga_census){.mark = found->mark + 1, .least_hash = UINT32_MAX};
    count_operands(found, node, NULL);
  }
  found->operations++;
  found->undecided += node->maybe_real;
  found->root = node;
  node->census = found->mark;
  return found;
}

/* Hashes of the opcodes one, two and three levels deep: they name a place in a loop's body. */
static void hash_opcodes(ga_array *node) {
  uint64_t own = ga_mix(node->kind, node->op ? (uint64_t)(node->op - ga_ops) : GA_OP_COUNT);
  node->hashes[0] = (uint32_t)own;
  for (int depth = 1; depth < GA_COUNT(node->hashes); depth++) {
    uint64_t hash = own;
    for (int k = 0; k < node->operand_count; k++)
      hash = ga_mix(hash, node->operands[k]->hashes[depth - 1]);
    node->hashes[depth] = (uint32_t)hash;
  }
}

/* Cutting at the least hash cuts a loop at the same place each time, so its kernels repeat. */
static bool is_too_large(ga_array *node) {
  const ga_census found = *take_census(node);
  node->weight = found.operations + found.views;
  return found.buffers > MOST_BUFFERS || found.views > MOST_VIEWS ||
         found.operations >= MOST_OPERATIONS || found.undecided >= MOST_UNDECIDED ||
         ((found.operations >= USUAL_OPERATIONS || found.undecided >= USUAL_UNDECIDED) &&
          node->hashes[2] <= found.least_hash);
}

static ga_status bound_reductions(ga_device *device) {
  int count = 0;
  GA_EACH_LINK (link, &device->reductions)
    count++;
  return count > MOST_REDUCTIONS ? ga_evaluate(GA_OWNER(device->reductions.next, ga_array, reader))
                                 : GA_OK;
}

ga_status ga_cut(ga_array *node) {
  if (node->kind == GA_NODE_REDUCE)
    return bound_reductions(node->device);
  if (node->update_depth > MOST_NESTED_UPDATES) {
    node->update_depth = 1;
    for (int k = 0; k < node->operand_count; k++)
      if (node->operands[k]->update_depth > 0)
        GA_TRY(ga_evaluate_for_cut(node->operands[k]));
  }
  hash_opcodes(node);
  node->weight = 1;
  bool is_urgent = ga_is_volatile(node);
  for (int k = 0; k < node->operand_count; k++) {
    const ga_array *operand = node->operands[k];
    node->weight += (int)ga_max(operand->weight, operand->kind != GA_NODE_CONSTANT);
    is_urgent |= ga_is_volatile(operand);
  }

  /* The sum of weights counts shared nodes twice, so only a large one needs a walk. */
  while (node->weight > MOST_BUFFERS && is_too_large(node)) {
    ga_array *heaviest = node->operands[0];
    for (int k = 1; k < node->operand_count; k++)
      if (node->operands[k]->weight > heaviest->weight)
        heaviest = node->operands[k];
    if (heaviest->weight == 0)
      break;
    GA_TRY(ga_evaluate_for_cut(heaviest));
  }
  return is_urgent ? ga_detach(node) : GA_OK;
}
