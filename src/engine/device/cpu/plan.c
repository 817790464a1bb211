#include "device/cpu/plan.h"

#include "cpu/sizes.h"

enum {
  COST_OF_AN_ITEM = 1 << 14,
  LEAST_SHARED = 1 << 16, /* Fewer elements are not worth cutting a line. */
  MOST_CACHED = 1 << 21,
  ITEMS_FOR_A_THREAD = 4,
  LEAST_LANED_LENGTH = 64, /* A shorter line is summed in order, as on the host. */
  STREAM_LENGTH = 1 << 13, /* Memory reaches its full speed in a stream of so many elements. */
  TILE_BYTES = 1 << 14,
  LEAST_WIDTH = 128,
  ENOUGH_TILES = 8,
};

static int64_t plan_map(const ga_work *work, ga_tiling *tiling) {
  if (work->transposed_step >= (int64_t)4 * GA_CPU_PATCH && !work->private_run) {
    tiling->across = work->transposed_step;
    tiling->along = (int64_t)GA_CPU_PATCH * GA_CPU_PATCH;
    return ga_ceil_div(tiling->across, GA_CPU_PATCH) *
           ga_ceil_div(work->count / tiling->across, GA_CPU_PATCH);
  }
  int64_t fitting = ga_floor_pow2(ga_clamp(COST_OF_AN_ITEM / (work->cost + 4), 1, GA_CPU_BLOCK));
  tiling->along = work->private_run ? work->private_run : fitting;
  return ga_ceil_div(work->count, tiling->along);
}

/* Only `team` has a say in how terms are grouped. All else may depend on the threads. */
static int64_t plan_lines(const ga_work *work, int threads, bool is_regrouped, ga_tiling *tiling) {
  bool is_laned = is_regrouped && work->inner == 1 && work->length >= LEAST_LANED_LENGTH;
  tiling->team = is_laned ? GA_CPU_LANES : 1;
  tiling->walk = is_regrouped && work->inner >= LEAST_WIDTH && work->length >= LEAST_LANED_LENGTH &&
                 work->transposed_step == work->inner;
  tiling->rows = (int)ga_max(GA_CPU_BLOCK / (work->inner * work->length), 1);
  int64_t width = tiling->walk ? GA_CPU_WALKED_LINES : TILE_BYTES / ga_max(work->state_bytes, 8);
  int64_t tiles = ga_ceil_div(work->inner, width);

  bool is_shared = threads > 1 && work->count >= LEAST_SHARED;
  int64_t wanted = is_shared ? (int64_t)ITEMS_FOR_A_THREAD * threads : 1;
  int64_t lines_of_a_stream =
      work->count > MOST_CACHED ? ga_ceil_div(STREAM_LENGTH, work->length) : 1;
  lines_of_a_stream = ga_min(lines_of_a_stream, work->outer / (GA_CPU_STREAMS * wanted));
  if (is_laned)
    tiling->rows = (int)ga_max(tiling->rows, GA_CPU_STREAMS * lines_of_a_stream);
  int64_t groups = ga_ceil_div(work->outer, tiling->rows);
  /* Whole lines let what follows a reduction share its kernel. But memory is slow to give each
   * thread a short piece of every row. */
  int64_t least_width = work->count > MOST_CACHED ? width : LEAST_WIDTH;
  bool has_many_lines = work->inner / least_width >= ga_min(threads, ENOUGH_TILES);
  int64_t parts = is_regrouped && !has_many_lines ? ga_ceil_div(wanted, tiles * groups) : 1;
  int64_t rows = ga_ceil_div(work->length, tiling->team);
  tiling->along = GA_CPU_RUN * ga_ceil_pow2(ga_ceil_div(rows, GA_CPU_RUN * parts));
  tiling->slabs = (int)ga_ceil_div(rows, tiling->along);
  if (is_shared && tiles * groups * tiling->slabs < threads)
    tiles = ga_max(tiles,
                   ga_min(ga_ceil_div(threads, groups * tiling->slabs), work->inner / LEAST_WIDTH));
  if (!tiling->walk)
    width = ga_ceil_div(ga_ceil_div(work->inner, tiles), 8) * 8;
  tiling->width = (int)ga_min(width, work->inner);
  tiling->across = ga_ceil_div(work->inner, tiling->width);
  return tiling->across * groups * tiling->slabs;
}

/* It mostly ends with its sample, so it never earns an optimised form. */
static void plan_inquiry(const ga_device_info *info, const ga_work *work, ga_plan *plan) {
  int workers = (int)ga_clamp(work->count / LEAST_SHARED, 1, info->multiprocessors);
  plan->form = (ga_form){"fused/inquiry.h", 1, 1, 0, 0};
  plan->grid = (ga_grid){.blocks = workers, .threads = workers};
  plan->tiling = (ga_tiling){.team = workers, .along = ga_ceil_div(work->count, workers)};
}

void ga_cpu_plan(const ga_device_info *info, const ga_work *work, ga_plan *plan) {
  if (work->pattern == GA_INQUIRE) {
    plan_inquiry(info, work, plan);
    return;
  }
  static const char *const skeletons[] = {[GA_MAP] = "cpu/map.h",
                                          [GA_REDUCE] = "cpu/reduce.h",
                                          [GA_SCAN] = "cpu/scan.h",
                                          [GA_COMPACT] = "cpu/compact.h"};
  bool is_regrouped = work->pattern == GA_REDUCE && work->order <= GA_ORDER_FIXED;
  bool is_exact = is_regrouped && work->order == GA_ORDER_FREE;
  plan->form = (ga_form){skeletons[work->pattern], 1, 1, is_exact, is_regrouped};
  ga_tiling *tiling = &plan->tiling;
  int64_t items = work->pattern == GA_MAP ? plan_map(work, tiling)
                  : work->pattern == GA_COMPACT
                      ? ga_ceil_div(work->count, GA_CPU_PACKED)
                      : plan_lines(work, info->multiprocessors, is_regrouped, tiling);
  plan->grid = ga_cpu_grid(info, items, work->count, work->cost + 4);
  plan->allows_phases = tiling->slabs == 1;
  if (tiling->slabs > 1)
    plan->scratch_bytes = (size_t)(items * tiling->width * tiling->team * work->state_bytes);
}
