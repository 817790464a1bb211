/* Packs the values that are kept into `result` in one pass, and writes their number to `positions`.
 *
 * Each warp packs ITEMS groups a thread into its own part of shared memory, and copies that out
 * once the carry says where it goes.
 */
typedef Index State;
FN State none(void) { return 0; }
FN State merge(State a, State b) { return a + b; }

#define ONE_LINE 1
#include "cuda/carry.cuh"

#define STEP (WARP * LANES)

/* Appends a warp's kept values, in order, to the KEPT that are in SHELF already. */
FN u32 shelve(Value *shelf, u32 kept, const Values &out) {
  u32 mine = 0;
  UNROLLED
  for (int lane = 0; lane < LANES; lane++)
    mine += out.keep[lane];
  u32 place = kept;
  UNROLLED
  for (u32 bit = 1; bit <= LANES; bit *= 2) {
    const u32 ballot = __ballot_sync(ALL_LANES, mine & bit);
    place += bit * __popc(ballot & ((1U << threadIdx.x % WARP) - 1));
    kept += bit * __popc(ballot);
  }
  UNROLLED
  for (int lane = 0; lane < LANES; lane++)
    if (out.keep[lane])
      shelf[place++] = out.value[lane];
  return kept;
}

KERNEL KERNEL_NAME(const Params params) {
  const Params *p = &params;
  extern __shared__ __align__(16) char shelves[];
  const int warp = threadIdx.x / WARP, seat = threadIdx.x % WARP;
  Value *shelf = (Value *)shelves + warp * ITEMS * STEP;
  const Index count = p->g.count;
  Index first = ((Index)blockIdx.x * (THREADS / WARP) + warp) * ITEMS * STEP + seat * LANES;

  u32 kept = 0;
  ROLLED
  for (int done = 0; done < ITEMS; done += UNROLL, first += UNROLL * STEP) {
    Loaded in[UNROLL];
    UNROLLED
    for (int u = 0; u < UNROLL; u++)
      in[u] = fetch(p, first + u * STEP < count ? first + u * STEP : 0);
    UNROLLED
    for (int u = 0; u < UNROLL; u++) {
      Values out = {};
      if (first + u * STEP < count)
        out = evaluate(p, first + u * STEP, &in[u]);
      kept = shelve(shelf, kept, out);
    }
  }

  State total;
  const State before = scan_block(seat == WARP - 1 ? kept : 0, &total);
  const State carry = carry_into(p, 0, blockIdx.x, 0, total, {(int)threadIdx.x, THREADS, 1});
  if (threadIdx.x == 0 && blockIdx.x == gridDim.x - 1)
    *(i64 *)p->g.positions = carry + total;
  Result *packed = (Result *)p->g.result + carry + before;
  _Pragma("unroll 4") for (u32 k = seat; k < kept; k += WARP) packed[k] = shelf[k];
}
