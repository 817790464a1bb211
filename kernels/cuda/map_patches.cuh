/* A map that reads or writes across the grain, as a transpose does.
 *
 * The elements form tiling.along rows of tiling.across, page after page. A block takes GROUPS of
 * lanes across by ROWS along, ITEMS times along and WALK times across. A warp's share is
 * WARP_GROUPS across, which makes its accesses in both directions use whole memory sectors.
 */
#define WARP_GROUPS VARIANT
#define GROUPS (WARP_GROUPS > 8 ? WARP_GROUPS : 8)
#define ROWS (THREADS / GROUPS)
#define IS_FLAT (ROWS == 1) /* Only then need lanes not divide a row. */
#define WALK (IS_FLAT ? LANES : 1)

/* The groups at X in the rows from Y on. A group belongs to the row in which it starts. */
FN void run_column(const Params *p, Index x, Index y) {
  const Index across = p->g.tiling.across, along = p->g.tiling.along;
  ROLLED
  for (int done = 0; done < ITEMS && y < along; done += UNROLL, y += ROWS * UNROLL) {
    Loaded in[UNROLL];
    Index first[UNROLL];
    bool exists[UNROLL];
    UNROLLED
    for (int u = 0; u < UNROLL; u++) {
      const Index start = (y + ROWS * u) * across, column = x + (IS_FLAT ? (0 - start) % LANES : 0);
      exists[u] = IS_FLAT ? column < across : y + ROWS * u < along;
      first[u] = exists[u] ? start + column : 0;
      in[u] = fetch(p, first[u]);
    }
    UNROLLED
    for (int u = 0; u < UNROLL; u++)
      if (exists[u])
        evaluate(p, first[u], &in[u]);
  }
}

KERNEL {
  const Params *p = &params;
  const u32 patches_across = p->g.tiling.width;
  const int group = threadIdx.x % WARP_GROUPS + threadIdx.x / (ROWS * WARP_GROUPS) * WARP_GROUPS;
  const Index y =
      (Index)(blockIdx.x / patches_across) * ROWS * ITEMS + threadIdx.x / WARP_GROUPS % ROWS;
  Index x = ((Index)(blockIdx.x % patches_across) * WALK * GROUPS + group) * LANES;
  ROLLED
  for (int step = 0; step < WALK && x < (Index)p->g.tiling.across; step++, x += GROUPS * LANES)
    run_column(p, x, y);
}
