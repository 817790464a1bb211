/* engine_test [PREFIX...] runs the tests whose names begin with a prefix, or all of them. */
#include "harness.h"

#include <dlfcn.h>
#include <stdio.h>

enum { MOST_TESTS = 512 };

static struct {
  const char *name;
  test_function function;
} tests[MOST_TESTS];
static int test_count;

void register_test(const char *name, test_function function) {
  if (test_count == MOST_TESTS)
    abort();
  tests[test_count].name = name;
  tests[test_count++].function = function;
}

ga_status sample_array(ga_device *device, ga_type type, const ga_shape *shape, ga_array **result) {
  int64_t count = ga_shape_numel(shape);
  size_t size = ga_type_size(type);
  GA_LOCAL_MEMORY char *data = malloc((size_t)count * size + 1);
  if (!data)
    return ga_fail_host_memory();
  ga_scalar values[11];
  for (int k = 0; k < GA_COUNT(values); k++)
    values[k] = ga_scalar_make(type, k, 1);
  values[0] = ga_scalar_make(type, 0, type != GA_BOOL);
  for (int64_t k = 0; k < count; k++)
    memcpy(data + (size_t)k * size, &values[(int)sample(k)], size);
  return ga_upload(device, type, shape, data, result);
}

ga_status read_doubles(ga_array *array, double **values) {
  GA_LOCAL ga_array *real = NULL;
  GA_LOCAL ga_array *doubles = NULL;
  if (ga_is_complex(array))
    GA_TRY(ga_apply(ga_op_find("real"), &array, &real));
  GA_TRY(ga_cast(real ? real : array, GA_DOUBLE, &doubles));
  GA_TRY(ga_settle(doubles));
  *values = malloc((size_t)ga_numel(array) * sizeof(double) + 1);
  return *values ? ga_download(doubles, *values) : ga_fail_host_memory();
}

static ga_status run(test_function function) {
  ga_device *device = NULL;
  if (ga_device_open(getenv("GPUARRAY_DEVICE"), 0, &device) != GA_OK)
    return GA_DEVICE_ERROR;
  ga_status status = function(device);
  if (status == GA_OK && ga_device_stats(device).bytes_in_use > 0)
    status = ga_fail(GA_INVALID, "device memory leaked");
  ga_device_close(device);
  return status;
}

static bool is_chosen(const char *name, int count, char **prefixes) {
  for (int k = 0; k < count; k++)
    if (strncmp(name, prefixes[k], strlen(prefixes[k])) == 0)
      return true;
  return count == 0;
}

/* The cpu device uses the libraries that Octave has loaded. Tests that miss one are skipped. */
static void load_libraries(void) {
  static const char *const files[] = {"libblas.so.3", "liblapack.so.3", "libfftw3.so.3",
                                      "libfftw3f.so.3"};
  for (int k = 0; k < GA_COUNT(files); k++)
    (void)dlopen(files[k], RTLD_NOW | RTLD_GLOBAL);
}

int main(int argc, char **argv) {
  load_libraries();
  int passed = 0;
  int failed = 0;
  int skipped = 0;
  for (int k = 0; k < test_count; k++) {
    if (!is_chosen(tests[k].name, argc - 1, argv + 1))
      continue;
    ga_status status = run(tests[k].function);
    bool is_skipped = status == GA_NO_DEVICE || status == GA_UNSUPPORTED;
    passed += status == GA_OK;
    skipped += is_skipped;
    failed += status != GA_OK && !is_skipped;
    if (status != GA_OK)
      printf("%s %s: %s\n", is_skipped ? "skipped" : "FAILED", tests[k].name, ga_error_message());
  }
  printf("%d passed, %d failed, %d skipped\n", passed, failed, skipped);
  return failed > 0 || passed + skipped == 0;
}
