#include "array/tape.h"

enum { MOST_ENTRIES_BYTES = 2 << 20, MOST_LAUNCHES = 1024, LARGEST_UPLOAD = 1 << 16 };

/* An address that was derived from a block. It may lie outside it, as a gather's origin does. */
typedef struct {
  const char *address;
  int block;
} derived;

void ga_tape_spoil(ga_tape *tape, const char *flaw) { tape->flaw = tape->flaw ? tape->flaw : flaw; }

static bool append(ga_tape *tape, ga_text *list, const void *item, size_t bytes) {
  ga_text_append(list, item, bytes);
  if (list->failed)
    ga_tape_spoil(tape, "a lack of memory");
  return !list->failed;
}

void ga_tape_add_block(ga_buffer *buffer, ga_block_origin origin, void *start, size_t bytes) {
  ga_tape *tape = buffer->device->tape;
  if (!append(tape, &tape->blocks, &(ga_block){origin, buffer, start, bytes}, sizeof(ga_block)))
    return;
  buffer->block = GA_ITEM_COUNT(ga_block, tape->blocks);
  buffer->watchers += origin == GA_BLOCK_CACHED;
  append(tape, &tape->addresses, &(derived){start, buffer->block - 1}, sizeof(derived));
}

void ga_tape_drop_block(ga_buffer *buffer) {
  ga_block *block = &ga_tape_blocks(buffer->device->tape)[buffer->block - 1];
  if (block->origin == GA_BLOCK_CACHED)
    ga_tape_spoil(buffer->device->tape, "an upload");
  else
    block->buffer = NULL;
}

int ga_tape_block_of(ga_buffer *buffer) {
  if (!buffer->block && buffer->is_cached)
    ga_tape_add_block(buffer, GA_BLOCK_CACHED, buffer->memory.pointer, buffer->memory.bytes);
  if (!buffer->block)
    ga_tape_spoil(buffer->device->tape, "an array that is kept elsewhere");
  return buffer->block - 1;
}

void ga_tape_note_address(ga_buffer *buffer, const void *address) {
  ga_tape *tape = buffer->device->tape;
  if (!tape->is_paused && ga_tape_block_of(buffer) >= 0)
    append(tape, &tape->addresses, &(derived){address, buffer->block - 1}, sizeof(derived));
}

void ga_tape_explain(ga_tape *tape, ga_blank blank) {
  if (!tape->is_paused)
    append(tape, &tape->explained, &blank, sizeof blank);
}

/* -1 if ADDRESS belongs to no buffer. */
static int find_block(ga_tape *tape, const char *address) {
  int found = -1;
  GA_EACH_ITEM (const derived, known, tape->addresses) {
    if (known->address != address || !ga_tape_blocks(tape)[known->block].buffer)
      continue;
    if (found >= 0 && found != known->block)
      ga_tape_spoil(tape, "two arrays that cannot be told apart");
    found = known->block;
  }
  ga_link *head = &tape->device->buffers;
  for (ga_link *link = head->previous; link != head && found < 0; link = link->previous) {
    ga_buffer *buffer = GA_OWNER(link, ga_buffer, link);
    if ((uintptr_t)address - (uintptr_t)buffer->memory.pointer < buffer->memory.bytes)
      return ga_tape_block_of(buffer);
  }
  return found;
}

static void add_blank(ga_tape *tape, ga_blank blank) {
  if (blank.parameter == 0) {
    const char *address = NULL;
    memcpy((void *)&address, tape->entries.data + blank.at, sizeof address);
    blank.block = address ? find_block(tape, address) : -1;
    if (blank.block < 0)
      return;
    blank.offset =
        (int64_t)((uintptr_t)address - (uintptr_t)ga_tape_blocks(tape)[blank.block].start);
  }
  append(tape, &tape->blanks, &blank, sizeof blank);
}

/* FIRST is where the entry begins. */
static void find_blanks(ga_tape *tape, const ga_entry *entry, size_t first) {
  static const size_t addresses[GA_COMMAND_KINDS][5] = {
      [GA_ZERO] = {offsetof(ga_command, to)},
      [GA_UPLOAD] = {offsetof(ga_command, to)},
      [GA_DOWNLOAD] = {offsetof(ga_command, from)},
      [GA_TRANSFORM] = {offsetof(ga_command, to), offsetof(ga_command, from)},
      [GA_MULTIPLY_MIXED] = {offsetof(ga_command, mixed.left.starts),
                             offsetof(ga_command, mixed.left.places),
                             offsetof(ga_command, mixed.left.values),
                             offsetof(ga_command, mixed.right), offsetof(ga_command, mixed.result)},
      [GA_MULTIPLY] = {offsetof(ga_command, product.left.data),
                       offsetof(ga_command, product.right.data),
                       offsetof(ga_command, product.result)}};
  const size_t *own = addresses[entry->command.kind];
  for (int k = 0; k < GA_COUNT(addresses[0]) && own[k]; k++)
    add_blank(tape, (ga_blank){.at = first + own[k]});
  if (entry->command.kind != GA_LAUNCH)
    return;
  first += sizeof *entry;
  GA_EACH_ITEM (ga_blank, blank, tape->explained) {
    blank->at += first;
    add_blank(tape, *blank);
  }
  for (size_t at = 0; tape->explained.length == 0 && at + sizeof(void *) <= entry->data_bytes;
       at += sizeof(void *))
    add_blank(tape, (ga_blank){.at = first + at});
  tape->explained.length = 0;
}

static void count_bytes(ga_tape *tape, int first_blank) {
  const ga_blank *blanks = GA_ITEMS(ga_blank, tape->blanks);
  for (int k = first_blank; k < GA_ITEM_COUNT(ga_blank, tape->blanks); k++) {
    bool is_new = blanks[k].parameter == 0;
    for (int earlier = first_blank; earlier < k; earlier++)
      is_new &= blanks[earlier].parameter > 0 || blanks[earlier].block != blanks[k].block;
    tape->bytes += is_new ? (double)ga_tape_blocks(tape)[blanks[k].block].bytes : 0;
  }
}

static const char *flaw_of(const ga_tape *tape, const ga_command *work) {
  if (!work || (work->kind == GA_LAUNCH && work->launch.grid.duration == GA_ENDLESS))
    return "work that the device cannot queue";
  if (work->kind == GA_UPLOAD && work->bytes > LARGEST_UPLOAD)
    return "an upload";
  if (work->kind == GA_DOWNLOAD && work->bytes > GA_LARGEST_ANSWER)
    return "a download";
  return tape->launches == MOST_LAUNCHES || tape->entries.length > MOST_ENTRIES_BYTES
             ? "too many kernels"
             : NULL;
}

/* Flags stay up until they are taken. So of two looks that expect none, the second will do, if the
 * commands between them are harmless on any data. */
static void spare_looks(ga_tape *tape, const ga_entry *entry, size_t at) {
  static const int lowered[GA_FLAG_COUNT];
  ga_command_kind kind = entry->command.kind;
  bool expects_none = kind == GA_TAKE_FLAGS && memcmp(entry + 1, lowered, sizeof lowered) == 0;
  ga_entry *earlier = tape->open_look ? (void *)(tape->entries.data + tape->open_look - 1) : NULL;
  if (expects_none && earlier && earlier->label == entry->label) {
    earlier->is_skipped = true;
    tape->waits--;
  }
  if (kind >= GA_DOWNLOAD || (kind == GA_LAUNCH && !tape->is_next_harmless))
    tape->open_look = expects_none ? at + 1 : 0;
  tape->has_hazards |= kind == GA_LAUNCH && !tape->is_next_harmless;
  tape->has_lessons |= kind == GA_TAKE_FLAGS && !tape->is_testing;
  tape->needs_answers |= kind >= GA_DOWNLOAD && !expects_none;
  tape->is_next_harmless &= kind != GA_LAUNCH;
}

static void redirect_flags(const ga_tape *tape, ga_entry *entry) {
  if (entry->command.kind == GA_TAKE_FLAGS)
    entry->command.from = tape->device->replay_flags;
  else if (entry->command.kind == GA_LAUNCH && tape->explained.length > 0)
    ((ga_geometry *)(entry + 1))->flags = tape->device->replay_flags;
}

static void write_command(ga_tape *tape, const ga_command *work) {
  if (tape->is_paused)
    return;
  ga_tape_spoil(tape, flaw_of(tape, work));
  if (tape->flaw || !work)
    return;
  bool waits = work->kind >= GA_DOWNLOAD;
  const void *data = work->kind == GA_LAUNCH   ? work->launch.parameters
                     : work->kind == GA_UPLOAD ? work->from
                     : waits                   ? work->to
                                               : NULL;
  ga_entry entry = {*work, .label = tape->label};
  if (data)
    entry.data_bytes = work->kind == GA_LAUNCH ? work->launch.parameter_bytes : work->bytes;
  size_t first = tape->entries.length;
  char *place = ga_text_extend(&tape->entries, ga_entry_bytes(&entry));
  if (!place) {
    ga_tape_spoil(tape, "a lack of memory");
    return;
  }
  memcpy(place, &entry, sizeof entry);
  if (data)
    memcpy(place + sizeof entry, data, entry.data_bytes);
  redirect_flags(tape, (void *)place);
  int first_blank = GA_ITEM_COUNT(ga_blank, tape->blanks);
  find_blanks(tape, &entry, first);
  count_bytes(tape, first_blank);
  spare_looks(tape, (void *)place, first);
  tape->commands++;
  tape->waits += waits;
  tape->launches += !waits && work->kind != GA_ZERO && work->kind != GA_UPLOAD;
}

void ga_tape_begin(ga_tape *tape, ga_device *device) {
  tape->device = device;
  device->references++;
  device->tape = tape;
  device->write_to_tape = write_command;
}

void ga_tape_end(ga_tape *tape) {
  if (tape->device->tape != tape)
    return;
  GA_EACH_ITEM (ga_block, block, tape->blocks) {
    if (block->buffer)
      block->buffer->block = 0;
    if (block->origin != GA_BLOCK_CACHED)
      block->buffer = NULL;
  }
  ga_text_free(&tape->addresses);
  ga_text_free(&tape->explained);
  tape->device->tape = NULL;
}

void ga_tape_free(ga_tape *tape) {
  ga_tape_end(tape);
  GA_EACH_ITEM (ga_block, block, tape->blocks)
    if (block->origin == GA_BLOCK_CACHED)
      ga_buffer_unwatch(block->buffer);
  ga_text_free(&tape->entries);
  ga_text_free(&tape->blocks);
  ga_text_free(&tape->blanks);
  ga_device_release(tape->device);
}
