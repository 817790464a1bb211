/* A consumer and producer of DLPack tensors, which knows only the specification. Its own tensor is
 * the transpose of the one that it consumed, at the same address.
 *
 *   mexcuda dlpack_peer.c
 *   [tensor, address] = dlpack_peer (gpuToDLPack (gpuArray (magic (3))));
 *   g = gpuFromDLPack (tensor)
 */
#include "mex.h"

#include <stdint.h>

typedef struct {
  void *data;
  struct {
    int32_t device_type, device_id;
  } device;
  int32_t ndim;
  struct {
    uint8_t code, bits;
    uint16_t lanes;
  } dtype;
  int64_t *shape, *strides;
  uint64_t byte_offset;
} DLTensor;

typedef struct DLManagedTensorVersioned {
  struct {
    uint32_t major, minor;
  } version;
  void *manager_ctx;
  void (*deleter)(struct DLManagedTensorVersioned *self);
  uint64_t flags;
  DLTensor dl_tensor;
} DLManagedTensorVersioned;

typedef struct {
  DLManagedTensorVersioned tensor;
  int64_t shape[2], strides[2];
} transpose;

static void delete_transpose(DLManagedTensorVersioned *self) {
  DLManagedTensorVersioned *consumed = self->manager_ctx;
  if (consumed->deleter)
    consumed->deleter(consumed);
  free(self);
}

static mxArray *address_value(const void *address) {
  mxArray *value = mxCreateNumericMatrix(1, 1, mxUINT64_CLASS, mxREAL);
  *(const void **)mxGetData(value) = address;
  return value;
}

void mexFunction(int result_count, mxArray *results[], int argument_count,
                 const mxArray *arguments[]) {
  if (argument_count != 1 || !mxIsUint64(arguments[0]) || !mxIsScalar(arguments[0]))
    mexErrMsgTxt("takes the address of a tensor, as a uint64");
  DLManagedTensorVersioned *consumed = *(DLManagedTensorVersioned **)mxGetData(arguments[0]);
  const DLTensor *matrix = &consumed->dl_tensor;
  transpose *produced = NULL;
  if (consumed->version.major == 1 && matrix->ndim == 2 && matrix->strides)
    produced = malloc(sizeof *produced);
  if (!produced) {
    if (consumed->deleter)
      consumed->deleter(consumed);
    mexErrMsgTxt("cannot take this tensor, which must be a matrix of DLPack 1");
  }

  *produced = (transpose){
      *consumed, {matrix->shape[1], matrix->shape[0]}, {matrix->strides[1], matrix->strides[0]}};
  produced->tensor.manager_ctx = consumed;
  produced->tensor.deleter = delete_transpose;
  produced->tensor.dl_tensor.shape = produced->shape;
  produced->tensor.dl_tensor.strides = produced->strides;
  results[0] = address_value(produced);
  if (result_count > 1)
    results[1] = address_value((const char *)matrix->data + matrix->byte_offset);
}
