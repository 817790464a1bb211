/* Finds which of some values have an imaginary part, and writes a bit for each to `result`.
 *
 * The generated part yields those bits for one element. A value can depend on whether earlier ones
 * are real, so it is computed under the bits that slot 0 assumes, at first all. What is found is
 * assumed next, until the two agree. Each such round puts at least one more bit right.
 *
 * Each of tiling.team workers, a warp or a host thread, first does that alone on the same sample.
 * Mostly it finds every bit there, and nothing else is read. Otherwise the rounds go over all
 * elements, in as many shares of tiling.along. Shares are drawn by tickets, so a worker waits only
 * for others that are running.
 */
enum { SAMPLE = 32, LAST_ROUND = 1 << 30 };

#ifdef __CUDA_ARCH__
#define SEATS WARP
#define FENCE() __threadfence()
#define READ(T, place) (*(volatile T *)(place))
#define WRITE(T, place, value) (*(volatile T *)(place) = (value))
#define ADD_ONE(place) atomicAdd(place, 1)
#define ADD_BITS(place, bits) atomicOr(place, bits)
#define GIVE_WAY() pause(500)

FN u64 of_all_seats(u64 bits) {
  UNROLLED
  for (int gap = 1; gap < WARP; gap *= 2)
    bits |= __shfl_xor_sync(ALL_LANES, bits, gap);
  return bits;
}
#else
int sched_yield(void);
#define SEATS 1
#define FENCE()
#define READ(T, place) __atomic_load_n(place, __ATOMIC_SEQ_CST)
#define WRITE(T, place, value) __atomic_store_n(place, value, __ATOMIC_SEQ_CST)
#define ADD_ONE(place) __atomic_fetch_add(place, 1, __ATOMIC_SEQ_CST)
#define ADD_BITS(place, bits) __atomic_fetch_or(place, bits, __ATOMIC_SEQ_CST)
#define GIVE_WAY() sched_yield()
#define of_all_seats(bits) (bits)
#endif

/* In the device's counters. */
typedef struct {
  u64 found;
  u32 tickets, shares_done, round, workers_gone;
} Board;

FN void report(const Params *p, u64 assumed, u64 found) {
  Board *board = (Board *)p->g.counters;
  if (found & ~READ(u64, &board->found))
    ADD_BITS(&board->found, found);
  FENCE();
  const u32 done = ADD_ONE(&board->shares_done) + 1;
  if (done % p->g.tiling.team != 0)
    return;
  FENCE();
  found = READ(u64, &board->found);
  WRITE(u64, &board->found, 0);
  WRITE(u64, (u64 *)p->g.result, found);
  FENCE();
  WRITE(u32, &board->round, found == assumed ? LAST_ROUND : done / p->g.tiling.team);
}

/* Gives 1 + a ticket whose round has begun, or 0 at the end. The last to go clears the board. */
FN u32 draw_ticket(const Params *p) {
  Board *board = (Board *)p->g.counters;
  const u32 ticket = ADD_ONE(&board->tickets);
  u32 round;
  while ((round = READ(u32, &board->round)) < ticket / p->g.tiling.team)
    GIVE_WAY();
  FENCE();
  if (round != LAST_ROUND)
    return ticket + 1;
  if (ADD_ONE(&board->workers_gone) + 1 == (u32)p->g.tiling.team)
    board->tickets = board->shares_done = board->round = board->workers_gone = 0;
  return 0;
}

/* Steps of the golden section spread the sample over rows and columns of any length. */
FN Index sampled(const Params *p, Index k) {
  return p->g.count <= SAMPLE ? k : high_product_u64(k * 0x9e3779b97f4a7c15ULL, p->g.count);
}

/* The sample and the shares go through one loop, so that the generated part is compiled once. */
KERNEL_OVER(item, (i64)p->g.tiling.team *SEATS) {
  Params own = *p;
  const u64 all = p->a[0].as_u64, count = p->g.count;
  const int seat = item % SEATS;
  u64 first = 0, length = SAMPLE;
  for (b8 is_sample = 1;;) {
    const u64 assumed = own.a[0].as_u64, end = first + length < count ? first + length : count;
    u64 found = 0;
    for (u64 k = first + seat; k < end && found != all; k += SEATS) {
      const Index i = is_sample ? sampled(p, k) : k;
      Loaded in = fetch(&own, i);
      found |= evaluate(&own, i, &in).value[0];
    }
    found = of_all_seats(found);
    if (is_sample && found != assumed) {
      own.a[0].as_u64 = found;
      continue;
    }
    if (is_sample && (found == all || count <= SAMPLE)) {
      if (item == 0)
        *(u64 *)p->g.result = found;
      return;
    }
    if (!is_sample && seat == 0)
      report(p, assumed, found);
    const u32 drawn = of_all_seats(seat == 0 ? draw_ticket(p) : 0);
    if (drawn == 0)
      return;
    if (drawn > (u32)p->g.tiling.team)
      own.a[0].as_u64 = of_all_seats(seat == 0 ? READ(u64, (u64 *)p->g.result) : 0);
    is_sample = 0;
    length = p->g.tiling.along;
    first = (drawn - 1) % p->g.tiling.team * length;
  }
}
