/* An mxGPUArray is a loan. Errors leave these functions as exceptions, past any clean-up. */
#include "gpu/mxGPUArray.h"
#include "gpuarray_mex.h"
#include "interop/mex_services.h"

#include <sys/queue.h>

struct mxGPUArray {
  ga_array *array; /* For a sparse matrix, its nonzeros. */
  ga_sparse *sparse;
  void *data;
  const ga_loan *loan; /* NULL after a reset. */
  bool is_input;       /* Its memory is that of a gpuArray. */
  bool is_ready;       /* The device has been waited for. */
  LIST_ENTRY(mxGPUArray) link;
};

static LIST_HEAD(, mxGPUArray) undestroyed;

static const mxClassID class_ids[] = {
    [GA_BOOL] = mxLOGICAL_CLASS,  [GA_INT8] = mxINT8_CLASS,     [GA_INT16] = mxINT16_CLASS,
    [GA_INT32] = mxINT32_CLASS,   [GA_INT64] = mxINT64_CLASS,   [GA_UINT8] = mxUINT8_CLASS,
    [GA_UINT16] = mxUINT16_CLASS, [GA_UINT32] = mxUINT32_CLASS, [GA_UINT64] = mxUINT64_CLASS,
    [GA_SINGLE] = mxSINGLE_CLASS, [GA_DOUBLE] = mxDOUBLE_CLASS};

/* Takes over the reference. */
static mxGPUArray *lend(ga_array *array, ga_access access) {
  const ga_loan *loan = NULL;
  ga_status status = ga_borrow(&array, access, &loan);
  if (status == GA_OUT_OF_MEMORY && ga_device_reclaim(ga_device_of(array)))
    status = ga_borrow(&array, access, &loan);
  mxGPUArray *result = status == GA_OK ? malloc(sizeof *result) : NULL;
  if (!result) {
    ga_give_back(loan);
    ga_release(array);
    ga_mex_check(status);
    ga_mex_fail("out of host memory");
  }
  *result = (mxGPUArray){.array = array, .data = loan->layout.data, .loan = loan};
  LIST_INSERT_HEAD(&undestroyed, result, link);
  return result;
}

static ga_array *array_of(const mxGPUArray *array) {
  if (!array)
    ga_mex_fail("the mxGPUArray is null");
  return array->array;
}

static ga_array *full_array_of(const mxGPUArray *array) {
  if (array && array->sparse)
    ga_mex_fail("a sparse mxGPUArray can only be described, copied and returned");
  return array_of(array);
}

static const ga_shape *size_of(const mxGPUArray *array) {
  const ga_shape *shape = ga_shape_of(array_of(array));
  return array->sparse ? ga_sparse_shape(array->sparse) : shape;
}

/* Takes over the reference. As nothing can write to the matrix, copies share it. */
static mxGPUArray *lend_sparse(ga_sparse *matrix) {
  mxGPUArray *result = lend(ga_retain(ga_sparse_values(matrix)), GA_READ);
  result->sparse = matrix;
  return result;
}

void mxGPUDestroyGPUArray(const mxGPUArray *array) {
  if (!array)
    return;
  LIST_REMOVE(array, link);
  ga_give_back(array->loan);
  ga_release(array->array);
  ga_sparse_release(array->sparse);
  free((void *)array);
}

void ga_mex_end_loans(void) {
  for (mxGPUArray *array = LIST_FIRST(&undestroyed); array; array = LIST_NEXT(array, link)) {
    ga_give_back(array->loan);
    array->loan = NULL;
  }
}

const mxGPUArray *mxGPUCreateFromMxArray(const mxArray *value) {
  if (!mxIsGPUArray(value) || ga_mex_is_sparse(value))
    return mxGPUCopyFromMxArray(value);
  mxGPUArray *input = lend(ga_mex_input(value), GA_READ_CONTIGUOUS);
  input->is_input = true;
  return input;
}

mxGPUArray *mxGPUCopyFromMxArray(const mxArray *value) {
  return ga_mex_is_sparse(value) ? lend_sparse(ga_mex_sparse(value))
                                 : lend(ga_mex_array(value), GA_WRITE);
}

mxGPUArray *mxGPUCopyGPUArray(const mxGPUArray *array) {
  if (mxGPUIsSparse(array))
    return lend_sparse(ga_sparse_retain(array->sparse));
  return lend(ga_retain(array->array), GA_WRITE);
}

static ga_shape shape_of(mwSize ndims, const mwSize *dims) {
  if (ndims > GA_MAX_DIMS)
    ga_mex_fail("an array on the device cannot have so many dimensions");
  ga_shape shape = {ndims < 2 ? 2 : (int)ndims, {0, ndims == 1}};
  for (mwSize k = 0; k < ndims; k++)
    shape.dims[k] = (int64_t)dims[k];
  return shape;
}

static ga_type type_of(mxClassID class_id, mxComplexity complexity) {
  ga_type type = GA_BOOL;
  while (type <= GA_DOUBLE && class_ids[type] != class_id)
    type++;
  if (type > GA_DOUBLE)
    ga_mex_fail("an array on the device must be numeric or logical");
  if (complexity == mxCOMPLEX && !ga_type_is_float(type))
    ga_mex_fail("only single and double arrays can be complex");
  return complexity == mxCOMPLEX ? ga_type_complex(type) : type;
}

static mxGPUArray *create(ga_type type, const ga_shape *shape, mxGPUInitialize initialize) {
  static const double zero[2] = {0, 0};
  ga_device *device = ga_mex_device();
  ga_array *array = NULL;
  /* A constant is filled in when it is lent, which makes room if there is none. */
  if (initialize != MX_GPU_DO_NOT_INITIALIZE || ga_allocate(device, type, shape, &array) != GA_OK)
    ga_mex_check(ga_constant(device, type, shape, zero, &array));
  return lend(array, GA_WRITE);
}

mxGPUArray *mxGPUCreateGPUArray(mwSize ndims, const mwSize *dims, mxClassID class_id,
                                mxComplexity complexity, mxGPUInitialize initialize) {
  ga_shape shape = shape_of(ndims, dims);
  return create(type_of(class_id, complexity), &shape, initialize);
}

static mxGPUArray *apply(const char *operation, ga_array *first, ga_array *second) {
  ga_array *result = NULL;
  ga_mex_check(ga_apply(ga_op_find(operation), (ga_array *[]){first, second}, &result));
  return lend(result, GA_WRITE);
}

mxGPUArray *mxGPUCopyReal(const mxGPUArray *array) {
  if (mxGPUGetComplexity(array) == mxREAL)
    return mxGPUCopyGPUArray(array);
  return apply("real", full_array_of(array), NULL);
}

mxGPUArray *mxGPUCopyImag(const mxGPUArray *array) {
  if (mxGPUGetComplexity(array) == mxREAL)
    return create(ga_type_of(full_array_of(array)), ga_shape_of(array->array),
                  MX_GPU_INITIALIZE_VALUES);
  return apply("imag", full_array_of(array), NULL);
}

static bool have_one_form(const ga_array *first, const ga_array *second) {
  const ga_shape *one = ga_shape_of(first);
  const ga_shape *other = ga_shape_of(second);
  return ga_type_of(first) == ga_type_of(second) && one->ndims == other->ndims &&
         memcmp(one->dims, other->dims, (size_t)one->ndims * sizeof one->dims[0]) == 0;
}

mxGPUArray *mxGPUCreateComplexGPUArray(const mxGPUArray *real, const mxGPUArray *imag) {
  if (!have_one_form(full_array_of(real), full_array_of(imag)) ||
      mxGPUGetComplexity(real) == mxCOMPLEX || !ga_type_is_float(ga_type_of(real->array)))
    ga_mex_fail("the parts must be real, both single or both double, and of one size");
  return apply("complex", real->array, imag->array);
}

/* MATLAB promises that the device is idle, so MEX files use streams of their own without ado. */
const void *mxGPUGetDataReadOnly(const mxGPUArray *array) {
  ga_mex_check(ga_evaluate(full_array_of(array)));
  if (array->is_input && ga_mex_watch_kept(array->array))
    ((mxGPUArray *)array)->is_ready = false;
  if (!array->is_ready)
    ga_mex_check(ga_device_wait(ga_device_of(array->array)));
  ((mxGPUArray *)array)->is_ready = true;
  return array->data;
}

void *mxGPUGetData(mxGPUArray *array) { return (void *)mxGPUGetDataReadOnly(array); }

mxArray *mxGPUCreateMxArrayOnGPU(const mxGPUArray *array) {
  return mxGPUIsSparse(array) ? ga_mex_sparse_value(array->sparse, false)
                              : ga_mex_value(ga_retain(array->array));
}

mxArray *mxGPUCreateMxArrayOnCPU(const mxGPUArray *array) {
  return mxGPUIsSparse(array) ? ga_mex_sparse_value(array->sparse, true)
                              : ga_mex_gathered(array->array);
}

mxClassID mxGPUGetClassID(const mxGPUArray *array) {
  return class_ids[ga_type_real(ga_type_of(array_of(array)))];
}

mxComplexity mxGPUGetComplexity(const mxGPUArray *array) {
  return ga_type_is_complex(ga_type_of(array_of(array))) ? mxCOMPLEX : mxREAL;
}

mwSize mxGPUGetNumberOfElements(const mxGPUArray *array) {
  const ga_shape *shape = size_of(array);
  return array->sparse ? shape->dims[0] * shape->dims[1] : ga_numel(array->array);
}

mwSize mxGPUGetNumberOfDimensions(const mxGPUArray *array) { return size_of(array)->ndims; }

const mwSize *mxGPUGetDimensions(const mxGPUArray *array) {
  const ga_shape *shape = size_of(array);
  mwSize *dims = ga_mex_allocate((size_t)shape->ndims * sizeof *dims);
  for (int k = 0; k < shape->ndims; k++)
    dims[k] = shape->dims[k];
  return dims;
}

int mxGPUIsSame(const mxGPUArray *first, const mxGPUArray *second) {
  return have_one_form(array_of(first), array_of(second)) && first->data == second->data &&
         first->sparse == second->sparse;
}

int mxGPUIsSparse(const mxGPUArray *array) { return array_of(array) && array->sparse; }

void mxGPUSetDimensions(mxGPUArray *array, const mwSize *dims, mwSize ndims) {
  ga_array *before = full_array_of(array);
  ga_shape shape = shape_of(ndims, dims);
  double count = 1;
  for (int k = 0; k < shape.ndims; k++)
    count *= (double)shape.dims[k];
  if (count > (double)ga_numel(before))
    ga_mex_fail("mxGPUSetDimensions cannot add elements");
  ga_layout layout;
  ga_dense_layout(array->data, ga_type_of(before), &shape, &layout);
  ga_mex_check(ga_wrap_view(before, &layout, &array->array));
  ga_release(before);
}
