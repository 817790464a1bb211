/* The commands that a device has performed, written down so that they can be sent again for other
 * buffers and other numbers. */
#ifndef GA_TAPE_H
#define GA_TAPE_H

#include "array/buffer.h"

typedef enum { GA_BLOCK_MADE, GA_BLOCK_INPUT, GA_BLOCK_CACHED } ga_block_origin;

/* A buffer that the tape knows of. Addresses in it are counted from START. */
typedef struct {
  ga_block_origin origin;
  ga_buffer *buffer; /* NULL once it has been freed, unless it is watched as a cached one. */
  char *start;
  size_t bytes;
} ga_block;

/* A place among the tape's entries that has to be filled in: with an address, or with a number. */
typedef struct {
  size_t at;
  int parameter; /* As in ga_array: 0 for an address. */
  ga_type type;
  int block;
  int64_t offset;
} ga_blank;

/* It is followed by its data: a launch's parameters, or the bytes that were sent or received. */
typedef struct {
  _Alignas(16) ga_command command;
  size_t data_bytes;
  int label;
  bool is_skipped; /* A look at the flags, which a later one makes up for. */
} ga_entry;

enum { GA_LARGEST_ANSWER = 64 }; /* Of a download that is on a tape. */

typedef struct ga_tape {
  ga_device *device;
  ga_text entries, blocks, blanks;
  ga_text addresses, explained; /* While it is being written. */
  const char *flaw;             /* Why it cannot be replayed, or NULL. */
  ga_array *const *generator;   /* See ga_recording_lend_generator. */
  bool is_paused;
  bool is_next_harmless; /* The next launch takes no address from its data. */
  bool has_hazards;      /* Some launch is not harmless. */
  bool is_testing;       /* The looks to come are for a condition of the program's. */
  bool has_lessons;      /* Facts about values rest on some look, and not just the way taken. */
  bool needs_answers;    /* It has a download, or expects a flag to be raised. */
  size_t open_look;      /* 1 + where an entry lies that may yet be skipped, or 0. */
  int label;             /* For the entries to come. */
  int commands, launches, waits;
  double bytes; /* That its commands touch, roughly. */
} ga_tape;

/* Between these two, the device's commands and new buffers go on TAPE, which began as {0}. */
void ga_tape_begin(ga_tape *tape, ga_device *device);
void ga_tape_end(ga_tape *tape);
void ga_tape_free(ga_tape *tape);

void ga_tape_spoil(ga_tape *tape, const char *flaw);
void ga_tape_add_block(ga_buffer *buffer, ga_block_origin origin, void *start, size_t bytes);
void ga_tape_drop_block(ga_buffer *buffer);

/* The number of BUFFER's block, or -1 if that spoils the tape. */
int ga_tape_block_of(ga_buffer *buffer);

/* Names a blank among the parameters of the next launch, which begin with a ga_geometry. Without
 * any, each word of the parameters that lies in a buffer is taken for an address. */
void ga_tape_explain(ga_tape *tape, ga_blank blank);

static inline void ga_tape_note_lesson(const ga_device *device) {
  if (device->tape && !device->tape->is_paused)
    device->tape->has_lessons = true;
}

static inline ga_block *ga_tape_blocks(const ga_tape *tape) {
  return GA_ITEMS(ga_block, tape->blocks);
}

static inline size_t ga_entry_bytes(const ga_entry *entry) {
  return sizeof *entry + (entry->data_bytes + 15) / 16 * 16;
}

#endif
