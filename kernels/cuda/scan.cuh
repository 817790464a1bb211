/* A scan in one pass over the data.
 *
 * A block evaluates a tile of tiling.width by tiling.rows by tiling.slabs elements into shared
 * memory, in memory order. There a team of tiling.team threads scans each line, a stretch of at
 * most ITEMS each. Lines longer than a tile are CHAINED through tiling.along tiles. The host sizes
 * ITEMS from the device's shared memory.
 */
#define WHOLE_ROWS (VARIANT & 1)
#define CHAINED (VARIANT & 2)
#define ONE_LINE (VARIANT & 4)

#include "reducer.h"
// The carries are built on the reducer's State.
#include "cuda/carry.cuh"

/* Padding keeps the stretches of neighbouring threads in different banks. */
FN Value &cell(u32 number) {
  extern __shared__ __align__(16) char tile[];
  return ((Value *)tile)[number + number / (sizeof(Value) > 4 ? 16 : 32)];
}

struct Tile {
  Index start, inner;
  u32 cells, width, columns;

  /* Without whole rows, the width is a power of two. */
  __device__ bool has(u32 number) const {
    return number < cells && (WHOLE_ROWS || (number & (width - 1)) < columns);
  }
  __device__ Index element(u32 number) const {
    if (WHOLE_ROWS)
      return start + number;
    return start + (number & (width - 1)) + (number >> 31 - __clz(width)) * inner;
  }
};

KERNEL KERNEL_NAME(const Params params) {
  const Params *p = &params;
  const ga_tiling &tiling = p->g.tiling;
  const u32 across = WHOLE_ROWS ? 1 : tiling.across, along = CHAINED ? tiling.along : 1;
  const u32 tile_across = blockIdx.x % across, tile_along = blockIdx.x / across % along;
  const u32 stack = blockIdx.x / across / along;

  const Index inner = p->g.inner, length = p->g.length;
  const Index first_column = (Index)tile_across * tiling.width;
  const Index first_row = (Index)tile_along * tiling.rows, first_slab = (Index)stack * tiling.slabs;
  const u32 rows = min((Index)tiling.rows, length - first_row);
  const u32 slabs = min((Index)tiling.slabs, (Index)p->g.outer - first_slab);
  Tile tile;
  tile.start = first_column + inner * (first_row + length * first_slab);
  tile.inner = inner;
  tile.width = ONE_LINE ? 1 : tiling.width;
  tile.columns = min((Index)tiling.width, inner - first_column);
  tile.cells = tile.width * rows * slabs;

  ROLLED
  for (u32 first = threadIdx.x; first < tile.cells; first += UNROLL * THREADS) {
    Loaded in[UNROLL];
    UNROLLED
    for (int u = 0; u < UNROLL; u++)
      in[u] = fetch(p, tile.has(first + u * THREADS) ? tile.element(first + u * THREADS) : 0);
    UNROLLED
    for (int u = 0; u < UNROLL; u++) {
      const u32 number = first + u * THREADS;
      if (tile.has(number))
        cell(number) = evaluate(p, tile.element(number), &in[u]).value[0];
    }
  }
  __syncthreads();

  const u32 column = threadIdx.x % tile.width, rank = threadIdx.x / tile.width;
  const u32 slab = CHAINED ? 0 : rank / tiling.team;
  const Teammate me = {(int)(rank - slab * tiling.team), ONE_LINE ? THREADS : tiling.team,
                       (int)tile.width};
  const u32 stretch = CHAINED ? ITEMS : (rows + tiling.team - 1) / tiling.team;
  const u32 begin = me.member * stretch;
  const u32 end = column < tile.columns && slab < slabs ? min(begin + stretch, rows) : 0;
  const u32 line = column + slab * rows * tile.width;

  State state = none();
  _Pragma("unroll 4") for (u32 row = begin; row < end; row++) {
    state = merge(state, lift(cell(line + row * tile.width), first_row + row));
  }
  State total;
  state = scan_team(state, me, &total);
  if (CHAINED)
    state =
        merge(carry_into(p, tile_across + across * stack, tile_along, column, total, me), state);
  _Pragma("unroll 4") for (u32 row = begin; row < end; row++) {
    const u32 number = line + row * tile.width;
    state = merge(state, lift(cell(number), first_row + row));
    cell(number) = value_of(state);
    put_position(p, tile.element(number), state);
  }
  __syncthreads();

  _Pragma("unroll 4") for (u32 number = threadIdx.x; number < tile.cells; number += THREADS) {
    if (tile.has(number))
      ((Result *)p->g.result)[tile.element(number)] = cell(number);
  }
}
