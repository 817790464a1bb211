/* All work for a device passes through its queue, as commands of plain data.
 *
 * Most commands go straight through. They wait while a kernel is yet to be compiled, so that the
 * kernels of a batch are compiled side by side; and on a GPU, brief ones that nobody has waited for
 * in a while are collected and launched as one. Sending compiles everything before it runs
 * anything. A command that fails then stays in the queue with those behind it, to be tried again.
 */
#ifndef GA_QUEUE_H
#define GA_QUEUE_H

#include "device/device.h"

typedef enum {
  GA_LAUNCH,
  GA_ZERO,
  GA_UPLOAD,
  /* These three call a library. */
  GA_MULTIPLY,
  GA_MULTIPLY_MIXED,
  GA_TRANSFORM,
  /* These two wait for the device. */
  GA_DOWNLOAD,
  GA_TAKE_FLAGS,
  GA_COMMAND_KINDS
} ga_command_kind;

typedef struct ga_command {
  ga_command_kind kind;
  union {
    ga_launch launch;
    ga_product product;
    ga_mixed_product mixed;
    struct {
      void *to;
      const void *from;
      size_t bytes;
      ga_transform transform;
      bool inverse;
    };
  };
} ga_command;

ga_status ga_queue_open(ga_device *device);
void ga_queue_close(ga_device *device); /* Drops what was not sent. */
bool ga_queue_is_empty(const ga_device *device);
bool ga_queue_is_sending(const ga_device *device);

/* Whether commands may wait at all. */
bool ga_queue_is_open_to_waiting(const ga_device *device);

/* COMPILE will be called before anything more is sent, until it succeeds. */
void ga_queue_await_kernels(ga_device *device, ga_status (*compile)(ga_device *device));

/* Sends all that is queued. Call it before using the device's memory or stream in any other way. */
ga_status ga_device_flush(ga_device *device);

/* The same, and from now on nothing waits: other code can see the device's memory or order. */
ga_status ga_device_expose(ga_device *device);

/* The same, before a call of a library that is no command. It counts as a launch. */
ga_status ga_device_begin_call(ga_device *device);

/* Hands a command that does not wait for the device straight to the backend. */
ga_status ga_backend_run(ga_device *device, const ga_command *work);

/* The backend's entries, with checks and counting. */
ga_status ga_device_perform(ga_device *device, const ga_command *work);

static inline bool ga_is_transfer(const ga_command *work) {
  return work->kind == GA_UPLOAD || work->kind >= GA_DOWNLOAD;
}

/* Short commands that will come again in this order. None of them is a transfer. */
ga_status ga_device_perform_all(ga_device *device, int count, ga_command *commands);

static inline ga_status ga_device_launch(ga_device *device, const ga_launch *launch) {
  return ga_device_perform(device, &(ga_command){GA_LAUNCH, .launch = *launch});
}

static inline ga_status ga_device_zero(ga_device *device, void *pointer, size_t bytes) {
  return ga_device_perform(device, &(ga_command){GA_ZERO, .to = pointer, .bytes = bytes});
}

static inline ga_status ga_device_multiply(ga_device *device, const ga_product *product) {
  return ga_device_perform(device, &(ga_command){GA_MULTIPLY, .product = *product});
}

static inline ga_status ga_device_transform(ga_device *device, const ga_transform *transform,
                                            bool inverse, const void *from, void *to) {
  return ga_device_perform(device, &(ga_command){GA_TRANSFORM, .to = to, .from = from,
                                                 .transform = *transform, .inverse = inverse});
}

static inline ga_status ga_device_upload(ga_device *device, void *to, const void *from,
                                         size_t bytes) {
  return ga_device_perform(device,
                           &(ga_command){GA_UPLOAD, .to = to, .from = from, .bytes = bytes});
}

ga_status ga_device_download(ga_device *device, void *to, const void *from, size_t bytes);

/* Waits for the device, then reads the kernels' flags and lowers them. An interrupt stops the
 * kernels that poll for it. */
ga_status ga_device_take_flags(ga_device *device, int flags[GA_FLAG_COUNT]);

#endif
