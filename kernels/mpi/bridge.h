/* What the engine needs of MPI, in types that are the same for every implementation of it. */
#ifndef GA_MPI_BRIDGE_H
#define GA_MPI_BRIDGE_H

/* Each is a communicator, so what travels on one is never taken for another's. */
typedef enum { GA_HEADS, GA_BLOCKS, GA_COLLECTIVES, GA_CHANNEL_COUNT } ga_channel;

typedef union {
  void *pointer;
  int number;
} ga_mpi_request;

/* A negative worker or tag stands for any. */
typedef struct {
  ga_channel channel;
  int worker, tag, bytes;
} ga_mpi_label;

/* Those that give an int give MPI's code, which is 0 for success. */
typedef struct {
  int (*start)(int *rank, int *size);
  int (*finish)(void);
  void (*abort)(int status);
  const char *(*describe)(int code);
  int (*is_cuda_aware)(void);

  /* Among the workers on this machine, and counting this one. */
  int (*count_equal_keys)(const void *key, int bytes, int *count);

  int (*start_send)(ga_mpi_label label, const void *data, ga_mpi_request *request);
  int (*start_receive)(ga_mpi_label label, void *data, ga_mpi_request *request);
  int (*probe)(ga_mpi_label *label, int *found); /* Completes the label, if found. */
  int (*test)(ga_mpi_request *request, int *is_done);

  int (*start_maximum)(long long *values, int count, ga_mpi_request *request);
  int (*gather)(const void *own, int bytes, void *all);
  int (*broadcast)(void *data, int bytes, int root);
  int (*sum)(void *data, int count, int is_double);
} ga_mpi_bridge;

#endif
