#include "mixed_program.h"

#include "harness.h"

enum { ORDER = 6 };

/* The variables that later steps read. The other results follow them. */
enum { X, TAPS, PLACES, COLUMN, DIFFERENCE, ROOT, MASK, VALUES, SORTED, TARGET, FIRST_RESULT };

static const ga_shape square = {2, {ORDER, ORDER}};
static const int64_t repeating[ORDER] = {4, 1, 4, 9, 1, 30};

static ga_status apply(const char *name, ga_array *left, ga_array *right, ga_array **result) {
  return ga_apply(ga_op_find(name), (ga_array *[]){left, right}, result);
}

static ga_status upload_row(ga_device *device, int count, const double *values, ga_array **result) {
  return ga_upload(device, GA_DOUBLE, &(ga_shape){2, {1, count}}, values, result);
}

static ga_subscript by_array(ga_array *array) {
  return (ga_subscript){.kind = GA_ARRAY, .array = array};
}

/* Two sums, which wait to share a kernel. */
static ga_status sum_pairs(ga_device *device, ga_array **out) {
  GA_LOCAL ga_array *column = NULL;
  GA_LOCAL ga_array *row = NULL;
  GA_LOCAL ga_array *pairs = NULL;
  GA_LOCAL ga_array *first = NULL;
  GA_TRY(sample_array(device, GA_SINGLE, &(ga_shape){2, {1024, 1}}, &column));
  GA_TRY(ga_transpose(column, false, &row));
  GA_TRY(apply("minus", row, column, &pairs));
  GA_TRY(ga_reduce(GA_SUM, pairs, 0, &first, NULL));
  GA_TRY(ga_reduce(GA_SUM, pairs, 0, out + 1, NULL));
  *out = ga_take(&first);
  return GA_OK;
}

static ga_status run_array_step(workspace *variables, int step, ga_array **out) {
  ga_device *device = variables->device;
  ga_array **v = variables->arrays;
  const ga_subscript column[] = {{.kind = GA_COLON}, range(1, 1, 1)};
  const ga_subscript beyond[] = {{.kind = GA_COLON}, range(ORDER + 1, 1, 1)};
  const ga_subscript list = {.kind = GA_LIST, .shape = {2, {1, ORDER}}, .list = repeating};
  const ga_subscript places = by_array(v[PLACES]);
  const ga_subscript mask = by_array(v[MASK]);
  switch (step) {
  case 0: return sample_array(device, GA_DOUBLE, &square, &v[X]);
  case 1: return upload_row(device, 3, (double[]){1, 2, 4}, &v[TAPS]);
  case 2: return upload_row(device, ORDER, (double[]){3, 8, 3, 20, 1, 8}, &v[PLACES]);
  case 3: return ga_index(v[X], 2, column, &v[COLUMN]);
  case 4: return apply("minus", v[X], v[COLUMN], &v[DIFFERENCE]);
  case 5: return apply("sqrt", v[DIFFERENCE], NULL, &v[ROOT]);
  case 6: return apply("gt", v[X], v[COLUMN], &v[MASK]);
  case 7: return ga_index(v[X], 1, &places, &v[VALUES]);
  case 8: return ga_assign(&v[X], 2, column, v[VALUES]);
  case 9: return ga_reduce(GA_SUM, v[ROOT], 0, out, NULL);
  case 10: return sample_array(device, GA_DOUBLE, &square, &v[TARGET]);
  case 11: return ga_assign(&v[TARGET], 1, &list, v[COLUMN]);
  case 12: return ga_assign(&v[TARGET], 1, &places, v[COLUMN]);
  case 13: return ga_assign(&v[TARGET], 2, beyond, v[COLUMN]);
  case 14: return ga_delete(v[TARGET], 2, column, out);
  case 15: return ga_index(v[X], 1, &mask, out);
  case 16: return ga_find(v[MASK], out);
  case 17: return ga_concatenate(1, true, 2, (ga_array *[]){v[X], v[COLUMN]}, out);
  case 18: return ga_reduce(GA_MAX, v[X], 1, out, out + 1);
  case 19: return ga_scan(GA_MIN, v[X], 0, out, out + 1);
  case 20: return ga_sort(v[PLACES], 1, false, &v[SORTED], out);
  case 21: return ga_histogram(v[PLACES], v[TAPS], 1, out, out + 1);
  case 22: return ga_variance(v[X], 0, false, true, NULL, out, out + 1);
  case 23: return ga_mode(v[PLACES], 1, out, out + 1);
  case 24: return ga_filter(v[TAPS], v[TAPS], v[X], NULL, 0, out, out + 1);
  case 25: return ga_convolve(v[X], v[TAPS], GA_SAME, out);
  case 26: return ga_random(device, &variables->generator, GA_UNIFORM, GA_DOUBLE, &square, out);
  case 27: return ga_lookup(v[SORTED], v[X], false, out);
  case 28: return ga_median(v[PLACES], 1, false, out);
  case 29: return sum_pairs(device, out);
  default: return ga_repeat(v[PLACES], 1, v[SORTED], out);
  }
}

static ga_status run_matrix_step(workspace *variables, int step, ga_array **out) {
  ga_array **v = variables->arrays;
  ga_sparse **matrices = variables->matrices;
  ga_condition condition;
  switch (step) {
  case 0: return ga_matmul(v[X], v[TARGET], out);
  case 1: return ga_fft(v[X], 0, 1, false, out);
  case 2: return ga_solve(v[X], v[COLUMN], &condition, out);
  case 3: return ga_lu(v[X], GA_LU_MATRIX, out);
  case 4: return ga_qr(v[X], false, out, out + 1);
  case 5: return ga_svd(v[X], false, out, out + 1, out + 2);
  case 6: return ga_determinant(v[X], out);
  case 7: return ga_sparse_from_full(v[X], &matrices[0]);
  case 8: return ga_sparse_transpose(matrices[0], false, &matrices[1]);
  case 9: return ga_sparse_matmul_full(matrices[1], v[COLUMN], out);
  case 10: return ga_sparse_find(matrices[1], out, out + 1, out + 2);
  case 11: return ga_sparse_to_full(matrices[0], out);
  default: return ga_device_finish(variables->device);
  }
}

ga_status run_mixed_step(workspace *variables, int step) {
  enum { ARRAY_STEPS = 31 };
  ga_array **out = variables->arrays + FIRST_RESULT;
  while (*out)
    out++;
  ga_status status = step < ARRAY_STEPS ? run_array_step(variables, step, out)
                                        : run_matrix_step(variables, step - ARRAY_STEPS, out);
  return status == GA_UNSUPPORTED ? GA_OK : status;
}

void clear_workspace(workspace *variables) {
  for (int k = 0; k < MIXED_ARRAYS; k++)
    ga_release(variables->arrays[k]);
  for (int k = 0; k < GA_COUNT(variables->matrices); k++)
    ga_sparse_release(variables->matrices[k]);
}

static ga_status add_to_hash(ga_array *array, uint64_t *hash) {
  *hash = ga_mix(*hash, array != NULL);
  if (!array)
    return GA_OK;
  GA_TRY(ga_settle(array));
  GA_LOCAL_MEMORY char *bytes = NULL;
  GA_TRY(ga_host_allocate((size_t)ga_bytes_of(array), 1, &bytes));
  GA_TRY(ga_download(array, bytes));
  *hash = ga_mix(ga_mix(*hash, ga_type_of(array)), ga_hash(bytes, (size_t)ga_bytes_of(array)));
  return GA_OK;
}

ga_status fingerprint(workspace *variables, uint64_t *hash) {
  *hash = (uint64_t)variables->generator.counter;
  for (int k = 0; k < MIXED_ARRAYS; k++)
    GA_TRY(add_to_hash(variables->arrays[k], hash));
  for (int k = 0; k < GA_COUNT(variables->matrices); k++)
    GA_TRY(add_to_hash(variables->matrices[k] ? ga_sparse_values(variables->matrices[k]) : NULL,
                       hash));
  return GA_OK;
}
