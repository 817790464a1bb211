/* The radix sort of cuda/sort.cuh, in plain loops on one thread. */
#include "sort_parameters.h"
#include "types.h"

/* Unsigned bits in the order of the values, with all NaNs last and both zeros equal. */
FN u64 ordered(Key key) {
  const u64 top = 1ULL << (8 * sizeof key - 1);
  const int is_float = (Key)0.5 != 0;
  if (!is_float)
    return (u64)key ^ ((Key)-1 < 0 ? top : 0);
  u64 bits = 0;
  key += 0;
  __builtin_memcpy(&bits, &key, sizeof key);
  return key != key ? ~0ULL : bits & top ? ~bits : bits | top;
}

FN u8 digit_of(const ga_sort_parameters *p, int pass, Key key, Index position) {
  if (pass >= (int)sizeof key)
    return position / (Index)p->line_length >> 8 * (pass - sizeof key);
  return (ordered(key) >> 8 * pass) ^ -p->descending;
}

void ga_sort_count(const ga_sort_parameters *p, long long begin, long long end) {
  for (int pass = 0; pass < p->passes; pass++)
    for (Index i = 0; i < (Index)p->count; i++)
      p->tally->counts[pass][digit_of(p, pass, ((const Key *)p->keys)[i], i)]++;
}

void ga_sort_pass(const ga_sort_parameters *shared, long long begin, long long end) {
  const ga_sort_parameters p = *shared;
  Index next[GA_SORT_RADIX] = {0};
  for (int digit = 1; digit < GA_SORT_RADIX; digit++)
    next[digit] = next[digit - 1] + p.tally->counts[p.pass][digit - 1];
  for (Index i = 0; i < (Index)p.count; i++) {
    const Key key = ((const Key *)p.keys)[i];
    const Index position = POSITIONS && p.pass > 0 ? ((const Index *)p.positions)[i] : i;
    const Index to = next[digit_of(&p, p.pass, key, position)]++;
    ((Key *)p.sorted_keys)[to] = key;
    if (POSITIONS)
      ((Index *)p.sorted_positions)[to] = position;
  }
}
