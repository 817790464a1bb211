/* A reduction. With VARIANT 0 it takes each line in the host's order. Otherwise a line is dealt out
 * to `team` lanes, in each of which runs are taken in order and then merged in pairs. So the error
 * does not grow with the line's length, and the grouping follows from the shape alone.
 * ITEMS is 1 if every grouping gives the same, and the plain form then needs none. */
#include "cpu/tile.h"

#define reduce_line OF_PHASE(reduce_line)

#define IS_GROUPED (VARIANT && !ITEMS)

FN void reduce_line(const Params *p, Index line) {
  const Index inner = p->g.inner, length = p->g.length, team = IS_GROUPED ? TEAM : 1;
  const Index first = line % inner + line / inner * inner * length;
  State unpaired[IS_GROUPED ? 8 * sizeof(Index) : 1][IS_GROUPED ? GA_CPU_LANES : 1];
  for (Index run = 0, lane = 0, depth = 0, end = 0; end < length || lane > 0;) {
    const Index start = run * GA_CPU_RUN * team;
    end = IS_GROUPED ? LESSER(start + GA_CPU_RUN * team, length) : length;
    State state = none();
    for (Index position = start + lane; position < end; position += team) {
      const Index i = first + position * inner;
      Loaded in = fetch(p, i);
      state = merge(state, lift(evaluate(p, i, &in).value[0], position));
      if (SCANS)
        put_result(p, i, state);
    }
    Index level = depth;
    for (Index pairs = run; IS_GROUPED && level > 0 && (pairs % 2 || end == length); pairs /= 2)
      state = merge(unpaired[--level][lane], state);
    unpaired[level][lane] = state;
    if (++lane == team) {
      lane = 0;
      run++;
      depth = level + 1;
    }
  }
  /* Each lane of the upper half goes into its partner in the lower, and so on. */
  for (Index lane = team - 1; lane > 0; lane--) {
    State *const partner = unpaired[0] + (lane ^ 1ULL << 63 - leading_zeros(lane));
    *partner = merge(*partner, unpaired[0][lane]);
  }
  if (!SCANS)
    put_result(p, line, unpaired[0][0]);
}

/* The first part's work item does the whole tile. */
FN void run_phase(const Params *p, Tile tile) {
  for (Index k = 0; tile.part == 0 && k < tile.width * tile.slabs; k++)
    reduce_line(p, tile.line + k);
}

#ifdef RUN_PHASES
KERNEL_OVER_RANGE(begin, end) {
  for (; begin < end; begin++) {
    RUN_PHASES(p, tile_of(p, begin));
  }
}
#endif
