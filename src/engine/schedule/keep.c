#include "schedule/keep.h"

enum {
  SMALL_BYTES = 1 << 20,
  INSTRUCTIONS_PER_BYTE = 8, /* What a GPU computes while it moves a byte. */
  MOST_READERS_ASKED = 32,
};

static bool is_in_a_variable(const ga_buffer *buffer) {
  int asked = 0;
  GA_EACH_LINK (link, &buffer->readers) {
    if (ga_is_held(GA_OWNER(link, ga_array, reader)) || ++asked == MOST_READERS_ASKED)
      return true;
  }
  return false;
}

static bool is_worth_keeping(const ga_job *job, const ga_job_node *entry, bool is_wanted) {
  const ga_array *node = entry->node;
  int64_t bytes = ga_bytes_of(node);
  if (is_wanted && (job->is_cut || bytes <= SMALL_BYTES))
    return true;

  int64_t read = 0;
  bool pins_memory = false;
  for (int k = 0; k < job->buffer_count; k++) {
    if (entry->buffers >> k & 1) {
      read += job->buffer_bytes[k];
      pins_memory |= job->buffer_bytes[k] >= bytes && !is_in_a_variable(job->buffers[k]);
    }
  }
  if (is_wanted && pins_memory && read >= 2 * bytes)
    return true;
  /* A value that outgrows its inputs, such as x' - x, is better computed again. */
  double recomputing = (double)read + (double)node->numel * entry->cost / INSTRUCTIONS_PER_BYTE;
  return node->was_computed &&
         (bytes <= SMALL_BYTES || (bytes <= read && recomputing > 2.0 * (double)bytes));
}

void ga_choose_kept(ga_job *job) {
  int kept = 0;
  for (int k = 0; k < job->node_count; k++)
    kept += job->nodes[k].keep;

  for (int k = job->node_count - 1; k >= 0 && kept < GA_MOST_KEPT; k--) {
    ga_job_node *entry = &job->nodes[k];
    const ga_array *node = entry->node;
    if (entry->keep || !ga_is_deferred(node) || node->numel != job->count)
      continue;
    /* The caller's reference to a root may be a temporary's, so it shows nothing. */
    bool is_wanted = node->references > entry->inner_uses + entry->is_root;
    if (node->kind == GA_NODE_ALIAS) {
      job->nodes[node->operands[0]->number].inner_uses -= is_wanted;
    } else if ((is_wanted || entry->is_root) && is_worth_keeping(job, entry, is_wanted)) {
      entry->keep = true;
      kept++;
    }
  }
}
