/* Prefix totals within a block, and from tile to tile within one launch.
 *
 * The tiles of a chain are the leaves of a tree. Each publishes its total, the last child of a node
 * publishes the node's, and a tile's carry is the merge of the complete nodes to its left. No tile
 * waits for a running prefix, and the grouping, hence the rounding, is the same on every run.
 * Blocks start in the order of their numbers, so a tile only waits for ones that are running.
 *
 * The includer defines ONE_LINE: whether the whole block is one team.
 */

/* A thread's place among the `team` threads, `width` apart, that share a line. */
struct Teammate {
  int member, team, width;
};

#define WORDS ((sizeof(State) + 3) / 4)

union Parcel {
  State state;
  u32 words[WORDS];
};

FN State from_lower_lane(State state, int gap) {
  Parcel parcel = {};
  parcel.state = state;
  UNROLLED
  for (int k = 0; k < WORDS; k++)
    parcel.words[k] = __shfl_up_sync(ALL_LANES, parcel.words[k], gap);
  return parcel.state;
}

/* The merge of this lane's state and all lower ones'. */
FN State scan_warp(State mine) {
  UNROLLED
  for (int gap = 1; gap < WARP; gap *= 2) {
    State lower = from_lower_lane(mine, gap);
    mine = threadIdx.x % WARP >= gap ? merge(lower, mine) : mine;
  }
  return mine;
}

/* scan_team for a team that is the whole block. */
FN State scan_block(State mine, State *total) {
  __shared__ State warp_totals[THREADS / WARP];
  const int warp = threadIdx.x / WARP, lane = threadIdx.x % WARP;
  mine = scan_warp(mine);
  if (lane == WARP - 1)
    warp_totals[warp] = mine;
  State before = from_lower_lane(mine, 1);
  before = lane > 0 ? before : none();
  __syncthreads();
  *total = warp_totals[0];
  UNROLLED
  for (int other = 1; other < THREADS / WARP; other++) {
    before = other == warp ? merge(*total, before) : before;
    *total = merge(*total, warp_totals[other]);
  }
  __syncthreads();
  return before;
}

/* Gives the merge of the earlier members' states, and the whole team's. Every thread must call. */
FN State scan_team(State mine, Teammate me, State *total) {
  if (ONE_LINE)
    return scan_block(mine, total);
  __shared__ State states[2][THREADS];
  int side = 0;
  states[side][threadIdx.x] = mine;
  __syncthreads();
  ROLLED
  for (int gap = 1; gap < me.team; gap *= 2) {
    if (me.member >= gap)
      mine = merge(states[side][threadIdx.x - gap * me.width], mine);
    side ^= 1;
    states[side][threadIdx.x] = mine;
    __syncthreads();
  }
  State before = me.member > 0 ? states[side][threadIdx.x - me.width] : none();
  *total = states[side][min((int)threadIdx.x + (me.team - 1 - me.member) * me.width, THREADS - 1)];
  __syncthreads();
  return before;
}

struct Chain {
  volatile u64 *totals;
  u32 tiles;
  int width, radix_bits;
};

FN volatile u64 *node_of(Chain chain, int level, u32 node) {
  u64 room = 2ULL * chain.tiles;
  return chain.totals + (room - (room >> level) + node) * chain.width * WORDS;
}

/* Each 32 bits of a total travel with their own ready flag in one word, so no fence is needed. */
FN void publish(volatile u64 *node, State total) {
  Parcel parcel = {};
  parcel.state = total;
  UNROLLED
  for (int k = 0; k < WORDS; k++)
    node[k] = 1ULL << 32 | parcel.words[k];
}

FN void pause(u32 nanoseconds) {
#if __CUDA_ARCH__ >= 700
  __nanosleep(nanoseconds);
#endif
}

FN State await(volatile u64 *node) {
  Parcel parcel;
  for (u64 ready = 0; !(ready >> 32);) {
    ready = ~0ULL;
    UNROLLED
    for (int k = 0; k < WORDS; k++) {
      u64 word = node[k];
      ready &= word;
      parcel.words[k] = (u32)word;
    }
    if (!(ready >> 32))
      pause(200);
  }
  return parcel.state;
}

FN int left_siblings(Chain chain, u32 tile, int level) {
  return (u64)tile >> level * chain.radix_bits & ((1 << chain.radix_bits) - 1);
}

/* The merge of the left siblings of TILE's ancestors on levels [lowest, end), shared by the team.
 */
FN State merge_siblings(Chain chain, u32 tile, int lowest, int end, Teammate me) {
  int nodes = 0;
  for (int level = lowest; level < end; level++)
    nodes += left_siblings(chain, tile, level);
  if (nodes == 0)
    return none();

  const int share = (nodes + me.team - 1) / me.team;
  State mine = none();
  int skip = me.member * share;
  ROLLED
  for (int level = end - 1; level >= lowest; level--) {
    const int siblings = left_siblings(chain, tile, level);
    const u32 eldest = (tile >> level * chain.radix_bits) - siblings;
    ROLLED
    for (int k = max(skip, 0); k < min(skip + share, siblings); k++)
      mine = merge(mine, await(node_of(chain, level, eldest + k)));
    skip -= siblings;
  }
  me.team = (nodes + share - 1) / share;
  State total;
  scan_team(mine, me, &total);
  return total;
}

/* Publishes TOTAL for one column of a tile, and gives the merge of all earlier tiles' totals. */
FN State carry_into(const Params *p, u32 chain_number, u32 tile, int column, State total,
                    Teammate me) {
  Chain chain;
  chain.tiles = p->g.tiling.along;
  chain.width = me.width;
  chain.radix_bits = min(max(31 - __clz(me.team), 2), 5);
  chain.totals =
      (u64 *)p->g.scratch + (2ULL * chain.tiles * chain_number * me.width + column) * WORDS;

  const int levels = (32 - __clz(tile) + chain.radix_bits - 1) / chain.radix_bits;
  const int last_child = (1 << chain.radix_bits) - 1;
  State carry = none();
  ROLLED
  for (int level = 0;; level++) {
    if (me.member == 0)
      publish(node_of(chain, level, tile >> level * chain.radix_bits), merge(carry, total));
    /* In one long chain, the tiles just before started with this one. Asking them too early holds
     * up their answer. */
    if (level == 0 && tile > last_child && p->g.tiling.across <= 1)
      pause(1200);
    const bool completes_parent = left_siblings(chain, tile, level) == last_child;
    carry =
        merge(merge_siblings(chain, tile, level, completes_parent ? level + 1 : levels, me), carry);
    if (!completes_parent)
      return carry;
  }
}
