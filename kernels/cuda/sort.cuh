/* A stable radix sort of Key, a byte a pass, least significant first.
 *
 * One launch counts the digits of all passes; then each pass reads and writes the data once. Many
 * lines are sorted as one, and further passes over the line number of each element's original
 * position pull them apart again.
 */
#include "cuda/sort_parameters.h"
#include "types.h"

#define RESIDENT_TILES 2 /* On each multiprocessor; this caps the registers. */
#define TILES_AHEAD 64
#define RADIX GA_SORT_RADIX
#define WARPS (TILE_THREADS / WARP)
#define TILE (TILE_THREADS * ITEMS)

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

extern "C" __global__ void __launch_bounds__(THREADS) ga_sort_count(const ga_sort_parameters p) {
  await_earlier_kernel();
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

/* The sum over all lower threads, for the first RADIX threads. Every thread must call. */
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
  for (int other = 0; other < RADIX / WARP; other++)
    sum += other < warp ? warp_totals[other] : 0;
  return sum - mine;
}

/* The lanes of this warp that have the same digit. In C, this takes twice the instructions. */
FN u32 peers_of(u32 digit) {
  u32 peers = ALL_LANES;
  UNROLLED
  for (int bit = 0; bit < 8; bit++) {
    u32 alike;
    asm volatile("{ .reg .pred on; and.b32 %0, %1, %2; setp.ne.u32 on, %0, 0;"
                 "  vote.sync.ballot.b32 %0, on, -1; @!on not.b32 %0, %0; }"
                 : "=r"(alike)
                 : "r"(digit), "r"(1U << bit));
    peers &= alike;
  }
  return peers;
}

/* A progress word is a count under a tag that grows with the pass, so none needs clearing. */
#define COUNT_BITS 58
FN u64 tile_only(int pass) { return (u64)(2 * pass + 1) << COUNT_BITS; }
FN u64 with_all_before(int pass) { return (u64)(2 * pass + 2) << COUNT_BITS; }

/* Where this tile's elements of one digit go: walks back to a tile that knows. Tiles are
 * numbered by starting_rank, so the earlier ones are running. */
FN Index look_back(const volatile u64 *own, int pass) {
  Index start = 0;
  for (const volatile u64 *earlier = own - RADIX;; earlier -= RADIX) {
    u64 word;
    do
      word = *earlier;
    while (word < tile_only(pass));
    start += word & ((1ULL << COUNT_BITS) - 1);
    if (word >= with_all_before(pass))
      return start;
  }
}

extern "C" __global__ void __launch_bounds__(TILE_THREADS, RESIDENT_TILES)
    ga_sort_pass(const ga_sort_parameters p) {
  await_earlier_kernel();
  __shared__ union {
    u32 counts[WARPS][RADIX];
    struct {
      Key keys[TILE];
      Index positions[POSITIONS ? TILE : 1];
    } sorted;
  } shared;
  __shared__ Index shifts[RADIX];
  const int warp = threadIdx.x / WARP, lane = threadIdx.x % WARP;
  /* The keys of a block that starts a little later are then in the cache once it has its rank. */
  const Index ahead = threadIdx.x * (128 / sizeof(Key));
  const Index likely = ((Index)blockIdx.x + TILES_AHEAD) * TILE + ahead;
  if (ahead < TILE && likely < (Index)p.count)
    prefetch((const Key *)p.keys + likely);
  const u32 tile = starting_rank(&p.tally->started);
  const Index start = (Index)tile * TILE;
  const u32 present = min((Index)TILE, (Index)p.count - start);
  const u32 first = warp * WARP * ITEMS + lane;

  Key keys[ITEMS];
  Index positions[ITEMS];
  UNROLLED
  for (int k = 0; k < ITEMS; k++) {
    const Index i = start + first + k * WARP;
    const bool is_present = first + k * WARP < present;
    keys[k] = is_present ? ((const Key *)p.keys + start + first)[k * WARP] : 0;
    positions[k] = POSITIONS && is_present && p.pass > 0 ? ((const Index *)p.positions)[i] : i;
  }
  UNROLLED
  for (int k = 0; k < RADIX / WARP; k++)
    shared.counts[warp][k * WARP + lane] = 0;
  __syncthreads();

  /* Each element's digit, under its rank among this warp's with that digit. Absent ones go last. */
  u32 places[ITEMS];
  UNROLLED
  for (int k = 0; k < ITEMS; k++) {
    const u32 digit =
        digit_of(p, p.pass, keys[k], positions[k]) | (first + k * WARP < present ? 0 : RADIX - 1);
    const u32 peers = peers_of(digit), lower = __popc(peers & ((1U << lane) - 1));
    const u32 rank = shared.counts[warp][digit] + lower;
    __syncwarp();
    if (peers >> lane == 1)
      shared.counts[warp][digit] = rank + 1;
    __syncwarp();
    places[k] = rank << 8 | digit;
  }
  __syncthreads();

  /* Each of the first threads looks after the digit of its own number. */
  const bool has_digit = threadIdx.x < RADIX;
  volatile u64 *progress = p.progress + (u64)tile * RADIX + threadIdx.x;
  u32 in_tile = 0;
  UNROLLED
  for (int other = 0; other < WARPS; other++)
    in_tile += has_digit ? shared.counts[other][threadIdx.x] : 0;
  if (has_digit && tile > 0)
    *progress = tile_only(p.pass) | in_tile;
  const u32 place_in_tile = sum_below(in_tile);
  if (has_digit) {
    u32 place = place_in_tile;
    UNROLLED
    for (int other = 0; other < WARPS; other++) {
      const u32 counted = shared.counts[other][threadIdx.x];
      shared.counts[other][threadIdx.x] = place;
      place += counted;
    }
  }
  __syncthreads();
  UNROLLED
  for (int k = 0; k < ITEMS; k++)
    places[k] = shared.counts[warp][places[k] & (RADIX - 1)] + (places[k] >> 8);
  __syncthreads();

  UNROLLED
  for (int k = 0; k < ITEMS; k++) {
    shared.sorted.keys[places[k]] = keys[k];
    if (POSITIONS)
      shared.sorted.positions[places[k]] = positions[k];
  }
  Index destination = 0;
  if (tile == 0)
    destination = sum_below(has_digit ? p.tally->counts[p.pass][threadIdx.x] : 0);
  else if (has_digit)
    destination = look_back(progress, p.pass);
  if (has_digit) {
    *progress = with_all_before(p.pass) | (destination + in_tile);
    shifts[threadIdx.x] = destination - place_in_tile;
  }
  __syncthreads();

  UNROLLED
  for (int k = 0; k < ITEMS; k++) {
    const u32 from = k * TILE_THREADS + threadIdx.x;
    const Key key = shared.sorted.keys[from];
    const Index position = POSITIONS ? shared.sorted.positions[from] : 0;
    const Index to = shifts[digit_of(p, p.pass, key, position)] + from;
    if (from < present) {
      ((Key *)p.sorted_keys)[to] = key;
      if (POSITIONS)
        ((Index *)p.sorted_positions)[to] = position;
    }
  }
}
