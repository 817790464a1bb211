/* What is known of an array's values without looking at them. All zeros says nothing, and so is
 * right for any array. */
#ifndef GA_FACTS_H
#define GA_FACTS_H

#include "base/type.h"

#include <math.h>

typedef struct {
  bool not_negative; /* Real, and no sign bit is set but a NaN's. */
  bool not_nan;
  /* These three speak of the real values that are not NaN. An infinity counts as whole. */
  bool is_whole, is_bounded;
  double low, high;
  bool has_imag; /* Somewhere. A selection loses this fact, and the next. */

  /* It comes from the assignment of a complex value, before which its zeros were made plain. */
  bool is_assigned;

  /* Hints, which may be wrong. They choose among ways to call a library. */
  bool shows_nonfinite, shows_zero;
  bool is_asymmetric; /* Its inverse Fourier transform is complex. */
} ga_facts;

static inline double ga_facts_low(const ga_facts *facts) {
  double low = facts->is_bounded ? facts->low : -INFINITY;
  return facts->not_negative && low < 0 ? 0 : low;
}

static inline double ga_facts_high(const ga_facts *facts) {
  return facts->is_bounded ? facts->high : INFINITY;
}

static inline bool ga_facts_are_within(const ga_facts *facts, double low, double high) {
  return ga_facts_low(facts) >= low && ga_facts_high(facts) <= high;
}

/* All are whole numbers from LOW to HIGH. */
static inline bool ga_facts_are_whole_within(const ga_facts *facts, double low, double high) {
  return facts->is_whole && facts->not_nan && ga_facts_are_within(facts, low, high);
}

ga_facts ga_facts_of_type(ga_type type);
ga_facts ga_facts_of_scalar(ga_type type, ga_scalar value);

/* Of whole numbers from LOW to HIGH, among which zero has no sign. */
ga_facts ga_facts_of_whole(double low, double high);

/* Of COUNT elements in host memory. The hints come from the first few thousand. */
ga_facts ga_facts_of_data(ga_type type, const void *data, int64_t count);

/* Adds that all are whole numbers from 1 to LIMIT. */
void ga_facts_learn_subscripts(ga_facts *facts, int64_t limit);

void ga_facts_learn_none_below_zero(ga_facts *facts);

ga_facts ga_facts_of_selection(ga_facts facts);
ga_facts ga_facts_convert(ga_facts facts, ga_type from, ga_type to);

/* Of a mixture of two arrays' elements, as in an assignment or a concatenation. Both must first be
 * converted to the result's type, and neither may have an open domain check. */
ga_facts ga_facts_join(ga_facts first, ga_facts second);

/* Whether all that ASSUMED says follows from FACTS. */
bool ga_facts_imply(const ga_facts *facts, const ga_facts *assumed);

/* The nearest below of a few bounds that tell the sign, and whether a number is finite. */
double ga_round_bound_down(double bound);

/* What holds for both, with room to spare wherever FACTS go beyond the EARLIER bounds. */
ga_facts ga_facts_widen(ga_facts earlier, ga_facts facts);

#endif
