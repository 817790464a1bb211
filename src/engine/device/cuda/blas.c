/* Matrix products through cuBLAS. */
#include "device/cuda/cuda.h"

static struct {
#define GA_FUNCTION GA_AS_POINTER
#include "device/cuda/cublas.def"
#undef GA_FUNCTION
} cublas;

static const char *const names[] = {
#define GA_FUNCTION GA_AS_NAME
#include "device/cuda/cublas.def"
#undef GA_FUNCTION
    NULL};

static ga_library library = {.title = "cuBLAS",
                             .remedy = "install the CUDA toolkit 12 or 13, or set CUDA_HOME",
                             .files = {"libcublas.so.13", "libcublas.so.12"},
                             .names = names,
                             .table = &cublas};

static ga_status check(int result, const char *call) {
  if (result == 0)
    return GA_OK;
  return ga_fail(result == CUBLAS_STATUS_ALLOC_FAILED ? GA_OUT_OF_MEMORY : GA_DEVICE_ERROR,
                 "%s failed: %s", call, cublas.cublasGetStatusString(result));
}

#define CUBLAS(name, ...) check(cublas.name(__VA_ARGS__), #name)

static ga_status open_blas(ga_device *device) {
  ga_cuda *cuda = ga_cuda_of(device);
  if (cuda->blas)
    return GA_OK;
  GA_TRY(ga_library_open(&library));
  GA_TRY(CUBLAS(cublasCreate_v2, &cuda->blas));
  ga_status status = CUBLAS(cublasSetStream_v2, cuda->blas, cuda->stream);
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
  static const int data_types[GA_TYPE_COUNT] = {[GA_SINGLE] = CUDA_R_32F,
                                                [GA_DOUBLE] = CUDA_R_64F,
                                                [GA_COMPLEX_SINGLE] = CUDA_C_32F,
                                                [GA_COMPLEX_DOUBLE] = CUDA_C_64F};
  static const int operations[] = {[GA_AS_STORED] = CUBLAS_OP_N,
                                   [GA_TRANSPOSED] = CUBLAS_OP_T,
                                   [GA_CONJUGATE_TRANSPOSED] = CUBLAS_OP_C};
  GA_TRY(open_blas(device));
  int data_type = data_types[product->type];
  /* Plain 32F keeps every bit of single precision: no TF32. */
  int precision =
      ga_type_real(product->type) == GA_SINGLE ? CUBLAS_COMPUTE_32F : CUBLAS_COMPUTE_64F;
  _Alignas(16) ga_scalar one = ga_scalar_make(product->type, 1, 0);
  _Alignas(16) ga_scalar zero = ga_scalar_make(product->type, 0, 0);
  const ga_matrix *left = &product->left;
  const ga_matrix *right = &product->right;
  device->stats.launches++;
  return CUBLAS(cublasGemmEx_64, ga_cuda_of(device)->blas, operations[left->orientation],
                operations[right->orientation], product->rows, product->columns, product->depth,
                &one, left->data, data_type, left->leading, right->data, data_type, right->leading,
                &zero, product->result, data_type, product->rows, precision, CUBLAS_GEMM_DEFAULT);
}
