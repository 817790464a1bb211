/* A map that reads or writes across the grain, as a transpose does.
 *
 * The elements form pages of tiling.across by tiling.along. A block takes a 32 by 32 patch, and a
 * warp 8 by 4 of it at a time, so that accesses in either direction use whole memory sectors.
 */
KERNEL KERNEL_NAME(const Params params) {
  const Params *p = &params;
  const Index across = p->g.tiling.across, along = p->g.tiling.along;
  const u32 patches_across = (across + 31) / 32, patches_along = (along + 31) / 32;
  const u32 strip = blockIdx.x / patches_across;
  const int warp = threadIdx.x / WARP, lane = threadIdx.x % WARP;
  const Index x = (Index)(blockIdx.x % patches_across) * 32 + warp % 4 * 8 + lane % 8;
  const Index y = (Index)(strip % patches_along) * 32 + warp / 4 * 16 + lane / 8;
  const Index first = x + across * (y + along * (strip / patches_along));
  if (x >= across)
    return;

  ROLLED
  for (int done = 0; done < 16; done += 4 * UNROLL) {
    Loaded in[UNROLL];
    UNROLLED
    for (int u = 0; u < UNROLL; u++)
      if (y + done + 4 * u < along)
        in[u] = fetch(p, first + (done + 4 * u) * across);
    UNROLLED
    for (int u = 0; u < UNROLL; u++)
      if (y + done + 4 * u < along)
        evaluate(p, first + (done + 4 * u) * across, &in[u]);
  }
}
