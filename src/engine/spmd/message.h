/* A message travels as a head, which gives the length of its text, then the text, then its blocks.
 * Small pieces lie in the text; each large one is a block, and arrives straight in its place. */
#ifndef GA_SPMD_MESSAGE_H
#define GA_SPMD_MESSAGE_H

#include "base/text.h"
#include "base/util.h"
#include "spmd/connection.h"

typedef struct {
  void *data;
  size_t bytes;
  const ga_loan *loan; /* If NULL, the data is the message's own. */
} ga_block;

/* Moves one piece of a message, in the direction and by the means that it is made for. */
typedef ga_status (*ga_mover)(ga_message *message, void *data, int bytes);

struct ga_message {
  ga_text text;
  int64_t head;
  ga_spmd_address peer; /* For the mover. */

  /* Of one that is written. */
  ga_text blocks; /* Of ga_block. */
  size_t bytes;
  ga_text requests; /* Of ga_mpi_request. */
  ga_link link;

  /* Of one that is read. */
  ga_mover fetch;
  size_t read_bytes;
};

static inline void ga_message_free_local(ga_message **variable) { ga_message_free(*variable); }
#define GA_LOCAL_MESSAGE __attribute__((cleanup(ga_message_free_local)))

/* Moves all that follows the head. */
ga_status ga_message_emit(ga_message *message, ga_mover move);

/* A message to be read, whose text has been fetched. */
ga_status ga_message_open(int64_t head, ga_spmd_address peer, ga_mover fetch, ga_message **result);

#endif
