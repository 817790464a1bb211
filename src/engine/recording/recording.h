/* What a recording consists of. */
#ifndef GA_RECORDING_H
#define GA_RECORDING_H

#include "array/tape.h"
#include "graph/node.h"
#include "recording/interface.h"

enum { GA_RECORDED_ALIGNMENT = 16 }; /* Kernels are chosen by no more of an address than this. */

typedef struct {
  ga_array assumed; /* A copy of its stand-in as that began, and no node itself. */
  int label, block, misalignment;
  bool was_read_only;
  ga_buffer *held; /* While the recording is under way. */
} ga_input;

typedef struct {
  ga_facts assumed;
  int label;
} ga_parameter;

/* A node of the outputs. Its operands come before it. */
typedef struct {
  ga_array model;
  int operands[GA_MOST_NODE_OPERANDS];
  int block;      /* Or -1. */
  int64_t offset; /* In bytes. */
  ga_array *made; /* During a replay. */
} ga_image;

/* Where a block lies in a replay. Blocks that had the same memory in turn share one home. */
typedef struct {
  int home;
  bool is_output;      /* The home is a buffer of its own, */
  size_t arena_offset; /* or else a part of one that all the temporaries share. */
  ga_buffer *buffer;
  char *start;
} ga_placement;

struct ga_recording {
  ga_tape tape;
  const ga_recording *earlier;
  ga_text inputs, parameters, images, outputs; /* The last are numbers of images. */
  ga_placement *placements;
  ga_command *commands; /* Room for all, to send those that follow one another together. */
  size_t arena_bytes, all_bytes;
  bool defers_hazards; /* Some image takes addresses from data. */
};

#endif
