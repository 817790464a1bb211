/* As cpu/reduce.h, with the same grouping, but a row at a time. A row is one term for each lane of
 * each line of a tile. A part is `along` rows, and the last work item to finish merges the parts.
 */
#include "cpu/tile.h"

#define STREAMS (IS_SIMPLE && VARIANT && !SCANS)
#define EACH_STREAM(stream)                                                                        \
  _Pragma("GCC unroll 8") for (int stream = 0; stream < GA_CPU_STREAMS; stream++)

#define absorb OF_PHASE(absorb)
#define take_rows OF_PHASE(take_rows)
#define take_slabs OF_PHASE(take_slabs)
#define fold OF_PHASE(fold)
#define shared_run OF_PHASE(shared_run)
#define absorb_lane OF_PHASE(absorb_lane)
#define stream_rows OF_PHASE(stream_rows)
#define stream_lines OF_PHASE(stream_lines)

/* Merges COUNT values, from element I and POSITION on, into SPAN states. */
INLINED void absorb(const Params *p, State *restrict states, long span, b8 is_laned,
                    const Value *restrict values, long count, Index i, Index position) {
  long at = 0;
  for (; at + span <= count; at += span, position += is_laned ? span : 1)
    for (long k = 0; k < span; k++) {
      states[k] = merge(states[k], lift(values[at + k], position + (is_laned ? k : 0)));
      if (SCANS)
        put_result(p, i + at + k, states[k]);
    }
  for (long k = 0; is_laned && at + k < count; k++)
    states[k] = merge(states[k], lift(values[at + k], position + k));
}

/* Memory is twice as quick when it is read in several streams at once. A simple kernel does so, and
 * merges its values straight into the states. This gives the length of the streams' shortest run.
 */
INLINED Index shared_run(const Params *p, Index i, Index apart, Index most) {
  for (int stream = 0; stream < GA_CPU_STREAMS; stream++)
    most = evaluate_run(p, (Track){i + stream * apart, 1, 1}, most, 0, 0, 0, TRIAL, 0);
  return most;
}

INLINED State absorb_lane(const Params *p, State state, Index i, long lane, Index position) {
  Value value;
  evaluate_run(p, (Track){i, 1, 1}, 1, &value, 0, 0, ONE_LANE, lane);
  return merge(state, lift(value, position));
}

/* Both give the position that they have got to. Here the streams are successive rows. */
SLOW Index stream_rows(const Params *restrict p, const Tile *tile, Index position, Index end,
                       State *restrict states) {
  enum { SHORTEST = 32 };
  const Index inner = p->g.inner, width = tile->width;
  for (; position + GA_CPU_STREAMS <= end; position += GA_CPU_STREAMS) {
    for (Index k = 0, n; k < width; k += n) {
      const Index i = tile->start + k + position * inner;
      n = shared_run(p, i, inner, width - k);
      if (k == 0 && n < SHORTEST)
        return position;
      for (long lane = 0; lane < (long)n; lane++) {
        State state = states[k + lane];
        EACH_STREAM (stream)
          state = absorb_lane(p, state, i + stream * inner, lane, position + stream);
        states[k + lane] = state;
      }
    }
  }
  return position;
}

/* Here they are lines, each of which is dealt out to lanes. */
SLOW Index stream_lines(const Params *restrict p, const Tile *tile, Index position, Index end,
                        State *restrict states) {
  const Index apart = tile->spacing * p->g.length;
  for (Index n; position < end; position += n) {
    const Index i = tile->start + position;
    n = shared_run(p, i, apart, end - position) / GA_CPU_LANES * GA_CPU_LANES;
    if (n == 0)
      break;
    for (long at = 0; at < (long)n; at += GA_CPU_LANES)
      _Pragma("GCC unroll 4") for (long k = 0; k < GA_CPU_LANES; k++) EACH_STREAM (stream)
          states[k + stream * GA_CPU_LANES] = absorb_lane(
              p, states[k + stream * GA_CPU_LANES], i + stream * apart, at + k, position + at + k);
  }
  return position;
}

SLOW void take_rows(const Params *p, Tile *tile, Index position, Index end, State *states) {
  const Index inner = p->g.inner, width = tile->width;
  if (STREAMS && TEAM > 1 && width > 1) {
    position = stream_lines(p, tile, position, end, states);
    for (Index k = 0; k < width; k++) {
      Tile line = {.start = tile->start + k * tile->spacing * p->g.length, .width = 1, .stride = 1};
      if (position < end)
        take_rows(p, &line, position, end, states + k * GA_CPU_LANES);
    }
    return;
  }
  Value values[GA_CPU_RUN * GA_CPU_WALKED_LINES] FOR_VECTORS;
  b8 keeps[GA_CPU_RUN * GA_CPU_WALKED_LINES];
  if (VARIANT && MAY_STRIDE && p->g.tiling.walk) {
    for (Index k = 0; k < width; k++)
      evaluate_strided(p, tile->start + k + position * inner, inner, end - position, values + k,
                       keeps, width);
    absorb(p, states, width, 0, values, (end - position) * width, 0, position);
    return;
  }
  if (STREAMS && TEAM == 1 && width >= GA_CPU_LANES)
    position = stream_rows(p, tile, position, end, states);
  const Index together = width == inner && width <= GA_CPU_BLOCK ? GA_CPU_BLOCK / width : 1;
  for (Index taken; position < end; position += taken) {
    taken = LESSER(end - position, together);
    for (Index k = 0; k < width; k += GA_CPU_BLOCK) {
      const Index i = tile->start + k + position * inner, span = LESSER(width - k, GA_CPU_BLOCK);
      evaluate_block(p, i, taken * span, values, keeps, &tile->stride);
      if (TEAM > 1)
        absorb(p, states, GA_CPU_LANES, 1, values, taken, i, position);
      else if (!VARIANT && span == 1)
        absorb(p, states + k, 1, 0, values, taken, i, position);
      else
        absorb(p, states + k, span, 0, values, taken * span, i, position);
    }
  }
}

/* For slabs that fit into one block together. */
FN void take_slabs(const Params *p, const Tile *tile) {
  const Index inner = p->g.inner, length = p->g.length;
  Value values[GA_CPU_BLOCK];
  b8 keeps[GA_CPU_BLOCK];
  evaluate_block(p, tile->start, tile->slabs * inner * length, values, keeps, &(int){1});
  for (Index slab = 0; slab < tile->slabs; slab++)
    for (Index k = 0; k < inner; k++) {
      State state = none();
      Index at = k + slab * inner * length;
      for (Index position = 0; position < length; position++, at += inner) {
        state = merge(state, lift(values[at], position));
        if (SCANS)
          put_result(p, tile->start + at, state);
      }
      if (!SCANS)
        put_result(p, tile->line + k + slab * inner, state);
    }
}

/* Gives the states of ROWS rows from FIRST on. PARTS, if given, has those of each part already. */
SLOW void fold(const Params *p, Tile *tile, Index first, Index rows, State *states,
               const State *parts) {
  const Index span = tile->width * TEAM;
  if (parts && rows <= p->g.tiling.along) {
    parts += first / p->g.tiling.along * p->g.tiling.width * TEAM;
    __builtin_memcpy(states, parts, span * sizeof(State));
  } else if (VARIANT && rows > GA_CPU_RUN) {
    const Index half = 1ULL << (63 - leading_zeros(rows - 1));
    State later[span] FOR_VECTORS;
    fold(p, tile, first, half, states, parts);
    fold(p, tile, first + half, rows - half, later, parts);
    for (Index k = 0; k < span; k++)
      states[k] = merge(states[k], later[k]);
  } else {
    for (Index k = 0; k < span; k++)
      states[k] = none();
    take_rows(p, tile, first * TEAM, LESSER((i64)(first + rows) * TEAM, p->g.length), states);
  }
}

FN void run_phase(const Params *p, Tile tile) {
  const Index rows = (p->g.length + TEAM - 1) / TEAM;
  State states[TEAM > 1 ? GA_CPU_STREAMS * TEAM : tile.width] FOR_VECTORS, *parts = 0;
  if (tile.slabs > 1 && TEAM == 1) {
    take_slabs(p, &tile);
    return;
  }
  if (VARIANT && p->g.tiling.slabs > 1) {
    const Index along = p->g.tiling.along, first = tile.part * along,
                room = p->g.tiling.width * TEAM;
    unsigned *const finished = p->g.counters + tile.number;
    parts = (State *)p->g.scratch + tile.number * p->g.tiling.slabs * room;
    fold(p, &tile, first, LESSER(rows - first, along), parts + tile.part * room, 0);
    if (__atomic_add_fetch(finished, 1, __ATOMIC_ACQ_REL) < p->g.tiling.slabs)
      return;
    *finished = 0;
  }
  /* Each stream has its own share of the slabs, and so goes on where it left off. */
  const Index share = STREAMS && TEAM > 1 ? tile.slabs / GA_CPU_STREAMS : 0;
  const Index alongside = (GA_CPU_STREAMS - 1) * share;
  for (Index turn = 0; turn < tile.slabs - alongside; turn++) {
    const Index slab = turn < share ? turn : turn + alongside;
    Tile taken = tile;
    taken.start += slab * p->g.inner * p->g.length;
    taken.width = slab < share ? GA_CPU_STREAMS : tile.width;
    taken.spacing = slab < share ? share : 1;
    fold(p, &taken, 0, rows, states, parts);
    tile.stride = taken.stride;
    for (Index k = 0; !SCANS && k < taken.width; k++) {
      State *const own = states + k * TEAM;
      for (Index half = TEAM / 2; half > 0; half /= 2)
        for (Index lane = 0; lane < half; lane++)
          own[lane] = merge(own[lane], own[lane + half]);
      put_result(p, tile.line + slab + k * taken.spacing, *own);
    }
  }
}

#ifdef RUN_PHASES
KERNEL_OVER_RANGE(begin, end) {
  for (; begin < end; begin++) {
    RUN_PHASES(p, tile_of(p, begin));
  }
}
#endif
