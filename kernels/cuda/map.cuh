/* Evaluates every element for its stores and flags. All of a thread's loads come first, so that
 * they are under way together. */
KERNEL {
  const Params *p = &params;
  const Index count = p->g.count, step = THREADS * LANES;
  const Index first = (Index)blockIdx.x * UNROLL * step + threadIdx.x * LANES;
  Loaded in[UNROLL];
  UNROLLED
  for (int u = 0; u < UNROLL; u++)
    if (first + u * step < count)
      in[u] = fetch(p, first + u * step);
  UNROLLED
  for (int u = 0; u < UNROLL; u++)
    if (first + u * step < count)
      evaluate(p, first + u * step, &in[u]);
}
