/* Reductions, scans, masks and sorts against plain loops, on shapes that reach every plan. */
#include "harness.h"
#include "schedule/elementwise.h"

/* Inner, length and outer extents. */
static const ga_shape shapes[] = {
    {3, {1, 1, 7}},     {3, {1, 5, 1}},     {3, {1, 3, 30001}},  {3, {1, 256, 300}},
    {3, {1, 1000, 77}}, {3, {1, 4097, 19}}, {3, {1, 300001, 1}}, {3, {1, 70000, 3}},
    {3, {3, 50001, 1}}, {3, {2, 9, 5001}},  {3, {33, 700, 4}},   {3, {64, 2500, 1}},
    {3, {30000, 3, 1}}, {3, {300, 17, 15}}, {3, {16, 16, 300}},  {3, {5, 1601, 9}},
    {3, {4, 8196, 3}},  {3, {301, 5, 51}},
};

static const ga_type types[] = {GA_DOUBLE, GA_SINGLE, GA_COMPLEX_DOUBLE, GA_UINT8};

typedef struct {
  const double *values, *positions;
  bool is_scan;
} outcome;

static ga_status check_line(const ga_shape *shape, int64_t line, outcome got) {
  int64_t inner = shape->dims[0];
  int64_t length = shape->dims[1];
  double total = got.positions ? -1 : 0;
  double where = 0;
  for (int64_t r = 0; r < length; r++) {
    int64_t i = line % inner + inner * (r + length * (line / inner));
    where = sample(i) > total ? (double)r + 1 : where;
    total = !got.positions ? total + sample(i) : sample(i) > total ? sample(i) : total;
    int64_t at = got.is_scan ? i : line;
    if ((got.is_scan || r == length - 1) &&
        (got.values[at] != total || (got.positions && got.positions[at] != where)))
      return ga_fail(GA_INVALID, "%s: element %lld is %g, not %g (at %g)",
                     ga_shape_format(shape).text, (long long)at, got.values[at], total, where);
  }
  return GA_OK;
}

static ga_status check_fold(ga_device *device, ga_type type, const ga_shape *shape, bool is_scan,
                            ga_reduction reduction) {
  GA_LOCAL ga_array *x = NULL;
  GA_LOCAL ga_array *values = NULL;
  GA_LOCAL ga_array *positions = NULL;
  GA_LOCAL_MEMORY double *got = NULL;
  GA_LOCAL_MEMORY double *where = NULL;
  GA_TRY(sample_array(device, type, shape, &x));
  GA_TRY((is_scan ? ga_scan : ga_reduce)(reduction, x, 1, &values,
                                         reduction == GA_MAX ? &positions : NULL));
  GA_TRY(read_doubles(values, &got));
  if (positions)
    GA_TRY(read_doubles(positions, &where));
  for (int64_t line = 0; line < shape->dims[0] * shape->dims[2]; line++)
    GA_TRY(check_line(shape, line, (outcome){got, where, is_scan}));
  return GA_OK;
}

static ga_status check_folds(ga_device *device, bool is_scan, ga_reduction reduction) {
  for (int t = 0; t < GA_COUNT(types); t++)
    for (int s = 0; s < GA_COUNT(shapes); s++)
      GA_TRY(check_fold(device, types[t], &shapes[s], is_scan, reduction));
  return GA_OK;
}

TEST(reduce_sums) { return check_folds(device, false, GA_SUM); }
TEST(reduce_finds_the_first_maximum) { return check_folds(device, false, GA_MAX); }
TEST(scan_sums) { return check_folds(device, true, GA_SUM); }
TEST(scan_finds_the_first_maximum) { return check_folds(device, true, GA_MAX); }

TEST(scan_carries_through_three_levels_of_tiles) {
  return check_fold(device, GA_DOUBLE, &(ga_shape){3, {1, 4500001, 1}}, true, GA_SUM);
}

/* Enough lines to give each block its own, or enough narrow elements to give it several tiles. */
TEST(scan_walks_through_tiles) {
  static const ga_shape many[] = {{3, {1, 4100, 800}}, {3, {25401, 130, 1}}, {3, {3, 1400, 800}}};
  static const ga_shape few[] = {{3, {1, 8700001, 1}}, {3, {37, 210001, 1}}};
  for (int s = 0; s < GA_COUNT(many); s++)
    GA_TRY(check_fold(device, GA_DOUBLE, &many[s], true, s == 1 ? GA_MAX : GA_SUM));
  for (int s = 0; s < GA_COUNT(few); s++)
    GA_TRY(check_fold(device, GA_UINT8, &few[s], true, GA_SUM));
  return GA_OK;
}

TEST(scan_compacts_in_order) {
  static const int64_t counts[] = {2, 513, 70001, 1200000};
  for (int c = 0; c < GA_COUNT(counts); c++) {
    ga_shape shape = ga_matrix_shape(counts[c], 1);
    GA_LOCAL ga_array *x = NULL;
    GA_LOCAL ga_array *found = NULL;
    GA_LOCAL_MEMORY double *got = NULL;
    GA_TRY(sample_array(device, GA_SINGLE, &shape, &x));
    GA_TRY(ga_find(x, &found));
    GA_TRY(read_doubles(found, &got));
    int64_t kept = 0;
    for (int64_t k = 0; k < counts[c]; k++)
      if (sample(k) != 0)
        EXPECT(kept < ga_numel(found) && got[kept++] == (double)k + 1);
    EXPECT(kept == ga_numel(found));
  }
  return GA_OK;
}

static ga_status check_sort(ga_device *device, ga_type type, const ga_shape *shape,
                            bool with_positions) {
  GA_LOCAL ga_array *x = NULL;
  GA_LOCAL ga_array *sorted = NULL;
  GA_LOCAL ga_array *positions = NULL;
  GA_LOCAL_MEMORY double *got = NULL;
  GA_LOCAL_MEMORY double *where = NULL;
  GA_TRY(sample_array(device, type, shape, &x));
  GA_TRY(ga_sort(x, 0, false, &sorted, with_positions ? &positions : NULL));
  GA_TRY(read_doubles(sorted, &got));
  if (positions)
    GA_TRY(read_doubles(positions, &where));
  int64_t length = shape->dims[0];
  for (int64_t start = 0, next = 0; start < ga_numel(x); start += length) {
    for (int value = 0; value <= 10; value++) {
      for (int64_t k = 0; k < length; k++) {
        if (sample(start + k) != value)
          continue;
        EXPECT(got[next] == value && (!where || where[next] == (double)k + 1));
        next++;
      }
    }
  }
  return GA_OK;
}

TEST(sort_is_stable) {
  static const ga_shape lines[] = {{2, {7, 1}}, {2, {50001, 1}}, {2, {5000, 3}}, {2, {9, 700}}};
  for (int k = 0; k < 2 * GA_COUNT(lines); k++) {
    GA_TRY(check_sort(device, GA_DOUBLE, &lines[k / 2], k % 2));
    GA_TRY(check_sort(device, GA_SINGLE, &lines[k / 2], k % 2));
    GA_TRY(check_sort(device, GA_INT16, &lines[k / 2], k % 2));
  }
  return GA_OK;
}
