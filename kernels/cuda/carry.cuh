/* Prefix totals within a block, and from tile to tile within one launch.
 *
 * The tiles of a chain are the leaves of a tree. Each publishes its total, the last child of a node
 * publishes the node's, and a tile's carry is the merge of the complete nodes to its left. No tile
 * waits for a running prefix, and the grouping, hence the rounding, is the same on every run.
 * Tiles are numbered by starting_rank, so a tile only waits for ones that are running.
 *
 * Within a block, a prefix is always a left part's total merged with the prefix within the right
 * part. So a rounded sum never falls at a term that is not negative, and never moves at a zero.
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

FN State from_lane(State state, int lane) {
  Parcel parcel = {};
  parcel.state = state;
  UNROLLED
  for (int k = 0; k < WORDS; k++)
    parcel.words[k] = __shfl_sync(ALL_LANES, parcel.words[k], lane);
  return parcel.state;
}

/* The merge of this lane's state and all lower ones'. */
FN State scan_warp(State mine) {
  UNROLLED
  for (int gap = 1; gap < WARP; gap *= 2) {
    State lower = from_lane(mine, (threadIdx.x & -gap) - 1);
    mine = threadIdx.x & gap ? merge(lower, mine) : mine;
  }
  return mine;
}

/* The merges of the members before one, of those and itself, and of its whole team. */
struct Prefixes {
  State before, through, total;
};

/* A state for each thread, and unless the block is one team a second. */
FN State *exchange(int side) {
  __shared__ State states[ONE_LINE ? 1 : 2][THREADS];
  return states[side];
}

/* Large states are dear to merge, so one warp does that for all, in a fifth of the merges. */
FN Prefixes scan_block_by_one_warp(State mine) {
  enum { GROUP = THREADS / WARP };
  __shared__ State through_groups[WARP];
  /* Each lane walks through one group, and neighbouring lanes read neighbouring states. */
  const int group = threadIdx.x / GROUP, own = threadIdx.x % GROUP * WARP + group;
  State *states = exchange(0);
  states[own] = mine;
  __syncthreads();
  if (threadIdx.x < WARP) {
    State running = states[threadIdx.x];
    states[threadIdx.x] = none();
    ROLLED
    for (int k = threadIdx.x + WARP; k < THREADS; k += WARP) {
      const State next = states[k];
      states[k] = running;
      running = merge(running, next);
    }
    through_groups[threadIdx.x] = scan_warp(running);
  }
  __syncthreads();
  const State before = merge(group > 0 ? through_groups[group - 1] : none(), states[own]);
  const State total = through_groups[WARP - 1];
  __syncthreads();
  return {before, merge(before, mine), total};
}

/* scan_team for a team that is the whole block. */
FN Prefixes scan_block(State mine) {
  if (sizeof(State) > 16)
    return scan_block_by_one_warp(mine);
  __shared__ State warp_totals[THREADS / WARP];
  const int warp = threadIdx.x / WARP, lane = threadIdx.x % WARP;
  mine = scan_warp(mine);
  if (lane == WARP - 1)
    warp_totals[warp] = mine;
  const State before = from_lane(mine, lane - 1);
  __syncthreads();
  State total = warp_totals[0], earlier = none();
  UNROLLED
  for (int other = 1; other < THREADS / WARP; other++) {
    earlier = other == warp ? total : earlier;
    total = merge(total, warp_totals[other]);
  }
  __syncthreads();
  return {lane > 0 ? merge(earlier, before) : earlier, merge(earlier, mine), total};
}

/* Every thread must call. */
FN Prefixes scan_team(State mine, Teammate me) {
  if (ONE_LINE)
    return scan_block(mine);
  int side = 0;
  exchange(side)[threadIdx.x] = mine;
  __syncthreads();
  ROLLED
  for (int gap = 1; gap < me.team; gap *= 2) {
    if (me.member & gap)
      mine = merge(exchange(side)[threadIdx.x - ((me.member & (gap - 1)) + 1) * me.width], mine);
    side ^= 1;
    exchange(side)[threadIdx.x] = mine;
    __syncthreads();
  }
  const int last = min((int)threadIdx.x + (me.team - 1 - me.member) * me.width, THREADS - 1);
  const Prefixes prefixes = {me.member > 0 ? exchange(side)[threadIdx.x - me.width] : none(), mine,
                             exchange(side)[last]};
  __syncthreads();
  return prefixes;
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
  return scan_team(mine, me).total;
}

/* The merge of all earlier tiles' totals, without and with a tile's own. */
struct Carry {
  State start, end;
};

/* Takes the same siblings into CARRY one by one, so that each tile ends exactly where the next one
 * starts, however the merges round. A team has a member for each sibling of a level. */
FN Carry add_siblings(Chain chain, u32 tile, int lowest, int end, Teammate me, Carry carry) {
  const int bits = chain.radix_bits, levels_at_once = me.team >> bits;
  ROLLED
  for (; lowest < end; lowest += levels_at_once) {
    const int beyond = min(lowest + levels_at_once, end), own_level = lowest + (me.member >> bits);
    const int sibling = me.member & ((1 << bits) - 1);
    if (own_level < beyond && sibling < left_siblings(chain, tile, own_level))
      exchange(0)[threadIdx.x] =
          await(node_of(chain, own_level, (tile >> own_level * bits >> bits << bits) + sibling));
    __syncthreads();
    const State *totals = exchange(0) + threadIdx.x - me.member * me.width;
    ROLLED
    for (int level = lowest; level < beyond; level++, totals += me.width << bits) {
      const int siblings = left_siblings(chain, tile, level);
      State earlier = none();
      _Pragma("unroll 8") for (int k = 0; k < siblings; k++) {
        earlier = merge(earlier, totals[k * me.width]);
      }
      carry = {merge(earlier, carry.start), merge(earlier, carry.end)};
    }
    __syncthreads();
  }
  return carry;
}

typedef enum { ANY_CARRY, SEAMLESS_CARRY, LAST_TILES_CARRY } Wanted;

/* Publishes TOTAL for one column of a tile, and gives its carry if that is wanted. */
FN Carry carry_into(const Params *p, u32 chain_number, u32 tile, int column, State total,
                    Teammate me, Wanted wanted) {
  Chain chain;
  chain.tiles = p->g.tiling.along;
  chain.width = me.width;
  chain.radix_bits = min(max(31 - __clz(me.team), 2), 5);
  chain.totals =
      (u64 *)p->g.scratch + (2ULL * chain.tiles * chain_number * me.width + column) * WORDS;

  const int levels = (32 - __clz(tile) + chain.radix_bits - 1) / chain.radix_bits;
  const int last_child = (1 << chain.radix_bits) - 1;
  Carry carry = {none(), total};
  ROLLED
  for (int level = 0;; level++) {
    if (me.member == 0)
      publish(node_of(chain, level, tile >> level * chain.radix_bits), carry.end);
    const bool completes_parent = left_siblings(chain, tile, level) == last_child;
    if (wanted == LAST_TILES_CARRY && !completes_parent && tile + 1 < chain.tiles)
      return carry;
    /* In one long chain, the tiles just before started with this one. Asking them too early holds
     * up their answer. */
    if (level == 0 && tile > last_child && p->g.tiling.across <= 1)
      pause(1200);
    const int end = completes_parent ? level + 1 : levels;
    if (wanted == SEAMLESS_CARRY) {
      carry = add_siblings(chain, tile, level, end, me, carry);
    } else {
      carry.start = merge(merge_siblings(chain, tile, level, end, me), carry.start);
      carry.end = merge(carry.start, total);
    }
    if (!completes_parent)
      return carry;
  }
}
