/* A map that reads or writes across the grain, as a transpose does.
 *
 * The elements form pages of tiling.across by tiling.along. A block takes 8 groups of lanes across
 * by 32 along, ITEMS times. A warp's share is WARP_GROUPS across, which makes its accesses in both
 * directions use whole memory sectors.
 */
#define WARP_GROUPS VARIANT

KERNEL KERNEL_NAME(const Params params) {
  const Params *p = &params;
  const Index across = p->g.tiling.across, along = p->g.tiling.along;
  const u32 patches_across = (across + 8 * LANES - 1) / (8 * LANES);
  const u32 patches_along = (along + 32 * ITEMS - 1) / (32 * ITEMS);
  const u32 strip = blockIdx.x / patches_across;
  const int group = threadIdx.x % WARP_GROUPS + threadIdx.x / (32 * WARP_GROUPS) * WARP_GROUPS;
  const Index x = ((Index)(blockIdx.x % patches_across) * 8 + group) * LANES;
  const Index y = (Index)(strip % patches_along) * 32 * ITEMS + threadIdx.x / WARP_GROUPS % 32;
  const Index first = x + across * (y + along * (strip / patches_along));
  if (x >= across)
    return;

  ROLLED
  for (int done = 0; done < 32 * ITEMS && y + done < along; done += 32 * UNROLL) {
    Loaded in[UNROLL];
    UNROLLED
    for (int u = 0; u < UNROLL; u++)
      in[u] = fetch(p, first + (y + done + 32 * u < along ? done + 32 * u : 0) * across);
    UNROLLED
    for (int u = 0; u < UNROLL; u++)
      if (y + done + 32 * u < along)
        evaluate(p, first + (done + 32 * u) * across, &in[u]);
  }
}
