/* Compiles the CUDA skeletons with NVRTC. Nothing runs, so no GPU is needed.
 * GPUARRAY_TEST_ARCHITECTURE names the card, as 61 for capability 6.1. */
#include "device/cuda/cuda.h"
#include "functions.h"
#include "harness.h"
#include "ops/core/compose.h"
#include "ops/create/interface.h"
#include "ops/image/interface.h"
#include "ops/linalg/interface.h"
#include "ops/linalg/long_product.h"
#include "ops/signal/interface.h"

static ga_status load_nothing(ga_device *device, const ga_text *binary, const char *name,
                              ga_kernel *kernel) {
  (void)device;
  (void)kernel;
  EXPECT(memmem(binary->data, binary->length, name, strlen(name)));
  return GA_OK;
}

static void unload_nothing(ga_device *device, ga_kernel kernel) {
  (void)device;
  (void)kernel;
}

static ga_status launch_nothing(ga_device *device, ga_kernel kernel, ga_grid grid,
                                void *parameters) {
  (void)kernel;
  (void)parameters;
  EXPECT(grid.blocks > 0 && grid.shared_bytes <= device->info.shared_bytes_per_block);
  return GA_OK;
}

static ga_status transform_nothing(ga_device *device, const ga_transform *transform, bool inverse,
                                   const void *from, void *to) {
  (void)device;
  (void)inverse;
  EXPECT(transform->count > 0 && from != to);
  return GA_OK;
}

static ga_status allocate_zeros(ga_device *device, size_t bytes, void **pointer) {
  (void)device;
  *pointer = calloc(bytes, 1);
  return *pointer ? GA_OK : ga_fail_host_memory();
}

/* Runs BODY on a device that has host memory, but plans and compiles for a GPU. */
static ga_status compile_only(test_function body) {
  ga_device *device = NULL;
  GA_TRY(ga_device_open("cpu", 0, &device));
  ga_backend backend = ga_cpu_backend;
  backend.prelude = ga_cuda_backend.prelude;
  backend.plan = ga_cuda_plan;
  backend.identify_compiler = ga_cuda_identify_compiler;
  backend.compile = ga_cuda_compile;
  backend.allocate = allocate_zeros;
  backend.load = load_nothing;
  backend.unload = unload_nothing;
  backend.launch = launch_nothing;
  backend.transform = transform_nothing;
  device->backend = &backend;
  device->info.is_gpu = true;
  const char *wanted = getenv("GPUARRAY_TEST_ARCHITECTURE");
  int architecture = wanted ? (int)strtol(wanted, NULL, 10) : 90;
  device->info.capability_major = architecture / 10;
  device->info.capability_minor = architecture % 10;
  device->info.multiprocessors = 132;
  device->info.shared_bytes_per_block = 48 << 10;
  ga_status status = body(device);
  if (status == GA_OK)
    status = ga_device_flush(device);
  bool launched = device->stats.launches > 0;
  ga_device_close(device);
  GA_TRY(status);
  EXPECT(launched);
  return GA_OK;
}

#define COMPILE_TEST(name)                                                                         \
  static ga_status name##_body(ga_device *device);                                                 \
  TEST(name) {                                                                                     \
    (void)device;                                                                                  \
    return compile_only(name##_body);                                                              \
  }                                                                                                \
  static ga_status name##_body(ga_device *device)

static const ga_type some_types[] = {GA_UINT8, GA_SINGLE, GA_COMPLEX_DOUBLE};

/* One kernel for each row holds its code for every type, with itself and with double. */
static ga_status compile_row(ga_device *device, const ga_op *op) {
  ga_shape shape = ga_matrix_shape(3, 1);
  GA_LOCAL ga_array *all = NULL;
  GA_LOCAL ga_array *doubles = NULL;
  GA_TRY(ga_node_scalar(device, GA_BOOL, 0, &all));
  GA_TRY(sample_array(device, GA_DOUBLE, &shape, &doubles));
  for (int k = 0; k < GA_TYPE_COUNT * (op->arity == 1 ? 1 : 3); k++) {
    GA_LOCAL ga_array *x = NULL;
    GA_LOCAL ga_array *y = NULL;
    GA_LOCAL ga_array *truth = NULL;
    GA_TRY(ga_convert(doubles, k % GA_TYPE_COUNT, &x));
    x->maybe_real = false;
    x->facts.not_nan = true;
    ga_array *operands[] = {k / GA_TYPE_COUNT == 1 ? doubles : x,
                            k / GA_TYPE_COUNT == 2 ? doubles : x, x};
    ga_status status = ga_apply(op, operands, &y);
    if (status == GA_INVALID || status == GA_UNSUPPORTED)
      continue;
    GA_TRY(status);
    ga_array *joined = NULL;
    GA_TRY(GA_APPLY(is_true, &truth, y));
    GA_TRY(GA_APPLY(xor, &joined, all, truth));
    ga_replace(&all, joined);
  }
  return ga_evaluate(all);
}

COMPILE_TEST(nvrtc_compiles_every_operation) {
  for (int k = 0; k < ga_op_count(); k++)
    if (ga_op_is_public(ga_op_at(k)))
      GA_TRY(compile_row(device, ga_op_at(k)));
  return GA_OK;
}

static ga_status load_without_doubles(ga_device *device, const ga_text *ptx, const char *name,
                                      ga_kernel *kernel) {
  EXPECT(strstr(ptx->data, ".f32") && !strstr(ptx->data, ".f64"));
  return load_nothing(device, ptx, name, kernel);
}

/* A consumer card takes 32 to 64 times as long over a double. */
COMPILE_TEST(nvrtc_keeps_doubles_out_of_single_code) {
  static const char *const names[] = {"plus", "times", "rdivide", "power", "max",  "mod", "atan2",
                                      "exp",  "tanh",  "erf",     "round", "sqrt", "log"};
  ga_backend *backend = (ga_backend *)device->backend;
  backend->load = load_without_doubles;
  /* NVRTC knows no such card, and so gives PTX. */
  device->info.capability_minor = 4;
  GA_LOCAL ga_array *x = NULL;
  GA_LOCAL ga_array *constant = NULL;
  GA_LOCAL ga_array *sums = NULL;
  GA_TRY(ga_node_allocate(device, GA_SINGLE, &(ga_shape){2, {100000, 1}}, &x));
  GA_TRY(ga_node_scalar(device, GA_DOUBLE, 0.3, &constant));
  for (int k = 0; k < GA_COUNT(names); k++) {
    ga_array *next = NULL;
    GA_TRY(ga_apply(ga_op_find(names[k]), (ga_array *[]){x, constant}, &next));
    ga_replace(&x, next);
  }
  return ga_scan(GA_SUM, x, 0, &sums, NULL);
}

/* These are the ones that use more of CUDA than other scalar code does. */
COMPILE_TEST(nvrtc_compiles_special_functions) {
  ga_shape shape = ga_matrix_shape(100, 1);
  GA_LOCAL ga_array *x = NULL;
  GA_LOCAL ga_array *j = NULL;
  GA_LOCAL ga_array *y = NULL;
  GA_LOCAL ga_array *i = NULL;
  GA_LOCAL ga_array *prime = NULL;
  GA_TRY(sample_array(device, GA_DOUBLE, &shape, &x));
  GA_TRY(GA_APPLY(besselj, &j, x, x));
  GA_TRY(GA_APPLY(bessely, &y, j, x));
  GA_TRY(GA_APPLY(besseli, &i, y, x));
  GA_TRY(GA_APPLY(isprime, &prime, x));
  GA_TRY(ga_evaluate(prime));
  return ga_evaluate(i);
}

COMPILE_TEST(nvrtc_compiles_reductions_and_scans) {
  ga_shape shape = ga_matrix_shape(8192, 4096);
  for (int k = 0; k < 2 * GA_COUNT(some_types); k++) {
    GA_LOCAL ga_array *x = NULL;
    GA_TRY(ga_node_allocate(device, some_types[k / 2], &shape, &x));
    x->maybe_real = false;
    ga_array *results[6] = {0};
    GA_TRY(ga_reduce(GA_SUM, x, k % 2, results, NULL));
    GA_TRY(ga_reduce(GA_MAX, x, k % 2, results + 1, results + 2));
    GA_TRY(ga_scan(GA_SUM, x, k % 2, results + 3, NULL));
    GA_TRY(ga_scan(GA_MIN, x, k % 2, results + 4, results + 5));
    for (int r = 0; r < GA_COUNT(results); r++)
      ga_release(results[r]);
  }
  return GA_OK;
}

COMPILE_TEST(nvrtc_compiles_scans_that_round) {
  static const ga_type types[] = {GA_DOUBLE, GA_COMPLEX_SINGLE};
  static const ga_shape shapes[] = {{2, {70001, 1}}, {2, {3, 50001}}};
  for (int k = 0; k < 6; k++) {
    GA_LOCAL ga_array *x = NULL;
    GA_TRY(ga_node_allocate(device, types[k % 2], &shapes[k / 4 + k / 2 % 2], &x));
    ga_array *results[3] = {0};
    GA_TRY(ga_scan(GA_SUM, x, k / 4, results, NULL));
    GA_TRY(ga_scan(GA_PROD, x, k / 4, results + 1, NULL));
    GA_TRY(ga_reduce(GA_PROD, x, k / 4, results + 2, NULL));
    GA_TRY(ga_evaluate(results[2]));
    GA_TRY(ga_evaluate(results[0]));
    for (int r = 0; r < GA_COUNT(results); r++)
      ga_release(results[r]);
  }
  return GA_OK;
}

COMPILE_TEST(nvrtc_compiles_narrow_reductions) {
  static const ga_shape shapes[] = {{2, {3, 50001}}, {2, {1001, 1003}}};
  for (int k = 0; k < 2 * GA_COUNT(shapes); k++) {
    GA_LOCAL ga_array *x = NULL;
    GA_LOCAL ga_array *sums = NULL;
    GA_TRY(ga_node_allocate(device, GA_UINT8, &shapes[k / 2], &x));
    GA_TRY(ga_reduce(GA_SUM, x, k % 2, &sums, NULL));
    GA_TRY(ga_evaluate(sums));
  }
  return GA_OK;
}

COMPILE_TEST(nvrtc_compiles_sums_that_share_their_terms) {
  GA_LOCAL ga_array *column = NULL;
  GA_LOCAL ga_array *row = NULL;
  GA_LOCAL ga_array *pairs = NULL;
  GA_LOCAL ga_array *first = NULL;
  GA_LOCAL ga_array *second = NULL;
  GA_TRY(ga_node_allocate(device, GA_SINGLE, &(ga_shape){2, {4096, 1}}, &column));
  GA_TRY(ga_transpose(column, false, &row));
  GA_TRY(GA_APPLY(minus, &pairs, row, column));
  GA_TRY(ga_reduce(GA_SUM, pairs, 1, &first, NULL));
  GA_TRY(ga_reduce(GA_SUM, pairs, 1, &second, NULL));
  GA_TRY(ga_evaluate(second));
  EXPECT(device->stats.launches == 1 && !ga_is_deferred(first));
  return GA_OK;
}

/* x - max (x), divided by its sum: two reductions and a map, in three phases. */
COMPILE_TEST(nvrtc_compiles_phases) {
  for (int dim = 0; dim < 2; dim++) {
    GA_LOCAL ga_array *x = NULL;
    GA_LOCAL ga_array *total = NULL;
    GA_TRY(ga_node_allocate(device, GA_DOUBLE, &(ga_shape){2, {1024, 1025}}, &x));
    GA_TRY(ga_reduce(GA_MAX, x, dim, &total, NULL));
    GA_TRY(GA_SET(minus, &x, x, total));
    ga_replace(&total, NULL);
    GA_TRY(ga_reduce(GA_SUM, x, dim, &total, NULL));
    GA_TRY(GA_SET(rdivide, &x, x, total));
    GA_TRY(ga_evaluate(x));
    EXPECT(device->stats.launches == (uint64_t)dim + 1);
  }
  return GA_OK;
}

/* x(2:2:end, :) = 0; x(1, :) = x(2, :) */
COMPILE_TEST(nvrtc_compiles_updates) {
  const ga_subscript all = {.kind = GA_COLON};
  for (int k = 0; k < GA_COUNT(some_types); k++) {
    GA_LOCAL ga_array *x = NULL;
    GA_LOCAL ga_array *zero = NULL;
    GA_LOCAL ga_array *row = NULL;
    ga_subscript rows[2] = {{GA_RANGE, {2, {1, 300}}, .first = 1, .step = 2}, all};
    GA_TRY(ga_node_allocate(device, some_types[k], &(ga_shape){2, {600, 500}}, &x));
    GA_TRY(ga_node_scalar(device, GA_DOUBLE, 0, &zero));
    GA_TRY(ga_assign(&x, 2, rows, zero));
    rows[0].shape.dims[1] = 1;
    GA_TRY(ga_index(x, 2, rows, &row));
    rows[0].first = 0;
    x->maybe_real = row->maybe_real = false;
    GA_TRY(ga_assign(&x, 2, rows, row));
    GA_TRY(ga_evaluate(x));
    EXPECT(device->stats.launches == (uint64_t)k + 1);
  }
  return GA_OK;
}

/* Every case of each operation that has one, and the inquiry that chooses among them. */
COMPILE_TEST(nvrtc_compiles_inquiries) {
  for (int k = 0; k < ga_op_count(); k++) {
    const ga_op *op = ga_op_at(k);
    GA_LOCAL ga_array *x = NULL;
    GA_LOCAL ga_array *y = NULL;
    if (!ga_has_real_case(op))
      continue;
    GA_TRY(ga_node_allocate(device, GA_COMPLEX_DOUBLE, &(ga_shape){2, {600, 500}}, &x));
    GA_TRY(ga_node_allocate(device, GA_COMPLEX_SINGLE, ga_shape_of(x), &y));
    GA_TRY(GA_SET(times, &x, x, y));
    GA_LOCAL ga_array *result = NULL;
    GA_TRY(ga_apply(op, (ga_array *[]){x, y}, &result));
    uint64_t before = device->stats.launches;
    GA_TRY(ga_evaluate(result));
    EXPECT(device->stats.launches == before + 2);
  }
  return GA_OK;
}

COMPILE_TEST(nvrtc_compiles_maps_and_masks) {
  ga_shape shape = ga_matrix_shape(1001, 1003);
  for (int k = 0; k < GA_COUNT(some_types); k++) {
    GA_LOCAL ga_array *x = NULL;
    GA_TRY(ga_node_allocate(device, some_types[k], &shape, &x));
    ga_array *results[5] = {0};
    GA_TRY(GA_APPLY(plus, results, x, x));
    GA_TRY(ga_transpose(x, false, results + 1));
    GA_TRY(ga_circshift(x, 2, (int64_t[]){1, 2}, results + 2));
    GA_TRY(ga_find(x, results + 3));
    GA_TRY(ga_reduce(GA_PROD_NATIVE, x, 0, results + 4, NULL));
    ga_subscript twice = range(0, 0, ga_numel(results[4]));
    GA_TRY(ga_assign(&x, 1, &twice, results[4]));
    for (int r = 0; r < GA_COUNT(results); r++) {
      GA_LOCAL ga_array *result = results[r];
      GA_LOCAL ga_array *dense = NULL;
      GA_TRY(ga_make_dense_as(result, result->type, &dense));
    }
  }
  return GA_OK;
}

COMPILE_TEST(nvrtc_compiles_the_errands) {
  GA_LOCAL_TEXT ga_text binary = {0};
  GA_TRY(ga_cuda_compile_errands(device, &binary));
  GA_TRY(load_nothing(device, &binary, "ga_courier", NULL));
  GA_TRY(load_nothing(device, &binary, "ga_clear", NULL));
  return ga_device_begin_call(device);
}

COMPILE_TEST(nvrtc_compiles_the_sort) {
  static const ga_type types[] = {GA_INT8, GA_SINGLE, GA_DOUBLE};
  for (int k = 0; k < 2 * GA_COUNT(types); k++) {
    ga_shape shape = ga_matrix_shape(100, 1 + k % 2);
    GA_LOCAL ga_array *x = NULL;
    GA_LOCAL ga_array *sorted = NULL;
    GA_TRY(ga_node_allocate(device, types[k / 2], &shape, &x));
    GA_TRY(ga_sort(x, 0, false, &sorted, NULL));
  }
  return GA_OK;
}

COMPILE_TEST(nvrtc_compiles_random_numbers) {
  ga_generator generator = {0, 0};
  ga_shape shape = ga_matrix_shape(64, 64);
  for (int k = 0; k < 8; k++) {
    GA_LOCAL ga_array *x = NULL;
    if (k < 6)
      GA_TRY(ga_random(device, &generator, k / 2, k % 2 ? GA_SINGLE : GA_DOUBLE, &shape, &x));
    else if (k == 6)
      GA_TRY(ga_random_integers(device, &generator, 1, 6, GA_INT8, &shape, &x));
    else
      GA_TRY(ga_random_permutation(device, &generator, 99, 99, GA_DOUBLE, &x));
    GA_TRY(ga_evaluate(x));
  }
  for (ga_family family = GA_GAMMA; family <= GA_POISSON; family++) {
    GA_LOCAL ga_array *parameters = NULL;
    GA_LOCAL ga_array *x = NULL;
    GA_TRY(ga_node_allocate(device, GA_SINGLE, &shape, &parameters));
    GA_TRY(ga_random_from_family(&generator, family, parameters, GA_SINGLE, &shape, &x));
    GA_TRY(ga_evaluate(x));
  }
  return GA_OK;
}

COMPILE_TEST(nvrtc_compiles_orders_with_nan) {
  static const ga_type types[] = {GA_SINGLE, GA_COMPLEX_DOUBLE};
  ga_shape shape = ga_matrix_shape(100, 3);
  for (int k = 0; k < GA_COUNT(types); k++) {
    GA_LOCAL ga_array *x = NULL;
    GA_LOCAL ga_array *least = NULL;
    GA_LOCAL ga_array *greatest = NULL;
    GA_LOCAL ga_array *middle = NULL;
    GA_TRY(ga_node_allocate(device, types[k], &shape, &x));
    x->maybe_real = false;
    GA_TRY(ga_reduce(GA_MIN_OR_NAN, x, 0, &least, NULL));
    GA_TRY(ga_scan(GA_MAX_OR_NAN, x, 0, &greatest, NULL));
    GA_TRY(ga_median(x, 0, true, &middle));
  }
  return GA_OK;
}

COMPILE_TEST(nvrtc_compiles_norms_and_atomics) {
  ga_shape shape = ga_matrix_shape(1000, 1);
  GA_LOCAL ga_array *x = NULL;
  GA_LOCAL ga_array *norm = NULL;
  GA_LOCAL ga_array *sums = NULL;
  GA_LOCAL ga_array *maxima = NULL;
  GA_TRY(ga_node_allocate(device, GA_DOUBLE, &shape, &x));
  GA_TRY(ga_norm(x, 2, 0, &norm));
  GA_TRY(ga_evaluate(norm));
  GA_TRY(ga_accumulate(GA_SUM, x, x, &shape, 0, &sums));
  return ga_accumulate(GA_MAX, x, x, &shape, 0, &maxima);
}

COMPILE_TEST(nvrtc_compiles_the_kernels_for_signals) {
  static const ga_type types[] = {GA_SINGLE, GA_COMPLEX_DOUBLE};
  const ga_shape shape = {3, {256, 256, 8}};
  for (int k = 0; k < GA_COUNT(types); k++) {
    GA_LOCAL ga_array *x = NULL;
    GA_LOCAL ga_array *weights = NULL;
    GA_TRY(ga_node_allocate(device, types[k], &shape, &x));
    GA_TRY(ga_node_allocate(device, types[k], &(ga_shape){2, {k ? 3 : 20, 1}}, &weights));
    ga_array *results[3] = {0};
    GA_TRY(ga_convolve(x, weights, GA_SAME, results));
    GA_TRY(ga_filter(weights, weights, x, NULL, 0, results + 1, NULL));
    GA_TRY(ga_fft(x, 0, 2, k == 0, results + 2));
    for (int r = 0; r < GA_COUNT(results); r++)
      ga_release(results[r]);
  }
  return GA_OK;
}

COMPILE_TEST(nvrtc_compiles_the_kernels_for_long_lines_and_eliminations) {
  GA_LOCAL ga_array *line = NULL;
  GA_LOCAL ga_array *feedback = NULL;
  GA_LOCAL ga_array *integers = NULL;
  GA_LOCAL ga_array *matrix = NULL;
  GA_TRY(ga_node_allocate(device, GA_DOUBLE, &(ga_shape){2, {4096, 1}}, &line));
  GA_TRY(ga_node_allocate(device, GA_INT64, ga_shape_of(line), &integers));
  GA_TRY(ga_node_allocate(device, GA_DOUBLE, &(ga_shape){2, {3, 1}}, &feedback));
  GA_TRY(ga_node_allocate(device, GA_COMPLEX_SINGLE, &(ga_shape){2, {363, 363}}, &matrix));
  matrix->maybe_real = false;
  ga_array *results[7] = {0};
  GA_TRY(ga_filter(feedback, feedback, line, NULL, 0, results, NULL));
  GA_TRY(ga_resample(line, feedback, 3, 2, results + 1));
  GA_TRY(ga_reduce(GA_SUM_NATIVE, integers, 0, results + 2, NULL));
  GA_TRY(ga_pivot_order(matrix, results + 3));
  GA_TRY(ga_echelon_form(matrix, 0, results + 4, results + 5));
  GA_TRY(ga_hessenberg_form(matrix, results + 6, NULL));
  for (int r = 0; r < GA_COUNT(results); r++)
    ga_release(results[r]);
  return GA_OK;
}

COMPILE_TEST(nvrtc_compiles_the_rotations_of_pages) {
  GA_LOCAL ga_array *stack = NULL;
  GA_LOCAL ga_array *result = NULL;
  GA_TRY(ga_node_allocate(device, GA_COMPLEX_DOUBLE, &(ga_shape){3, {100, 3, 3}}, &stack));
  stack->maybe_real = false;
  return ga_orthogonal_columns(stack, 3, &result);
}

COMPILE_TEST(nvrtc_compiles_long_products) {
  for (int k = 0; k < 2; k++) {
    GA_LOCAL ga_array *result = NULL;
    ga_product product = {k ? GA_DOUBLE : GA_SINGLE, k ? 3 : 64, k ? 3 : 32, 1 << 18, .pages = 1};
    product.left.orientation = k ? GA_AS_STORED : GA_TRANSPOSED;
    EXPECT(ga_is_long_product(device, &product));
    GA_TRY(ga_multiply_long(device, &product, &result));
  }
  return GA_OK;
}

COMPILE_TEST(nvrtc_compiles_the_kernels_for_images) {
  static const bool members[9] = {1, 1, 1, 1, 1, 1, 1, 1, 1};
  const ga_window median = {"median", 0, {{2, {3, 3}}, members}, NULL, -1};
  GA_LOCAL ga_array *grey = NULL;
  GA_LOCAL ga_array *binary = NULL;
  GA_TRY(ga_node_allocate(device, GA_SINGLE, &(ga_shape){2, {20, 20}}, &grey));
  GA_TRY(ga_node_allocate(device, GA_BOOL, ga_shape_of(grey), &binary));
  ga_array *results[6] = {0};
  GA_TRY(ga_slide(grey, &median, results));
  GA_TRY(ga_reconstruct(grey, grey, &median.domain, results + 1));
  GA_TRY(ga_label(binary, &median.domain, false, results + 2, results + 3));
  GA_TRY(ga_distance(binary, GA_EUCLIDEAN, results + 4, results + 5));
  for (int r = 0; r < GA_COUNT(results); r++)
    ga_release(results[r]);
  return GA_OK;
}

COMPILE_TEST(nvrtc_functions) {
  ga_shape shape = ga_matrix_shape(1 << 17, 1);
  for (int k = 0; k < GA_COUNT(some_types); k++) {
    GA_LOCAL ga_array *x = NULL;
    GA_LOCAL ga_array *count = NULL;
    GA_LOCAL ga_array *result = NULL;
    ga_failure failure;
    GA_TRY(sample_array(device, some_types[k], &shape, &x));
    GA_TRY(ga_node_scalar(device, ga_type_real(some_types[k]), 3, &count));
    x->maybe_real = false;
    GA_TRY(apply_sample_function(x, count, x, &failure, &result));
    EXPECT(result->type == some_types[k]);
  }
  return GA_OK;
}
