/* A reduction in one launch.
 *
 * A team of 2^tiling.team threads shares a seat. ALONG_LANES, a seat is a slab of ITEMS interleaved
 * lines, usually one, and a team's members are neighbours; otherwise a seat is LANES neighbouring
 * lines and seats are neighbours. Either way a warp reads contiguous memory, and for a transposed
 * load tiling.walk makes the members neighbours all the same. tiling.along blocks
 * share each of the tiling.across tiles of seats, and the last of them to finish merges their
 * partial states, in an order that does not depend on which one that is. A kernel of
 * several phases has one block for each tile, which so finds all that it stored earlier.
 */
#include "fused/reducer.h"

#define ALONG_LANES VARIANT
#define RESULTS (ALONG_LANES ? ITEMS : LANES)
#define SPAN (ALONG_LANES ? LANES : 1) /* Positions in a line that a member takes at once. */
#define HAS_TAIL (ALONG_LANES && (RAGGED || ITEMS > 1))

#define absorb OF_PHASE(absorb)
#define merge_team OF_PHASE(merge_team)
#define put_abreast OF_PHASE(put_abreast)
#define BETWEEN_PHASES __syncthreads()

#if PHASE == 0
FN bool is_last_to_finish(unsigned *counter, unsigned blocks) {
  __threadfence();
  __syncthreads();
  bool last = __syncthreads_or(threadIdx.x == 0 && atomicInc(counter, blocks - 1) == blocks - 1);
  __threadfence();
  return last;
}

FN Index group_start(Index start, Index position, Index inner, int group) {
  return start + position * inner + group * LANES;
}
#endif

/* Merges one group of the span at POSITION, of which so many positions are PRESENT. */
FN void absorb(State *states, const Values &out, int group, Index position, int present) {
  State together = none();
  UNROLLED
  for (int lane = 0; lane < LANES; lane++) {
    const int element = group * LANES + lane, further = element / RESULTS;
    const State own = lift(out.value[lane], position + further);
    if (further < present && RESULTS > 1)
      states[element % RESULTS] = merge(states[element % RESULTS], own);
    else if (further < present)
      together = lane > 0 ? merge(together, own) : own;
  }
  if (RESULTS == 1)
    states[0] = merge(states[0], together);
}

/* Member 0 gets its team's total. */
FN State merge_team(State mine, int member, int team, int member_step) {
  __shared__ State states[THREADS];
  ROLLED
  for (int half = team / 2; half > 0; half /= 2) {
    if (member >= half && member < 2 * half)
      states[threadIdx.x] = mine;
    __syncthreads();
    if (member < half)
      mine = merge(mine, states[threadIdx.x + half * member_step]);
  }
  __syncthreads();
  return mine;
}

/* Passes the results of a tile's SEATS through shared memory, so that a warp writes whole sectors.
 */
FN void put_abreast(const Params *p, const State *states, bool has_them, int seat, int seats,
                    Index first_line) {
  __shared__ State results[THREADS * RESULTS];
  UNROLLED
  for (int lane = 0; lane < RESULTS; lane++)
    if (has_them)
      results[seat * RESULTS + lane] = states[lane];
  __syncthreads();
  const int count = min((Index)seats * RESULTS, (Index)(p->g.inner * p->g.outer) - first_line);
  ROLLED
  for (int k = threadIdx.x; k < count; k += THREADS)
    put_result(p, first_line + k, results[k]);
}

FN void run_phase(const Params *p) {
  const int team_bits = p->g.tiling.team, seat_bits = 8 - team_bits;
  const int team = 1 << team_bits, seats = 1 << seat_bits;
  const bool members_abreast = ALONG_LANES || p->g.tiling.walk;
  const int member = members_abreast ? threadIdx.x & (team - 1) : threadIdx.x >> seat_bits;
  const int seat = members_abreast ? threadIdx.x >> team_bits : threadIdx.x & (seats - 1);
  const int member_step = members_abreast ? 1 : seats;
  const u32 tiles = p->g.tiling.across, splits = p->g.tiling.along;
  const u32 tile = splits > 1 ? blockIdx.x % tiles : blockIdx.x;
  const u32 split = splits > 1 ? blockIdx.x / tiles : 0;

  /* Where lanes do not divide a row of lines, its last seat overlaps the one before. */
  const Index inner = ALONG_LANES ? ITEMS : p->g.inner, row = (inner + RESULTS - 1) / RESULTS;
  const Index number = (Index)tile * seats + seat, slab = number / row;
  const Index column = min(number % row * RESULTS, inner - RESULTS);
  const bool seated = slab < (Index)p->g.outer;
  const Index length = seated ? p->g.length : 0, whole = HAS_TAIL ? length - length % SPAN : length;
  const Index line = column + slab * inner, start = column + slab * inner * length;
  const Index step = (Index)splits * team * SPAN;

  State states[RESULTS];
  UNROLLED
  for (int lane = 0; lane < RESULTS; lane++)
    states[lane] = none();

  ROLLED
  for (Index first = ((Index)split * team + member) * SPAN; first < whole; first += UNROLL * step) {
    Loaded in[UNROLL * ITEMS];
    UNROLLED
    for (int k = 0; k < UNROLL * ITEMS; k++) {
      const Index position = first + k / ITEMS * step;
      /* A branch around each load would make the next one wait for it. */
      const Index i = group_start(start, position < whole ? position : first, inner, k % ITEMS);
      in[k] = fetch_group(p, i, true);
    }
    UNROLLED
    for (int k = 0; k < UNROLL * ITEMS; k++) {
      const Index position = first + k / ITEMS * step;
      const Index i = group_start(start, position, inner, k % ITEMS);
      if (position < whole)
        absorb(states, evaluate_group(p, i, &in[k], true), k % ITEMS, position, SPAN);
    }
  }
  UNROLLED
  for (int group = 0; HAS_TAIL && group < ITEMS; group++) {
    const Index i = group_start(start, whole, inner, group);
    if (split == 0 && member == 0 && i < start + length * inner) {
      const Loaded in = fetch(p, i);
      absorb(states, evaluate(p, i, &in), group, whole, length - whole);
    }
  }

#if defined PARTS && PARTS == 0
  return;
#endif

  UNROLLED
  for (int lane = 0; lane < RESULTS; lane++)
    states[lane] = merge_team(states[lane], member, team, member_step);

  if (splits > 1) {
    State *partials = (State *)p->g.scratch + ((Index)tile * splits * seats + seat) * RESULTS;
    UNROLLED
    for (int lane = 0; lane < RESULTS; lane++) {
      if (member == 0)
        partials[split * seats * RESULTS + lane] = states[lane];
      states[lane] = none();
    }
    if (!is_last_to_finish(p->g.counters + tile, splits))
      return;
    _Pragma("unroll 4") for (u32 other = member; other < splits; other += team) {
      UNROLLED
      for (int lane = 0; lane < RESULTS; lane++)
        states[lane] = merge(states[lane], partials[other * seats * RESULTS + lane]);
    }
    UNROLLED
    for (int lane = 0; lane < RESULTS; lane++)
      states[lane] = merge_team(states[lane], member, team, member_step);
  }

  if (!ALONG_LANES && !RAGGED && RESULTS >= 8 && sizeof(State) <= 8) {
    put_abreast(p, states, member == 0, seat, seats, (Index)tile * seats * RESULTS);
    return;
  }
  UNROLLED
  for (int lane = 0; lane < RESULTS; lane++)
    if (seated && member == 0)
      put_result(p, line + lane, states[lane]);
}

#ifdef RUN_PHASES
KERNEL { RUN_PHASES(&params); }
#endif
