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
  LARGEST_BRIEF_FILL = 1 << 22,
  LAUNCHES_FOR_A_LIBRARY_CALL = 4, /* In the time that they take the host. */
};

struct ga_queue {
  int sent, count, streak;
  size_t data_used;
  bool is_sending, is_exposed;
  /* A library that is missing must be reported by the call that needs it. */
  bool has_worked[GA_COMMAND_KINDS];
  ga_status (*compile)(ga_device *device);
  ga_command commands[MOST_COMMANDS];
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

ga_status ga_backend_run(ga_device *device, const ga_command *work) {
  const ga_backend *backend = device->backend;
  switch (work->kind) {
  case GA_LAUNCH:
    return backend->launch(device, compiled(work->launch.kernel), work->launch.grid,
                           work->launch.parameters);
  case GA_ZERO: return backend->zero(device, work->to, work->bytes);
  case GA_UPLOAD: return backend->upload(device, work->to, work->from, work->bytes);
  case GA_MULTIPLY: return backend->multiply(device, &work->product);
  case GA_MULTIPLY_MIXED: return backend->multiply_mixed(device, &work->mixed);
  default: return backend->transform(device, &work->transform, work->inverse, work->from, work->to);
  }
}

static bool is_brief(const ga_command *work) {
  return work->kind == GA_LAUNCH ? work->launch.grid.duration == GA_BRIEF
                                 : work->kind == GA_ZERO && work->bytes <= LARGEST_BRIEF_FILL;
}

/* GA_UNSUPPORTED if the commands have to go one by one. */
static ga_status send_together(ga_device *device, int count, ga_command *commands,
                               bool is_recorded) {
  int weight = 0;
  for (int k = 0; k < count; k++) {
    if (commands[k].kind == GA_LAUNCH)
      commands[k].launch.kernel = compiled(commands[k].launch.kernel);
    weight += commands[k].kind >= GA_MULTIPLY ? LAUNCHES_FOR_A_LIBRARY_CALL : 1;
  }
  return device->backend->send_together && weight >= FEWEST_TOGETHER
             ? device->backend->send_together(device, count, commands, is_recorded)
             : GA_UNSUPPORTED;
}

static ga_status run_together(ga_device *device, struct ga_queue *queue) {
  int count = queue->count - queue->sent;
  bool are_brief = count <= MOST_TOGETHER;
  for (int k = queue->sent; k < queue->count && are_brief; k++)
    are_brief = is_brief(&queue->commands[k]);
  GA_TRY(are_brief ? send_together(device, count, queue->commands + queue->sent, false)
                   : GA_UNSUPPORTED);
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
    GA_TRY(ga_backend_run(device, &queue->commands[queue->sent]));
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

static ga_status flush(ga_device *device) {
  if (device->queue)
    device->queue->streak = 0;
  return ga_queue_is_empty(device) ? GA_OK : send(device);
}

ga_status ga_device_flush(ga_device *device) {
  if (device->tape && !ga_queue_is_sending(device))
    device->write_to_tape(device->tape, NULL);
  return flush(device);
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
static bool ends_batch(const struct ga_queue *queue, const ga_command *work) {
  const ga_command *first = queue->commands;
  return queue->count >= MOST_TOGETHER ||
         (queue->count >= FEWEST_TOGETHER && first->kind == work->kind &&
          (work->kind == GA_ZERO ||
           compiled(first->launch.kernel).entry == compiled(work->launch.kernel).entry));
}

/* Nothing is sent after WORK has been added, so that a command whose call failed never runs. */
static ga_status submit(ga_device *device, ga_command work, bool may_wait) {
  struct ga_queue *queue = device->queue;
  bool is_launch = work.kind == GA_LAUNCH;
  size_t bytes = is_launch ? work.launch.parameter_bytes : work.kind == GA_UPLOAD ? work.bytes : 0;
  queue->streak = is_brief(&work) ? (int)ga_min(queue->streak + 1, CALM_STREAK) : 0;
  bool collects = queue->streak == CALM_STREAK && device->backend->send_together;
  may_wait &= ga_queue_is_open_to_waiting(device);
  if (queue->count == MOST_COMMANDS || queue->data_used + bytes > DATA_BYTES ||
      (may_wait && collects && !queue->compile && ends_batch(queue, &work)))
    GA_TRY(send(device));

  if (may_wait && (collects || queue->compile)) {
    if (is_launch)
      work.launch.parameters = keep_data(queue, work.launch.parameters, bytes);
    else if (work.kind == GA_UPLOAD)
      work.from = keep_data(queue, work.from, bytes);
    queue->commands[queue->count++] = work;
    return GA_OK;
  }
  if (queue->count > 0 || (is_launch && !compiled(work.launch.kernel).entry))
    GA_TRY(send(device));
  GA_TRY(ga_backend_run(device, &work));
  queue->has_worked[work.kind] = true;
  return GA_OK;
}

static ga_status lower_flags(ga_device *device, const int *flags) {
  size_t bytes = GA_FLAG_COUNT * sizeof *flags;
  return submit(device, (ga_command){GA_ZERO, .to = (void *)flags, .bytes = bytes}, true);
}

/* A queued command cannot be interrupted, which on a GPU no finite one can. */
static ga_status launch(ga_device *device, const ga_command *work) {
  ga_duration duration = work->launch.grid.duration;
  device->stats.launches++;
  device->effort += (double)work->launch.grid.cost / (double)ga_max(work->launch.grid.threads, 1);
  ga_status status =
      submit(device, *work, device->info.is_gpu ? duration != GA_ENDLESS : duration == GA_BRIEF);
  /* What ran of the kernel may have raised flags. */
  if (status == GA_INTERRUPTED)
    GA_TRY(lower_flags(device, device->flags));
  return status;
}

static int64_t elements_of(const ga_command *work) {
  const ga_product *product = &work->product;
  if (work->kind == GA_MULTIPLY)
    return ga_max(product->rows, product->columns) * product->pages *
           ga_max(product->depth, ga_min(product->rows, product->columns));
  if (work->kind == GA_MULTIPLY_MIXED)
    return ga_max(work->mixed.left.count, work->mixed.left.rows) * work->mixed.columns;
  int64_t elements = work->transform.count;
  for (int k = 0; k < work->transform.rank; k++)
    elements *= work->transform.lengths[k];
  return elements;
}

/* A library takes memory of its own, which a queued call must not lack. */
static ga_status call_library(ga_device *device, const ga_command *work) {
  device->stats.launches++;
  return submit(device, *work,
                device->queue->has_worked[work->kind] &&
                    elements_of(work) <= LARGEST_LIBRARY_CALL &&
                    device->stats.bytes_in_use < device->memory_limit / 2);
}

/* *IS_CLEARED tells whether the bytes are to be cleared if that costs nothing, and then if they
 * were.
 */
static ga_status download(ga_device *device, void *to, const void *from, size_t bytes,
                          bool *is_cleared) {
  bool clears = *is_cleared;
  *is_cleared = false;
  GA_TRY(flush(device));
  device->stats.bytes_to_host += bytes;
  device->waits++;
  /* Other people's kernels may have printed, which only a full wait brings out. */
  ga_status status = device->backend->fetch && ga_queue_is_open_to_waiting(device)
                         ? device->backend->fetch(device, to, (void *)from, bytes, clears)
                         : GA_UNSUPPORTED;
  *is_cleared = clears && status == GA_OK;
  return status == GA_UNSUPPORTED ? device->backend->download(device, to, from, bytes) : status;
}

static ga_status take_flags(ga_device *device, int *flags, const int *source) {
  bool is_cleared = true;
  ga_status status = download(device, flags, source, GA_FLAG_COUNT * sizeof *flags, &is_cleared);
  bool may_be_up = status != GA_OK;
  for (int k = 0; k < GA_FLAG_COUNT && !may_be_up; k++)
    may_be_up = flags[k];
  if (may_be_up && !is_cleared)
    GA_TRY(lower_flags(device, source));
  return status;
}

static ga_status perform(ga_device *device, const ga_command *work) {
  switch (work->kind) {
  case GA_LAUNCH: return launch(device, work);
  case GA_ZERO: return submit(device, *work, true);
  case GA_UPLOAD:
    device->stats.bytes_to_device += work->bytes;
    return work->bytes ? submit(device, *work, work->bytes <= LARGEST_UPLOAD) : GA_OK;
  case GA_DOWNLOAD:
    return work->bytes ? download(device, work->to, work->from, work->bytes, &(bool){false})
                       : GA_OK;
  case GA_TAKE_FLAGS: return take_flags(device, work->to, work->from);
  default: return call_library(device, work);
  }
}

ga_status ga_device_perform(ga_device *device, const ga_command *work) {
  GA_TRY(ga_device_check(device));
  ga_status status = perform(device, work);
  if (device->tape)
    device->write_to_tape(device->tape, status == GA_OK ? work : NULL);
  return status;
}

ga_status ga_device_download(ga_device *device, void *to, const void *from, size_t bytes) {
  return ga_device_perform(device,
                           &(ga_command){GA_DOWNLOAD, .to = to, .from = from, .bytes = bytes});
}

ga_status ga_device_take_flags(ga_device *device, int flags[GA_FLAG_COUNT]) {
  return ga_device_perform(device, &(ga_command){GA_TAKE_FLAGS, .to = flags, .from = device->flags,
                                                 .bytes = GA_FLAG_COUNT * sizeof *flags});
}

static ga_status try_together(ga_device *device, int count, ga_command *commands,
                              bool is_recorded) {
  int launches = 0;
  int library_calls = 0;
  for (int k = 0; k < count; k++) {
    launches += commands[k].kind != GA_ZERO;
    library_calls += commands[k].kind >= GA_MULTIPLY;
  }
  /* A few launches are better off in the queue, where they can join those that follow. */
  if ((count < FEWEST_TOGETHER && library_calls == 0) || !device->backend->send_together ||
      !ga_queue_is_open_to_waiting(device))
    return GA_UNSUPPORTED;
  GA_TRY(send(device));
  GA_TRY(send_together(device, count, commands, is_recorded));
  device->stats.launches += (uint64_t)launches;
  return GA_OK;
}

/* If the libraries' operands keep moving, what lies between their calls can still go together. */
ga_status ga_device_perform_all(ga_device *device, int count, ga_command *commands) {
  ga_status status = try_together(device, count, commands, true);
  if (status != GA_UNSUPPORTED)
    return status;
  for (int first = 0, end = 0; first < count; first = end) {
    while (end < count && commands[end].kind < GA_MULTIPLY)
      end++;
    status = end - first < count ? try_together(device, end - first, commands + first, false)
                                 : GA_UNSUPPORTED;
    GA_TRY(status == GA_UNSUPPORTED ? GA_OK : status);
    first = status == GA_OK ? end : first;
    for (end += end < count; first < end; first++)
      GA_TRY(ga_device_perform(device, &commands[first]));
  }
  return GA_OK;
}

ga_status ga_device_wait(ga_device *device) {
  GA_TRY(ga_device_check(device));
  GA_TRY(ga_device_flush(device));
  return device->backend->wait(device);
}
