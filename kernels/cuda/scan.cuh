/* A scan in one pass over the data.
 *
 * A block evaluates a tile of tiling.width by tiling.rows by tiling.slabs elements into shared
 * memory, in memory order. There a team of tiling.team threads scans each line, a stretch of at
 * most ITEMS each. The host sizes ITEMS from the device's shared memory. Along lines longer than a
 * tile, a block WALKS through tiling.walk tiles, and tiling.along blocks are CHAINED.
 */
#define WHOLE_ROWS (VARIANT & 1)
#define CHAINED (VARIANT & 2)
#define ONE_LINE (VARIANT & 4)
#define ALONE (VARIANT & 8) /* Lines are so short that each thread takes whole ones. */
#define WALKS (VARIANT & 16)
#define IS_LONG (CHAINED || WALKS)
#define ROUNDED_SUM (VARIANT & 32)
#define PRODUCT (VARIANT & 64)
#define ONLY_TOTALS (VARIANT & 128) /* A product's reduction, which must keep the order too. */

#if PRODUCT
#include "cuda/scaled_product.cuh"
#else
#include "fused/reducer.h"
#endif
// The carries are built on the reducer's State.
#include "cuda/carry.cuh"

/* Where rows are short, padding keeps the stretches of neighbouring threads in different banks. */
#define PADDED_EVERY (sizeof(Value) > 4 ? 16 : 32)

FN u32 padded(u32 number) { return WHOLE_ROWS ? number + number / PADDED_EVERY : number; }

FN Value *cell(u32 number) {
  extern __shared__ __align__(16) char tile[];
  return (Value *)tile + padded(number);
}

/* The cells that a thread loads and stores: every THREADS-th of the tile's. Without whole rows the
 * width is a power of two, and it exceeds THREADS only where threads are ALONE. */
struct Turns {
  Index first, inner;
  u32 count, width, columns;

  __device__ u32 further(u32 k) const { return ALONE ? k * THREADS & (width - 1) : 0; }
  __device__ bool has(u32 k) const {
    return k < count && (WHOLE_ROWS || !ALONE || threadIdx.x + further(k) < columns);
  }
  __device__ Index element(u32 k) const {
    if (WHOLE_ROWS)
      return first + k * THREADS;
    const int width_bits = 31 - __clz(width);
    return first + further(k) +
           (ALONE ? k * THREADS >> width_bits : k * (THREADS >> width_bits)) * inner;
  }
};

FN void load_cells(const Params *p, const Turns &turns, u32 all_cells) {
  Value *cells = cell(threadIdx.x);
  ROLLED
  for (u32 done = 0; done * THREADS < all_cells; done += UNROLL) {
    Loaded in[UNROLL];
    UNROLLED
    for (int u = 0; u < UNROLL; u++)
      in[u] = fetch(p, turns.has(done + u) ? turns.element(done + u) : 0);
    /* Keeps the compiler from putting each load off until its use. */
    __syncwarp();
    UNROLLED
    for (int u = 0; u < UNROLL; u++)
      if (turns.has(done + u))
        cells[(done + u) * padded(THREADS)] = evaluate(p, turns.element(done + u), &in[u]).value[0];
  }
}

/* No other thread loads into these cells, so the next tile may follow without a barrier. */
FN void store_cells(const Params *p, const Turns &turns) {
  const Value *cells = cell(threadIdx.x);
  _Pragma("unroll 4") for (u32 k = 0; k < turns.count; k++) {
    if (turns.has(k))
      ((Result *)p->g.result)[turns.element(k)] = cells[k * padded(THREADS)];
  }
}

/* COUNT cells of a line from cell FIRST, which is at POSITION in its line. */
struct Stretch {
  u32 first, width, count;
  Index position;

  __device__ Value &operator[](u32 k) const {
    if (ONE_LINE && IS_LONG && ITEMS <= PADDED_EVERY)
      return cell(first)[k];
    return *cell(first + k * width);
  }
};

#if PRODUCT

FN State total_of(const Stretch &stretch) { return product_of(stretch, stretch.count); }

FN Value scan_stretch(const Params *p, const Stretch &stretch, Index origin, State state) {
  Value product = value_of(state);
  _Pragma("unroll 4") for (u32 k = 0; k < stretch.count; k++) {
    stretch[k] = product = COMBINE(product, stretch[k]);
  }
  return product;
}

#else

FN State total_of(const Stretch &stretch) {
  State state = none();
  _Pragma("unroll 4") for (u32 k = 0; k < stretch.count; k++) {
    state = merge(state, lift(stretch[k], stretch.position + k));
  }
  return state;
}

/* Scans in place. ORIGIN is the first element of the line. */
FN Value scan_stretch(const Params *p, const Stretch &stretch, Index origin, State state) {
  _Pragma("unroll 4") for (u32 k = 0; k < stretch.count; k++) {
    state = merge(state, lift(stretch[k], stretch.position + k));
    stretch[k] = value_of(state);
    put_position(p, origin + (stretch.position + k) * (Index)p->g.inner, state);
  }
  return value_of(state);
}

#endif

#if ROUNDED_SUM

/* START + PART, where adding the WHOLE is to give END. As that was rounded in another way, the sum
 * is held to the same side of END as the part is of the whole. */
template <typename Real> FN Real sum_towards(Real start, Real part, Real whole, Real end) {
  const Real sum = start + part;
  return (part <= whole && sum > end) || (part >= whole && sum < end) ? end : sum;
}

FN c32 sum_towards(c32 start, c32 part, c32 whole, c32 end) {
  return {sum_towards(start.re, part.re, whole.re, end.re),
          sum_towards(start.im, part.im, whole.im, end.im)};
}

FN c64 sum_towards(c64 start, c64 part, c64 whole, c64 end) {
  return {sum_towards(start.re, part.re, whole.re, end.re),
          sum_towards(start.im, part.im, whole.im, end.im)};
}

/* Scans a stretch whose total is OWN, so that it ends exactly where the next one starts. */
FN void scan_share(const Params *p, const Stretch &stretch, Index origin, State own, Prefixes team,
                   Carry carry) {
  const Value start = sum_towards(carry.start, team.before, team.total, carry.end);
  const Value end = sum_towards(carry.start, team.through, team.total, carry.end);
  Value part = IDENTITY();
  _Pragma("unroll 4") for (u32 k = 0; k < stretch.count; k++) {
    part = COMBINE(part, stretch[k]);
    stretch[k] = sum_towards(start, part, own, end);
  }
}

#else

FN void scan_share(const Params *p, const Stretch &stretch, Index origin, State own, Prefixes team,
                   Carry carry) {
  scan_stretch(p, stretch, origin, IS_LONG ? merge(carry.start, team.before) : team.before);
}

#endif

/* The total of positions [BEGIN, END) of the line whose element 0 is ORIGIN, merged in any order.
 */
FN State total_ahead(const Params *p, Index origin, Index begin, Index end, Teammate me) {
  const Index inner = ONE_LINE ? 1 : p->g.inner;
  State state = none();
  ROLLED
  for (Index first = begin + me.member; first < end && me.member < me.team;
       first += UNROLL * me.team) {
    Loaded in[UNROLL];
    UNROLLED
    for (int u = 0; u < UNROLL; u++)
      in[u] = fetch(p, origin + min(first + u * me.team, end - 1) * inner);
    UNROLLED
    for (int u = 0; u < UNROLL; u++) {
      const Index position = first + u * me.team;
      if (position < end)
        state =
            merge(state, lift(evaluate(p, origin + position * inner, &in[u]).value[0], position));
    }
  }
  return scan_team(state, me).total;
}

KERNEL {
  const Params *p = &params;
  const ga_tiling &tiling = p->g.tiling;
  const u32 across = WHOLE_ROWS ? 1 : tiling.across, along = CHAINED ? tiling.along : 1;
  const u32 block = CHAINED ? starting_rank(p->g.counters) : blockIdx.x;
  const u32 tile_across = block % across, link = block / across % along;
  const u32 stack = block / across / along, chain = tile_across + across * stack;

  const Index inner = p->g.inner, length = p->g.length;
  const Index first_column = (Index)tile_across * tiling.width;
  const Index first_slab = (Index)stack * tiling.slabs;
  const Index origin = first_column + inner * length * first_slab;
  const Index reach = (Index)tiling.rows * (WALKS ? tiling.walk : 1);
  Index first_row = link * reach;
  const Index end_row = first_row + min(reach, length - first_row);
  const u32 slabs = IS_LONG ? 1 : min((Index)tiling.slabs, (Index)p->g.outer - first_slab);
  const u32 width = ONE_LINE ? 1 : tiling.width, columns = min((Index)width, inner - first_column);

  const u32 column = threadIdx.x % width, rank = threadIdx.x / width;
  const u32 slab = IS_LONG ? 0 : rank / tiling.team;
  const bool has_line = column < columns && slab < slabs;
  const Teammate me = {(int)(rank - slab * tiling.team), ONE_LINE ? THREADS : tiling.team,
                       (int)width};
  const Index line = origin + column + inner * length * slab;
  Result *totals = (Result *)p->g.result + first_column + inner * first_slab;
  const Wanted wanted = ROUNDED_SUM ? SEAMLESS_CARRY : ONLY_TOTALS ? LAST_TILES_CARRY : ANY_CARRY;
  Carry carry = {none(), none()};
  if (CHAINED && WALKS)
    carry.end = carry_into(p, chain, link, column,
                           total_ahead(p, line, first_row, has_line ? end_row : 0, me), me, wanted)
                    .start;
  do {
    const u32 rows = min((Index)tiling.rows, end_row - first_row);
    const u32 cells = width * rows * slabs;
    const u32 count = column < columns ? (cells + THREADS - 1 - threadIdx.x) / THREADS : 0;
    const Turns turns = {origin + inner * first_row +
                             (WHOLE_ROWS ? threadIdx.x : column + rank * inner),
                         inner, count, width, columns};
    load_cells(p, turns, cells);
    __syncthreads();
    if (ALONE) {
      ROLLED
      for (u32 number = threadIdx.x; number < width * slabs; number += THREADS) {
        const u32 place = number % width, first = place + (number - place) * rows;
        if (place >= columns)
          continue;
        const Value total = scan_stretch(p, {first, width, rows, 0}, origin + first, none());
        if (ONLY_TOTALS)
          totals[number] = total;
      }
    } else {
      const u32 share = IS_LONG ? ITEMS : (rows + tiling.team - 1) / tiling.team;
      const u32 begin = min(me.member * share, rows);
      const Stretch stretch = {column + (begin + slab * rows) * width, width,
                               has_line ? min(share, rows - begin) : 0, first_row + begin};
      const State own = total_of(stretch);
      const Prefixes team = scan_team(own, me);
      if (CHAINED && !WALKS)
        carry = carry_into(p, chain, link, column, team.total, me, wanted);
      else
        carry = {carry.end, IS_LONG ? merge(carry.end, team.total) : team.total};
      if (!ONLY_TOTALS)
        scan_share(p, stretch, line, own, team, carry);
      else if (has_line && me.member == 0 && first_row + rows == length)
        totals[column + inner * slab] = value_of(carry.end);
    }
    __syncthreads();
    if (!ONLY_TOTALS)
      store_cells(p, turns);
    first_row += rows;
  } while (WALKS && first_row < end_row);
}
