/* What the parts of the cuda device share. */
#ifndef GA_CUDA_H
#define GA_CUDA_H

#include "device/cuda/toolkit.h"
#include "device/queue.h"

enum {
#define GA_CONSTANT(name, value) name = (value),
#include "device/cuda/constants.def"
#undef GA_CONSTANT
};

typedef struct {
#define GA_FUNCTION GA_AS_POINTER
#include "device/cuda/driver.def"
#undef GA_FUNCTION
} ga_driver_table;

extern ga_driver_table ga_driver;

typedef struct {
  int handle;
  void *context, *stream, *pool;
  struct ga_idle_blocks *idle; /* Takes the place of the pool where there is none. */
  int unreported;              /* The first failure of a call that had no way to report it. */
  bool may_have_printed;       /* A user's kernel has been launched since the last full wait. */
  struct ga_staging *staging;
  struct ga_waiting *waiting;
  struct ga_graphs *graphs;
  bool is_capturing;        /* What is sent to the stream goes into a graph. */
  ga_kernel courier, clear; /* Those of kernels/cuda/errands.cuh, if it could be loaded. */
  void *workspace;
  void *blas, *solver, *solver_options;
  struct ga_fft_plans *fft_plans;
  void *sparse;
} ga_cuda;

static inline ga_cuda *ga_cuda_of(const ga_device *device) { return device->state; }

ga_status ga_driver_open(void);
bool ga_driver_is_fault(int result); /* After one, the context is of no more use. */
ga_status ga_driver_failure(int result, const char *call);

static inline ga_status ga_driver_status(int result, const char *call) {
  return result == 0 ? GA_OK : ga_driver_failure(result, call);
}

#define GA_DRIVER(name, ...) ga_driver_status(ga_driver.name(__VA_ARGS__), #name)

/* Opens LIBRARY from the toolkit that suits this machine. */
ga_status ga_cuda_open_library(ga_library *library);
int ga_cuda_release(void); /* That toolkit's, once a library is open. */

/* The status for a library's failure, whose message has been set. */
ga_status ga_cuda_library_failure(bool blames_memory);

/* For clean-up code: the next wait reports a failure. */
void ga_cuda_note(ga_device *device, int result);

ga_status ga_cuda_open_waiting(ga_device *device);
void ga_cuda_close_waiting(ga_device *device);
ga_status ga_cuda_wait(ga_device *device);
ga_status ga_cuda_wait_for_event(void *event);
ga_status ga_cuda_wait_and_read(ga_device *device, void *to, const void *from, size_t bytes);
ga_status ga_cuda_fetch(ga_device *device, void *to, void *from, size_t bytes, bool clears);
/* Call before queueing work. Waits if the host is far ahead of the GPU. */
ga_status ga_cuda_pace(ga_device *device);

ga_status ga_cuda_upload(ga_device *device, void *to, const void *from, size_t bytes);
ga_status ga_cuda_download(ga_device *device, void *to, const void *from, size_t bytes);
void ga_cuda_close_staging(ga_device *device);

extern const ga_event_backend ga_cuda_events;
extern const ga_sharing_backend ga_cuda_sharing;

ga_status ga_cuda_launch(ga_device *device, ga_kernel kernel, ga_grid grid, void **arguments);
ga_status ga_cuda_send_together(ga_device *device, int count, const ga_command *commands,
                                bool is_recorded);
void ga_cuda_forget_graphs_with_transforms(ga_device *device); /* Before a plan is destroyed. */
void ga_cuda_close_graphs(ga_device *device);

void ga_cuda_plan(const ga_device_info *info, const ga_work *work, ga_plan *plan);

/* These need NVRTC and device->info, but no GPU. */
ga_status ga_cuda_identify_compiler(ga_device *device, ga_text *identity);
ga_status ga_cuda_compile(ga_device *device, const ga_text *source, ga_text *binary);
ga_status ga_cuda_compile_errands(ga_device *device, ga_text *binary);

ga_status ga_cuda_multiply(ga_device *device, const ga_product *product);
void ga_cuda_close_blas(ga_device *device);

ga_status ga_cuda_factor(ga_device *device, const ga_factoring *factoring, int *info);
ga_status ga_cuda_substitute(ga_device *device, const ga_substitution *substitution);
void ga_cuda_close_solver(ga_device *device);

ga_status ga_cuda_transform(ga_device *device, const ga_transform *transform, bool inverse,
                            const void *from, void *to);
/* Whether that would do nothing but launch kernels, which use only memory that lasts. */
bool ga_cuda_can_capture(const ga_device *device, const ga_transform *transform);
/* Destroys the cached plans that are not in use, to give their memory back. */
ga_status ga_cuda_release_fft_plans(ga_device *device);
void ga_cuda_close_fft(ga_device *device);

ga_status ga_cuda_multiply_mixed(ga_device *device, const ga_mixed_product *job);
ga_status ga_cuda_multiply_sparse(ga_device *device, ga_sparse_product *job);
void ga_cuda_close_sparse(ga_device *device);

#endif
