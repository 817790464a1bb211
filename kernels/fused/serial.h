/* A reduction, or with VARIANT 1 a scan, that walks each line in the host's order. */
#include "fused/reducer.h"

KERNEL_OVER(line, p->g.inner * p->g.outer) {
  Index inner = p->g.inner, length = p->g.length;
  Index i = line % inner + line / inner * inner * length;
  State state = none();
  for (Index position = 0; position < length; position++, i += inner) {
    Loaded in = fetch(p, i);
    state = merge(state, lift(evaluate(p, i, &in).value[0], position));
    if (VARIANT)
      put_result(p, i, state);
  }
  if (!VARIANT)
    put_result(p, line, state);
}
