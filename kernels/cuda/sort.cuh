/* A stable radix sort of Key, a byte a pass, least significant first.
 *
 * One launch counts the digits of all passes; then each pass reads and writes the data once. Many
 * lines are sorted as one, and further passes over the line number of each element's original
 * position pull them apart again.
 */
#include "sort_parameters.h"
#include "types.h"

#define RADIX GA_SORT_RADIX
#define WARPS (THREADS / WARP)
#define TILE (THREADS * ITEMS)

/* Unsigned bits in the order of the values, with all NaNs last and both zeros equal. */
FN u64 ordered(f64 x) {
  i64 bits = __double_as_longlong(x + 0.0);
  return x != x ? ~0ULL : bits ^ (bits >> 63 | 1ULL << 63);
}
FN u32 ordered(f32 x) {
  i32 bits = __float_as_int(x + 0.0F);
  return x != x ? ~0U : bits ^ (bits >> 31 | 1U << 31);
}
template <typename Integer> FN u64 ordered(Integer x) {
  return (u64)x ^ ((Integer)-1 < 0 ? 1ULL << (8 * sizeof x - 1) : 0);
}

FN u32 digit_of(const ga_sort_parameters &p, int pass, Key key, Index position) {
  if (POSITIONS && pass >= sizeof(Key))
    return position / (Index)p.line_length >> 8 * (pass - sizeof(Key)) & (RADIX - 1);
  return ((u32)(ordered(key) >> 8 * pass) ^ -p.descending) & (RADIX - 1);
}

KERNEL sort_count(const ga_sort_parameters p) {
  __shared__ u32 counts[GA_SORT_MOST_PASSES][RADIX];
  for (int pass = 0; pass < p.passes; pass++)
    counts[pass][threadIdx.x] = 0;
  __syncthreads();

  const Index count = p.count, step = (Index)gridDim.x * THREADS;
  for (Index first = (Index)blockIdx.x * THREADS + threadIdx.x; first < count; first += 4 * step) {
    Key keys[4];
    UNROLLED
    for (int u = 0; u < 4; u++)
      if (first + u * step < count)
        keys[u] = ((const Key *)p.keys)[first + u * step];
    UNROLLED
    for (int u = 0; u < 4; u++) {
      if (first + u * step >= count)
        break;
      UNROLLED
      for (int pass = 0; pass < sizeof(Key); pass++)
        atomicAdd(&counts[pass][digit_of(p, pass, keys[u], 0)], 1);
      for (int pass = sizeof(Key); POSITIONS && pass < p.passes; pass++)
        atomicAdd(&counts[pass][digit_of(p, pass, keys[u], first + u * step)], 1);
    }
  }
  __syncthreads();
  for (int pass = 0; pass < p.passes; pass++)
    if (counts[pass][threadIdx.x])
      atomicAdd(&p.tally->counts[pass][threadIdx.x], (u64)counts[pass][threadIdx.x]);
}

/* The sum over all lower threads. */
FN Index sum_below(Index mine) {
  __shared__ Index warp_totals[WARPS];
  const int warp = threadIdx.x / WARP, lane = threadIdx.x % WARP;
  Index sum = mine;
  UNROLLED
  for (int gap = 1; gap < WARP; gap *= 2) {
    Index lower = __shfl_up_sync(ALL_LANES, sum, gap);
    sum += lane >= gap ? lower : 0;
  }
  if (lane == WARP - 1)
    warp_totals[warp] = sum;
  __syncthreads();
  UNROLLED
  for (int other = 0; other < WARPS; other++)
    sum += other < warp ? warp_totals[other] : 0;
  __syncthreads();
  return sum - mine;
}

/* The lanes of this warp that have the same digit. */
FN u32 peers_of(u32 digit) {
  u32 peers = ALL_LANES;
  UNROLLED
  for (int bit = 0; bit < 8; bit++) {
    const bool set = digit >> bit & 1;
    peers &= __ballot_sync(ALL_LANES, set) ^ (set ? 0 : ALL_LANES);
  }
  return peers;
}

/* A progress word is a count under a tag that grows with the pass, so none needs clearing. */
#define COUNT_BITS 58
FN u64 tile_only(int pass) { return (u64)(2 * pass + 1) << COUNT_BITS; }
FN u64 with_all_before(int pass) { return (u64)(2 * pass + 2) << COUNT_BITS; }

/* Where this tile's elements of one digit go: walks back to a tile that knows. */
FN Index look_back(volatile u64 *own, int pass) {
  Index start = 0;
  for (volatile u64 *earlier = own - RADIX;; earlier -= RADIX) {
    u64 word;
    do
      word = *earlier;
    while (word < tile_only(pass));
    start += word & ((1ULL << COUNT_BITS) - 1);
    if (word >= with_all_before(pass))
      return start;
  }
}

KERNEL sort_pass(const ga_sort_parameters p) {
  __shared__ Key tile_keys[TILE];
  __shared__ Index tile_positions[POSITIONS ? TILE : 1];
  __shared__ u32 warp_counts[WARPS][RADIX];
  __shared__ Index shifts[RADIX];
  __shared__ u32 ticket;
  const int warp = threadIdx.x / WARP, lane = threadIdx.x % WARP;
  if (threadIdx.x == 0)
    ticket = atomicAdd(&p.tally->tickets[p.pass], 1);
  UNROLLED
  for (int other = 0; other < WARPS; other++)
    warp_counts[other][threadIdx.x] = 0;
  __syncthreads();
  const u32 tile = ticket;
  const Index start = (Index)tile * TILE;
  const u32 present = min((Index)TILE, (Index)p.count - start);
  const u32 first = warp * WARP * ITEMS + lane;

  Key keys[ITEMS];
  Index positions[ITEMS];
  UNROLLED
  for (int k = 0; k < ITEMS; k++) {
    const Index i = start + min(first + k * WARP, present - 1);
    keys[k] = ((const Key *)p.keys)[i];
    positions[k] = POSITIONS && p.pass > 0 ? ((const Index *)p.positions)[i] : i;
  }

  /* Each element's digit, under its rank among this warp's with that digit. Absent ones go last. */
  u32 ranked[ITEMS];
  UNROLLED
  for (int k = 0; k < ITEMS; k++) {
    const u32 digit =
        first + k * WARP < present ? digit_of(p, p.pass, keys[k], positions[k]) : RADIX - 1;
    const u32 peers = peers_of(digit);
    const int leader = 31 - __clz(peers);
    const u32 lower = __popc(peers & ((1U << lane) - 1));
    u32 earlier = 0;
    if (lane == leader)
      earlier = atomicAdd(&warp_counts[warp][digit], lower + 1);
    ranked[k] = (__shfl_sync(ALL_LANES, earlier, leader) + lower) << 8 | digit;
  }
  __syncthreads();

  /* From here on, a thread looks after the digit of its own number. */
  u32 in_tile = 0;
  UNROLLED
  for (int other = 0; other < WARPS; other++)
    in_tile += warp_counts[other][threadIdx.x];
  volatile u64 *progress = p.progress + (u64)tile * RADIX + threadIdx.x;
  if (tile > 0)
    *progress = tile_only(p.pass) | in_tile;
  const u32 place_in_tile = sum_below(in_tile);
  u32 place = place_in_tile;
  UNROLLED
  for (int other = 0; other < WARPS; other++) {
    const u32 counted = warp_counts[other][threadIdx.x];
    warp_counts[other][threadIdx.x] = place;
    place += counted;
  }
  __syncthreads();

  UNROLLED
  for (int k = 0; k < ITEMS; k++) {
    const u32 to = warp_counts[warp][ranked[k] & (RADIX - 1)] + (ranked[k] >> 8);
    tile_keys[to] = keys[k];
    if (POSITIONS)
      tile_positions[to] = positions[k];
  }
  const Index destination =
      tile > 0 ? look_back(progress, p.pass) : sum_below(p.tally->counts[p.pass][threadIdx.x]);
  *progress = with_all_before(p.pass) | (destination + in_tile);
  shifts[threadIdx.x] = destination - place_in_tile;
  __syncthreads();

  UNROLLED
  for (int k = 0; k < ITEMS; k++) {
    const u32 from = k * THREADS + threadIdx.x;
    if (from < present) {
      const Key key = tile_keys[from];
      const Index position = POSITIONS ? tile_positions[from] : 0;
      const Index to = shifts[digit_of(p, p.pass, key, position)] + from;
      ((Key *)p.sorted_keys)[to] = key;
      if (POSITIONS)
        ((Index *)p.sorted_positions)[to] = position;
    }
  }
}
