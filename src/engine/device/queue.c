#include "device/queue.h"

#include "base/interrupt.h"
#include "device/pool.h"

enum {
  MOST_COMMANDS = 256,
  DATA_BYTES = 1 << 19, /* For their parameters and uploads. */
  DATA_ALIGNMENT = 16,
  LARGEST_UPLOAD = 1 << 16,
  LARGEST_LIBRARY_CALL = 1 << 22, /* In elements. */
  /* After so many brief launches in a row, the program is taken to be far from needing a result. */
  CALM_STREAK = 32,
  FEWEST_TOGETHER = 8,
  MOST_TOGETHER = 32,
};

typedef enum { LAUNCH, ZERO, UPLOAD, MULTIPLY, TRANSFORM, KINDS } command_kind;

typedef struct {
  command_kind kind;
  union {
    ga_launch launch;
    ga_product product;
    struct {
      void *to;
      const void *from;
      size_t bytes;
      ga_transform transform;
      bool inverse;
    };
  };
} command;

struct ga_queue {
  int sent, count, streak;
  size_t data_used;
  bool is_sending, is_exposed;
  bool
      has_worked[KINDS]; /* A library that is missing must be reported by the call that needs it. */
  ga_status (*compile)(ga_device *device);
  command commands[MOST_COMMANDS];
  _Alignas(DATA_ALIGNMENT) char data[DATA_BYTES];
};

ga_status ga_queue_open(ga_device *device) {
  return ga_host_allocate(1, sizeof *device->queue, &device->queue);
}

void ga_queue_close(ga_device *device) {
  free(device->queue);
  device->queue = NULL;
}

bool ga_queue_is_empty(const ga_device *device) {
  return !device->queue || device->queue->count == 0;
}

bool ga_queue_is_sending(const ga_device *device) {
  return device->queue && device->queue->is_sending;
}

/* The profiler charges each command to the line that is running. */
bool ga_queue_is_open_to_waiting(const ga_device *device) {
  return !device->queue->is_exposed && !device->queue->is_sending && !device->locate;
}

void ga_queue_await_kernels(ga_device *device, ga_status (*compile)(ga_device *device)) {
  device->queue->compile = compile;
}

/* ---- Sending ---- */

static ga_kernel compiled(ga_kernel kernel) { return kernel.awaited ? *kernel.awaited : kernel; }

static ga_status run(ga_device *device, const command *work) {
  const ga_backend *backend = device->backend;
  switch (work->kind) {
  case LAUNCH:
    return backend->launch(device, compiled(work->launch.kernel), work->launch.grid,
                           work->launch.parameters);
  case ZERO: return backend->zero(device, work->to, work->bytes);
  case UPLOAD: return backend->upload(device, work->to, work->from, work->bytes);
  case MULTIPLY: return backend->multiply(device, &work->product);
  default: return backend->transform(device, &work->transform, work->inverse, work->from, work->to);
  }
}

/* GA_UNSUPPORTED if the commands have to go one by one. */
static ga_status run_together(ga_device *device, struct ga_queue *queue) {
  ga_launch launches[MOST_TOGETHER];
  int count = queue->count - queue->sent;
  if (!device->backend->launch_together || count < FEWEST_TOGETHER || count > MOST_TOGETHER)
    return GA_UNSUPPORTED;
  for (int k = 0; k < count; k++) {
    const command *work = &queue->commands[queue->sent + k];
    if (work->kind != LAUNCH)
      return GA_UNSUPPORTED;
    launches[k] = work->launch;
    launches[k].kernel = compiled(work->launch.kernel);
  }
  GA_TRY(device->backend->launch_together(device, count, launches));
  queue->sent = queue->count;
  return GA_OK;
}

static ga_status run_all(ga_device *device, struct ga_queue *queue) {
  /* The arrays that these commands fill count as computed already. */
  GA_HOLD_INTERRUPTS_IF(true);
  ga_status status = run_together(device, queue);
  if (status != GA_UNSUPPORTED)
    return status;
  for (; queue->sent < queue->count; queue->sent++)
    GA_TRY(run(device, &queue->commands[queue->sent]));
  return GA_OK;
}

static ga_status send(ga_device *device) {
  struct ga_queue *queue = device->queue;
  if (!queue || queue->is_sending || (queue->count == 0 && !queue->compile))
    return GA_OK;
  GA_TRY(ga_device_check(device));
  if (queue->compile)
    GA_TRY(queue->compile(device));
  queue->compile = NULL;
  queue->is_sending = true;
  ga_status status = run_all(device, queue);
  queue->is_sending = false;
  GA_TRY(status);
  queue->data_used = 0;
  queue->sent = queue->count = 0;
  ga_pool_trim(device);
  return GA_OK;
}

ga_status ga_device_flush(ga_device *device) {
  if (device->queue)
    device->queue->streak = 0;
  return ga_queue_is_empty(device) ? GA_OK : send(device);
}

ga_status ga_device_expose(ga_device *device) {
  GA_TRY(ga_device_check(device));
  GA_TRY(ga_device_flush(device));
  device->queue->is_exposed = true;
  return GA_OK;
}

ga_status ga_device_begin_call(ga_device *device) {
  GA_TRY(ga_device_flush(device));
  device->stats.launches++;
  return GA_OK;
}

/* ---- Submitting ---- */

static void *keep_data(struct ga_queue *queue, const void *data, size_t bytes) {
  void *kept = memcpy(queue->data + queue->data_used, data, bytes);
  queue->data_used += (size_t)ga_ceil_div((int64_t)bytes, DATA_ALIGNMENT) * DATA_ALIGNMENT;
  return kept;
}

/* Ending a batch where its first kernel returns makes the batches of a loop alike. */
static bool ends_batch(const struct ga_queue *queue, const command *work) {
  const command *first = queue->commands;
  return queue->count >= MOST_TOGETHER ||
         (queue->count >= FEWEST_TOGETHER && first->kind == LAUNCH &&
          compiled(first->launch.kernel).entry == compiled(work->launch.kernel).entry);
}

/* Nothing is sent after WORK has been added, so that a command whose call failed never runs. */
static ga_status submit(ga_device *device, command work, bool may_wait) {
  struct ga_queue *queue = device->queue;
  bool is_launch = work.kind == LAUNCH;
  bool is_brief = is_launch && work.launch.grid.duration == GA_BRIEF;
  size_t bytes = is_launch ? work.launch.parameter_bytes : work.kind == UPLOAD ? work.bytes : 0;
  queue->streak = is_brief ? (int)ga_min(queue->streak + 1, CALM_STREAK) : 0;
  bool collects = queue->streak == CALM_STREAK && device->backend->launch_together;
  may_wait &= ga_queue_is_open_to_waiting(device);
  if (queue->count == MOST_COMMANDS || queue->data_used + bytes > DATA_BYTES ||
      (may_wait && collects && !queue->compile && ends_batch(queue, &work)))
    GA_TRY(send(device));

  if (may_wait && (collects || queue->compile)) {
    if (is_launch)
      work.launch.parameters = keep_data(queue, work.launch.parameters, bytes);
    else if (work.kind == UPLOAD)
      work.from = keep_data(queue, work.from, bytes);
    queue->commands[queue->count++] = work;
    return GA_OK;
  }
  if (queue->count > 0 || (is_launch && !compiled(work.launch.kernel).entry))
    GA_TRY(send(device));
  GA_TRY(run(device, &work));
  queue->has_worked[work.kind] = true;
  return GA_OK;
}

static ga_status lower_flags(ga_device *device) {
  return ga_device_zero(device, device->flags, GA_FLAG_COUNT * sizeof *device->flags);
}

/* A queued command cannot be interrupted, which on a GPU no finite one can. */
ga_status ga_device_launch(ga_device *device, const ga_launch *launch) {
  ga_duration duration = launch->grid.duration;
  device->stats.launches++;
  ga_status status = submit(device, (command){LAUNCH, .launch = *launch},
                            device->info.is_gpu ? duration != GA_ENDLESS : duration == GA_BRIEF);
  /* What ran of the kernel may have raised flags. */
  if (status == GA_INTERRUPTED)
    GA_TRY(lower_flags(device));
  return status;
}

ga_status ga_device_zero(ga_device *device, void *pointer, size_t bytes) {
  return submit(device, (command){ZERO, .to = pointer, .bytes = bytes}, true);
}

/* A library takes memory of its own, which a queued call must not lack. */
static ga_status call_library(ga_device *device, command work, int64_t elements) {
  device->stats.launches++;
  return submit(device, work,
                device->queue->has_worked[work.kind] && elements <= LARGEST_LIBRARY_CALL &&
                    device->stats.bytes_in_use < device->memory_limit / 2);
}

ga_status ga_device_multiply(ga_device *device, const ga_product *product) {
  int64_t elements = ga_max(product->rows, product->columns) * product->pages *
                     ga_max(product->depth, ga_min(product->rows, product->columns));
  return call_library(device, (command){MULTIPLY, .product = *product}, elements);
}

ga_status ga_device_transform(ga_device *device, const ga_transform *transform, bool inverse,
                              const void *from, void *to) {
  int64_t elements = transform->count;
  for (int k = 0; k < transform->rank; k++)
    elements *= transform->lengths[k];
  return call_library(
      device,
      (command){TRANSFORM, .to = to, .from = from, .transform = *transform, .inverse = inverse},
      elements);
}

ga_status ga_device_upload(ga_device *device, void *to, const void *from, size_t bytes) {
  GA_TRY(ga_device_check(device));
  device->stats.bytes_to_device += bytes;
  return bytes ? submit(device, (command){UPLOAD, .to = to, .from = from, .bytes = bytes},
                        bytes <= LARGEST_UPLOAD)
               : GA_OK;
}

ga_status ga_device_download(ga_device *device, void *to, const void *from, size_t bytes) {
  GA_TRY(ga_device_check(device));
  if (bytes == 0)
    return GA_OK;
  GA_TRY(ga_device_flush(device));
  device->stats.bytes_to_host += bytes;
  device->waits++;
  return device->backend->download(device, to, from, bytes);
}

ga_status ga_device_take_flags(ga_device *device, int flags[GA_FLAG_COUNT]) {
  GA_TRY(ga_device_check(device));
  ga_status status =
      ga_device_download(device, flags, device->flags, GA_FLAG_COUNT * sizeof *flags);
  bool may_be_up = status != GA_OK;
  for (int k = 0; k < GA_FLAG_COUNT && !may_be_up; k++)
    may_be_up = flags[k];
  if (may_be_up)
    GA_TRY(lower_flags(device));
  return status;
}

ga_status ga_device_wait(ga_device *device) {
  GA_TRY(ga_device_check(device));
  GA_TRY(ga_device_flush(device));
  return device->backend->wait(device);
}
