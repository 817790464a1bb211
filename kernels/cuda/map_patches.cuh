/* A map that reads or writes across the grain, as a transpose does.
 *
 * The elements form pages of tiling.across by tiling.along. A block takes GROUPS of lanes across
 * by ROWS along, ITEMS times. A warp's share is WARP_GROUPS across, which makes its accesses in
 * both directions use whole memory sectors.
 */
#define WARP_GROUPS VARIANT
#define GROUPS (WARP_GROUPS > 8 ? WARP_GROUPS : 8)
#define ROWS (THREADS / GROUPS)

KERNEL KERNEL_NAME(const Params params) {
  const Params *p = &params;
  const Index across = p->g.tiling.across, along = p->g.tiling.along;
  const u32 patches_across = (across + GROUPS * LANES - 1) / (GROUPS * LANES);
  const u32 patches_along = (along + ROWS * ITEMS - 1) / (ROWS * ITEMS);
  const u32 strip = blockIdx.x / patches_across;
  const int group = threadIdx.x % WARP_GROUPS + threadIdx.x / (ROWS * WARP_GROUPS) * WARP_GROUPS;
  const Index x = ((Index)(blockIdx.x % patches_across) * GROUPS + group) * LANES;
  const Index y = (Index)(strip % patches_along) * ROWS * ITEMS + threadIdx.x / WARP_GROUPS % ROWS;
  const Index first = x + across * (y + along * (strip / patches_along));
  if (x >= across)
    return;

  ROLLED
  for (int done = 0; done < ROWS * ITEMS && y + done < along; done += ROWS * UNROLL) {
    Loaded in[UNROLL];
    UNROLLED
    for (int u = 0; u < UNROLL; u++)
      in[u] = fetch(p, first + (y + done + ROWS * u < along ? done + ROWS * u : 0) * across);
    UNROLLED
    for (int u = 0; u < UNROLL; u++)
      if (y + done + ROWS * u < along)
        evaluate(p, first + (done + ROWS * u) * across, &in[u]);
  }
}
