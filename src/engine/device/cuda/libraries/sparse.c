/* Products with sparse matrices through cuSPARSE. */
#include "device/cuda/libraries/blas.h"
#include "device/cuda/memory.h"

static struct {
#define GA_FUNCTION GA_AS_POINTER
#include "device/cuda/libraries/cusparse.def"
#undef GA_FUNCTION
} cusparse;

static const char *const names[] = {
#define GA_FUNCTION GA_AS_NAME
#include "device/cuda/libraries/cusparse.def"
#undef GA_FUNCTION
    NULL};

static ga_library library = {GA_CUSPARSE_FILES, .names = names, .table = &cusparse};

enum { AS_STORED = CUSPARSE_OPERATION_NON_TRANSPOSE };

static ga_status check(int result, const char *call) {
  if (result == 0)
    return GA_OK;
  ga_set_error_message("%s failed: %s", call, cusparse.cusparseGetErrorString(result));
  return result == CUSPARSE_STATUS_INSUFFICIENT_RESOURCES
             ? GA_UNSUPPORTED
             : ga_cuda_library_failure(result == CUSPARSE_STATUS_ALLOC_FAILED);
}

#define CUSPARSE(name, ...) check(cusparse.name(__VA_ARGS__), #name)

static ga_status open_sparse(ga_device *device) {
  ga_cuda *cuda = ga_cuda_of(device);
  if (cuda->sparse)
    return GA_OK;
  GA_TRY(ga_cuda_open_library(&library));
  GA_TRY(CUSPARSE(cusparseCreate, &cuda->sparse));
  ga_status status = CUSPARSE(cusparseSetStream, cuda->sparse, cuda->stream);
  if (status != GA_OK)
    ga_cuda_close_sparse(device);
  return status;
}

void ga_cuda_close_sparse(ga_device *device) {
  ga_cuda *cuda = ga_cuda_of(device);
  if (cuda->sparse)
    ga_cuda_note(device, cusparse.cusparseDestroy(cuda->sparse));
  cuda->sparse = NULL;
}

/* The descriptors of one call. */
typedef struct {
  ga_device *device;
  void *sparse[3], *vectors[2], *matrices[2], *plan;
} descriptors;

static void destroy(descriptors *all) {
  for (int k = 0; k < GA_COUNT(all->sparse); k++)
    if (all->sparse[k])
      ga_cuda_note(all->device, cusparse.cusparseDestroySpMat(all->sparse[k]));
  for (int k = 0; k < 2; k++) {
    if (all->vectors[k])
      ga_cuda_note(all->device, cusparse.cusparseDestroyDnVec(all->vectors[k]));
    if (all->matrices[k])
      ga_cuda_note(all->device, cusparse.cusparseDestroyDnMat(all->matrices[k]));
  }
  if (all->plan)
    ga_cuda_note(all->device, cusparse.cusparseSpGEMM_destroyDescr(all->plan));
}

#define LOCAL_DESCRIPTORS __attribute__((cleanup(destroy)))

static ga_status describe(const ga_compressed *matrix, void **descriptor) {
  return CUSPARSE(cusparseCreateCsr, descriptor, matrix->rows, matrix->columns, matrix->count,
                  matrix->starts, matrix->places, matrix->values, CUSPARSE_INDEX_32I,
                  CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, ga_cuda_data_type(matrix->type));
}

/* Never null, which to the library asks for a size. */
static ga_status reserve(ga_device *device, size_t bytes, ga_scratch *scratch) {
  return ga_scratch_allocate(device, bytes ? bytes : 1, scratch);
}

/* A graph can use only memory that lasts. */
static ga_status find_workspace(ga_device *device, size_t bytes, ga_scratch *scratch, void **work) {
  bool fits = bytes <= ga_cuda_workspace_bytes(device);
  if (!fits && ga_cuda_of(device)->is_capturing)
    return GA_UNSUPPORTED;
  GA_TRY(fits ? ga_cuda_open_workspace(device) : reserve(device, bytes, scratch));
  *work = fits ? ga_cuda_of(device)->workspace : scratch->memory.pointer;
  return GA_OK;
}

static ga_status multiply_vector(descriptors *all, const ga_mixed_product *job, const void *one,
                                 const void *zero) {
  void *handle = ga_cuda_of(all->device)->sparse;
  int type = ga_cuda_data_type(job->left.type);
  GA_LOCAL_SCRATCH ga_scratch scratch = {0};
  void *work = NULL;
  size_t bytes = 0;
  GA_TRY(CUSPARSE(cusparseCreateDnVec, &all->vectors[0], job->left.columns, job->right, type));
  GA_TRY(CUSPARSE(cusparseCreateDnVec, &all->vectors[1], job->left.rows, job->result, type));
  GA_TRY(CUSPARSE(cusparseSpMV_bufferSize, handle, AS_STORED, one, all->sparse[0], all->vectors[0],
                  zero, all->vectors[1], type, CUSPARSE_SPMV_ALG_DEFAULT, &bytes));
  GA_TRY(find_workspace(all->device, bytes, &scratch, &work));
  return CUSPARSE(cusparseSpMV, handle, AS_STORED, one, all->sparse[0], all->vectors[0], zero,
                  all->vectors[1], type, CUSPARSE_SPMV_ALG_DEFAULT, work);
}

static ga_status describe_full(const ga_mixed_product *job, int64_t rows, void *data,
                               void **descriptor) {
  return CUSPARSE(cusparseCreateDnMat, descriptor, rows, job->columns,
                  job->is_row_major ? job->columns : rows, data, ga_cuda_data_type(job->left.type),
                  job->is_row_major ? CUSPARSE_ORDER_ROW : CUSPARSE_ORDER_COL);
}

static ga_status multiply_matrix(descriptors *all, const ga_mixed_product *job, const void *one,
                                 const void *zero) {
  void *handle = ga_cuda_of(all->device)->sparse;
  int type = ga_cuda_data_type(job->left.type);
  GA_LOCAL_SCRATCH ga_scratch scratch = {0};
  void *work = NULL;
  size_t bytes = 0;
  GA_TRY(describe_full(job, job->left.columns, job->right, &all->matrices[0]));
  GA_TRY(describe_full(job, job->left.rows, job->result, &all->matrices[1]));
  GA_TRY(CUSPARSE(cusparseSpMM_bufferSize, handle, AS_STORED, AS_STORED, one, all->sparse[0],
                  all->matrices[0], zero, all->matrices[1], type, CUSPARSE_SPMM_ALG_DEFAULT,
                  &bytes));
  GA_TRY(find_workspace(all->device, bytes, &scratch, &work));
  return CUSPARSE(cusparseSpMM, handle, AS_STORED, AS_STORED, one, all->sparse[0], all->matrices[0],
                  zero, all->matrices[1], type, CUSPARSE_SPMM_ALG_DEFAULT, work);
}

ga_status ga_cuda_multiply_mixed(ga_device *device, const ga_mixed_product *job) {
  GA_TRY(open_sparse(device));
  GA_TRY(ga_cuda_pace(device));
  LOCAL_DESCRIPTORS descriptors all = {.device = device};
  _Alignas(16) ga_scalar one = ga_scalar_make(job->left.type, 1, 0);
  _Alignas(16) ga_scalar zero = ga_scalar_make(job->left.type, 0, 0);
  GA_TRY(describe(&job->left, &all.sparse[0]));
  /* The library does not promise that a factor of zero hides a NaN in the result's memory. */
  GA_TRY(device->backend->zero(
      device, job->result, (size_t)(job->left.rows * job->columns) * ga_type_size(job->left.type)));
  return (job->columns == 1 ? multiply_vector : multiply_matrix)(&all, job, &one, &zero);
}

ga_status ga_cuda_multiply_sparse(ga_device *device, ga_sparse_product *job) {
  GA_TRY(open_sparse(device));
  ga_compressed *result = &job->result;
  GA_LOCAL_SCRATCH ga_scratch estimates = {0};
  GA_LOCAL_SCRATCH ga_scratch work = {0};
  LOCAL_DESCRIPTORS descriptors all = {.device = device};
  _Alignas(16) ga_scalar one = ga_scalar_make(result->type, 1, 0);
  _Alignas(16) ga_scalar zero = ga_scalar_make(result->type, 0, 0);
  GA_TRY(describe(&job->left, &all.sparse[0]));
  GA_TRY(describe(&job->right, &all.sparse[1]));
  GA_TRY(describe(result, &all.sparse[2]));
  GA_TRY(CUSPARSE(cusparseSpGEMM_createDescr, &all.plan));

#define PRODUCT                                                                                    \
  ga_cuda_of(device)->sparse, AS_STORED, AS_STORED, &one, all.sparse[0], all.sparse[1], &zero,     \
      all.sparse[2], ga_cuda_data_type(result->type), CUSPARSE_SPGEMM_DEFAULT, all.plan
  size_t bytes = 0;
  GA_TRY(CUSPARSE(cusparseSpGEMM_workEstimation, PRODUCT, &bytes, NULL));
  GA_TRY(reserve(device, bytes, &estimates));
  GA_TRY(CUSPARSE(cusparseSpGEMM_workEstimation, PRODUCT, &bytes, estimates.memory.pointer));
  bytes = 0;
  GA_TRY(CUSPARSE(cusparseSpGEMM_compute, PRODUCT, &bytes, NULL));
  GA_TRY(reserve(device, bytes, &work));
  GA_TRY(CUSPARSE(cusparseSpGEMM_compute, PRODUCT, &bytes, work.memory.pointer));
  GA_TRY(CUSPARSE(cusparseSpMatGetSize, all.sparse[2], &result->rows, &result->columns,
                  &result->count));
  GA_TRY(job->make_room(job));
  if (result->count == 0)
    return device->backend->zero(device, result->starts,
                                 (size_t)(result->rows + 1) * sizeof(int32_t));
  GA_TRY(CUSPARSE(cusparseCsrSetPointers, all.sparse[2], result->starts, result->places,
                  result->values));
  return CUSPARSE(cusparseSpGEMM_copy, PRODUCT);
#undef PRODUCT
}
