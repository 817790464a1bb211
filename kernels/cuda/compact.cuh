/* Packs the values that are kept into `result` in one pass, and writes their number to
 * `positions`. A thread holds ITEMS values; one ballot a warp and item finds their places. */
typedef Index State;
FN State none(void) { return 0; }
FN State merge(State a, State b) { return a + b; }

#include "cuda/carry.cuh"

#define WARPS (THREADS / WARP)

KERNEL KERNEL_NAME(const Params params) {
  const Params *p = &params;
  __shared__ Index starts[ITEMS * WARPS];
  const u32 tile = take_ticket(p);
  const int warp = threadIdx.x / WARP, lane = threadIdx.x % WARP;
  const Index count = p->g.count, first = (Index)tile * ITEMS * THREADS + threadIdx.x;

  Value values[ITEMS];
  u32 ballots[ITEMS];
  UNROLLED
  for (int done = 0; done < ITEMS; done += UNROLL) {
    Loaded in[UNROLL];
    UNROLLED
    for (int u = 0; u < UNROLL; u++)
      if (first + (done + u) * THREADS < count)
        in[u] = fetch(p, first + (done + u) * THREADS);
    UNROLLED
    for (int u = 0; u < UNROLL; u++) {
      const int item = done + u;
      Values out = {};
      if (first + item * THREADS < count)
        out = evaluate(p, first + item * THREADS, &in[u]);
      values[item] = out.value[0];
      ballots[item] = __ballot_sync(ALL_LANES, out.keep[0]);
      if (lane == 0)
        starts[item * WARPS + warp] = __popc(ballots[item]);
    }
  }
  __syncthreads();

  const bool counts = threadIdx.x < ITEMS * WARPS;
  State total;
  State before =
      scan_team(counts ? starts[threadIdx.x] : 0, {(int)threadIdx.x, ITEMS * WARPS, 1}, &total);
  State carry = carry_into(p, 0, tile, 0, total, {(int)threadIdx.x, THREADS, 1});
  if (counts)
    starts[threadIdx.x] = carry + before;
  if (threadIdx.x == 0 && tile == gridDim.x - 1)
    *(i64 *)p->g.positions = carry + total;
  __syncthreads();

  UNROLLED
  for (int item = 0; item < ITEMS; item++) {
    Index place = starts[item * WARPS + warp] + __popc(ballots[item] & ((1U << lane) - 1));
    if (ballots[item] >> lane & 1)
      ((Result *)p->g.result)[place] = values[item];
  }
}
