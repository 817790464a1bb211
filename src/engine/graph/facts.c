#include "graph/facts.h"

#include "base/util.h"

#include <float.h>

ga_facts ga_facts_of_whole(double low, double high) {
  return (ga_facts){.not_negative = low >= 0,
                    .not_nan = true,
                    .is_whole = true,
                    .is_bounded = true,
                    .low = low,
                    .high = high};
}

ga_facts ga_facts_of_type(ga_type type) {
  if (ga_type_has_kind(type, GA_KIND_FLOAT | GA_KIND_COMPLEX))
    return (ga_facts){0};
  double half = (double)((uint64_t)1 << (8 * ga_types[type].size - 1));
  if (ga_type_has_kind(type, GA_KIND_SIGNED))
    return ga_facts_of_whole(-half, half - 1);
  return ga_facts_of_whole(0, type == GA_BOOL ? 1 : 2 * half - 1);
}

ga_facts ga_facts_of_scalar(ga_type type, ga_scalar value) {
  double real = type == GA_DOUBLE ? value.f64[0] : (double)ga_scalar_real(type, value);
  if (ga_type_has_kind(type, GA_KIND_COMPLEX)) {
    double imag = ga_scalar_imag(type, value);
    return (ga_facts){.has_imag = imag != 0,
                      .shows_nonfinite = !isfinite(real) || !isfinite(imag),
                      .shows_zero = real == 0 && imag == 0};
  }
  return (ga_facts){.not_negative = !signbit(real),
                    .not_nan = !isnan(real),
                    .is_whole = real == floor(real),
                    .is_bounded = !isnan(real),
                    .low = real,
                    .high = real,
                    .shows_nonfinite = !isfinite(real),
                    .shows_zero = real == 0};
}

/* Of floats of SIZE bytes. Most data that has a sign shows one in the first block. */
static bool has_sign_bit(const char *data, size_t size, size_t count) {
  enum { BLOCK_WORDS = 32 };
  const uint64_t signs = size == sizeof(float) ? 0x8000000080000000U : 0x8000000000000000U;
  uint64_t words[BLOCK_WORDS];
  uint64_t seen = 0;
  size_t bytes = size * count;
  for (; bytes >= sizeof words && !(seen & signs); bytes -= sizeof words, data += sizeof words) {
    memcpy(words, data, sizeof words);
    for (int k = 0; k < BLOCK_WORDS; k++)
      seen |= words[k];
  }
  for (; bytes > 0 && !(seen & signs); bytes -= size, data += size) {
    uint64_t word = 0;
    memcpy(&word, data, size);
    seen |= word;
  }
  return seen & signs;
}

ga_facts ga_facts_of_data(ga_type type, const void *data, int64_t count) {
  enum { SAMPLE = 2048, MOST_SIGNS = 1 << 17 };
  ga_facts facts = ga_facts_of_type(type);
  if (!ga_type_is_float(type))
    return facts;
  int64_t parts = ga_type_is_complex(type) ? 2 : 1;
  bool is_single = ga_type_real(type) == GA_SINGLE;
  /* Beyond that size, a wait for a root's check costs less than this look. */
  facts.not_negative =
      parts == 1 && count <= MOST_SIGNS && !has_sign_bit(data, ga_type_size(type), (size_t)count);
  count = ga_min(count, SAMPLE);
  for (int64_t k = 0; k < count * parts; k += parts) {
    double real = is_single ? ((const float *)data)[k] : ((const double *)data)[k];
    double imag = parts == 1  ? 0
                  : is_single ? ((const float *)data)[k + 1]
                              : ((const double *)data)[k + 1];
    facts.has_imag |= imag != 0;
    facts.is_asymmetric |= k == 0 && imag != 0;
    facts.shows_zero |= real == 0 && imag == 0;
    facts.shows_nonfinite |= !isfinite(real) || !isfinite(imag);
  }
  return facts;
}

void ga_facts_learn_subscripts(ga_facts *facts, int64_t limit) {
  *facts = ga_facts_of_whole(fmax(ceil(ga_facts_low(facts)), 1),
                             fmin(floor(ga_facts_high(facts)), (double)limit));
}

void ga_facts_learn_none_below_zero(ga_facts *facts) {
  facts->high = fmax(ga_facts_high(facts), 0);
  facts->low = fmax(ga_facts_low(facts), 0);
  facts->is_bounded = true;
}

ga_facts ga_facts_of_selection(ga_facts facts) {
  facts.has_imag = facts.is_assigned = false;
  return facts;
}

/* NaN becomes 0. The bounds allow for either way of rounding. */
static ga_facts as_integers(const ga_facts *facts, ga_type type) {
  ga_facts all = ga_facts_of_type(type);
  double low = floor(ga_facts_low(facts));
  double high = ceil(ga_facts_high(facts));
  if (!facts->not_nan) {
    low = fmin(low, 0);
    high = fmax(high, 0);
  }
  return ga_facts_of_whole(fmin(fmax(low, all.low), all.high), fmax(fmin(high, all.high), all.low));
}

ga_facts ga_facts_convert(ga_facts facts, ga_type from, ga_type to) {
  if (from == to)
    return facts;
  if (to == GA_BOOL)
    return ga_facts_of_type(to);
  if (ga_type_is_integer(to))
    return as_integers(&facts, to);
  if (ga_type_is_complex(to)) {
    facts.not_negative = facts.is_whole = facts.is_bounded = false;
    facts.has_imag &= to == GA_COMPLEX_DOUBLE;
  } else if (to == GA_SINGLE) {
    /* The bounds of wide integers have been rounded once already. */
    facts.is_bounded &= from == GA_DOUBLE || ga_facts_are_within(&facts, -0x1p53, 0x1p53);
    /* GCC 12's vectoriser drops a pair of plain casts to float and back. */
    const volatile float low = (float)facts.low;
    const volatile float high = (float)facts.high;
    facts.low = low;
    facts.high = high;
  }
  return facts;
}

ga_facts ga_facts_join(ga_facts first, ga_facts second) {
  return (ga_facts){.not_negative = first.not_negative && second.not_negative,
                    .not_nan = first.not_nan && second.not_nan,
                    .is_whole = first.is_whole && second.is_whole,
                    .is_bounded = first.is_bounded && second.is_bounded,
                    .low = fmin(ga_facts_low(&first), ga_facts_low(&second)),
                    .high = fmax(first.high, second.high),
                    .shows_nonfinite = first.shows_nonfinite || second.shows_nonfinite,
                    .shows_zero = first.shows_zero && second.shows_zero,
                    .is_asymmetric = first.is_asymmetric || second.is_asymmetric};
}

bool ga_facts_imply(const ga_facts *facts, const ga_facts *assumed) {
  return facts->not_negative >= assumed->not_negative && facts->not_nan >= assumed->not_nan &&
         facts->is_whole >= assumed->is_whole && facts->has_imag >= assumed->has_imag &&
         facts->is_assigned >= assumed->is_assigned &&
         ga_facts_are_within(facts, ga_facts_low(assumed), ga_facts_high(assumed));
}

double ga_round_bound_down(double bound) {
  static const double steps[] = {DBL_MIN, 0, -FLT_MAX, -DBL_MAX};
  for (int k = 0; k < GA_COUNT(steps); k++)
    if (bound >= steps[k])
      return steps[k];
  return -INFINITY;
}

ga_facts ga_facts_widen(ga_facts earlier, ga_facts facts) {
  ga_facts both = ga_facts_join(earlier, facts);
  both.has_imag = earlier.has_imag && facts.has_imag;
  both.is_assigned = earlier.is_assigned && facts.is_assigned;
  both.shows_zero = earlier.shows_zero || facts.shows_zero;
  if (ga_facts_low(&facts) < ga_facts_low(&earlier))
    both.low = ga_round_bound_down(both.low);
  if (ga_facts_high(&facts) > ga_facts_high(&earlier))
    both.high = -ga_round_bound_down(-both.high);
  return both;
}
