/* The parameters of the kernels for signals. The engine includes this file too. */
#ifndef GA_SIGNAL_PARAMETERS_H
#define GA_SIGNAL_PARAMETERS_H

enum { GA_SIGNAL_MOST_DIMS = 32 };

typedef enum {
  GA_FIND_ASYMMETRY, /* Raises the flag at an element that is not its mirror image's conjugate. */
  GA_MAKE_SYMMETRIC, /* Unless it is up, copies each earlier element's conjugate to its image. */
  GA_UNFOLD /* Fills in the spectrum of real data from its half; a real one unless the flag is up.
             */
} ga_symmetry_task;

/* The data is a dense inner by lengths[0] by ... array, transformed along the lengths. */
typedef struct {
  void *data;
  const void *half; /* Of each line along lengths[0], the first lengths[0] / 2 + 1 elements. */
  unsigned char *flag;
  long long count, workers, inner, lengths[GA_SIGNAL_MOST_DIMS];
} ga_symmetry_parameters;

/* Along one dimension, element i of the result takes weight k times element i + shift - k. */
typedef struct {
  long long data, weights, result, shift;
} ga_convolution_extents;

/* All arrays are dense. */
typedef struct {
  const void *data, *weights;
  void *result;
  long long count; /* Of work items. */
  ga_convolution_extents along[GA_SIGNAL_MOST_DIMS];
} ga_convolution_parameters;

/* Data and result are inner by length by outer, and the state is order by inner by outer. */
typedef struct {
  const void *data;
  const void *numerator, *denominator; /* Each has order + 1 elements, and is normalised. */
  void *result, *state;
  long long count, inner, length, outer, order;
  long long chunks, chunk_length; /* Of each line; the last chunk may be shorter. */
  const void *starts;             /* The lowest level of ga_carries_parameters. */
  int *spoiled; /* For each line, the chunks from the first whose state is not finite. */
  int mends;    /* Only such lines are done, from that chunk on. */
  const volatile int *stop; /* If not null, the kernel gives up once this is positive. */
} ga_recurrence_parameters;

typedef enum {
  GA_SUM_UP_SAMPLES, /* What each group of samples leaves goes to the level above. */
  GA_SUM_UP_CHUNKS,  /* The same for groups of this level's chunks. */
  GA_HAND_DOWN       /* This level's vectors become the states at the chunks' starts. */
} ga_carrying_stage;

/* Data and coefficients are as for the recurrence. */
typedef struct {
  const void *data, *numerator, *denominator;
  const void *state; /* The initial one, for the level that has none above it. */
  void *level, *above;
  long long count, inner, lines;
  long long length, group; /* In samples or chunks. */
  int stage;
} ga_carries_parameters;

/* Each column of the data, of this length, gives so many results. The weights are real. */
typedef struct {
  const void *data, *weights;
  void *result;
  long long count, length, results, taps, up, down;
} ga_resampling_parameters;

#endif
