/* Waiting for the GPU in ways that an interrupt can end. The driver's own waits cannot be ended, so
 * these poll. */
#include "base/interrupt.h"
#include "device/cuda/cuda.h"

#include <time.h>

enum {
  MAILBOX_BYTES = 1 << 16,
  COURIER_SLOTS = 16,
  WATCH_NANOSECONDS = 1000000,  /* After this, the driver is asked: a kernel may have failed. */
  SPIN_NANOSECONDS = 100000000, /* After this, oversleeping adds about a thousandth at most. */
  NAP_NANOSECONDS = 50000,
  BACKLOG_NANOSECONDS = 200000000,
  LEAST_STRIDE = 4,
  FIRST_STRIDE = 64,
  MOST_STRIDE = 256,
};

struct ga_waiting {
  struct {
    int one;
    volatile uint64_t slots[COURIER_SLOTS];
    /* A copy that is given up can still arrive here, where it harms nothing. */
    _Alignas(256) char mailbox[MAILBOX_BYTES];
  } * pinned;
  unsigned ticket;
  void *side_stream;
  void *marker; /* An event, which is recorded once in `stride` launches. */
  int stride, launches;
};

static int64_t nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000 + now.tv_nsec;
}

static ga_status poll_until_ready(int (*query)(void *), void *handle, bool is_needed) {
  int64_t start = nanoseconds();
  int result = 0;
  while ((result = query(handle)) == CUDA_ERROR_NOT_READY) {
    if (!is_needed && *ga_interrupt_word() > 0)
      return GA_OK;
    GA_TRY(ga_check_interrupt());
    if (nanoseconds() - start > SPIN_NANOSECONDS)
      nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
  }
  return ga_driver_status(result, "waiting for the GPU");
}

ga_status ga_cuda_open_waiting(ga_device *device) {
  GA_TRY(ga_host_allocate(1, sizeof(struct ga_waiting), &ga_cuda_of(device)->waiting));
  struct ga_waiting *waiting = ga_cuda_of(device)->waiting;
  waiting->stride = FIRST_STRIDE;
  GA_TRY(GA_DRIVER(cuMemHostAlloc, (void **)&waiting->pinned, sizeof *waiting->pinned, 0));
  memset(waiting->pinned, 0, sizeof *waiting->pinned);
  waiting->pinned->one = 1;
  GA_TRY(GA_DRIVER(cuStreamCreate, &waiting->side_stream, CU_STREAM_NON_BLOCKING));
  return GA_DRIVER(cuEventCreate, &waiting->marker, CU_EVENT_DISABLE_TIMING);
}

void ga_cuda_close_waiting(ga_device *device) {
  struct ga_waiting *waiting = ga_cuda_of(device)->waiting;
  if (waiting && waiting->marker)
    ga_cuda_note(device, ga_driver.cuEventDestroy_v2(waiting->marker));
  if (waiting && waiting->side_stream)
    ga_cuda_note(device, ga_driver.cuStreamDestroy_v2(waiting->side_stream));
  if (waiting && waiting->pinned)
    ga_cuda_note(device, ga_driver.cuMemFreeHost(waiting->pinned));
  free(waiting);
}

ga_status ga_cuda_wait_for_event(void *event) {
  return poll_until_ready(ga_driver.cuEventQuery, event, true);
}

/* A copy engine raises the word, so it arrives even while a kernel fills the GPU. It is lowered
 * again behind all that is queued. */
static ga_status stop_polling_kernels(ga_device *device) {
  const ga_cuda *cuda = ga_cuda_of(device);
  void *word = (void *)device->stop;
  GA_TRY(GA_DRIVER(cuMemcpyHtoDAsync_v2, word, &cuda->waiting->pinned->one, sizeof(int),
                   cuda->waiting->side_stream));
  GA_TRY(GA_DRIVER(cuStreamSynchronize, cuda->waiting->side_stream));
  return GA_DRIVER(cuMemsetD8Async, word, 0, sizeof(int), cuda->stream);
}

ga_status ga_cuda_wait(ga_device *device) {
  ga_cuda *cuda = ga_cuda_of(device);
  ga_status status = poll_until_ready(ga_driver.cuStreamQuery, cuda->stream, true);
  if (status == GA_INTERRUPTED)
    GA_TRY(stop_polling_kernels(device));
  GA_TRY(status);
  /* Only this flushes what kernels printed. */
  GA_TRY(GA_DRIVER(cuStreamSynchronize, cuda->stream));
  cuda->may_have_printed = false;
  cuda->waiting->launches = 0;
  int result = cuda->unreported;
  cuda->unreported = 0;
  return ga_driver_status(result, "an earlier clean-up");
}

ga_status ga_cuda_wait_and_read(ga_device *device, void *to, const void *from, size_t bytes) {
  ga_cuda *cuda = ga_cuda_of(device);
  if (bytes > MAILBOX_BYTES) {
    GA_TRY(ga_cuda_wait(device));
    GA_TRY(GA_DRIVER(cuMemcpyDtoHAsync_v2, to, from, bytes, cuda->stream));
    return GA_DRIVER(cuStreamSynchronize, cuda->stream);
  }
  char *mailbox = cuda->waiting->pinned->mailbox;
  GA_TRY(GA_DRIVER(cuMemcpyDtoHAsync_v2, mailbox, from, bytes, cuda->stream));
  GA_TRY(ga_cuda_wait(device));
  memcpy(to, mailbox, bytes);
  return GA_OK;
}

static bool has_arrived(const struct ga_waiting *waiting, unsigned slots) {
  while (slots > 0 && waiting->pinned->slots[slots - 1] >> 32 == waiting->ticket)
    slots--;
  return slots == 0;
}

ga_status ga_cuda_fetch(ga_device *device, void *to, void *from, size_t bytes, bool clears) {
  ga_cuda *cuda = ga_cuda_of(device);
  struct ga_waiting *waiting = cuda->waiting;
  uint32_t words[COURIER_SLOTS];
  if (!cuda->courier.entry || bytes > sizeof words || cuda->may_have_printed || cuda->unreported)
    return GA_UNSUPPORTED;
  unsigned count = (unsigned)bytes;
  unsigned slots = (count + 3) / 4;
  /* A slot that has long been unused must not seem to hold this ticket. */
  for (unsigned k = 0; k < slots; k++)
    waiting->pinned->slots[k] = (uint64_t)waiting->ticket << 32;
  waiting->ticket++;
  volatile uint64_t *first = waiting->pinned->slots;
  void *arguments[] = {(void *)&first, (void *)&from, &count, &waiting->ticket, &(int){clears}};
  GA_TRY(ga_cuda_launch(device, cuda->courier, (ga_grid){1, .threads = (int)slots}, arguments));
  for (int64_t start = nanoseconds(); !has_arrived(waiting, slots);)
    if (nanoseconds() - start > WATCH_NANOSECONDS)
      GA_TRY(ga_cuda_wait(device));
  waiting->launches = 0;
  for (unsigned k = 0; k < slots; k++)
    words[k] = (uint32_t)waiting->pinned->slots[k];
  memcpy(to, words, bytes);
  return GA_OK;
}

/* Queued work cannot be taken back, so after Ctrl-C all of it must be done before a variable can
 * be read. This keeps it to two strides of launches, which shorten while kernels are slow. */
ga_status ga_cuda_pace(ga_device *device) {
  struct ga_waiting *waiting = ga_cuda_of(device)->waiting;
  if (ga_cuda_of(device)->is_capturing || ++waiting->launches < waiting->stride)
    return GA_OK;
  int64_t start = nanoseconds();
  GA_TRY(poll_until_ready(ga_driver.cuEventQuery, waiting->marker, false));
  int64_t fitting = waiting->stride * (int64_t)BACKLOG_NANOSECONDS / (nanoseconds() - start + 1);
  waiting->stride = (int)ga_clamp(fitting, LEAST_STRIDE, ga_min(2L * waiting->stride, MOST_STRIDE));
  waiting->launches = 0;
  return GA_DRIVER(cuEventRecord, waiting->marker, ga_cuda_of(device)->stream);
}
