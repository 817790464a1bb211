/* The parameters of the kernels for signals. The engine includes this file too. */
#ifndef GA_SIGNAL_PARAMETERS_H
#define GA_SIGNAL_PARAMETERS_H

enum { GA_SIGNAL_MOST_DIMS = 32 };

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
  long long inner, length, outer, order;
} ga_recurrence_parameters;

#endif
