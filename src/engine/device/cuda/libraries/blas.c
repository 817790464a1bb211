/* Products, triangular systems and batches of small systems through cuBLAS. */
#include "device/cuda/libraries/blas.h"

#include "device/cuda/memory.h"

static struct {
#define GA_FUNCTION GA_AS_POINTER
#include "device/cuda/libraries/cublas.def"
#undef GA_FUNCTION
} cublas;

static const char *const names[] = {
#define GA_FUNCTION GA_AS_NAME
#include "device/cuda/libraries/cublas.def"
#undef GA_FUNCTION
    NULL};

static ga_library library = {GA_CUBLAS_FILES, .names = names, .table = &cublas};

static ga_status check(int result, const char *call) {
  if (result == 0)
    return GA_OK;
  ga_set_error_message("%s failed: %s", call, cublas.cublasGetStatusString(result));
  return ga_cuda_library_failure(result == CUBLAS_STATUS_ALLOC_FAILED);
}

#define CUBLAS(name, ...) check(cublas.name(__VA_ARGS__), #name)

static ga_status open_blas(ga_device *device) {
  ga_cuda *cuda = ga_cuda_of(device);
  if (cuda->blas)
    return GA_OK;
  GA_TRY(ga_cuda_open_library(&library));
  GA_TRY(ga_cuda_open_workspace(device));
  GA_TRY(CUBLAS(cublasCreate_v2, &cuda->blas));
  ga_status status = CUBLAS(cublasSetStream_v2, cuda->blas, cuda->stream);
  if (status == GA_OK)
    status =
        CUBLAS(cublasSetWorkspace_v2, cuda->blas, cuda->workspace, ga_cuda_workspace_bytes(device));
  if (status != GA_OK)
    ga_cuda_close_blas(device);
  return status;
}

void ga_cuda_close_blas(ga_device *device) {
  ga_cuda *cuda = ga_cuda_of(device);
  if (cuda->blas)
    ga_cuda_note(device, cublas.cublasDestroy_v2(cuda->blas));
  cuda->blas = NULL;
}

ga_status ga_cuda_multiply(ga_device *device, const ga_product *product) {
  GA_TRY(open_blas(device));
  GA_TRY(ga_cuda_pace(device));
  int type = ga_cuda_data_type(product->type);
  /* Plain 32F keeps every bit of single precision: no TF32. */
  int precision =
      ga_type_real(product->type) == GA_SINGLE ? CUBLAS_COMPUTE_32F : CUBLAS_COMPUTE_64F;
  _Alignas(16) ga_scalar one = ga_scalar_make(product->type, 1, 0);
  _Alignas(16) ga_scalar zero = ga_scalar_make(product->type, 0, 0);
  const ga_matrix *left = &product->left;
  const ga_matrix *right = &product->right;
  if (product->pages == 1)
    return CUBLAS(cublasGemmEx_64, ga_cuda_of(device)->blas, ga_cuda_operation(left),
                  ga_cuda_operation(right), product->rows, product->columns, product->depth, &one,
                  left->data, type, left->leading, right->data, type, right->leading, &zero,
                  product->result, type, product->rows, precision, CUBLAS_GEMM_DEFAULT);
  return CUBLAS(cublasGemmStridedBatchedEx_64, ga_cuda_of(device)->blas, ga_cuda_operation(left),
                ga_cuda_operation(right), product->rows, product->columns, product->depth, &one,
                left->data, type, left->leading, left->page_stride, right->data, type,
                right->leading, right->page_stride, &zero, product->result, type, product->rows,
                product->rows * product->columns, product->pages, precision, CUBLAS_GEMM_DEFAULT);
}

/* The routine for TYPE, of the four whose names end in NAME. */
#define TYPED(type, name)                                                                          \
  GA_BY_TYPE(type, cublas.cublasS##name, cublas.cublasD##name, cublas.cublasC##name,               \
             cublas.cublasZ##name)

ga_status ga_cuda_solve_triangle(ga_device *device, const ga_substitution *job) {
  GA_TRY(open_blas(device));
  _Alignas(16) ga_scalar one = ga_scalar_make(job->type, 1, 0);
  int triangle = job->method == GA_BY_UPPER ? CUBLAS_FILL_MODE_UPPER : CUBLAS_FILL_MODE_LOWER;
  int diagonal = job->method == GA_BY_UNIT_LOWER ? CUBLAS_DIAG_UNIT : CUBLAS_DIAG_NON_UNIT;
  if (job->columns == 1)
    return check(TYPED(job->type, trsv_v2_64)(
                     ga_cuda_of(device)->blas, triangle, ga_cuda_operation(&job->factors), diagonal,
                     job->order, job->factors.data, job->factors.leading, job->sides, 1),
                 "cublasXtrsv");
  return check(TYPED(job->type, trsm_v2_64)(ga_cuda_of(device)->blas, CUBLAS_SIDE_LEFT, triangle,
                                            ga_cuda_operation(&job->factors), diagonal, job->order,
                                            job->columns, &one, job->factors.data,
                                            job->factors.leading, job->sides, job->order),
               "cublasXtrsm");
}

/* The batched routines take a list, on the device, of the pages' addresses. */
static ga_status list_pages(ga_device *device, const void *first, ga_type type, int64_t stride,
                            int64_t pages, ga_scratch *list) {
  size_t bytes = (size_t)pages * sizeof(void *);
  GA_LOCAL_MEMORY const char **addresses = NULL;
  GA_TRY(ga_host_allocate((size_t)pages, sizeof *addresses, &addresses));
  for (int64_t page = 0; page < pages; page++)
    addresses[page] = (const char *)first + page * stride * ga_types[type].size;
  GA_TRY(ga_scratch_allocate(device, bytes, list));
  return ga_device_upload(device, list->memory.pointer, (const void *)addresses, bytes);
}

ga_status ga_cuda_factor_pages(ga_device *device, const ga_factoring *job) {
  GA_TRY(ga_cuda_check_32_bits(job->rows * ga_max(job->rows, job->pages)));
  GA_TRY(open_blas(device));
  GA_LOCAL_SCRATCH ga_scratch pages = {0};
  GA_LOCAL_SCRATCH ga_scratch infos = {0};
  GA_TRY(list_pages(device, job->matrix, job->type, job->rows * job->rows, job->pages, &pages));
  GA_TRY(ga_scratch_allocate(device, (size_t)job->pages * sizeof(int), &infos));
  return check(TYPED(job->type, getrfBatched)(ga_cuda_of(device)->blas, (int)job->rows,
                                              pages.memory.pointer, (int)job->rows, job->values,
                                              infos.memory.pointer, (int)job->pages),
               "cublasXgetrfBatched");
}

ga_status ga_cuda_solve_pages(ga_device *device, const ga_substitution *job) {
  GA_TRY(ga_cuda_check_32_bits(job->order * ga_max(job->columns, job->pages)));
  GA_TRY(open_blas(device));
  GA_LOCAL_SCRATCH ga_scratch factors = {0};
  GA_LOCAL_SCRATCH ga_scratch sides = {0};
  GA_TRY(list_pages(device, job->factors.data, job->type, job->factors.page_stride, job->pages,
                    &factors));
  GA_TRY(list_pages(device, job->sides, job->type, job->order * job->columns, job->pages, &sides));
  int bad_argument = 0;
  GA_TRY(check(
      TYPED(job->type, getrsBatched)(ga_cuda_of(device)->blas, ga_cuda_operation(&job->factors),
                                     (int)job->order, (int)job->columns, factors.memory.pointer,
                                     (int)job->factors.leading, job->pivots, sides.memory.pointer,
                                     (int)job->order, &bad_argument, (int)job->pages),
      "cublasXgetrsBatched"));
  if (bad_argument)
    return ga_fail(GA_DEVICE_ERROR, "cublasXgetrsBatched refused argument %d", -bad_argument);
  return GA_OK;
}
