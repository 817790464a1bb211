/* DLPack, the form in which array libraries exchange memory. */
#include "array/foreign.h"
#include "schedule/evaluate.h"

enum { DLPACK_MAJOR = 1, DLPACK_CPU = 1, DLPACK_CUDA = 2, DLPACK_PINNED = 3, DLPACK_MANAGED = 13 };
enum { DLPACK_READ_ONLY = 1, DLPACK_IS_COPIED = 2 };
enum { DLPACK_INT, DLPACK_UINT, DLPACK_FLOAT, DLPACK_COMPLEX = 5, DLPACK_BOOL };

typedef struct {
  void *data;
  int32_t device_type, device_index;
  int32_t ndims;
  uint8_t code, bits;
  uint16_t lanes;
  int64_t *dims, *strides;
  uint64_t byte_offset;
} description;

typedef struct DLManagedTensorVersioned {
  uint32_t major, minor;
  void *owner;
  void (*deleter)(struct DLManagedTensorVersioned *tensor);
  uint64_t flags;
  description body;
} versioned_tensor;

typedef struct DLManagedTensor {
  description body;
  void *owner;
  void (*deleter)(struct DLManagedTensor *tensor);
} legacy_tensor;

static uint8_t code_of(ga_type type) {
  switch (ga_types[type].kind) {
  case GA_KIND_BOOL: return DLPACK_BOOL;
  case GA_KIND_SIGNED: return DLPACK_INT;
  case GA_KIND_UNSIGNED: return DLPACK_UINT;
  case GA_KIND_FLOAT: return DLPACK_FLOAT;
  default: return DLPACK_COMPLEX;
  }
}

/* Few consumers accept a negative stride. */
static bool runs_backwards(const ga_array *array) {
  for (int k = 0; k < array->view.shape.ndims; k++)
    if (array->view.strides[k] < 0)
      return true;
  return false;
}

static ga_status lend(ga_array **array, ga_access access, description *body, void **owner) {
  if (access == GA_READ) {
    GA_TRY(ga_evaluate(*array));
    access = runs_backwards(*array) ? GA_READ_CONTIGUOUS : GA_READ;
  }
  const ga_loan *loan = NULL;
  GA_TRY(ga_borrow(array, access, &loan));
  const ga_device_info *info = &(*array)->device->info;
  const ga_layout *layout = &loan->layout;
  *body = (description){.data = layout->data,
                        .device_type = info->is_gpu ? DLPACK_CUDA : DLPACK_CPU,
                        .device_index = info->index,
                        .ndims = layout->shape.ndims,
                        .code = code_of(layout->type),
                        .bits = (uint8_t)(8 * ga_types[layout->type].size),
                        .lanes = 1,
                        .dims = (int64_t *)layout->shape.dims,
                        .strides = (int64_t *)layout->strides};
  *owner = (void *)loan;
  return GA_OK;
}

static void give_back_versioned(versioned_tensor *tensor) {
  ga_give_back(tensor->owner);
  free(tensor);
}

static void give_back_legacy(legacy_tensor *tensor) {
  ga_give_back(tensor->owner);
  free(tensor);
}

ga_status ga_to_dlpack(ga_array **array, ga_access access, versioned_tensor **result) {
  GA_LOCAL_MEMORY versioned_tensor *tensor = NULL;
  GA_TRY(ga_host_allocate(1, sizeof *tensor, &tensor));
  GA_TRY(lend(array, access, &tensor->body, &tensor->owner));
  tensor->major = DLPACK_MAJOR;
  tensor->deleter = give_back_versioned;
  tensor->flags = access == GA_WRITE ? 0 : DLPACK_READ_ONLY;
  *result = tensor;
  tensor = NULL;
  return GA_OK;
}

ga_status ga_to_legacy_dlpack(ga_array **array, ga_access access, legacy_tensor **result) {
  GA_LOCAL_MEMORY legacy_tensor *tensor = NULL;
  GA_TRY(ga_host_allocate(1, sizeof *tensor, &tensor));
  GA_TRY(lend(array, access, &tensor->body, &tensor->owner));
  tensor->deleter = give_back_legacy;
  *result = tensor;
  tensor = NULL;
  return GA_OK;
}

static ga_status check_place(const ga_device_info *info, const description *body) {
  int place = body->device_type;
  bool is_on_both = place == DLPACK_PINNED || place == DLPACK_MANAGED;
  if (is_on_both || place == (info->is_gpu ? DLPACK_CUDA : DLPACK_CPU))
    return GA_OK;
  if (place == DLPACK_CUDA)
    return ga_fail(GA_NO_DEVICE, "a CUDA tensor needs a GPU, but this is the cpu device");
  if (place == DLPACK_CPU)
    return ga_fail(GA_INVALID, "the tensor is in host memory, but the device is a GPU");
  return ga_fail(GA_INVALID, "the tensor is on a device of DLPack's type %d, not a CUDA one",
                 place);
}

static ga_status find_type(const description *body, ga_type *result) {
  for (*result = GA_BOOL; *result < GA_TYPE_COUNT; ++*result)
    if (body->lanes == 1 && body->code == code_of(*result) &&
        body->bits == 8 * ga_types[*result].size)
      return GA_OK;
  return ga_fail(GA_INVALID, "no class matches DLPack's type with code %d, %d bits and %d lanes",
                 body->code, body->bits, body->lanes);
}

/* A tensor without strides is row-major. */
static ga_status read_layout(const description *body, ga_layout *layout) {
  GA_TRY(ga_check_ndims(body->ndims));
  GA_TRY(find_type(body, &layout->type));
  layout->data = body->data ? (char *)body->data + body->byte_offset : NULL;
  layout->shape.ndims = body->ndims;
  uint64_t stride = 1;
  for (int k = body->ndims - 1; k >= 0; k--) {
    layout->shape.dims[k] = body->dims[k];
    layout->strides[k] = body->strides ? body->strides[k] : (int64_t)stride;
    stride *= (uint64_t)body->dims[k];
  }
  return GA_OK;
}

static ga_status import(ga_device *device, const description *body, bool is_copied,
                        ga_deleter deleter, void *tensor, ga_array **result) {
  if (deleter && ga_deleter_is_pending(deleter, tensor))
    return ga_fail(GA_INVALID, "this tensor has been imported already");
  ga_layout layout;
  GA_TRY(check_place(&device->info, body));
  GA_TRY(read_layout(body, &layout));
  return (is_copied ? ga_wrap_owned : ga_wrap_borrowed)(device, &layout, deleter, tensor, result);
}

/* DLPack asks that such a tensor be deleted, and that nothing else of it be touched. A tensor of
 * the legacy form has an address where the version would be, and its deleter elsewhere. */
static ga_status refuse_version(versioned_tensor *tensor) {
  enum { HIGHEST_CREDIBLE_VERSION = 255 };
  uint32_t major = tensor->major;
  bool is_versioned = major <= HIGHEST_CREDIBLE_VERSION &&
                      tensor->minor <= HIGHEST_CREDIBLE_VERSION && major + tensor->minor > 0;
  if (!is_versioned)
    return ga_fail(GA_INVALID, "the tensor is not of DLPack's version 1; it may be a legacy one");
  if (tensor->deleter)
    tensor->deleter(tensor);
  return ga_fail(GA_INVALID, "the tensor is not of DLPack's version 1 but of %u, and was deleted",
                 major);
}

ga_status ga_from_dlpack(ga_device *device, versioned_tensor *tensor, ga_array **result) {
  if (tensor->major != DLPACK_MAJOR)
    return refuse_version(tensor);
  bool is_copied = (tensor->flags & (DLPACK_IS_COPIED | DLPACK_READ_ONLY)) == DLPACK_IS_COPIED;
  return import(device, &tensor->body, is_copied, (ga_deleter)tensor->deleter, tensor, result);
}

ga_status ga_from_legacy_dlpack(ga_device *device, legacy_tensor *tensor, ga_array **result) {
  return import(device, &tensor->body, false, (ga_deleter)tensor->deleter, tensor, result);
}
