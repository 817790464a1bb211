/* Tests of the engine through its C interface, without Octave. */
#ifndef GA_TEST_HARNESS_H
#define GA_TEST_HARNESS_H

#include "graph/node.h"

/* A test gives GA_OK to pass, and GA_NO_DEVICE or GA_UNSUPPORTED to be skipped. */
typedef ga_status (*test_function)(ga_device *device);

void register_test(const char *name, test_function function);

#define TEST(name)                                                                                 \
  static ga_status name(ga_device *device);                                                        \
  __attribute__((constructor)) static void register_##name(void) { register_test(#name, name); }   \
  static ga_status name(ga_device *device)

#define EXPECT(condition)                                                                          \
  do {                                                                                             \
    if (!(condition))                                                                              \
      return ga_fail(GA_INVALID, "%s:%d: expected %s", __FILE__, __LINE__, #condition);            \
  } while (0)

/* Whole numbers from 0 to 10 in no simple order, so that sums are exact in any grouping. */
static inline double sample(int64_t k) { return (double)((k * 7919 + k / 13) % 11); }

/* An array of sample (0), sample (1), ... as TYPE. */
ga_status sample_array(ga_device *device, ga_type type, const ga_shape *shape, ga_array **result);

/* A fresh copy of the values as doubles, for the caller to free. */
ga_status read_doubles(ga_array *array, double **values);

static inline ga_subscript range(int64_t first, int64_t step, int64_t count) {
  return (ga_subscript){.kind = GA_RANGE, .shape = {2, {1, count}}, .first = first, .step = step};
}

#endif
