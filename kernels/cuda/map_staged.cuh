/* A map with one load of at most 4 bytes that runs across the grain, as in a transpose. Loaded
 * one by one such elements cannot keep the memory busy, so a block first turns its patch of them in
 * shared memory, a word at a time.
 *
 * The elements form pages of tiling.across by tiling.along. A row's groups of lanes start wherever
 * the numbering puts them, so a patch is one group wider than the part that its block evaluates.
 */
#define PER_WORD (4 / (int)sizeof(Staged))
#define ROWS (WARP * PER_WORD)
#define GROUPS ITEMS
#define PATCH_WORDS (GROUPS * WORDS_OF(Staged))
#define SHARE (GROUPS * LANES * WARP / THREADS)

/* With an odd pitch, this order spreads a warp's accesses over all banks. */
FN int shelf_of(int row) { return row % PER_WORD * WARP + row / PER_WORD; }

/* A word of elements from any address, of which only the first WANTED need exist. */
FN u32 word_at(const Staged *first, int wanted) {
  if (PER_WORD == 1)
    return __ldca((const u32 *)first);
  const u32 *low = (const u32 *)((u64)first & ~3ULL);
  const bool needs_high = (u32)(u64)first % 4 + wanted * sizeof(Staged) > 4;
  return shift_pair(__ldca(low), needs_high ? __ldca(low + 1) : 0, 8 * (u32)(u64)first);
}

FN u32 row_of(const u32 *columns, int row) {
  const u32 halves = row % 2 ? 0x7632 : 0x5410, bytes = row / 2 ? 0x7362 : 0x5140;
  if (PER_WORD == 1)
    return columns[0];
  if (PER_WORD == 2)
    return __byte_perm(columns[0], columns[1], halves);
  return __byte_perm(__byte_perm(columns[0], columns[1], bytes),
                     __byte_perm(columns[2], columns[3], bytes), halves);
}

/* A warp takes SHARE columns. Each thread finds one of them, and loads one word of them all. */
FN void stage(const Params *p, Index corner, Index columns, int rows,
              u32 (*patch)[PATCH_WORDS + 1]) {
  const int seat = threadIdx.x % WARP, first = threadIdx.x / WARP * SHARE;
  const Index i = corner + min((Index)first + seat % SHARE, columns - 1);
  const Offset mine = (Offset)STAGED_PLACE(p, i, 0);
  const int row = seat * PER_WORD < rows ? seat * PER_WORD : 0;
  const Staged *origin = (const Staged *)p->a[STAGED_SLOT].pointer + row;
  ROLLED
  for (int done = 0; done < SHARE && first + done < columns; done += UNROLL) {
    u32 words[UNROLL];
    UNROLLED
    for (int k = 0; k < UNROLL; k++)
      words[k] =
          word_at(origin + __shfl_sync(ALL_LANES, mine, done + k), min(rows - row, PER_WORD));
    UNROLLED
    for (int k = 0; k < UNROLL; k++)
      patch[shelf_of(seat * PER_WORD + k % PER_WORD)][(first + done) / PER_WORD + k / PER_WORD] =
          row_of(words + k / PER_WORD * PER_WORD, k % PER_WORD);
  }
}

KERNEL {
  const Params *p = &params;
  __shared__ u32 patch[ROWS][PATCH_WORDS + 1];
  const Index across = p->g.tiling.across, along = p->g.tiling.along;
  const u32 patches_across = (across - 1) / ((GROUPS - 1) * LANES) + 1;
  const u32 patches_along = (along - 1) / ROWS + 1;
  const u32 strip = blockIdx.x / patches_across;
  const Index x = (Index)(blockIdx.x % patches_across) * (GROUPS - 1) * LANES;
  const Index y = (Index)(strip % patches_along) * ROWS;
  const Index corner = x + across * (y + along * (strip / patches_along));
  const int rows = min(along - y, (Index)ROWS);
  stage(p, corner, across - x, rows, patch);
  __syncthreads();

  const int group = threadIdx.x % GROUPS;
  ROLLED
  for (int row = threadIdx.x / GROUPS; row < rows && group < GROUPS - 1; row += THREADS / GROUPS) {
    const Index start = corner + across * row;
    const int column = (0 - start) % LANES + group * LANES;
    if (x + column >= across)
      continue;
    const Index i = start + column;
    const b8 is_full = !RAGGED;
    Loaded in = fetch(p, i);
    const u32 *words = patch[shelf_of(row)] + column / PER_WORD;
    UNROLLED
    for (int k = 0; k < WORDS_OF(Staged); k++)
      in.STAGED.at[k] = shift_pair(words[k], words[k + 1], 8 * sizeof(Staged) * column);
    MEND_WORDS(in.STAGED, Staged, STAGED_SLOT, STAGED_PLACE, x + column + LANES <= across);
    evaluate(p, i, &in);
  }
}
