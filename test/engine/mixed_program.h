/* A program that uses every family of operations, one call of the engine at each step. */
#ifndef GA_TEST_MIXED_PROGRAM_H
#define GA_TEST_MIXED_PROGRAM_H

#include "gpuarray.h"

enum { MIXED_STEPS = 44, MIXED_ARRAYS = 64 };

typedef struct {
  ga_device *device;
  ga_generator generator;
  ga_array *arrays[MIXED_ARRAYS];
  ga_sparse *matrices[2];
} workspace;

void clear_workspace(workspace *variables);
#define LOCAL_WORKSPACE(name, on)                                                                  \
  __attribute__((cleanup(clear_workspace))) workspace name = {.device = (on)}

/* A step that the device does not support does nothing. */
ga_status run_mixed_step(workspace *variables, int step);

/* A hash of which variables exist, and of their types, sizes and bits. */
ga_status fingerprint(workspace *variables, uint64_t *hash);

#endif
