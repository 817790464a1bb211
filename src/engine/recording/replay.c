#include "recording/recording.h"
#include "schedule/evaluate.h"

enum { HOLDS = -1 };

/* ---- What was assumed ---- */

static bool has_same_layout(const ga_array *array, const ga_array *assumed) {
  for (int k = 0; k < array->view.shape.ndims; k++)
    if (array->view.shape.dims[k] > 1 && array->view.strides[k] != assumed->view.strides[k])
      return false;
  return true;
}

/* These choose what is done about values whose imaginary parts may all vanish. */
static bool is_as_complex(const ga_array *array, const ga_array *assumed) {
  return array->maybe_real == assumed->maybe_real &&
         array->facts.shows_nonfinite <= assumed->facts.shows_nonfinite;
}

static bool fits(const ga_array *array, const ga_input *input) {
  const ga_array *assumed = &input->assumed;
  if (array->kind != assumed->kind || array->type != assumed->type || ga_is_volatile(array) ||
      !has_same_layout(array, assumed) || !ga_facts_imply(&array->facts, &assumed->facts) ||
      (assumed->repetition == GA_DISTINCT && array->repetition != GA_DISTINCT) ||
      (ga_is_complex(array) && !is_as_complex(array, assumed)))
    return false;
  switch (array->kind) {
  case GA_NODE_CONSTANT:
    return memcmp(&array->value, &assumed->value, ga_types[array->type].size) == 0;
  case GA_NODE_PLACES: return array->view.offset == assumed->view.offset;
  default:
    return array->numel == 1 ||
           (int)((uintptr_t)ga_node_data(array) % GA_RECORDED_ALIGNMENT) == input->misalignment;
  }
}

static int check_without_work(const ga_recording *recording, ga_array *const *inputs,
                              const double *parameters) {
  GA_EACH_ITEM (const ga_input, input, recording->inputs) {
    const ga_array *array = *inputs++;
    if (array->device != recording->tape.device ||
        !ga_shape_equal(ga_shape_of(array), ga_shape_of(&input->assumed)))
      return input->label;
  }
  GA_EACH_ITEM (const ga_parameter, parameter, recording->parameters) {
    ga_facts facts = ga_facts_of_scalar(GA_DOUBLE, (ga_scalar){.f64 = {*parameters++}});
    if (!ga_facts_imply(&facts, &parameter->assumed))
      return parameter->label;
  }
  GA_EACH_ITEM (const ga_block, block, recording->tape.blocks)
    if (block->origin == GA_BLOCK_CACHED && !block->buffer->is_cached)
      return recording->tape.label;
  return HOLDS;
}

/* Evaluating one input can move another, so all are evaluated before any is looked at. */
static ga_status check_inputs(const ga_recording *recording, ga_array *const *arrays, int *label) {
  const ga_input *inputs = GA_ITEMS(ga_input, recording->inputs);
  int count = GA_ITEM_COUNT(ga_input, recording->inputs);
  for (int k = 0; k < count; k++) {
    bool is_unfilled = arrays[k]->kind == GA_NODE_CONSTANT && inputs[k].block >= 0;
    GA_TRY(is_unfilled ? ga_make_dense(arrays[k]) : ga_evaluate(arrays[k]));
  }
  for (int k = 0; k < count && *label == HOLDS; k++)
    *label = fits(arrays[k], &inputs[k]) ? HOLDS : inputs[k].label;
  return GA_OK;
}

/* ---- Memory ---- */

static ga_status find_homes(ga_recording *recording, ga_array *const *inputs, ga_buffer **arena) {
  ga_device *device = recording->tape.device;
  if (recording->arena_bytes > 0)
    GA_TRY(ga_buffer_create(device, GA_UINT8, (int64_t)recording->arena_bytes, arena));
  GA_EACH_ITEM (const ga_input, input, recording->inputs) {
    const ga_array *array = *inputs++;
    if (input->block < 0)
      continue;
    recording->placements[input->block].buffer = ga_buffer_retain(array->buffer);
    recording->placements[input->block].start = ga_node_data(array);
  }
  ga_placement *place = recording->placements;
  GA_EACH_ITEM (const ga_block, block, recording->tape.blocks) {
    const ga_placement *home = &recording->placements[place->home];
    if (block->origin == GA_BLOCK_CACHED) {
      ga_buffer_revive(block->buffer);
      place->buffer = ga_buffer_retain(block->buffer);
      place->start = block->start;
    } else if (home != place) {
      place->start = home->start;
    } else if (block->origin == GA_BLOCK_MADE && place->is_output) {
      GA_TRY(ga_buffer_create(device, GA_UINT8, (int64_t)block->bytes, &place->buffer));
      place->start = place->buffer->memory.pointer;
    } else if (block->origin == GA_BLOCK_MADE && *arena) {
      place->start = ga_buffer_at(*arena, GA_UINT8, (int64_t)place->arena_offset);
    }
    place++;
  }
  return GA_OK;
}

static void let_go(ga_recording **variable) {
  ga_recording *recording = *variable;
  GA_EACH_ITEM (ga_image, image, recording->images)
    ga_replace(&image->made, NULL);
  for (int k = GA_ITEM_COUNT(ga_block, recording->tape.blocks) - 1; k >= 0; k--) {
    ga_buffer_release(recording->placements[k].buffer);
    recording->placements[k].buffer = NULL;
  }
}

/* ---- Commands ---- */

static void fill_blanks(ga_recording *recording, const double *parameters) {
  GA_EACH_ITEM (const ga_blank, blank, recording->tape.blanks) {
    char *place = recording->tape.entries.data + blank->at;
    if (blank->parameter > 0) {
      ga_scalar value = ga_scalar_convert(blank->type, GA_DOUBLE,
                                          (ga_scalar){.f64 = {parameters[blank->parameter - 1]}});
      memcpy(place, &value, ga_types[blank->type].size);
    } else {
      uintptr_t address =
          (uintptr_t)recording->placements[blank->block].start + (uintptr_t)blank->offset;
      memcpy(place, &address, sizeof address);
    }
  }
}

static ga_status perform(ga_device *device, ga_entry *entry, int *label) {
  _Alignas(max_align_t) char answer[GA_LARGEST_ANSWER];
  ga_command work = entry->command;
  bool waits = work.kind >= GA_DOWNLOAD;
  if (waits)
    work.to = answer;
  else if (work.kind == GA_UPLOAD)
    work.from = entry + 1;
  GA_TRY(ga_device_perform(device, &work));
  if (waits && memcmp(answer, entry + 1, entry->data_bytes) != 0)
    *label = entry->label;
  return GA_OK;
}

static ga_status send_commands(ga_recording *recording, bool runs_ahead, int *label) {
  const ga_tape *tape = &recording->tape;
  int count = 0;
  for (size_t at = 0; at < tape->entries.length && *label == HOLDS;) {
    ga_entry *entry = (void *)(tape->entries.data + at);
    at += ga_entry_bytes(entry);
    if (entry->is_skipped || (runs_ahead && entry->command.kind == GA_TAKE_FLAGS))
      continue;
    if (entry->command.kind == GA_LAUNCH)
      entry->command.launch.parameters = entry + 1;
    if (!ga_is_transfer(&entry->command)) {
      recording->commands[count++] = entry->command;
      continue;
    }
    GA_TRY(ga_device_perform_all(tape->device, count, recording->commands));
    count = 0;
    GA_TRY(perform(tape->device, entry, label));
  }
  return ga_device_perform_all(tape->device, count, recording->commands);
}

/* ---- Outputs ---- */

static ga_status make_nodes(ga_recording *recording, const double *parameters) {
  const ga_image *images = GA_ITEMS(ga_image, recording->images);
  GA_EACH_ITEM (ga_image, image, recording->images) {
    GA_TRY(ga_node_copy(&image->model, &image->made));
    ga_array *node = image->made;
    if (node->parameter > 0)
      node->value.f64[0] = parameters[node->parameter - 1];
    node->parameter = 0;
    for (; node->operand_count < image->model.operand_count; node->operand_count++) {
      ga_array *operand = images[image->operands[node->operand_count]].made;
      node->operands[node->operand_count] = ga_retain(operand);
      operand->uses++;
    }
    if (image->block < 0)
      continue;
    const ga_placement *home = &recording->placements[recording->placements[image->block].home];
    node->view.offset = (home->start - (char *)home->buffer->memory.pointer + image->offset) /
                        ga_types[node->type].size;
    ga_node_read(node, home->buffer);
  }
  return GA_OK;
}

ga_status ga_replay(ga_recording *recording, ga_device *device, ga_array *const *inputs,
                    const double *parameters, bool runs_ahead, ga_array **outputs,
                    int *failed_label) {
  bool is_possible = device == recording->tape.device && !device->tape &&
                     ga_has_ample_room(device, (int64_t)recording->all_bytes / 8);
  *failed_label =
      is_possible ? check_without_work(recording, inputs, parameters) : recording->tape.label;
  if (*failed_label == HOLDS)
    GA_TRY(check_inputs(recording, inputs, failed_label));
  if (*failed_label != HOLDS)
    return GA_OK;

  GA_LOCAL_BUFFER ga_buffer *arena = NULL;
  __attribute__((cleanup(let_go))) ga_recording *busy = recording;
  device->wants_recurring_blocks = device->backend->send_together != NULL;
  ga_status status = find_homes(busy, inputs, &arena);
  device->wants_recurring_blocks = false;
  GA_TRY(status);
  fill_blanks(busy, parameters);
  device->has_unconfirmed_replays |= runs_ahead;
  status = send_commands(busy, runs_ahead, failed_label);
  /* Those of a skipped look may be up. */
  if (status != GA_OK && !runs_ahead)
    GA_TRY(ga_abandon_replays(device));
  GA_TRY(status);
  if (*failed_label != HOLDS)
    return GA_OK;
  GA_TRY(make_nodes(busy, parameters));
  GA_EACH_ITEM (const int, number, busy->outputs)
    *outputs++ = ga_retain(GA_ITEMS(ga_image, busy->images)[*number].made);
  return GA_OK;
}

ga_status ga_confirm_replays(ga_device *device, bool *hold) {
  int flags[GA_FLAG_COUNT] = {0};
  if (device->has_unconfirmed_replays)
    GA_TRY(ga_device_perform(device,
                             &(ga_command){GA_TAKE_FLAGS, .to = flags, .from = device->replay_flags,
                                           .bytes = sizeof flags}));
  device->has_unconfirmed_replays = false;
  *hold = !flags[GA_FLAG_DOMAIN] && !flags[GA_FLAG_PROBE];
  return GA_OK;
}

ga_status ga_abandon_replays(ga_device *device) {
  device->has_unconfirmed_replays = false;
  return ga_device_zero(device, device->replay_flags, GA_FLAG_COUNT * sizeof *device->flags);
}
