/* Compiled by the system's mpicc when a job first needs it, so that the package is tied to no MPI.
 */
#include "mpi/bridge.h"

#include <mpi.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(MPI_Request) <= sizeof(ga_mpi_request), "a request must fit");

#define TRY(call)                                                                                  \
  do {                                                                                             \
    int tried = (call);                                                                            \
    if (tried != MPI_SUCCESS)                                                                      \
      return tried;                                                                                \
  } while (0)

static MPI_Comm channels[GA_CHANNEL_COUNT];

static int start(int *rank, int *size) {
  int provided = 0;
  TRY(MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided));
  for (int k = 0; k < GA_CHANNEL_COUNT; k++) {
    TRY(MPI_Comm_dup(MPI_COMM_WORLD, &channels[k]));
    TRY(MPI_Comm_set_errhandler(channels[k], MPI_ERRORS_RETURN));
  }
  TRY(MPI_Comm_rank(MPI_COMM_WORLD, rank));
  return MPI_Comm_size(MPI_COMM_WORLD, size);
}

static void abort_job(int status) { MPI_Abort(MPI_COMM_WORLD, status); }

static const char *describe(int code) {
  static char text[MPI_MAX_ERROR_STRING];
  int length = 0;
  return MPI_Error_string(code, text, &length) == MPI_SUCCESS ? text : "unknown error";
}

/* An extension that Open MPI and MPICH share. */
extern int MPIX_Query_cuda_support(void) __attribute__((weak));

static int is_cuda_aware(void) { return MPIX_Query_cuda_support && MPIX_Query_cuda_support(); }

static int count_equal_keys(const void *key, int bytes, int *count) {
  MPI_Comm machine;
  int size = 0;
  TRY(MPI_Comm_split_type(channels[GA_COLLECTIVES], MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL,
                          &machine));
  TRY(MPI_Comm_size(machine, &size));
  char keys[size][bytes];
  TRY(MPI_Allgather(key, bytes, MPI_BYTE, keys, bytes, MPI_BYTE, machine));
  *count = 0;
  for (int k = 0; k < size; k++)
    *count += memcmp(keys[k], key, bytes) == 0;
  return MPI_Comm_free(&machine);
}

static int start_send(ga_mpi_label label, const void *data, ga_mpi_request *request) {
  return MPI_Isend(data, label.bytes, MPI_BYTE, label.worker, label.tag, channels[label.channel],
                   (MPI_Request *)request);
}

static int start_receive(ga_mpi_label label, void *data, ga_mpi_request *request) {
  return MPI_Irecv(data, label.bytes, MPI_BYTE, label.worker, label.tag, channels[label.channel],
                   (MPI_Request *)request);
}

static int probe(ga_mpi_label *label, int *found) {
  MPI_Status status;
  TRY(MPI_Iprobe(label->worker < 0 ? MPI_ANY_SOURCE : label->worker,
                 label->tag < 0 ? MPI_ANY_TAG : label->tag, channels[label->channel], found,
                 &status));
  if (!*found)
    return MPI_SUCCESS;
  label->worker = status.MPI_SOURCE;
  label->tag = status.MPI_TAG;
  return MPI_Get_count(&status, MPI_BYTE, &label->bytes);
}

static int test(ga_mpi_request *request, int *is_done) {
  return MPI_Test((MPI_Request *)request, is_done, MPI_STATUS_IGNORE);
}

static int start_maximum(long long *values, int count, ga_mpi_request *request) {
  return MPI_Iallreduce(MPI_IN_PLACE, values, count, MPI_LONG_LONG, MPI_MAX,
                        channels[GA_COLLECTIVES], (MPI_Request *)request);
}

static int gather(const void *own, int bytes, void *all) {
  return MPI_Allgather(own, bytes, MPI_BYTE, all, bytes, MPI_BYTE, channels[GA_COLLECTIVES]);
}

static int broadcast(void *data, int bytes, int root) {
  return MPI_Bcast(data, bytes, MPI_BYTE, root, channels[GA_COLLECTIVES]);
}

static int sum(void *data, int count, int is_double) {
  return MPI_Allreduce(MPI_IN_PLACE, data, count, is_double ? MPI_DOUBLE : MPI_FLOAT, MPI_SUM,
                       channels[GA_COLLECTIVES]);
}

const ga_mpi_bridge ga_bridge = {
    .start = start,
    .finish = MPI_Finalize,
    .abort = abort_job,
    .describe = describe,
    .is_cuda_aware = is_cuda_aware,
    .count_equal_keys = count_equal_keys,
    .start_send = start_send,
    .start_receive = start_receive,
    .probe = probe,
    .test = test,
    .start_maximum = start_maximum,
    .gather = gather,
    .broadcast = broadcast,
    .sum = sum,
};
