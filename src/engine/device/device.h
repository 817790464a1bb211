/* The interface between the engine and a kind of device. */
#ifndef GA_DEVICE_H
#define GA_DEVICE_H

#include "base/text.h"
#include "base/type.h"
#include "base/util.h"
#include "fused/geometry.h"

typedef enum { GA_MAP, GA_REDUCE, GA_SCAN, GA_COMPACT, GA_INQUIRE } ga_pattern;

/* How far a device may regroup the elements of a reduction or scan. */
typedef enum {
  GA_ORDER_FREE,  /* Exact: any grouping gives the same result. */
  GA_ORDER_FIXED, /* Rounds: the grouping may depend on the shape and the type alone. */
  /* Of floats. Whether it overflows or vanishes on the way depends on the order, so only neighbours
   * may be grouped. It shares its kernel with no other reducer. */
  GA_ORDER_PRODUCT,
  GA_ORDER_SERIAL /* Not associative. */
} ga_order;

/* What a device needs to know of a fused kernel to choose its form and geometry. */
typedef struct {
  ga_pattern pattern;
  ga_order order;
  int64_t count, inner, length, outer;
  int cost;          /* Of one element, in simple instructions. */
  int loaded_bytes;  /* For one element. */
  int widest_bytes;  /* The largest element that is loaded or stored. */
  int aligned_lanes; /* So many neighbours can be moved as one in every access. */
  int element_bytes; /* Of the value that the skeleton receives. */
  int state_bytes;   /* No reducer's state is larger. */
  /* If not 0: elements this far apart are neighbours in an access whose own are far apart. */
  int64_t transposed_step, transposed_length;
  int transposed_accesses;
  /* If not 0: the element of such a load, which runs forwards without jumps. */
  int stageable_bytes;
  /* If not 0: a map accumulates into memory, and each run of so many elements has places of its
   * own. */
  int64_t private_run;
} ga_work;

/* The part of a plan that changes the source text. */
typedef struct {
  const char *skeleton; /* A path below kernels/, with static lifetime. */
  int16_t lanes;        /* Neighbouring elements that are evaluated together. */
  int16_t unroll;       /* Groups of lanes that are loaded before any is evaluated. */
  int16_t items;        /* The skeleton's ITEMS. */
  int16_t variant;      /* The skeleton's VARIANT. */
} ga_form;

/* A brief kernel takes about as long as launching it; an endless one runs a user's loops. */
typedef enum { GA_FINITE, GA_BRIEF, GA_ENDLESS } ga_duration;

/* Of COUNT work items, each of about COST simple instructions. */
static inline ga_duration ga_duration_of(int64_t count, int64_t cost) {
  enum { BRIEF_INSTRUCTIONS = 1 << 25 };
  return count <= BRIEF_INSTRUCTIONS / ga_max(cost, 1) ? GA_BRIEF : GA_FINITE;
}

/* On the cpu device, blocks are the kernel's work items and threads how many may share them. */
typedef struct {
  int64_t blocks;
  int threads;
  int shared_bytes;
  ga_duration duration;
  int64_t cost; /* On the cpu device: of all the items, in simple instructions. */
} ga_grid;

/* For the cpu device: so many ITEMS, over COUNT elements of about COST simple instructions. */
static inline ga_grid ga_cpu_grid(const ga_device_info *info, int64_t items, int64_t count,
                                  int64_t cost) {
  enum { WORTH_A_THREAD = 1 << 17 };
  int64_t total = count <= (INT64_MAX >> 1) / ga_max(cost, 1) ? count * cost : INT64_MAX >> 1;
  return (ga_grid){items, (int)ga_clamp(total / WORTH_A_THREAD, 1, info->multiprocessors), 0,
                   ga_duration_of(count, cost), total};
}

typedef struct {
  ga_form form;
  ga_grid grid;
  ga_tiling tiling;
  size_t scratch_bytes;
  bool zero_scratch;
  bool unaligned_groups; /* A group of lanes may start at any element. */
  bool allows_phases;    /* Work on whole lines may follow the reduction in its kernel. */
  bool stages_load;      /* The skeleton fetches the one transposed load itself. */
} ga_plan;

/* What the source of a kernel's optimised form begins with, on the cpu device. */
#define GA_OPTIMISED_HEADING "#define OPTIMISED 1\n"

/* That form. The recipe is its key on the disk, and the binary is empty unless it is there. */
typedef struct {
  ga_text name, source, recipe, binary;
} ga_optimised_text;

typedef struct ga_kernel {
  void *module, *entry;
  const struct ga_kernel *awaited; /* If it is yet to be compiled: where it will be. */
} ga_kernel;

typedef struct {
  ga_kernel kernel;
  ga_grid grid;
  void *parameters;
  size_t parameter_bytes;
} ga_launch;

typedef enum { GA_AS_STORED, GA_TRANSPOSED, GA_CONJUGATE_TRANSPOSED } ga_orientation;

typedef struct {
  const void *data;
  int64_t leading, page_stride;
  ga_orientation orientation;
} ga_matrix;

/* A dense rows by columns by pages result. */
typedef struct {
  ga_type type;
  int64_t rows, columns, depth, pages;
  ga_matrix left, right;
  void *result;
} ga_product;

/* Each does what the LAPACK routine beside it does. */
typedef enum {
  GA_FACTOR_LU,            /* getrf; the values are int64 pivots. */
  GA_FACTOR_LU_PAGES,      /* getrf on each square page; the values are int32 pivots. */
  GA_FACTOR_CHOLESKY,      /* potrf, on the lower triangle. */
  GA_FACTOR_QR,            /* geqrf; the values are the reflectors' scales. */
  GA_FACTOR_FORM_Q,        /* orgqr, from `count` reflectors. */
  GA_FACTOR_SVD,           /* gesvd, for rows >= columns; `left` has `count` columns. */
  GA_FACTOR_HERMITIAN_EIG, /* syevd; the vectors, if `count` is not 0, replace the matrix. */
  GA_FACTOR_GENERAL_EIG    /* geev; the values are complex, and the vectors go to `right`. */
} ga_factoring_method;

/* All arrays are dense, and the matrix is overwritten. Vectors that are not wanted are NULL. */
typedef struct {
  ga_factoring_method method;
  ga_type type;
  int64_t rows, columns, pages, count;
  void *matrix, *values, *left, *right;
} ga_factoring;

typedef enum {
  GA_BY_UPPER,
  GA_BY_LOWER,
  GA_BY_UNIT_LOWER,
  GA_BY_LU,
  GA_BY_LU_PAGES
} ga_substitution_method;

/* Overwrites the dense order by columns by pages `sides` with the solutions. */
typedef struct {
  ga_substitution_method method;
  ga_type type;
  int64_t order, columns, pages;
  ga_matrix factors;
  const void *pivots;
  void *sides;
} ga_substitution;

/* Complex transforms of a dense array: lengths[0] by ... by count, or if interleaved, count by
 * lengths[0] by ... From a real type, a transform gives only the first lengths[0] / 2 + 1 rows. */
typedef struct {
  ga_type type;
  int rank;
  int64_t lengths[3], count;
  bool interleaved;
} ga_transform;

/* Compressed rows, with int32 starts and places that count from 0. Places ascend in each row. */
typedef struct {
  ga_type type;
  int64_t rows, columns, count;
  void *starts, *places, *values;
} ga_compressed;

/* A sparse matrix times a dense one of so many columns. */
typedef struct {
  ga_compressed left;
  int64_t columns;
  bool is_row_major; /* Both dense matrices are. */
  void *right, *result;
} ga_mixed_product;

/* The result comes with its starts. Once its count is set, make_room gives it the rest. */
typedef struct ga_sparse_product {
  ga_compressed left, right, result;
  ga_status (*make_room)(struct ga_sparse_product *product);
} ga_sparse_product;

/* Events and streams are the driver's handles. */
typedef struct {
  void *(*stream)(const ga_device *device);
  ga_status (*create)(ga_device *device, void **event);
  void (*destroy)(ga_device *device, void *event);
  ga_status (*record)(ga_device *device, void *event, void *stream);
  ga_status (*make_stream_wait)(ga_device *device, void *event, void *stream);
  ga_status (*is_done)(void *event, bool *result);
  ga_status (*wait)(void *event);
  ga_status (*elapsed)(void *start, void *end, double *seconds); /* Both are done. */
} ga_event_backend;

typedef struct {
  /* GA_INVALID unless kernels can reach these bytes. */
  ga_status (*check)(ga_device *device, const void *pointer, size_t bytes);
  /* Waits whatever happens; a failure is left for the next `wait`. */
  void (*drain)(ga_device *device);
  /* Lets an allocation outlive the device, and says how to free it then. */
  ga_status (*disown)(ga_device *device, void *pointer, ga_deleter *deleter, void **context);
  /* Makes the device current on this thread; may be NULL. A failure is left for the next `wait`. */
  void (*select)(ga_device *device);
  /* Lets transfers reach whole pages of host memory directly; both may be NULL. */
  ga_status (*pin)(ga_device *device, void *pages, size_t bytes);
  void (*unpin)(ga_device *device, void *pages);
} ga_sharing_backend;

struct ga_command;

/* Operations are queued in order. The two entries after `launch` may be NULL. */
typedef struct {
  const char *name;
  const char *prelude; /* Below kernels/: what the shared sources need of a device. */
  const ga_event_backend *events;
  const ga_sharing_backend *sharing;
  ga_status (*check_process)(void); /* Whether it can be used after a fork; NULL if always. */
  ga_status (*open)(ga_device *device);
  void (*close)(ga_device *device);
  ga_status (*available_bytes)(ga_device *device, uint64_t *bytes);
  ga_status (*allocate)(ga_device *device, size_t bytes, void **pointer);
  void (*free)(ga_device *device, void *pointer);
  ga_status (*zero)(ga_device *device, void *pointer, size_t bytes);
  ga_status (*upload)(ga_device *device, void *to, const void *from, size_t bytes);
  ga_status (*download)(ga_device *device, void *to, const void *from, size_t bytes);
  /* NULL unless kernels can work in the host's MEMORY, which this prepares for them. A transfer
   * from there to the same place then moves nothing. */
  void (*adopt)(void *memory, size_t bytes);
  /* May be NULL. A quicker way for a few bytes, which it can also clear; or GA_UNSUPPORTED. */
  ga_status (*fetch)(ga_device *device, void *to, void *from, size_t bytes, bool clears);
  ga_status (*wait)(ga_device *device);
  void (*plan)(const ga_device_info *info, const ga_work *work, ga_plan *plan);
  /* Names everything but the source that decides what `compile` makes. */
  ga_status (*identify_compiler)(ga_device *device, ga_text *identity);
  ga_status (*compile)(ga_device *device, const ga_text *source, ga_text *binary);
  ga_status (*load)(ga_device *device, const ga_text *binary, const char *name, ga_kernel *kernel);
  void (*unload)(ga_device *device, ga_kernel kernel);
  ga_status (*launch)(ga_device *device, ga_kernel kernel, ga_grid grid, void *parameters);
  /* Sends all as one, or with GA_UNSUPPORTED, none. None of them is a transfer. */
  ga_status (*send_together)(ga_device *device, int count, const struct ga_command *commands,
                             bool is_recorded);
  ga_status (*release_caches)(ga_device *device);
  ga_status (*multiply)(ga_device *device, const ga_product *product);
  /* INFO is LAPACK's, and never negative. It is 0 for pages. */
  ga_status (*factor)(ga_device *device, const ga_factoring *factoring, int *info);
  ga_status (*substitute)(ga_device *device, const ga_substitution *substitution);
  ga_status (*transform)(ga_device *device, const ga_transform *transform, bool inverse,
                         const void *from, void *to);
  ga_status (*multiply_mixed)(ga_device *device, const ga_mixed_product *product);
  ga_status (*multiply_sparse)(ga_device *device, ga_sparse_product *product);
} ga_backend;

extern const ga_backend ga_cpu_backend, ga_cuda_backend;

/* A piece of device memory. Closing the device frees it and clears the pointer. */
typedef struct {
  void *pointer;
  size_t bytes;
  ga_link link;
} ga_memory;

/* Anything else that cannot outlast its device, such as a user's module or a texture. */
typedef struct ga_resource {
  void (*destroy)(ga_device *device, struct ga_resource *resource);
  ga_link link;
} ga_resource;

enum { GA_COUNTERS = 8192 };

/* The size of the expression that schedule/cut.c counted last. ROOT is NULL once that has changed.
 */
typedef struct {
  const ga_array *root;
  uint64_t mark;
  int operations, views, buffers;
  int undecided; /* The values that may be real or complex. */
  uint32_t least_hash;
} ga_census;

struct ga_device {
  const ga_backend *backend;
  void *state; /* The backend's own. */
  ga_device_info info;
  ga_stats stats;
  bool closed;
  int64_t references; /* The opener's, and one for each array and buffer. */
  ga_link memory, resources;
  int *flags;
  int *replay_flags; /* These can stay up for a while, during which other kernels run. */
  bool has_unconfirmed_replays;
  unsigned *counters;
  const volatile int *stop; /* See ga_geometry. */
  uint64_t memory_limit;
  double effort;  /* See ga_device_effort. */
  uint64_t waits; /* Like the stats: how often the host needed a result to go on. */
  struct ga_pool *pool;
  struct ga_queue *queue;

  /* Kept here for the layers above. */
  struct ga_kernel_cache *kernel_cache;
  ga_status (*describe_optimised)(ga_device *device, ga_kernel kernel, ga_optimised_text *text);
  void (*keep_on_disk)(const ga_text *recipe, const ga_text *binary);
  struct ga_novelty *novelty;
  ga_link buffers, deferred, reductions;
  struct loan_record *returned_loans;
  ga_array *spare_nodes;
  uint64_t visits;
  ga_census census;
  uint64_t churn; /* Bytes allocated or abandoned since upkeep/reclaim.c last tidied. */
  struct ga_uploads *uploads;
  struct ga_systems *systems;
  struct ga_sparse_operands *sparse_operands;
  /* While work is being recorded. A command that is NULL stands for work that is no command. */
  struct ga_tape *tape;
  void (*write_to_tape)(struct ga_tape *tape, const struct ga_command *work);
  bool is_short_of_memory;
  bool wants_recurring_blocks; /* See ga_pool_take. */
  bool last_answer;            /* To a test of a scalar. */
  /* While profiled: the caller's place now, and if not 0, 1 + the place that pays instead. */
  int (*locate)(void);
  int payer;
};

ga_status ga_device_create(const char *kind, int index, ga_device **result);
void ga_device_shut_down(ga_device *device);
void ga_device_release(ga_device *device);

/* DESTROY runs once: when the resource is dropped or the device closes, whichever comes first. */
void ga_device_adopt(ga_device *device, ga_resource *resource);
void ga_device_drop(ga_device *device, ga_resource *resource);

/* GA_CLOSED unless the device is open. */
ga_status ga_device_check(const ga_device *device);

/* Work that replaces a variable may wait only if it will surely fit: else a lack of memory would be
 * found when the old value has gone. */
static inline bool ga_has_ample_room(const ga_device *device, int64_t bytes) {
  enum { MARGIN = 16 };
  return device->stats.bytes_in_use + MARGIN * (uint64_t)bytes <= device->memory_limit / 2;
}

/* Memory, with checks and counting. Work on it goes through device/queue.h. */
uint64_t ga_device_room(const ga_device *device); /* The bytes that the memory limit leaves. */
void ga_device_count_bytes(ga_device *device, size_t bytes); /* As being in use. */

ga_status ga_device_allocate(ga_device *device, size_t bytes, ga_memory *memory);
void ga_device_free(ga_device *device, ga_memory *memory);

#endif
