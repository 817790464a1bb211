#include "graph/build.h"
#include "recording/recording.h"
#include "schedule/demand.h"
#include "schedule/evaluate.h"
#include "schedule/in_place.h"

enum { LARGEST_COPY = 64 << 20, BLOCK_ALIGNMENT = 256 };

ga_status ga_recording_begin(ga_device *device, const ga_recording *earlier,
                             ga_recording **result) {
  GA_TRY(ga_device_check(device));
  /* These would join the recorded kernels. */
  while (!ga_link_is_alone(&device->reductions))
    GA_TRY(ga_evaluate(GA_OWNER(device->reductions.next, ga_array, reader)));
  GA_TRY(ga_host_allocate(1, sizeof **result, result));
  (*result)->earlier = earlier;
  ga_tape_begin(&(*result)->tape, device);
  return GA_OK;
}

static void let_go_of_inputs(ga_recording *recording) {
  GA_EACH_ITEM (ga_input, input, recording->inputs) {
    if (input->held)
      input->held->is_read_only = input->was_read_only;
    ga_buffer_release(input->held);
    input->held = NULL;
  }
}

void ga_recording_free(ga_recording *recording) {
  if (!recording)
    return;
  let_go_of_inputs(recording);
  ga_tape_free(&recording->tape);
  ga_text_free(&recording->inputs);
  ga_text_free(&recording->parameters);
  ga_text_free(&recording->images);
  ga_text_free(&recording->outputs);
  free(recording->placements);
  free(recording->commands);
  free(recording);
}

void ga_recording_pause(ga_recording *recording, bool is_paused) {
  recording->tape.is_paused = is_paused;
}

void ga_recording_lend_generator(ga_recording *recording, ga_array *const *halves) {
  recording->tape.generator = halves;
}

void ga_recording_label(ga_recording *recording, int label) { recording->tape.label = label; }
const char *ga_recording_flaw(const ga_recording *recording) { return recording->tape.flaw; }

ga_recorded_work ga_recording_work(const ga_recording *recording) {
  const ga_tape *tape = &recording->tape;
  bool may_do_harm = tape->has_lessons && (tape->has_hazards || recording->defers_hazards);
  return (ga_recorded_work){tape->launches, tape->waits, tape->bytes,
                            tape->waits > 0 && !tape->needs_answers && !may_do_harm};
}

ga_status ga_recording_test(ga_recording *recording, ga_array *condition, bool usual,
                            bool *result) {
  condition->device->last_answer = !usual;
  recording->tape.is_testing = true;
  ga_status status = ga_is_true(condition, result);
  recording->tape.is_testing = false;
  return status;
}

/* ---- Inputs ---- */

/* The same layout and alignment in a buffer of its own, so that an address tells the input. */
static ga_status set_apart(const ga_array *array, ga_array **result) {
  ga_span span = ga_view_span(&array->view);
  int64_t size = ga_types[array->type].size;
  int64_t count = span.highest - span.lowest + 1;
  if (count * size > LARGEST_COPY)
    return ga_fail(GA_UNSUPPORTED, "large arrays that share their memory");
  uintptr_t first = (uintptr_t)ga_buffer_at(array->buffer, array->type, span.lowest);
  int64_t padding = (int64_t)(first % GA_RECORDED_ALIGNMENT) / size;
  ga_shape padded = ga_matrix_shape(padding + count, 1);
  ga_shape column = ga_matrix_shape(count, 1);
  ga_view view;
  GA_LOCAL ga_array *source = NULL;
  GA_LOCAL ga_array *copy = NULL;
  ga_view_dense(&column, &view);
  view.offset = span.lowest;
  GA_TRY(ga_node_view(array, &view, &source));
  GA_TRY(ga_node_allocate(array->device, array->type, &padded, &copy));
  view.offset = padding;
  GA_TRY(ga_write(copy, &view, source));
  ga_view_copy(&view, &array->view);
  view.offset += padding - span.lowest;
  return ga_node_view(copy, &view, result);
}

/* A constant that has been another one will be others yet. */
static bool must_be_data(const ga_array *array, const ga_array *before) {
  return before && array->kind == GA_NODE_CONSTANT &&
         (before->kind != GA_NODE_CONSTANT ||
          memcmp(&before->value, &array->value, ga_types[array->type].size) != 0);
}

static ga_status make_stand_in(ga_array *array, const ga_array *before, ga_array **result) {
  if (ga_is_volatile(array))
    return ga_fail(GA_UNSUPPORTED, "an array that other code writes to");
  if (ga_is_deferred(array) && ga_bytes_of(array) > LARGEST_COPY)
    return ga_fail(GA_UNSUPPORTED, "large arrays");
  GA_TRY(must_be_data(array, before) ? ga_make_dense(array) : ga_evaluate(array));
  bool is_shared = array->buffer && (array->buffer->block || array->buffer->is_cached);
  GA_TRY(is_shared ? set_apart(array, result) : ga_node_view(array, &array->view, result));
  (*result)->facts = array->facts;
  (*result)->repetition = array->repetition;
  (*result)->maybe_real = array->maybe_real;
  if (before && array->kind == GA_NODE_DATA) {
    (*result)->facts = ga_facts_widen(before->facts, array->facts);
    (*result)->repetition =
        before->repetition == array->repetition ? array->repetition : GA_MAY_REPEAT;
  }
  return GA_OK;
}

/* What the earlier recording assumed in the place of the next input, if it had one like it. */
static const ga_array *assumed_before(const ga_recording *recording, const ga_array *array) {
  const ga_recording *earlier = recording->earlier;
  int number = GA_ITEM_COUNT(ga_input, recording->inputs);
  if (!earlier || number >= GA_ITEM_COUNT(ga_input, earlier->inputs))
    return NULL;
  const ga_array *before = &GA_ITEMS(ga_input, earlier->inputs)[number].assumed;
  return before->type == array->type && before->numel == array->numel ? before : NULL;
}

ga_status ga_recording_input(ga_recording *recording, ga_array *array, ga_array **stand_in) {
  GA_LOCAL ga_array *node = NULL;
  recording->tape.is_paused = true;
  ga_status status = make_stand_in(array, assumed_before(recording, array), &node);
  recording->tape.is_paused = false;
  GA_TRY(status);
  ga_input *input = (void *)ga_text_extend(&recording->inputs, sizeof *input);
  if (!input)
    return ga_fail_host_memory();
  *input = (ga_input){*node, recording->tape.label, .block = -1};
  if (node->buffer) {
    char *first =
        (char *)node->buffer->memory.pointer + node->view.offset * ga_types[node->type].size;
    size_t bytes = (size_t)ga_min(ga_bytes_of(node), (int64_t)node->buffer->memory.bytes);
    ga_tape_add_block(node->buffer, GA_BLOCK_INPUT, first, bytes);
    input->block = node->buffer->block - 1;
    input->misalignment = (int)((uintptr_t)first % GA_RECORDED_ALIGNMENT);
    input->held = ga_buffer_retain(node->buffer);
    input->was_read_only = node->buffer->is_read_only;
    node->buffer->is_read_only = true;
  }
  *stand_in = ga_take(&node);
  return GA_OK;
}

/* As a deferred node, it is never looked at by code that chooses its way by a constant's value. */
ga_status ga_recording_parameter(ga_recording *recording, double value, ga_array **stand_in) {
  ga_device *device = recording->tape.device;
  GA_LOCAL ga_array *constant = NULL;
  GA_LOCAL ga_array *node = NULL;
  GA_TRY(ga_node_scalar(device, GA_DOUBLE, value, &constant));
  GA_TRY(ga_node_create(device, GA_NODE_CAST, GA_DOUBLE, ga_shape_of(constant), &node));
  ga_node_add_operand(node, constant);
  int number = GA_ITEM_COUNT(ga_parameter, recording->parameters);
  node->parameter = number + 1;
  node->value = constant->value;
  node->facts = constant->facts;
  node->facts.low = ga_round_bound_down(value);
  node->facts.high = -ga_round_bound_down(-value);
  const ga_recording *earlier = recording->earlier;
  if (earlier && number < GA_ITEM_COUNT(ga_parameter, earlier->parameters))
    node->facts =
        ga_facts_widen(GA_ITEMS(ga_parameter, earlier->parameters)[number].assumed, node->facts);
  ga_text_append(&recording->parameters, &(ga_parameter){node->facts, recording->tape.label},
                 sizeof(ga_parameter));
  GA_TRY(ga_text_status(&recording->parameters));
  *stand_in = ga_take(&node);
  return GA_OK;
}

/* ---- Outputs ---- */

/* Reductions come first, as their kernels can store other values on the way. */
static ga_status compute_outputs(int count, ga_array *const *outputs, const bool *is_needed) {
  ga_array *due[GA_MOST_DEMANDED];
  int taken = 0;
  for (int reduces = 1; reduces >= 0; reduces--)
    for (int k = count - 1; k >= 0 && taken < GA_MOST_DEMANDED; k--)
      if (ga_first_reduction(outputs[k]) ? reduces : is_needed[k] && !reduces)
        due[taken++] = outputs[k];
  GA_TRY(ga_compute_together(taken, due));
  for (int k = count - 1; k >= 0; k--)
    GA_TRY(is_needed[k] ? ga_evaluate(outputs[k]) : ga_supply_reductions(outputs[k]));
  return GA_OK;
}

/* Sets the node's number to that of its image. */
static ga_status add_image(ga_recording *recording, ga_array *node, uint64_t visit) {
  if (node->visit == visit)
    return GA_OK;
  ga_image image = {*node, .block = -1};
  if (ga_is_parameter(node)) {
    image.model.kind = GA_NODE_CONSTANT;
    image.model.operand_count = image.model.weight = 0;
    image.model.view.strides[0] = image.model.view.strides[1] = 0;
  } else {
    image.model.parameter = 0;
  }
  for (int k = 0; k < image.model.operand_count; k++) {
    GA_TRY(add_image(recording, node->operands[k], visit));
    image.operands[k] = node->operands[k]->number;
  }
  recording->defers_hazards |= node->kind == GA_NODE_GATHER || node->kind == GA_NODE_FUNCTION;
  image.block = node->buffer ? ga_tape_block_of(node->buffer) : -1;
  if (image.block >= 0)
    image.offset = (char *)ga_node_data(node) - ga_tape_blocks(&recording->tape)[image.block].start;
  node->visit = visit;
  node->number = GA_ITEM_COUNT(ga_image, recording->images);
  ga_text_append(&recording->images, &image, sizeof image);
  return ga_text_status(&recording->images);
}

static ga_status place_blocks(ga_recording *recording) {
  const ga_block *blocks = ga_tape_blocks(&recording->tape);
  int count = GA_ITEM_COUNT(ga_block, recording->tape.blocks);
  GA_TRY(ga_host_allocate((size_t)count, sizeof(ga_placement), &recording->placements));
  ga_placement *placements = recording->placements;
  for (int k = 0; k < count; k++) {
    int home = blocks[k].origin == GA_BLOCK_MADE ? 0 : k;
    while (home < k &&
           (blocks[home].origin != GA_BLOCK_MADE || blocks[home].start != blocks[k].start ||
            blocks[home].bytes != blocks[k].bytes))
      home++;
    placements[k].home = home;
  }
  GA_EACH_ITEM (const ga_image, image, recording->images)
    if (image->block >= 0)
      placements[placements[image->block].home].is_output = true;
  for (int k = 0; k < count; k++) {
    if (blocks[k].origin != GA_BLOCK_MADE || placements[k].home != k)
      continue;
    size_t bytes = (size_t)ga_ceil_div((int64_t)blocks[k].bytes, BLOCK_ALIGNMENT) * BLOCK_ALIGNMENT;
    placements[k].arena_offset = recording->arena_bytes;
    recording->arena_bytes += placements[k].is_output ? 0 : bytes;
    recording->all_bytes += bytes;
  }
  return GA_OK;
}

ga_status ga_recording_end(ga_recording *recording, int count, ga_array *const *outputs,
                           const bool *is_needed) {
  ga_tape *tape = &recording->tape;
  GA_TRY(compute_outputs(count, outputs, is_needed));
  uint64_t visit = ++tape->device->visits;
  for (int k = 0; k < count; k++) {
    GA_TRY(add_image(recording, outputs[k], visit));
    ga_text_append(&recording->outputs, &outputs[k]->number, sizeof(int));
  }
  GA_TRY(ga_text_status(&recording->outputs));
  if (tape->flaw)
    return ga_fail(GA_UNSUPPORTED, "%s", tape->flaw);
  let_go_of_inputs(recording);
  ga_tape_end(tape);
  recording->earlier = NULL;
  GA_TRY(ga_host_allocate((size_t)tape->commands, sizeof(ga_command), &recording->commands));
  return place_blocks(recording);
}
