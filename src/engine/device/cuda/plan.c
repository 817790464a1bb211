/* Chooses the form and geometry of fused kernels. The skeletons in kernels/cuda explain them. */
#include "device/cuda/cuda.h"

enum {
  THREADS = 256,
  WIDEST_ACCESS = 16,   /* Bytes that a thread can move with one instruction. */
  BYTES_IN_FLIGHT = 64, /* Loads that a thread should have under way to hide their latency. */
  UNROLLED_COST = 400,  /* Beyond this, copies of the body only cost compile time and registers. */
  SMALL_COUNT = 1 << 16,
  CACHED_COUNT = 1 << 22, /* Arrays up to about this size stay in the GPU's cache. */
  WORD_BYTES = 4,
  PATCH_SIDE = 32,
  PATCH_GROUPS = THREADS / PATCH_SIDE,
};

static bool is_cheap(const ga_work *work) { return work->cost <= UNROLLED_COST / 16; }

static int16_t unroll_for(const ga_work *work, int64_t lanes, int most) {
  /* Shared memory limits how many threads a scan has, so each must do more. */
  bool is_tiled =
      work->pattern == GA_SCAN || work->pattern == GA_COMPACT || work->order == GA_ORDER_PRODUCT;
  int64_t by_memory =
      (is_tiled ? 2L : 1L) * BYTES_IN_FLIGHT / ga_max(lanes * work->loaded_bytes, 1);
  int64_t by_cost = UNROLLED_COST / ga_max(lanes * work->cost, 1);
  return (int16_t)ga_floor_pow2(ga_clamp(ga_min(by_memory, by_cost), 1, most));
}

static int16_t lanes_for(const ga_work *work) {
  int64_t lanes = WIDEST_ACCESS / work->widest_bytes;
  /* Lanes that must be loaded one by one still pay for narrow types: they share the addressing. */
  if (work->aligned_lanes < lanes)
    lanes = ga_max(work->aligned_lanes, 8 / work->widest_bytes / (work->widest_bytes == 4 ? 2 : 1));
  return (int16_t)ga_floor_pow2(ga_clamp(2L * UNROLLED_COST / ga_max(work->cost, 1), 1, lanes));
}

static void plan_patches(const ga_work *work, ga_form form, ga_plan *plan) {
  int64_t groups = ga_max(form.variant, PATCH_GROUPS);
  int64_t walk = groups == THREADS ? form.lanes : 1;
  int64_t across = work->transposed_step;
  plan->form = form;
  plan->form.skeleton = "cuda/map_patches.cuh";
  plan->tiling = (ga_tiling){.width = (int)ga_ceil_div(across, groups * form.lanes * walk),
                             .across = across,
                             .along = work->count / across};
  plan->grid.blocks =
      plan->tiling.width * ga_ceil_div(plan->tiling.along, THREADS / groups * form.items);
}

/* Where pages are only a few elements along, each thread takes all of those, a word across. */
static void plan_flat_patches(const ga_work *work, ga_plan *plan) {
  int16_t along = (int16_t)work->transposed_length;
  int16_t lanes = (int16_t)(is_cheap(work) ? ga_max(WORD_BYTES / work->widest_bytes, 1) : 1);
  int16_t unroll = unroll_for(work, lanes, PATCH_SIDE / 2);
  while (along % unroll != 0)
    unroll--;
  plan_patches(work, (ga_form){NULL, lanes, unroll, along, THREADS}, plan);
}

static void plan_square_patches(const ga_work *work, ga_plan *plan) {
  enum { MOST_STEPS = 4 };
  int64_t across = work->transposed_step;
  int64_t lanes = WIDEST_ACCESS / work->widest_bytes;
  while (lanes > 1 && (across % lanes != 0 || across < PATCH_GROUPS * lanes ||
                       lanes * work->cost > UNROLLED_COST))
    lanes /= 2;
  /* A block takes several small pages if one gives its threads too little to do. */
  int64_t steps =
      ga_max(work->transposed_length / PATCH_SIDE, WIDEST_ACCESS / (lanes * work->widest_bytes));
  steps = ga_floor_pow2(ga_min(steps, MOST_STEPS));
  int16_t unroll = unroll_for(work, lanes, (int)ga_min(steps, 16 / lanes));
  int16_t warp_groups = (int16_t)(lanes == 1 ? PATCH_GROUPS : lanes >= 8 ? 2 : 4);
  plan_patches(work, (ga_form){NULL, (int16_t)lanes, unroll, (int16_t)steps, warp_groups}, plan);
}

static bool suits_staging(const ga_work *work) {
  int64_t bytes = work->widest_bytes;
  int64_t least_side = bytes == 1 ? 2 * PATCH_SIDE : PATCH_SIDE;
  return bytes <= WORD_BYTES && work->stageable_bytes == bytes && work->transposed_accesses == 1 &&
         WIDEST_ACCESS / bytes * work->cost <= 2L * UNROLLED_COST &&
         ga_min(work->transposed_step / 2, work->transposed_length) >= least_side;
}

static void plan_staged_map(const ga_work *work, ga_plan *plan) {
  enum { PATCH_BYTES_ALONG = 128, WORDS_IN_FLIGHT = 16 };
  int64_t across = plan->tiling.across = work->transposed_step;
  int64_t along = plan->tiling.along = work->transposed_length;
  int64_t lanes = WIDEST_ACCESS / work->widest_bytes;
  int16_t groups = work->widest_bytes == WORD_BYTES ? 32 : 16;
  plan->form = (ga_form){"cuda/map_staged.cuh", (int16_t)lanes, WORDS_IN_FLIGHT, groups, 0};
  plan->stages_load = true;
  plan->grid.blocks = ga_ceil_div(across, (groups - 1) * lanes) *
                      ga_ceil_div(along * work->widest_bytes, PATCH_BYTES_ALONG) *
                      (work->count / across / along);
}

static void plan_map(const ga_work *work, ga_plan *plan) {
  plan->form = (ga_form){"cuda/map.cuh", 1, 1, 0, 0};
  if (work->count > SMALL_COUNT) {
    if (suits_staging(work)) {
      plan_staged_map(work, plan);
      return;
    }
    bool is_flat = work->transposed_length < PATCH_SIDE / 2;
    if (work->transposed_step >= (is_flat ? 16 * THREADS : PATCH_SIDE / 2)) {
      (is_flat ? plan_flat_patches : plan_square_patches)(work, plan);
      return;
    }
    plan->form.lanes = lanes_for(work);
    plan->form.unroll = unroll_for(work, plan->form.lanes, plan->form.lanes > 1 ? 2 : 4);
  }
  plan->grid.blocks =
      ga_ceil_div(work->count, (int64_t)THREADS * plan->form.lanes * plan->form.unroll);
}

/* Narrow elements one at a time cannot keep the memory busy, so awkward shapes of them get forms of
 * their own. Those group differently, which only an exact reduction allows. */
static bool is_narrow_and_exact(const ga_work *work) {
  return work->order == GA_ORDER_FREE && work->widest_bytes < 4 && work->count > SMALL_COUNT &&
         is_cheap(work);
}

static void plan_short_reduce(const ga_work *work, ga_plan *plan) {
  int16_t unroll = unroll_for(work, work->length, 8);
  plan->form = (ga_form){"cuda/reduce_short.cuh", 1, unroll, (int16_t)work->length,
                         (int16_t)((work->inner == 1 ? 1 : 0) | (work->outer == 1 ? 2 : 0))};
  plan->grid.blocks = ga_ceil_div(work->inner * work->outer, (int64_t)THREADS * unroll);
}

/* Lanes must not run over from one line into the next, unless groups may start anywhere. */
static int64_t reduction_lanes(const ga_work *work, bool along_lanes, ga_plan *plan) {
  enum { LEAST_UNALIGNED_GROUPS = 4 };
  int64_t lanes = work->order == GA_ORDER_FIXED ? WIDEST_ACCESS / work->element_bytes
                                                : ga_min(lanes_for(work), along_lanes ? 16 : 8);
  int64_t run = !along_lanes ? work->inner : work->outer == 1 ? 0 : work->inner * work->length;
  plan->unaligned_groups =
      is_narrow_and_exact(work) && run % lanes != 0 && run >= LEAST_UNALIGNED_GROUPS * lanes;
  while (!plan->unaligned_groups && run % lanes != 0)
    lanes /= 2;
  return work->count <= SMALL_COUNT ? 1 : lanes;
}

/* A thread's steps follow one another, so a small reduction has few of them and more threads. */
static int64_t steps_for_a_thread(const ga_device_info *info, int64_t all_steps, int64_t usual) {
  enum { BUSY_THREADS = 512 };
  return ga_clamp(all_steps / ((int64_t)info->multiprocessors * BUSY_THREADS), 1, usual);
}

/* The neighbouring seats that a block takes, if their lines run across memory. */
static int64_t seats_abreast(const ga_device_info *info, const ga_work *work, bool is_cached,
                             int64_t row, int64_t seat_bytes) {
  enum { ROW_BYTES = 256, SECTOR_BYTES = 32, CACHED_ABREAST = 8 };
  if (!is_cached)
    return ga_floor_pow2(ga_clamp(ga_min(ROW_BYTES / seat_bytes, row / 16), 16, 64));
  int64_t fewest = work->count <= CACHED_COUNT / 4 ? ga_max(SECTOR_BYTES / seat_bytes, 1) : 8;
  return ga_floor_pow2(ga_clamp(row * work->outer / info->multiprocessors,
                                ga_min(fewest, CACHED_ABREAST), CACHED_ABREAST));
}

static void plan_reduce(const ga_device_info *info, const ga_work *work, ga_plan *plan) {
  enum { LEAST_STEPS = 8, BLOCKS_PER_MULTIPROCESSOR = 24, MOST_PARTIALS_PER_THREAD = 64 };
  enum { MOST_INTERLEAVED = 7, FULL_THREADS = 2048, MOST_STEPS_ALONE = 64 };
  if (is_narrow_and_exact(work) && work->length <= LEAST_STEPS) {
    plan_short_reduce(work, plan);
    return;
  }
  bool along_lanes =
      work->inner == 1 || (is_narrow_and_exact(work) && work->inner <= MOST_INTERLEAVED);
  int64_t lanes = reduction_lanes(work, along_lanes, plan);
  int64_t items = along_lanes ? work->inner : 1;
  int64_t row = along_lanes ? 1 : ga_ceil_div(work->inner, lanes);
  int64_t steps = along_lanes ? ga_ceil_div(work->length, lanes) : work->length;
  int64_t seats = row * work->outer;
  int64_t bytes = work->order == GA_ORDER_FIXED ? work->element_bytes : work->widest_bytes;
  bool is_cached = work->count <= CACHED_COUNT && bytes >= WORD_BYTES;
  /* A short line stays with one thread, and so is summed in the host's order. */
  int64_t pace =
      steps <= LEAST_STEPS ? LEAST_STEPS : steps_for_a_thread(info, seats * steps, LEAST_STEPS);
  /* A line's tail holds its whole team up, so such lines get smaller teams. */
  int64_t team = ga_ceil_pow2(ga_ceil_div(steps, plan->unaligned_groups ? 4L * LEAST_STEPS : pace));
  int64_t abreast = seats_abreast(info, work, is_cached, row, lanes * bytes);
  /* Merging costs more than a few further steps, so lines that fill the card are not shared. */
  if (!along_lanes && !is_cached)
    team = ga_min(team,
                  ga_ceil_pow2(ga_ceil_div((int64_t)info->multiprocessors * FULL_THREADS, seats)));
  if (along_lanes)
    team = ga_clamp(team, steps > LEAST_STEPS ? 4 : 1, THREADS);
  else
    team = ga_min(team, THREADS / ga_min(ga_ceil_pow2(row), abreast));
  int64_t tiles = ga_ceil_div(seats, THREADS / team);

  /* Where lines are few, several blocks share each; one counter a tile finds the last of them. */
  int64_t wanted = ga_min((int64_t)info->multiprocessors * BLOCKS_PER_MULTIPROCESSOR, GA_COUNTERS);
  int64_t splits = ga_min(wanted / tiles, steps / (team * pace));
  splits = ga_clamp(splits, 1, team * MOST_PARTIALS_PER_THREAD);
  if (steps < 2 * team * LEAST_STEPS ||
      (is_cached && 4 * tiles >= info->multiprocessors && steps <= team * MOST_STEPS_ALONE))
    splits = 1;
  plan->allows_phases = splits == 1;

  int64_t own_steps = ga_min(ga_ceil_pow2(ga_ceil_div(steps, team * splits)), 8);
  int16_t unroll = unroll_for(work, lanes * items, work->count <= SMALL_COUNT ? 2 : (int)own_steps);
  plan->form = (ga_form){"cuda/reduce.cuh", (int16_t)lanes, unroll, (int16_t)items, along_lanes};
  plan->tiling =
      (ga_tiling){.team = ga_floor_log2(team),
                  .walk = work->transposed_accesses > 0 && work->transposed_step == work->inner,
                  .across = tiles,
                  .along = splits};
  plan->grid.blocks = tiles * splits;
  if (splits > 1)
    plan->scratch_bytes = (size_t)(tiles * splits * (THREADS / team) *
                                   (along_lanes ? items : lanes) * work->state_bytes);
}

/* A product's state also tells how far its running value strays. */
static int64_t scan_state_bytes(const ga_work *work) {
  return work->order == GA_ORDER_PRODUCT ? ga_max(work->element_bytes, 8) + 16 : work->state_bytes;
}

/* Room for the totals that tiles hand on: twice the tiles covers every level above them. */
static void plan_carries(const ga_work *work, int64_t chains, ga_plan *plan) {
  int64_t totals = 2 * plan->tiling.along * chains * plan->tiling.width;
  plan->scratch_bytes = (size_t)(totals * 2 * scan_state_bytes(work));
  plan->zero_scratch = true;
}

/* How many of a line's TILES one block takes in turn. That spares it carries to wait for, but where
 * blocks still share the line, each must read its part twice. */
static int64_t tiles_to_walk(const ga_device_info *info, const ga_work *work, int64_t chains,
                             int64_t tiles) {
  enum { RESIDENT_BLOCKS = 6, MOST_READ_TWICE = 16 };
  int64_t full_load = (int64_t)RESIDENT_BLOCKS * info->multiprocessors;
  if (chains >= full_load)
    return tiles;
  bool rereads_cheaply = work->order == GA_ORDER_FREE && is_cheap(work) &&
                         4 * work->loaded_bytes <= work->element_bytes;
  /* Blocks of neighbouring chains alternate, so with many the carry is there before it is needed.
   */
  if (!rereads_cheaply || chains > full_load / 4)
    return 1;
  return ga_clamp(chains * tiles / full_load, 1, ga_min(tiles, MOST_READ_TWICE));
}

static void plan_scan(const ga_device_info *info, const ga_work *work, ga_plan *plan) {
  int64_t reserved = (int64_t)2 * THREADS * scan_state_bytes(work) + 64;
  int64_t room = (info->shared_bytes_per_block - reserved) * 16 / 17;
  int64_t items = ga_floor_pow2(ga_clamp(room / THREADS / work->element_bytes, 1, 32));

  int64_t team = ga_clamp(ga_ceil_div(work->length, items), 1, THREADS / ga_min(work->inner, 32));
  /* A thread that has a short line to itself takes several. */
  bool alone = work->length <= items;
  int64_t lines =
      alone && work->count > SMALL_COUNT ? THREADS * (items / work->length) : THREADS / team;
  bool whole_rows = work->inner <= lines;
  int64_t width = whole_rows ? work->inner : ga_floor_pow2(lines);
  int64_t rows = ga_min(work->length, team * items);
  int64_t slabs = whole_rows && rows == work->length ? lines / width : 1;
  int64_t across = ga_ceil_div(work->inner, width);
  int64_t chains = across * ga_ceil_div(work->outer, slabs);
  int64_t walk = tiles_to_walk(info, work, chains, ga_ceil_div(work->length, rows));
  plan->tiling = (ga_tiling){.team = (int)team,
                             .width = (int)width,
                             .rows = (int)rows,
                             .slabs = (int)slabs,
                             .walk = (int)walk,
                             .across = across,
                             .along = ga_ceil_div(work->length, rows * walk)};
  bool chained = plan->tiling.along > 1;
  int16_t unroll = unroll_for(work, 1, work->count <= SMALL_COUNT ? 1 : (int)items);
  plan->form = (ga_form){"cuda/scan.cuh", 1, unroll, (int16_t)items,
                         (int16_t)((whole_rows ? 1 : 0) | (chained ? 2 : 0) |
                                   (team == THREADS ? 4 : 0) | (alone ? 8 : 0) |
                                   (walk > 1 ? 16 : 0) | (work->order == GA_ORDER_FIXED ? 32 : 0) |
                                   (work->order == GA_ORDER_PRODUCT ? 64 : 0) |
                                   (work->pattern == GA_REDUCE ? 128 : 0))};
  int64_t elements = width * rows * slabs;
  plan->grid.blocks = chains * plan->tiling.along;
  plan->grid.shared_bytes = (int)((elements + elements / 16 + 1) * work->element_bytes);
  if (chained)
    plan_carries(work, chains, plan);
}

static void plan_compact(const ga_device_info *info, const ga_work *work, ga_plan *plan) {
  enum { RESERVED_BYTES = 1024, MOST_ITEMS = 32 };
  bool is_small = work->count <= SMALL_COUNT;
  int64_t lanes = is_small ? 1 : ga_min(lanes_for(work), 2 * WIDEST_ACCESS / work->element_bytes);
  int64_t step_bytes = THREADS * lanes * work->element_bytes;
  int64_t room = (info->shared_bytes_per_block - RESERVED_BYTES) / step_bytes;
  int64_t items = ga_floor_pow2(ga_clamp(room, 1, is_small ? 2 : MOST_ITEMS));
  int16_t unroll = unroll_for(work, lanes, is_small ? 1 : (int)ga_min(items, 64 / lanes));
  plan->form = (ga_form){"cuda/compact.cuh", (int16_t)lanes, unroll, (int16_t)items, 0};
  plan->tiling =
      (ga_tiling){.width = 1, .along = ga_ceil_div(work->count, THREADS * lanes * items)};
  plan->grid.blocks = plan->tiling.along;
  plan->grid.shared_bytes = (int)(items * step_bytes);
  plan_carries(work, 1, plan);
}

/* Mostly its sample is all that runs. Each further block repeats that, and crowds the tickets. */
static void plan_inquiry(const ga_device_info *info, const ga_work *work, ga_plan *plan) {
  enum {
    FEW_BLOCKS = 16,
    FEW_STEPS = 4,
    USUAL_STEPS = 16,
    BLOCKS_PER_MULTIPROCESSOR = 4,
    WARP = 32
  };
  int64_t steps = ga_ceil_div(work->count, THREADS);
  plan->form = (ga_form){"fused/inquiry.h", 1, 1, 0, 0};
  plan->grid.blocks =
      ga_min(ga_max(steps / USUAL_STEPS, ga_min(ga_ceil_div(steps, FEW_STEPS), FEW_BLOCKS)),
             (int64_t)info->multiprocessors * BLOCKS_PER_MULTIPROCESSOR);
  plan->tiling.team = (int)plan->grid.blocks * (THREADS / WARP);
  plan->tiling.along = WARP * ga_ceil_div(steps, plan->grid.blocks);
}

void ga_cuda_plan(const ga_device_info *info, const ga_work *work, ga_plan *plan) {
  plan->grid.threads = THREADS;
  if (work->order == GA_ORDER_SERIAL) {
    plan->form = (ga_form){"fused/serial.h", 1, 1, 0, (int16_t)(work->pattern == GA_SCAN)};
    plan->grid.blocks = ga_ceil_div(work->inner * work->outer, THREADS);
    return;
  }
  switch (work->pattern) {
  case GA_MAP: plan_map(work, plan); break;
  case GA_REDUCE:
    (work->order == GA_ORDER_PRODUCT ? plan_scan : plan_reduce)(info, work, plan);
    break;
  case GA_SCAN: plan_scan(info, work, plan); break;
  case GA_COMPACT: plan_compact(info, work, plan); break;
  case GA_INQUIRE: plan_inquiry(info, work, plan); break;
  }
}
