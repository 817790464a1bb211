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

/* Adds every thread's count, of at most LANES, to *TAKEN, and gives this thread's first place. */
FN u32 take_places(u32 mine, u32 *taken) {
  u32 place = *taken;
  if (LANES <= 2) {
    UNROLLED
    for (u32 bit = 1; bit <= LANES; bit *= 2) {
      const u32 ballot = __ballot_sync(ALL_LANES, mine & bit);
      place += bit * __popc(ballot & ((1U << threadIdx.x % WARP) - 1));
      *taken += bit * __popc(ballot);
    }
    return place;
  }
  const u32 through = scan_warp(mine);
  *taken += __shfl_sync(ALL_LANES, through, WARP - 1);
  return place + through - mine;
}

/* Appends a warp's kept values, in order, to the KEPT that are in SHELF already. */
FN u32 shelve(Value *shelf, u32 kept, const Values &out, bool exists) {
  u32 keeps = 0;
  UNROLLED
  for (int lane = 0; lane < LANES; lane++)
    keeps |= out.keep[lane] ? 1U << lane : 0;
  keeps = exists ? keeps : 0;
  Value *place = shelf + take_places(__popc(keeps), &kept);
  UNROLLED
  for (int lane = 0; lane < LANES; lane++)
    if (keeps & 1U << lane)
      *place++ = out.value[lane];
  return kept;
}

/* Narrow values go a word at a time, as far as the target's alignment allows. */
FN void copy_out(Result *packed, const Value *shelf, u32 kept) {
  const u32 seat = threadIdx.x % WARP;
  u32 head = 0, tail = 0;
  if (sizeof(Value) < 4) {
    head = min((u32)(0 - (u64)packed) % 4 / (u32)sizeof(Value), kept);
    const u32 words = (kept - head) * sizeof(Value) / 4, bits = 8 * head * sizeof(Value);
    const u32 *from = (const u32 *)shelf;
    _Pragma("unroll 4") for (u32 k = seat; k < words; k += WARP) {
      ((u32 *)(packed + head))[k] = shift_pair(from[k], bits ? from[k + 1] : 0, bits);
    }
    tail = head + words * 4 / sizeof(Value);
  }
  if (seat < head)
    packed[seat] = shelf[seat];
  _Pragma("unroll 4") for (u32 k = tail + seat; k < kept; k += WARP) packed[k] = shelf[k];
}

KERNEL {
  const Params *p = &params;
  extern __shared__ __align__(16) char shelves[];
  const int warp = threadIdx.x / WARP, seat = threadIdx.x % WARP;
  Value *shelf = (Value *)shelves + warp * ITEMS * STEP;
  const Index count = p->g.count;
  const u32 tile = starting_rank(p->g.counters);
  const Index start = (Index)tile * (THREADS / WARP) * ITEMS * STEP;
  Index first = start + warp * ITEMS * STEP + seat * LANES;

  u32 kept = 0;
  ROLLED
  for (int done = 0; done < ITEMS; done += UNROLL, first += UNROLL * STEP) {
    /* Threads past the end repeat group 0, which costs less than a branch. */
    Loaded in[UNROLL];
    UNROLLED
    for (int u = 0; u < UNROLL; u++)
      in[u] = fetch(p, first + u * STEP < count ? first + u * STEP : 0);
    /* The barrier and the branch keep the compiler from using one load before it starts the next.
     */
    __syncwarp();
    if (start + done * STEP >= count)
      break;
    UNROLLED
    for (int u = 0; u < UNROLL; u++) {
      const bool exists = first + u * STEP < count;
      kept = shelve(shelf, kept, evaluate(p, exists ? first + u * STEP : 0, &in[u]), exists);
    }
  }

  const Prefixes block = scan_block(seat == WARP - 1 ? kept : 0);
  const State before = block.before, total = block.total;
  const State carry =
      carry_into(p, 0, tile, 0, total, {(int)threadIdx.x, THREADS, 1}, ANY_CARRY).start;
  if (threadIdx.x == 0 && tile == gridDim.x - 1)
    *(i64 *)p->g.positions = carry + total;
  copy_out((Result *)p->g.result + carry + before, shelf, kept);
}
