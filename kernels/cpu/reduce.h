/* A reduction. Runs of a line are taken in order and then merged in pairs, so that the
 * error does not grow with the line's length. */
#include "fused/reducer.h"

#define RUN 256
#define BETWEEN_PHASES

FN void run_phase(const Params *p, Index line) {
  const Index inner = p->g.inner, length = p->g.length;
  Index i = line % inner + line / inner * inner * length;
  State unpaired[8 * sizeof(Index)];
  int depth = 0;
  for (Index position = 0, runs = 0; position < length; runs++) {
    const Index end = length - position > RUN ? position + RUN : length;
    State state = none();
    for (; position < end; position++, i += inner) {
      Loaded in = fetch(p, i);
      state = merge(state, lift(evaluate(p, i, &in).value[0], position));
    }
    for (Index pairs = runs; depth > 0 && (pairs % 2 || end == length); pairs /= 2)
      state = merge(unpaired[--depth], state);
    unpaired[depth++] = state;
    if (end == length)
      put_result(p, line, state);
  }
}

#ifdef RUN_PHASES
KERNEL_OVER(line, p->g.inner * p->g.outer) { RUN_PHASES(p, line); }
#endif
