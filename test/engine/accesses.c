/* Loads and transfers at awkward offsets and sizes, against plain loops. */
#include "harness.h"
#include "schedule/elementwise.h"
#include "schedule/evaluate.h"

static const ga_type types[] = {GA_UINT8, GA_INT16, GA_SINGLE};

/* VIEW's element (r, c) must be the sample's at ((r + down) % rows, (c + right) % columns). */
static ga_status check_shifted(ga_array *view, const ga_shape *whole, int64_t down, int64_t right) {
  GA_LOCAL ga_array *copy = NULL;
  GA_LOCAL ga_array *top = NULL;
  GA_LOCAL_MEMORY double *got = NULL;
  GA_LOCAL_MEMORY double *tops = NULL;
  GA_TRY(GA_APPLY(uplus, &copy, view));
  GA_TRY(ga_reduce(GA_SUM, view, 0, &top, NULL));
  GA_TRY(ga_evaluate(copy));
  GA_TRY(read_doubles(copy, &got));
  GA_TRY(read_doubles(top, &tops));
  int64_t rows = ga_shape_of(view)->dims[0];
  for (int64_t c = 0; c < ga_shape_of(view)->dims[1]; c++) {
    double total = 0;
    for (int64_t r = 0; r < rows; r++) {
      double want =
          sample((r + down) % whole->dims[0] + (c + right) % whole->dims[1] * whole->dims[0]);
      EXPECT(got[r + c * rows] == want);
      total += want;
    }
    EXPECT(tops[c] == total);
  }
  return GA_OK;
}

TEST(access_slices_and_shifts) {
  static const ga_shape shapes[] = {{2, {512, 200}}, {2, {333, 301}}, {2, {5, 20001}}};
  for (int k = 0; k < GA_COUNT(types) * GA_COUNT(shapes); k++) {
    const ga_shape *shape = &shapes[k % GA_COUNT(shapes)];
    GA_LOCAL ga_array *x = NULL;
    GA_TRY(sample_array(device, types[k / GA_COUNT(shapes)], shape, &x));
    for (int64_t by = 1; by <= 4; by++) {
      GA_LOCAL ga_array *slice = NULL;
      GA_LOCAL ga_array *shifted = NULL;
      ga_subscript lower[] = {range(by, 1, shape->dims[0] - by), {.kind = GA_COLON}};
      int64_t down = by % 2 ? by : shape->dims[0] - by;
      GA_TRY(ga_index(x, 2, lower, &slice));
      GA_TRY(check_shifted(slice, shape, by, 0));
      GA_TRY(ga_circshift(x, 2, (int64_t[]){-down, -by}, &shifted));
      GA_TRY(check_shifted(shifted, shape, down, by));
    }
  }
  return GA_OK;
}

TEST(access_transposes) {
  static const ga_shape shapes[] = {{3, {300, 256, 1}}, {3, {131, 263, 3}}, {3, {129, 77, 9}},
                                    {3, {32, 32, 70}},  {3, {28, 19, 201}}, {3, {3, 15001, 2}},
                                    {3, {7, 140003, 1}}};
  for (int k = 0; k < GA_COUNT(types) * GA_COUNT(shapes); k++) {
    const ga_shape *shape = &shapes[k % GA_COUNT(shapes)];
    GA_LOCAL ga_array *x = NULL;
    GA_LOCAL ga_array *turned = NULL;
    GA_LOCAL ga_array *dense = NULL;
    GA_LOCAL_MEMORY double *got = NULL;
    GA_TRY(sample_array(device, types[k / GA_COUNT(shapes)], shape, &x));
    GA_TRY(ga_permute(x, 3, (int[]){1, 0, 2}, &turned));
    GA_TRY(ga_make_dense_as(turned, turned->type, &dense));
    GA_TRY(read_doubles(dense, &got));
    int64_t rows = shape->dims[0];
    int64_t columns = shape->dims[1];
    for (int64_t i = 0; i < ga_numel(x); i++)
      EXPECT(got[i] == sample(i / columns % rows + i % columns * rows +
                              i / (rows * columns) * rows * columns));
  }
  return GA_OK;
}

/* Each operand runs across the grain in its own way, so neither may set the other's patches. */
TEST(access_transposed_data_with_transposed_positions) {
  const ga_shape data = {2, {256, 300}};
  const ga_shape numbers = {2, {128, 600}};
  GA_LOCAL ga_array *x = NULL;
  GA_LOCAL ga_array *counting = NULL;
  GA_LOCAL ga_array *turned_x = NULL;
  GA_LOCAL ga_array *turned_counting = NULL;
  GA_LOCAL ga_array *reshaped = NULL;
  GA_LOCAL ga_array *converted = NULL;
  GA_LOCAL ga_array *sum = NULL;
  GA_LOCAL_MEMORY double *got = NULL;
  GA_TRY(sample_array(device, GA_SINGLE, &data, &x));
  GA_TRY(ga_make_dense(x));
  GA_TRY(ga_iota(device, &numbers, 0, &counting));
  GA_TRY(ga_transpose(x, false, &turned_x));
  GA_TRY(ga_transpose(counting, false, &turned_counting));
  GA_TRY(ga_convert(turned_counting, GA_SINGLE, &converted));
  GA_TRY(ga_reshape(converted, ga_shape_of(turned_x), &reshaped));
  GA_TRY(GA_APPLY(plus, &sum, turned_x, reshaped));
  GA_TRY(ga_evaluate(sum));
  GA_TRY(read_doubles(sum, &got));
  for (int64_t i = 0; i < ga_numel(sum); i++) {
    int64_t number = i / 600 + i % 600 * 128;
    EXPECT(got[i] == sample(i / 300 + i % 300 * 256) + (double)number);
  }
  return GA_OK;
}

TEST(access_large_transfers) {
  ga_shape shape = ga_matrix_shape(9000001, 1);
  GA_LOCAL ga_array *x = NULL;
  GA_LOCAL_MEMORY double *got = NULL;
  GA_TRY(sample_array(device, GA_DOUBLE, &shape, &x));
  GA_TRY(read_doubles(x, &got));
  for (int64_t k = 0; k < ga_numel(x); k++)
    EXPECT(got[k] == sample(k));
  return GA_OK;
}
