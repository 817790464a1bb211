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
#define ALONE (VARIANT & 8) /* Lines are so short that each thread takes whole ones. */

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

/* Scans COUNT cells of a line in place, from cell FIRST, which is at POSITION in its line. */
FN void scan_stretch(const Params *p, const Tile &tile, u32 first, Index position, u32 count,
                     State state) {
  _Pragma("unroll 4") for (u32 k = 0; k < count; k++) {
    const u32 number = first + k * tile.width;
    state = merge(state, lift(cell(number), position + k));
    cell(number) = value_of(state);
    put_position(p, tile.element(number), state);
  }
}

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

  if (ALONE) {
    ROLLED
    for (u32 line = threadIdx.x; line < tile.width * slabs; line += THREADS) {
      const u32 column = line % tile.width;
      if (column < tile.columns)
        scan_stretch(p, tile, column + (line - column) * rows, 0, rows, none());
    }
  } else {
    const u32 column = threadIdx.x % tile.width, rank = threadIdx.x / tile.width;
    const u32 slab = CHAINED ? 0 : rank / tiling.team;
    const Teammate me = {(int)(rank - slab * tiling.team), ONE_LINE ? THREADS : tiling.team,
                         (int)tile.width};
    const u32 stretch = CHAINED ? ITEMS : (rows + tiling.team - 1) / tiling.team;
    const u32 begin = min(me.member * stretch, rows);
    const u32 mine = column < tile.columns && slab < slabs ? min(stretch, rows - begin) : 0;
    const u32 first = column + (begin + slab * rows) * tile.width;

    State state = none(), total;
    _Pragma("unroll 4") for (u32 k = 0; k < mine; k++) {
      state = merge(state, lift(cell(first + k * tile.width), first_row + begin + k));
    }
    state = scan_team(state, me, &total);
    if (CHAINED)
      state =
          merge(carry_into(p, tile_across + across * stack, tile_along, column, total, me), state);
    scan_stretch(p, tile, first, first_row + begin, mine, state);
  }
  __syncthreads();

  _Pragma("unroll 4") for (u32 number = threadIdx.x; number < tile.cells; number += THREADS) {
    if (tile.has(number))
      ((Result *)p->g.result)[tile.element(number)] = cell(number);
  }
}
