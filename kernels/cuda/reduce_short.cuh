/* A reduction of many lines of ITEMS elements. A thread takes UNROLL whole lines. */
#include "fused/reducer.h"

#define IS_CONTIGUOUS (VARIANT & 1)
#define IS_ONE_SLAB (VARIANT & 2)

KERNEL {
  const Params *p = &params;
  const Index inner = IS_CONTIGUOUS ? 1 : p->g.inner, lines = inner * (Index)p->g.outer;
  const Index first = (Index)blockIdx.x * UNROLL * THREADS + threadIdx.x;
  Index starts[UNROLL];
  Loaded in[UNROLL][ITEMS];
  UNROLLED
  for (int u = 0; u < UNROLL; u++) {
    const Index line = min(first + u * THREADS, lines - 1);
    starts[u] = line + (IS_ONE_SLAB ? 0 : line / inner * inner * (ITEMS - 1));
    UNROLLED
    for (int k = 0; k < ITEMS; k++)
      in[u][k] = fetch(p, starts[u] + k * inner);
  }
  UNROLLED
  for (int u = 0; u < UNROLL; u++) {
    if (first + u * THREADS >= lines)
      return;
    State state = none();
    UNROLLED
    for (int k = 0; k < ITEMS; k++)
      state = merge(state, lift(evaluate(p, starts[u] + k * inner, &in[u][k]).value[0], k));
    put_result(p, first + u * THREADS, state);
  }
}
