/* The public C interface of the gpuarray engine.
 *
 * An array is an immutable, reference-counted value with Octave's semantics. Its shape and class
 * are known at once; its data is computed when something needs it. Functions that make an array
 * write a new reference to *result, which the caller releases; on failure they write nothing and
 * change nothing. Dimensions and host subscripts count from 0. Use a device from one thread.
 */
#ifndef GPUARRAY_H
#define GPUARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors ---- */

typedef enum {
  GA_OK,
  GA_INVALID,       /* Host Octave refuses these arguments too. */
  GA_UNSUPPORTED,   /* Valid, but not implemented on this device. */
  GA_OUT_OF_MEMORY, /* On the device or on the host. */
  GA_TOO_LARGE,     /* More elements or dimensions than any array can have. */
  GA_NO_DEVICE,     /* The device, or a library or compiler that it needs, is missing. */
  GA_DEVICE_ERROR,  /* The driver, a library or the compiler failed. */
  GA_KERNEL_FAULT,  /* A kernel faulted, so all on the device is lost: close it. */
  GA_CLOSED,        /* The array's device has been closed. */
  GA_INTERRUPTED,   /* See ga_watch_interrupts. */
  GA_AGAIN          /* Internal to the engine; never returned. */
} ga_status;

/* Describes this thread's latest failure. */
const char *ga_error_message(void);

/* While *REQUESTS is positive, waits and long loops end with GA_INTERRUPTED, which like any failure
 * changes no array. A signal handler may set it. Call this before opening a device. */
void ga_watch_interrupts(const volatile int *requests);

/* ---- Element types and shapes ---- */

typedef enum {
  GA_BOOL,
  GA_INT8,
  GA_INT16,
  GA_INT32,
  GA_INT64,
  GA_UINT8,
  GA_UINT16,
  GA_UINT32,
  GA_UINT64,
  GA_SINGLE,
  GA_DOUBLE,
  GA_COMPLEX_SINGLE,
  GA_COMPLEX_DOUBLE,
  GA_TYPE_COUNT
} ga_type;

size_t ga_type_size(ga_type type);
const char *ga_type_class(ga_type type); /* Octave's name: "double" for complex double too. */
bool ga_type_is_integer(ga_type type);
bool ga_type_is_float(ga_type type); /* Real or complex. */
bool ga_type_is_complex(ga_type type);
ga_type ga_type_real(ga_type type);
ga_type ga_type_complex(ga_type type); /* Complex double for all but single. */

enum { GA_MAX_DIMS = 32 };

/* An array's shape has at least two dimensions, and no trailing ones beyond those. */
typedef struct {
  int ndims;
  int64_t dims[GA_MAX_DIMS];
} ga_shape;

/* ---- Devices ---- */

typedef struct ga_device ga_device;

typedef struct {
  bool is_gpu;
  int index;
  char name[256];
  int capability_major, capability_minor;
  int multiprocessors;
  int shared_bytes_per_block;
  uint64_t total_bytes;

  /* Only reported, and 0 on the cpu device. The driver's version is 1000 major + 10 minor. */
  int threads_per_block, block_extents[3], grid_extents[3], simd_width, clock_khz;
  int compute_mode, overlaps_transfers, has_timeout, maps_host_memory, driver_version;
} ga_device_info;

typedef struct {
  uint64_t launches, compiles, bytes_to_device, bytes_to_host, bytes_in_use, peak_bytes;
} ga_stats;

/* The number of usable GPUs; 0 where there is no driver. */
int ga_gpu_count(void);

/* Describes a GPU without opening it. */
ga_status ga_gpu_describe(int index, ga_device_info *info);

/* The version of CUDA that the run-time compiler belongs to. */
ga_status ga_toolkit_version(int *major, int *minor);

/* Whether compiled kernels can be kept on disk. Makes the folder if it is missing. */
bool ga_disk_cache_is_usable(void);

/* KIND is "cuda" or "cpu" in any letter case. NULL or "" picks cuda where there is a GPU. */
ga_status ga_device_open(const char *kind, int index, ga_device **result);

/* Frees all device memory. Arrays that are still alive can only be queried and released. */
void ga_device_close(ga_device *device);

const ga_device_info *ga_device_describe(const ga_device *device);
ga_status ga_device_available_bytes(ga_device *device, uint64_t *bytes);
ga_stats ga_device_stats(const ga_device *device);
void ga_device_reset_stats(ga_device *device);

/* Computes every held array that was never computed, then waits for the device. */
ga_status ga_device_finish(ga_device *device);

/* For after GA_OUT_OF_MEMORY: drops caches, and gives small arrays that keep large ones' memory
 * alive their own. True if trying again may help. */
bool ga_device_reclaim(ga_device *device);

/* ---- Arrays ---- */

typedef struct ga_array ga_array;

ga_array *ga_retain(ga_array *array);
void ga_release(ga_array *array); /* Accepts NULL. */

ga_device *ga_device_of(const ga_array *array);
const ga_shape *ga_shape_of(const ga_array *array);
int64_t ga_numel(const ga_array *array);

/* The class is final, but whether the type is complex can change until ga_settle. */
ga_type ga_type_of(const ga_array *array);

/* Makes the type complex exactly if the host's result would be, computing what that takes. */
ga_status ga_settle(ga_array *array);

/* Starts computing a deferred array, and keeps the result. */
ga_status ga_evaluate(ga_array *array);

/* DATA is dense and column-major; complex elements are interleaved. */
ga_status ga_upload(ga_device *device, ga_type type, const ga_shape *shape, const void *data,
                    ga_array **result);

/* Call ga_settle first: DATA must have room for the settled type. */
ga_status ga_download(ga_array *array, void *data);

/* Every element is *VALUE. Takes no memory until it is assigned to. */
ga_status ga_constant(ga_device *device, ga_type type, const ga_shape *shape, const void *value,
                      ga_array **result);

/* The int64 values FIRST, FIRST + 1, ... in column-major order. Takes no memory. */
ga_status ga_iota(ga_device *device, const ga_shape *shape, int64_t first, ga_array **result);

/* ---- Sharing memory with other code ---- */

/* Where an array's elements lie. Element (i, j, ...) is data[i * strides[0] + j * strides[1] +
 * ...]; strides may be negative or zero. Complex elements are interleaved, and logical ones 0 or 1.
 */
typedef struct {
  void *data;
  ga_type type;
  ga_shape shape;
  int64_t strides[GA_MAX_DIMS];
} ga_layout;

/* Fills in a layout that is dense and column-major. */
void ga_dense_layout(void *data, ga_type type, const ga_shape *shape, ga_layout *layout);

/* A dense array whose elements are not set, to be borrowed for writing. */
ga_status ga_allocate(ga_device *device, ga_type type, const ga_shape *shape, ga_array **result);

typedef enum {
  GA_READ,            /* As the array lies. */
  GA_READ_CONTIGUOUS, /* Dense and column-major. */
  GA_WRITE            /* The same, in memory that nothing else reads. */
} ga_access;

typedef struct {
  ga_layout layout; /* The data of an empty array is NULL. */
  void *base;       /* The start of the allocation, */
  int64_t offset;   /* and the elements between it and the data. */
  bool is_contiguous;
  void *stream; /* The CUstream on which the data is computed; NULL on the cpu device. */
} ga_loan;

/* Until the loan is given back its memory stays, even if the device is closed, and the engine does
 * not write to it. GA_WRITE first replaces *ARRAY by a copy if anything else could see a write. */
ga_status ga_borrow(ga_array **array, ga_access access, const ga_loan **result);

/* Work on the memory must be done by now, or be ahead of whatever the device's stream does next.
 * Accepts NULL, and may be called from any thread. */
void ga_give_back(const ga_loan *loan);

/* Replaces *ARRAY by a copy if it is a view of memory that other code may write to. */
ga_status ga_snapshot(ga_array **array);

/* Of the engine's functions, a deleter may call only ga_release and ga_give_back. */
typedef void (*ga_deleter)(void *context);

/* Takes over memory that nothing else will write to. DELETER is called exactly once, after all work
 * on the memory: when the last array that reads it goes, the device closes, or the process exits.
 * Its library stays loaded until then. After a failure it is not called. */
ga_status ga_wrap_owned(ga_device *device, const ga_layout *layout, ga_deleter deleter,
                        void *context, ga_array **result);

/* Another view of the memory in which BASE lies, and which it keeps alive. */
ga_status ga_wrap_view(ga_array *base, const ga_layout *layout, ga_array **result);

/* Reads memory that its owner keeps, and may go on writing to. The engine never writes to it and
 * never defers reading it. RELEASE is NULL, or is called when a deleter would be. */
ga_status ga_wrap_borrowed(ga_device *device, const ga_layout *layout, ga_deleter release,
                           void *context, ga_array **result);

/* DLPack 1, and the form from before it had versions. An exported tensor is a loan, which its
 * deleter gives back. An import that succeeds takes over the duty to call the tensor's deleter. */
struct DLManagedTensorVersioned;
struct DLManagedTensor;

ga_status ga_to_dlpack(ga_array **array, ga_access access,
                       struct DLManagedTensorVersioned **result);
ga_status ga_to_legacy_dlpack(ga_array **array, ga_access access, struct DLManagedTensor **result);
ga_status ga_from_dlpack(ga_device *device, struct DLManagedTensorVersioned *tensor,
                         ga_array **result);
ga_status ga_from_legacy_dlpack(ga_device *device, struct DLManagedTensor *tensor,
                                ga_array **result);

/* ---- Sharing order with other code ---- */

/* The device's CUstream, which is in order with CUDA's default stream. NULL on the cpu device. */
void *ga_device_stream(const ga_device *device);

/* Waits for what is queued, and computes nothing that is deferred. */
ga_status ga_device_wait(ga_device *device);

/* After its device is closed, an event can only be released. */
typedef struct ga_event ga_event;

ga_status ga_event_create(ga_device *device, ga_event **result);
void ga_event_release(ga_event *event); /* Accepts NULL. */

/* From and to a CUevent; a wrapped one remains its maker's. These need a GPU. */
ga_status ga_event_wrap(ga_device *device, void *handle, ga_event **result);
ga_status ga_event_handle(const ga_event *event, void **handle);

/* STREAM is a CUstream. On the device's own, every held array is computed ahead of the event. */
ga_status ga_event_record(ga_event *event, void *stream);

/* What is queued on STREAM from now on waits for the event. The host does not. */
ga_status ga_stream_wait(void *stream, ga_event *event);

ga_status ga_event_is_done(ga_event *event, bool *result);
ga_status ga_event_wait(ga_event *event);

/* Waits for both. */
ga_status ga_event_elapsed(ga_event *start, ga_event *end, double *seconds);

/* ---- Constructors ---- */

ga_status ga_eye(ga_device *device, ga_type type, const ga_shape *shape, ga_array **result);

/* A row of COUNT elements FIRST, FIRST + STEP, ..., of which the last is exactly LAST. */
ga_status ga_range(ga_device *device, ga_type type, double first, double step, double last,
                   int64_t count, ga_array **result);

/* A row for each element of FIRST and LAST, which have equally many or one. SYMMETRIC rows
 * are computed inwards from both ends. */
ga_status ga_linspace(ga_array *first, ga_array *last, int64_t count, bool symmetric,
                      ga_array **result);

/* Philox4x32-10. A draw that succeeds advances the counter, which is below the period. */
typedef struct {
  uint64_t seed;
  int64_t counter;
} ga_generator;

#define GA_GENERATOR_PERIOD ((int64_t)1 << 62)

typedef enum { GA_UNIFORM, GA_NORMAL, GA_EXPONENTIAL } ga_distribution;

ga_status ga_random(ga_device *device, ga_generator *generator, ga_distribution distribution,
                    ga_type type, const ga_shape *shape, ga_array **result);
ga_status ga_random_integers(ga_device *device, ga_generator *generator, int64_t least,
                             int64_t most, ga_type type, const ga_shape *shape, ga_array **result);

/* A row of COUNT different numbers from 1 to MOST. */
ga_status ga_random_permutation(ga_device *device, ga_generator *generator, int64_t most,
                                int64_t count, ga_type type, ga_array **result);

/* ---- Element-wise operations ---- */

typedef struct ga_op ga_op;

/* The table of operations. Those that are not public are not Octave functions. */
int ga_op_count(void);
const ga_op *ga_op_at(int index);
const ga_op *ga_op_find(const char *name); /* NULL if there is none. */
const char *ga_op_name(const ga_op *op);
int ga_op_arity(const ga_op *op);
bool ga_op_is_public(const ga_op *op);

/* Applies OP with broadcasting and Octave's rules for classes. */
ga_status ga_apply(const ga_op *op, ga_array *const *operands, ga_array **result);

/* Converts to TYPE's class as Octave's function of that name does: complex stays complex. */
ga_status ga_cast(ga_array *array, ga_type type, ga_array **result);

/* A column of TYPE that shares the array's bytes. */
ga_status ga_reinterpret(ga_array *array, ga_type type, ga_array **result);

/* The array as the condition of an `if`. */
ga_status ga_is_true(ga_array *array, bool *result);

/* ---- Rearranging ---- */

ga_status ga_reshape(ga_array *array, const ga_shape *shape, ga_array **result);
ga_status ga_permute(ga_array *array, int count, const int *order, ga_array **result);
ga_status ga_transpose(ga_array *array, bool conjugate, ga_array **result);
ga_status ga_circshift(ga_array *array, int count, const int64_t *shifts, ga_array **result);
ga_status ga_repmat(ga_array *array, const ga_shape *copies, ga_array **result);

/* COUNTS has one number of copies for all positions along DIM, or one for each. */
ga_status ga_repeat(ga_array *array, int dim, ga_array *counts, ga_array **result);

/* DIAGONAL is 0 for the main one, and positive above it. */
ga_status ga_triangle(ga_array *matrix, bool upper, int64_t diagonal, ga_array **result);
ga_status ga_diagonal_of(ga_array *matrix, int64_t diagonal, ga_array **result);
ga_status ga_diagonal_matrix(ga_array *vector, int64_t diagonal, const ga_shape *shape,
                             ga_array **result);
ga_status ga_kron(ga_array *left, ga_array *right, ga_array **result);

/* BRACKETS selects the rule of [a, b] and [a; b], which skips more empty pieces than cat does. */
ga_status ga_concatenate(int dim, bool brackets, int count, ga_array *const *pieces,
                         ga_array **result);

/* ---- Indexing ---- */

typedef enum { GA_COLON, GA_RANGE, GA_LIST, GA_ARRAY } ga_subscript_kind;

typedef struct {
  ga_subscript_kind kind;
  ga_shape shape;      /* GA_RANGE and GA_LIST: the subscript's own shape. */
  int64_t first, step; /* GA_RANGE. */
  const int64_t *list; /* GA_LIST: host memory. */
  ga_array *array;     /* GA_ARRAY: a mask, or numbers that count from 1. */
} ga_subscript;

ga_status ga_index(ga_array *array, int count, const ga_subscript *subscripts, ga_array **result);

/* Replaces *TARGET by the array with VALUE assigned, in place where nothing else can tell. VALUE
 * is converted to the target's class. The array grows as needed, and the last of repeated
 * subscripts wins. */
ga_status ga_assign(ga_array **target, int count, const ga_subscript *subscripts, ga_array *value);

ga_status ga_delete(ga_array *array, int count, const ga_subscript *subscripts, ga_array **result);

/* Crops, or pads with zeros. */
ga_status ga_resize(ga_array *array, const ga_shape *shape, ga_array **result);

/* The positions, as doubles that count from 1, of the nonzero elements. */
ga_status ga_find(ga_array *array, ga_array **result);

/* The first or the last MOST of them. */
ga_status ga_find_some(ga_array *array, int64_t most, bool last, ga_array **result);

/* Between positions in SHAPE and COUNT subscripts, of which ga_ind2sub gives the one along DIM. */
ga_status ga_sub2ind(const ga_shape *shape, int count, ga_array *const *subscripts,
                     ga_array **result);
ga_status ga_ind2sub(const ga_shape *shape, int count, int dim, ga_array *positions,
                     ga_array **result);

/* ---- Reductions, scans and sorting ---- */

typedef enum {
  GA_SUM, /* Integers and logicals give double. */
  GA_PROD,
  GA_SUM_NATIVE, /* Integers keep their class and saturate. */
  GA_PROD_NATIVE,
  GA_SUM_SQUARES, /* Of the magnitudes. */
  GA_MIN,         /* NaN loses to every number. */
  GA_MAX,
  GA_MIN_OR_NAN, /* NaN wins. */
  GA_MAX_OR_NAN,
  GA_ANY,
  GA_ALL
} ga_reduction;

/* As DIM: the first dimension that is not 1. */
enum { GA_DEFAULT_DIM = -1 };

/* POSITIONS may be NULL. With minima and maxima it receives doubles that count from 1. */
ga_status ga_reduce(ga_reduction reduction, ga_array *array, int dim, ga_array **result,
                    ga_array **positions);
ga_status ga_scan(ga_reduction reduction, ga_array *array, int dim, ga_array **result,
                  ga_array **positions);
ga_status ga_nnz(ga_array *array, ga_array **result);

/* To reduce several dimensions at once: moves the elements of all DIMS, which ascend, into the
 * first of them, and leaves the others with extent 1. */
ga_status ga_merge_dims(ga_array *array, int count, const int *dims, ga_array **result);

/* To omit NaN from a sum or product. */
ga_status ga_replace_nan(ga_array *array, double number, ga_array **result);

ga_status ga_reverse(ga_array *array, int dim, ga_array **result);
ga_status ga_diff(ga_array *array, int64_t order, int dim, ga_array **result);
ga_status ga_dot(ga_array *left, ga_array *right, int dim, ga_array **result);

/* The P-norm of each line of a float array. P is not negative, or is -Inf. */
ga_status ga_norm(ga_array *array, double p, int dim, ga_array **result);

/* The largest 1-norm of a line: a matrix's 1-norm for DIM 0, and its Inf-norm for DIM 1. */
ga_status ga_largest_line_sum(ga_array *matrix, int dim, ga_array **result);

ga_status ga_mean(ga_array *array, int dim, bool omit_nan, ga_array **result);
ga_status ga_median(ga_array *array, int dim, bool omit_nan, ga_array **result);
ga_status ga_mode(ga_array *array, int dim, ga_array **result, ga_array **frequency);

/* WEIGHTS is NULL, or has an element for each position along DIM. Without them, the divisor is one
 * less than the count if UNBIASED. */
ga_status ga_variance(ga_array *array, int dim, bool omit_nan, bool unbiased, ga_array *weights,
                      ga_array **result, ga_array **mean);

/* Stable; NaN sorts above everything. POSITIONS may be NULL. */
ga_status ga_sort(ga_array *array, int dim, bool descending, ga_array **result,
                  ga_array **positions);

/* The positions that sort the rows by COLUMNS, which count from 1 and descend where negative. */
ga_status ga_row_order(ga_array *matrix, int64_t count, const int64_t *columns, ga_array **result);

/* Whether sorting the rows by all columns would move none, as a logical scalar. */
ga_status ga_rows_are_sorted(ga_array *matrix, bool descending, ga_array **result);

/* COUNT elements of each sorted line: those at FIRST, FIRST + STEP, ... */
ga_status ga_nth_elements(ga_array *array, int dim, int64_t first, int64_t step, int64_t count,
                          ga_array **result);

/* For each value, the position from 1 of the last entry of the sorted, real TABLE that it does not
 * precede, or 0. If EXACT, also 0 unless that entry equals the value. */
ga_status ga_lookup(ga_array *table, ga_array *values, bool exact, ga_array **result);

/* Counts each line's elements between ascending EDGES. *BINS gets each element's bin, or 0. */
ga_status ga_histogram(ga_array *array, ga_array *edges, int dim, ga_array **counts,
                       ga_array **bins);

/* Octave's accumarray for GA_SUM, GA_MIN and GA_MAX. SUBSCRIPTS has a row for each value and counts
 * from 1; SHAPE may be NULL. Sums are added in no fixed order. */
ga_status ga_accumulate(ga_reduction reduction, ga_array *subscripts, ga_array *values,
                        const ga_shape *shape, double fill, ga_array **result);

/* ---- Linear algebra and Fourier transforms ---- */

ga_status ga_matmul(ga_array *left, ga_array *right, ga_array **result);

/* Products of pages, which broadcast along the dimensions after the second. */
ga_status ga_page_matmul(ga_array *left, ga_array *right, ga_array **result);

/* What follows answers GA_UNSUPPORTED for matrices that are empty or not finite. */

/* RCOND is the reciprocal condition number; for pages, the least. It is certain to have been
 * estimated only if the matrix is singular to machine precision. */
typedef struct {
  bool is_singular;
  double rcond;
} ga_condition;

/* MATRIX \ SIDES: the least-squares solution of least norm where there is no single exact one. */
ga_status ga_solve(ga_array *matrix, ga_array *sides, ga_condition *condition, ga_array **result);
ga_status ga_inverse(ga_array *matrix, ga_condition *condition, ga_array **result);

/* The same for square pages, none of which is exactly singular. */
ga_status ga_page_solve(ga_array *matrix, ga_array *sides, ga_condition *condition,
                        ga_array **result);
ga_status ga_page_inverse(ga_array *matrix, ga_condition *condition, ga_array **result);

/* For a scalar EXPONENT that is a whole number. */
ga_status ga_matrix_power(ga_array *matrix, ga_array *exponent, ga_condition *condition,
                          ga_array **result);
ga_status ga_determinant(ga_array *matrix, ga_array **result);
ga_status ga_rcond(ga_array *matrix, ga_array **result);

/* A TOLERANCE of 0 selects the default. */
ga_status ga_pseudoinverse(ga_array *matrix, double tolerance, ga_array **result);

/* FAILED_AT is 0, or the order of the first leading block that is not positive definite. The result
 * is then the factor of the block before it. */
ga_status ga_cholesky(ga_array *matrix, bool lower, int64_t *failed_at, ga_array **result);

typedef enum {
  GA_LU_PACKED,   /* Both triangles in one matrix. */
  GA_LU_PERMUTED, /* P' * L and U. */
  GA_LU_MATRIX,   /* L, U and P. */
  GA_LU_VECTOR    /* L, U and the order of the rows. */
} ga_lu_form;

ga_status ga_lu(ga_array *matrix, ga_lu_form form, ga_array *results[3]);
ga_status ga_qr(ga_array *matrix, bool economy, ga_array **q, ga_array **r);

/* VALUES is a column. U and V are both NULL, or neither; VECTORS may be NULL. */
ga_status ga_svd(ga_array *matrix, bool economy, ga_array **values, ga_array **u, ga_array **v);
ga_status ga_eig(ga_array *matrix, ga_array **values, ga_array **vectors);

/* Transforms along RANK adjacent dimensions, beginning with FIRST_DIM. */
ga_status ga_fft(ga_array *array, int first_dim, int rank, bool inverse, ga_array **result);

/* Replaces the second half of such a spectrum by the conjugate mirror image of the first. */
ga_status ga_mirror_spectrum(ga_array *array, int first_dim, int rank, ga_array **result);

typedef enum { GA_FULL, GA_SAME, GA_VALID } ga_convolution_part;

/* Octave's convn. */
ga_status ga_convolve(ga_array *array, ga_array *weights, ga_convolution_part part,
                      ga_array **result);

/* Octave's filter along DIM. INITIAL_STATE and FINAL_STATE may be NULL. */
ga_status ga_filter(ga_array *numerator, ga_array *denominator, ga_array *array,
                    ga_array *initial_state, int dim, ga_array **result, ga_array **final_state);

/* One dimension of a grid, and the coordinates along it at which values are wanted. */
typedef struct {
  ga_array *points; /* Real and strictly ascending. NULL stands for 1, 2, ... */
  double first, last;
  double step; /* If not 0, point k is within a quarter step of first + k * step. */
  ga_array *queries;
} ga_grid_axis;

enum { GA_MOST_GRID_DIMS = 8 };

/* The formulas of interpn and of interp2, which differ in rounding and at infinities. */
typedef enum { GA_BY_WEIGHTS, GA_BY_DIFFERENCES } ga_blending;

/* Linear interpolation, with an axis for each dimension. OUTSIDE is the value beyond the grid. */
ga_status ga_interpolate(ga_array *values, const ga_grid_axis *axes, ga_blending blending,
                         ga_array *outside, ga_array **result);

/* ---- Sparse matrices ---- */

/* An immutable, reference-counted matrix of logical, double or complex double elements. Its extents
 * and its number of nonzeros are below 2^31; larger ones are GA_UNSUPPORTED. */
typedef struct ga_sparse ga_sparse;

ga_sparse *ga_sparse_retain(ga_sparse *matrix);
void ga_sparse_release(ga_sparse *matrix); /* Accepts NULL. */
const ga_shape *ga_sparse_shape(const ga_sparse *matrix);

/* A settled column of the nonzero elements in some order, which belongs to the matrix. */
ga_array *ga_sparse_values(const ga_sparse *matrix);

/* Compressed columns in host memory: where each column starts and the last ends, and each element's
 * row. Rows ascend within a column. */
ga_status ga_sparse_upload(ga_device *device, ga_type type, const ga_shape *shape,
                           const int64_t *starts, const int64_t *rows, const void *values,
                           ga_sparse **result);
ga_status ga_sparse_download(ga_sparse *matrix, int64_t *starts, int64_t *rows, void *values);

ga_status ga_sparse_from_full(ga_array *matrix, ga_sparse **result);
ga_status ga_sparse_to_full(ga_sparse *matrix, ga_array **result);

/* ROWS and COLUMNS count from 1; SHAPE may be NULL. Values for one place are summed in no fixed
 * order, unless LAST_WINS. */
ga_status ga_sparse_assemble(ga_array *rows, ga_array *columns, ga_array *values,
                             const ga_shape *shape, bool last_wins, ga_sparse **result);

/* The reverse, as columns in column-major order. */
ga_status ga_sparse_find(ga_sparse *matrix, ga_array **rows, ga_array **columns, ga_array **values);

ga_status ga_sparse_transpose(ga_sparse *matrix, bool conjugate, ga_sparse **result);
ga_status ga_sparse_block(ga_sparse *matrix, int64_t first_row, int64_t first_column,
                          const ga_shape *shape, ga_sparse **result);
ga_status ga_sparse_triangle(ga_sparse *matrix, bool upper, int64_t diagonal, ga_sparse **result);

/* A matrix's diagonal, or the matrix that has a vector there. */
ga_status ga_sparse_diag(ga_sparse *matrix, int64_t diagonal, ga_sparse **result);

/* Applies OP to the nonzero elements alone. SCALAR, unless NULL, is its second operand. */
ga_status ga_sparse_apply(const ga_op *op, ga_sparse *matrix, ga_array *scalar, ga_sparse **result);

/* Element by element, for operands of one size. */
ga_status ga_sparse_plus(ga_sparse *left, ga_sparse *right, ga_sparse **result);
ga_status ga_sparse_times(ga_sparse *left, ga_sparse *right, ga_sparse **result);
ga_status ga_sparse_times_full(ga_sparse *left, ga_array *right, ga_sparse **result);

ga_status ga_sparse_sum(ga_sparse *matrix, int dim, ga_sparse **result);

ga_status ga_sparse_matmul(ga_sparse *left, ga_sparse *right, ga_sparse **result);
ga_status ga_sparse_matmul_full(ga_sparse *left, ga_array *right, ga_array **result);
ga_status ga_full_matmul_sparse(ga_array *left, ga_sparse *right, ga_array **result);

#ifdef __cplusplus
}
#endif

#endif
