#include "ops/indexing/copy_on_write.h"

#include "base/interrupt.h"
#include "ops/core/store.h"
#include "schedule/elementwise.h"
#include "schedule/evaluate.h"
#include "schedule/sums.h"

/* With more readers than this, all are moved out, so that no write has a long list to go through.
 */
enum { MOST_BYSTANDERS = 16 };

static ga_span bytes_spanned(const ga_view *view, ga_type type) {
  ga_span span = ga_view_span(view);
  int64_t size = ga_types[type].size;
  return (ga_span){span.lowest * size, span.highest * size + size - 1};
}

static bool is_disturbed(const ga_array *reader, const ga_array *target, ga_span written) {
  if (reader == target || reader->kind == GA_NODE_GATHER)
    return reader != target;
  ga_span read = bytes_spanned(&reader->view, reader->type);
  return read.lowest <= written.highest && written.lowest <= read.highest;
}

static ga_array *first_disturbed(const ga_array *target, ga_span written) {
  GA_EACH_LINK (link, &target->buffer->readers) {
    ga_array *reader = GA_OWNER(link, ga_array, reader);
    if (is_disturbed(reader, target, written))
      return reader;
  }
  return NULL;
}

/* Gives the other readers of the written part their own copies, if those total fewer elements
 * than BUDGET. */
static ga_status clear_the_way(const ga_array *target, ga_span written, int64_t budget,
                               bool *cleared) {
  if (target->buffer->references > MOST_BYSTANDERS)
    written = (ga_span){0, INT64_MAX};
  int64_t work = 0;
  GA_EACH_LINK (link, &target->buffer->readers) {
    const ga_array *reader = GA_OWNER(link, ga_array, reader);
    work += is_disturbed(reader, target, written) ? reader->numel : 0;
    if (work >= budget)
      return GA_OK;
  }
  for (ga_array *found; (found = first_disturbed(target, written));) {
    GA_LOCAL ga_array *reader = ga_retain(found);
    GA_TRY(ga_detach(reader));
  }
  *cleared = true;
  return GA_OK;
}

static bool has_arrays(const ga_selections *selections) {
  for (int k = 0; k < selections->count; k++)
    if (selections->along[k].array)
      return true;
  return false;
}

static bool is_large_box(const ga_array *target, const ga_selections *selections) {
  ga_shape box = ga_selected_shape(selections);
  return ga_is_box(selections) && ga_shape_numel(&box) > target->numel / 2;
}

static ga_status claim(ga_array *target, const ga_selections *selections, bool *claimed) {
  *claimed = false;
  if (target->references > 1)
    return GA_OK;
  ga_view region;
  GA_TRY(ga_fold_view(target, selections->count, &region));
  if (target->kind != GA_NODE_DATA || !ga_buffer_is_writable(target->buffer) ||
      ga_view_repeats(&region))
    return GA_OK;
  ga_array *no_offsets = NULL;
  if (!has_arrays(selections))
    GA_TRY(ga_locate(target->device, selections, &region, &no_offsets));
  /* The other way is a fresh buffer, into which only the frame of a large box must be copied. */
  int64_t budget =
      target->numel - (is_large_box(target, selections) ? ga_shape_numel(&region.shape) : 0);
  return clear_the_way(target, bytes_spanned(&region, target->type), ga_max(budget, 1), claimed);
}

static ga_status write_selected(ga_array *target, const ga_selections *selections,
                                ga_array *value) {
  ga_view region;
  GA_LOCAL ga_array *offsets = NULL;
  GA_TRY(ga_fold_view(target, selections->count, &region));
  GA_TRY(ga_locate(target->device, selections, &region, &offsets));
  bool needs_order = false;
  for (int k = 0; k < selections->count; k++)
    needs_order |= selections->along[k].may_repeat && value->numel > 1;
  if (!offsets && !needs_order)
    return ga_write(target, &region, value);
  if (!offsets)
    GA_TRY(ga_node_places(target->device, &region, &offsets));
  return needs_order ? ga_scatter_in_order(target, offsets, value)
                     : ga_scatter(target, GA_SCATTER_SET, offsets, value);
}

/* Copies the frame around a box: for each dimension, what lies on both sides of it there. */
static ga_status copy_frame(ga_array *from, ga_array *to, const ga_selections *box) {
  ga_shape lengths = ga_shape_fold(ga_shape_of(from), box->count);
  ga_selections sides = {.count = box->count};
  for (int k = 0; k < box->count; k++)
    ga_select_range(0, 1, lengths.dims[k], &sides.along[k]);
  for (int k = box->count - 1; k >= 0; k--) {
    if (box->along[k].count == lengths.dims[k])
      continue;
    sides.along[k] = box->along[k];
    ga_select_around(lengths.dims[k], &sides.along[k]);
    GA_LOCAL ga_array *piece = NULL;
    ga_shape shape = ga_selected_shape(&sides);
    GA_TRY(ga_read_selected(from, &sides, &shape, &piece));
    GA_TRY(write_selected(to, &sides, piece));
    sides.along[k] = box->along[k];
  }
  return GA_OK;
}

ga_status ga_update(ga_array **target, const ga_selections *selections, ga_array *value) {
  ga_array *old = *target;
  bool in_place = false;
  /* Waiting sums may read the target, and could not be interrupted during the write. */
  GA_TRY(ga_evaluate_sums(old->device));
  GA_TRY(claim(old, selections, &in_place));
  GA_LOCAL ga_array *updated = in_place ? ga_retain(old) : NULL;
  if (!in_place) {
    GA_TRY(ga_node_allocate(old->device, old->type, ga_shape_of(old), &updated));
    if (is_large_box(old, selections))
      GA_TRY(copy_frame(old, updated, selections));
    else
      GA_TRY(ga_write(updated, &updated->view, old));
  }
  GA_HOLD_INTERRUPTS_IF(in_place);
  GA_TRY(write_selected(updated, selections, value));
  updated->facts =
      ga_facts_join(old->facts, ga_facts_convert(value->facts, value->type, old->type));
  updated->repetition = GA_MAY_REPEAT;
  updated->maybe_real = ga_is_complex(updated);
  ga_replace(target, ga_take(&updated));
  return GA_OK;
}
