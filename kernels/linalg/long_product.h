/* A small product of real factors with a very long sum, on a GPU. A block takes one tile of the
 * result and one slab of the sum, and each of its warps writes a partial result. A thread has ITEMS
 * by ITEMS elements. Bit 0 of VARIANT says that the sum runs along the left factor's memory, and
 * bit 1 says so of the right one's. */
#include "signal/signal_math.h"

enum { ROWS = GA_TILE_ROWS * ITEMS, COLUMNS = GA_TILE_COLUMNS * ITEMS };
enum { PACKED = 16 / sizeof(T), DEPTH = GA_TILE_BYTES_DEEP / sizeof(T) };
enum { PACKS = DEPTH / PACKED, WARPS = THREADS / WARP };

typedef struct ALIGNED(16) {
  T at[PACKED];
} Pack;

/* The spare pack puts neighbouring lines into different banks. */
typedef Pack Line[PACKS + 1];

/* Copies COUNT lines from FIRST_LINE on. What lies beyond the factor's ends becomes zero. */
FN void stage(Line *tile, int count, b8 is_along, ga_long_factor factor, i64 first_line, i64 first,
              i64 end) {
  const int line = is_along ? threadIdx.x / DEPTH : threadIdx.x % count;
  const int term = is_along ? threadIdx.x % DEPTH : threadIdx.x / count;
  const int line_step = is_along ? THREADS / DEPTH : 0, term_step = is_along ? 0 : THREADS / count;
  const int lines = min(factor.lines - first_line, (i64)count),
            terms = min(end - first, (i64)DEPTH);
  const T *from =
      (const T *)factor.data + (is_along ? (first_line + line) * factor.leading + first + term
                                         : (first + term) * factor.leading + first_line + line);
  UNROLLED
  for (int k = 0; k * THREADS < count * DEPTH; k++) {
    const int i = line + k * line_step, j = term + k * term_step;
    if (count * DEPTH >= THREADS || threadIdx.x < count * DEPTH)
      ((T *)tile[i])[j] = i < lines && j < terms ? __ldca(from) : 0;
    from += (line_step + term_step) * factor.leading;
  }
}

KERNEL_WITHIN(THREADS, 2) {
  const Params &p = params;
  __shared__ Line left[ROWS], right[COLUMNS];
  const int warp = threadIdx.x / WARP, row = threadIdx.x % GA_TILE_ROWS;
  const int column = threadIdx.x % WARP / GA_TILE_ROWS;
  const int tile = blockIdx.x % p.tiles, slab = blockIdx.x / p.tiles;
  const int first_row = tile % p.tiles_down * ROWS, first_column = tile / p.tiles_down * COLUMNS;
  const i64 end = min((slab + 1) * p.slab_depth, p.depth);

  T sums[ITEMS][ITEMS] = {};
  ROLLED
  for (i64 first = slab * p.slab_depth; first < end; first += DEPTH) {
    stage(left, ROWS, VARIANT & 1, p.left, first_row, first, end);
    stage(right, COLUMNS, VARIANT & 2, p.right, first_column, first, end);
    __syncthreads();
    ROLLED
    for (int pack = warp; pack < PACKS; pack += WARPS) {
      Pack a[ITEMS];
      UNROLLED
      for (int i = 0; i < ITEMS; i++)
        a[i] = left[row + i * GA_TILE_ROWS][pack];
      UNROLLED
      for (int j = 0; j < ITEMS; j++) {
        const Pack b = right[column + j * GA_TILE_COLUMNS][pack];
        UNROLLED
        for (int k = 0; k < PACKED * ITEMS; k++)
          sums[k % ITEMS][j] = FMA(a[k % ITEMS].at[k / ITEMS], b.at[k / ITEMS], sums[k % ITEMS][j]);
      }
    }
    __syncthreads();
  }

  T *partial = (T *)p.partials + ((i64)slab * WARPS + warp) * p.left.lines * p.right.lines;
  UNROLLED
  for (int k = 0; k < ITEMS * ITEMS; k++) {
    const int i = first_row + row + k % ITEMS * GA_TILE_ROWS;
    const int j = first_column + column + k / ITEMS * GA_TILE_COLUMNS;
    if (i < p.left.lines && j < p.right.lines)
      partial[i + j * p.left.lines] = sums[k % ITEMS][k / ITEMS];
  }
}
