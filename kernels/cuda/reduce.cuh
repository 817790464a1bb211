/* A reduction in one launch.
 *
 * A team of 2^tiling.team threads shares a seat. Where lines are contiguous (ALONG_LANES), a seat
 * is one line and a team's members are neighbours; otherwise a seat is LANES neighbouring lines and
 * seats are neighbours. Either way a warp reads contiguous memory. tiling.along blocks share each
 * of the tiling.across tiles of seats, and the last of them to finish merges their partial states,
 * in an order that does not depend on which one that is.
 */
#include "reducer.h"

#define ALONG_LANES VARIANT
#define RESULTS (ALONG_LANES ? 1 : LANES)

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

FN bool is_last_to_finish(unsigned *counter, unsigned blocks) {
  __threadfence();
  __syncthreads();
  bool last = __syncthreads_or(threadIdx.x == 0 && atomicInc(counter, blocks - 1) == blocks - 1);
  __threadfence();
  return last;
}

KERNEL KERNEL_NAME(const Params params) {
  const Params *p = &params;
  const int team_bits = p->g.tiling.team, seat_bits = 8 - team_bits;
  const int team = 1 << team_bits, seats = 1 << seat_bits;
  const int member = ALONG_LANES ? threadIdx.x & (team - 1) : threadIdx.x >> seat_bits;
  const int seat = ALONG_LANES ? threadIdx.x >> team_bits : threadIdx.x & (seats - 1);
  const int member_step = ALONG_LANES ? 1 : seats;
  const u32 tiles = p->g.tiling.across, splits = p->g.tiling.along;
  const u32 tile = splits > 1 ? blockIdx.x % tiles : blockIdx.x;
  const u32 split = splits > 1 ? blockIdx.x / tiles : 0;

  const Index inner = ALONG_LANES ? 1 : p->g.inner;
  const Index line = ((Index)tile * seats + seat) * RESULTS;
  const bool seated = line < inner * (Index)p->g.outer;
  const Index length = seated ? p->g.length : 0;
  const Index start = line % inner + line / inner * inner * length;
  const Index span = ALONG_LANES ? LANES : 1, step = (Index)splits * team * span;

  State states[RESULTS];
  UNROLLED
  for (int lane = 0; lane < RESULTS; lane++)
    states[lane] = none();

  ROLLED
  for (Index first = ((Index)split * team + member) * span; first < length;
       first += UNROLL * step) {
    Loaded in[UNROLL];
    UNROLLED
    for (int u = 0; u < UNROLL; u++)
      if (first + u * step < length)
        in[u] = fetch(p, start + (first + u * step) * inner);
    UNROLLED
    for (int u = 0; u < UNROLL; u++) {
      const Index position = first + u * step, i = start + position * inner;
      if (position < length) {
        Values out = evaluate(p, i, &in[u]);
        State group = lift(out.value[0], position);
        EACH_LANE (lane) {
          if (!ALONG_LANES)
            states[lane] = merge(states[lane], lift(out.value[lane], position));
          else if (lane > 0)
            group = merge(group, lift(out.value[lane], position + lane));
        }
        if (ALONG_LANES)
          states[0] = merge(states[0], group);
      }
    }
  }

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

  UNROLLED
  for (int lane = 0; lane < RESULTS; lane++)
    if (seated && member == 0)
      put_result(p, line + lane, states[lane]);
}
