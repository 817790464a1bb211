/* A recursive filter in transposed direct form II, with the host's order of operations. A work item
 * walks one line, loading ITEMS elements at a time. If RANK is not 0 it is the filter's order, and
 * the state stays in registers. */
#include "signal/signal_math.h"

#if RANK
#define ORDER RANK
#else
#define ORDER ((int)p->order)
#endif

FN T advance(const Params *p, const T *b, const T *a, T *state, T x) {
  T y = plus(state[0], times(b[0], x));
  UNROLLED
  for (int k = 1; k < ORDER; k++)
    state[k - 1] = plus(minus(state[k], times(a[k], y)), times(b[k], x));
  state[ORDER - 1] = minus(times(b[ORDER], x), times(a[ORDER], y));
  return y;
}

FN void filter_line(const Params *p, Index line, const T *b, const T *a, T *state) {
  Index inner = p->inner, length = p->length;
  Index start = line % inner + line / inner * inner * length;
  const T *data = (const T *)p->data + start;
  T *result = (T *)p->result + start;
  Index position = 0;
  for (; position + ITEMS <= length; position += ITEMS) {
    if (position % (ITEMS * (RANK ? 512 : 16)) == 0 && p->stop && *p->stop > 0)
      return;
    T loaded[ITEMS];
    UNROLLED
    for (int k = 0; k < ITEMS; k++)
      loaded[k] = data[(position + k) * inner];
    UNROLLED
    for (int k = 0; k < ITEMS; k++)
      result[(position + k) * inner] = advance(p, b, a, state, loaded[k]);
  }
  for (; position < length; position++)
    result[position * inner] = advance(p, b, a, state, data[position * inner]);
}

FN void copy(T *to, const void *from, int count) {
  UNROLLED
  for (int k = 0; k < count; k++)
    to[k] = ((const T *)from)[k];
}

KERNEL_OVER(line, p->inner * p->outer) {
  T *stored = (T *)p->state + line * p->order;
#if RANK
  T b[RANK + 1], a[RANK + 1], state[RANK];
  copy(b, p->numerator, RANK + 1);
  copy(a, p->denominator, RANK + 1);
  copy(state, stored, RANK);
  filter_line(p, line, b, a, state);
  copy(stored, state, RANK);
#else
  filter_line(p, line, (const T *)p->numerator, (const T *)p->denominator, stored);
#endif
}
