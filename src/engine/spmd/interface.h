/* Jobs of several processes, which MPI starts and connects. Workers count from 0. */
#ifndef GA_SPMD_INTERFACE_H
#define GA_SPMD_INTERFACE_H

#include "gpuarray.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The job ---- */

typedef struct {
  int worker, workers;
  int worker_on_machine;
} ga_spmd_place;

/* What the launcher says; needs no MPI. Without a launcher there is one worker. */
ga_spmd_place ga_spmd_locate(void);

/* The index of this worker's device among so many GPUS, which are 0 for the cpu device. */
int ga_spmd_own_gpu(int gpus);

/* Only the first call counts. It starts MPI, and so waits for all workers. All below need this, and
 * more than one worker. */
ga_status ga_spmd_join(int gpus);

/* Adds the exit handler, which waits for the others if the status is 0, and else ends the job. Call
 * this last of all: messages that are under way need the memory that other handlers free. */
void ga_spmd_leave_at_exit(void);

/* Limits the device to this worker's share of it. Does nothing before the worker has joined. */
ga_status ga_spmd_share_memory(ga_device *device);

/* Prints the reason, and ends all workers. */
__attribute__((noreturn)) void ga_spmd_abort(const char *reason);

/* ---- Messages ---- */

/* A message is read in the pieces that it was written in. Large ones arrive only as they are read,
 * so a reader must take them all, or abort. Writing copies, or for arrays keeps a loan. */
typedef struct ga_message ga_message;

ga_status ga_message_create(ga_message **result);
void ga_message_free(ga_message *message); /* Accepts NULL. */
ga_status ga_message_write(ga_message *message, const void *data, size_t bytes);
ga_status ga_message_read(ga_message *message, void *data, size_t bytes);

/* The elements alone, of an array that is settled. */
ga_status ga_message_write_array(ga_message *message, ga_array *array);
ga_status ga_message_read_array(ga_message *message, ga_device *device, ga_type type,
                                const ga_shape *shape, ga_array **result);

/* ---- From one worker to another ---- */

/* Collectives that are made of single messages use the last tag, which GA_SPMD_ANY never matches.
 */
enum { GA_SPMD_ANY = -1, GA_SPMD_MOST_TAG = 32767, GA_SPMD_COLLECTIVE_TAG };

typedef struct {
  int worker, tag;
} ga_spmd_address;

/* Takes the message over, even if it fails. Waits only while much that was sent is not received. */
ga_status ga_spmd_send(ga_message *message, int count, const int *workers, int tag);

/* Waits until the message that was sent last has left. */
ga_status ga_spmd_finish_send(void);

/* These two complete *FROM if there is such a message. Waiting for one that cannot come, as its
 * sender has ended, is GA_INVALID. */
ga_status ga_spmd_probe(ga_spmd_address *from, bool *found);
ga_status ga_spmd_await(ga_spmd_address *from);

/* The message that one of those has found. */
ga_status ga_spmd_receive(ga_spmd_address from, ga_message **result);

/* ---- Collectives ---- */

enum { GA_SPMD_TRAITS = 2 };

/* Begins every collective. Each worker says what it does, as in "calls spmdBarrier"; if they differ
 * all get GA_INVALID, and can go on. Each of TRAITS becomes true if it is for any worker. After
 * any other failure here or below, the only way on is to abort. */
ga_status ga_spmd_agree(const char *deed, bool traits[GA_SPMD_TRAITS]);

/* The root gives *MESSAGE, and the others get it. */
ga_status ga_spmd_broadcast(int root, ga_message **message);

/* Of floating-point elements; the first in place, in host memory. */
ga_status ga_spmd_sum(ga_type type, int64_t count, void *data);
ga_status ga_spmd_sum_array(ga_array *array, ga_array **result);

#ifdef __cplusplus
}
#endif

#endif
