/* Commands that wait in the queue give what they would have given at once. */
#include "harness.h"
#include "ops/core/compose.h"
#include "scratch.h"

enum { STEPS = 400, LENGTH = 1000 };

static struct {
  const ga_backend *real;
  bool has_graphs;
  int batches;
  bool compiler_fails;
  _Atomic int compiled;
} spy;

/* The cpu device has no graphs of its own. */
static ga_status send_together(ga_device *device, int count, const ga_command *commands,
                               bool is_recorded) {
  if (!spy.has_graphs)
    return GA_UNSUPPORTED;
  if (spy.real->send_together)
    GA_TRY(spy.real->send_together(device, count, commands, is_recorded));
  for (const ga_command *work = commands; work < commands + count && !spy.real->send_together;
       work++)
    GA_TRY(work->kind == GA_ZERO ? spy.real->zero(device, work->to, work->bytes)
                                 : spy.real->launch(device, work->launch.kernel, work->launch.grid,
                                                    work->launch.parameters));
  spy.batches++;
  return GA_OK;
}

static ga_status compile(ga_device *device, const ga_text *source, ga_text *binary) {
  spy.compiled++;
  return spy.compiler_fails ? ga_fail(GA_DEVICE_ERROR, "injected")
                            : spy.real->compile(device, source, binary);
}

/* Runs BODY on a device of its own, which has no kernels yet. */
static ga_status spied_on(const ga_device *like, bool has_graphs, test_function body) {
  ga_device *device = NULL;
  GA_TRY(ga_device_open(like->backend->name, 0, &device));
  ga_backend wrapped = *device->backend;
  wrapped.send_together = send_together;
  wrapped.compile = compile;
  spy.real = device->backend;
  spy.has_graphs = has_graphs;
  spy.batches = 0;
  spy.compiled = 0;
  spy.compiler_fails = false;
  device->backend = &wrapped;
  ga_status status = body(device);
  device->backend = spy.real;
  ga_device_close(device);
  return status;
}

static ga_status expect_all(ga_array *array, double first, double step) {
  GA_LOCAL_MEMORY double *values = NULL;
  GA_TRY(read_doubles(array, &values));
  for (int k = 0; k < LENGTH; k++)
    EXPECT(values[k] == first + step * k);
  return GA_OK;
}

/* Two kernels take turns, with a number that changes and buffers that are used again. */
static ga_status add_and_negate(ga_device *device) {
  GA_LOCAL ga_array *x = NULL;
  double expected = 0;
  GA_TRY(ga_range(device, GA_DOUBLE, 0, 1, LENGTH - 1, LENGTH, &x));
  for (int step = 0; step < STEPS; step++) {
    GA_TRY(GA_UPDATE(plus, &x, step));
    GA_TRY(ga_evaluate(x));
    GA_TRY(GA_SET(uminus, &x, x));
    GA_TRY(ga_evaluate(x));
    expected = -(expected + step);
    if (step == 1)
      GA_TRY(ga_device_wait(device));
  }
  EXPECT(device->stats.launches >= 2L * STEPS);
  return expect_all(x, expected, 1);
}

TEST(queue_sends_recurring_batches_as_one) {
  GA_TRY(spied_on(device, true, add_and_negate));
  EXPECT(spy.batches >= STEPS / 8);
  return GA_OK;
}

TEST(queue_sends_one_by_one_without_graphs) { return spied_on(device, false, add_and_negate); }

static ga_status compile_late(ga_device *device) {
  GA_LOCAL ga_array *x = NULL;
  GA_TRY(ga_range(device, GA_DOUBLE, 0, 1, LENGTH - 1, LENGTH, &x));
  GA_TRY(ga_evaluate(x));
  GA_TRY(ga_device_wait(device));
  spy.compiled = 0;
  GA_TRY(GA_UPDATE(plus, &x, 1));
  GA_TRY(ga_evaluate(x));
  GA_TRY(GA_UPDATE(times, &x, 3));
  GA_TRY(ga_evaluate(x));
  GA_TRY(GA_SET(uminus, &x, x));
  GA_TRY(ga_evaluate(x));
  EXPECT(spy.compiled == 0);

  spy.compiler_fails = true;
  EXPECT(ga_device_wait(device) == GA_DEVICE_ERROR && spy.compiled >= 3);
  spy.compiler_fails = false;
  return expect_all(x, -3, -3);
}

TEST(queue_compiles_a_batch_together_and_keeps_it_after_a_failure) {
  LOCAL_VARIABLE(GPUARRAY_CACHE_DIR, "/dev/null");
  return spied_on(device, true, compile_late);
}
