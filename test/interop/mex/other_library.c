/* Stands for another library: it has memory, streams and DLPack tensors of its own, on either
 * device. It counts its deletions in the environment, which outlasts its being unloaded. */
#include "gpuarray_mex.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

GA_MEX_ACCEPTS_CPU_DEVICE;

static void *driver; /* NULL on the cpu device. */
static void *engine_stream;

/* Every argument of these calls travels as a word. */
static int cuda(const char *name, void *a, const void *b, size_t c, void *d) {
  return ((int (*)(void *, const void *, size_t, void *))dlsym(driver, name))(a, b, c, d);
}

static void check(int status) {
  if (status != 0)
    mexErrMsgIdAndTxt("other_library:failed", "CUDA error %d", status);
}

static void count(const char *name) {
  char text[16];
  snprintf(text, sizeof text, "%d", atoi(getenv(name) ? getenv(name) : "0") + 1);
  setenv(name, text, 1);
}

static void delete_memory(void *pointer) {
  if (driver && getenv("WATCH_STREAM") && cuda("cuStreamQuery", engine_stream, 0, 0, 0) != 0)
    count("DELETED_EARLY");
  count("DELETED");
  if (getenv("ANNOUNCE"))
    (void)!write(STDOUT_FILENO, "deleted ", 8);
  if (driver)
    cuda("cuMemFree_v2", pointer, 0, 0, 0);
  else
    free(pointer);
}

static void *address_in(const mxArray *value) { return *(void **)mxGetData(value); }

static mxArray *address_value(const void *address) {
  mxArray *value = mxCreateNumericMatrix(1, 1, mxUINT64_CLASS, mxREAL);
  *(const void **)mxGetData(value) = address;
  return value;
}

static size_t bytes_of(const mxArray *value) {
  return mxGetNumberOfElements(value) * mxGetElementSize(value);
}

static void store(void *to, const mxArray *values) {
  if (!driver) {
    memcpy(to, mxGetData(values), bytes_of(values));
    return;
  }
  check(cuda("cuMemcpyHtoD_v2", to, mxGetData(values), bytes_of(values), 0));
  check(cuda("cuStreamSynchronize", NULL, 0, 0, 0));
}

static void *copy_of(const mxArray *values) {
  void *pointer = driver ? NULL : malloc(bytes_of(values));
  if (driver)
    check(cuda("cuMemAlloc_v2", &pointer, (void *)bytes_of(values), 0, 0));
  store(pointer, values);
  return pointer;
}

static mxArray *load_doubles(const void *from, mwSize length) {
  mxArray *values = mxCreateDoubleMatrix(1, length, mxREAL);
  if (driver)
    check(cuda("cuMemcpyDtoH_v2", mxGetData(values), from, bytes_of(values), 0));
  else
    memcpy(mxGetData(values), from, bytes_of(values));
  return values;
}

typedef struct {
  void *data;
  int32_t device_type, device_id, ndim;
  uint8_t code, bits;
  uint16_t lanes;
  int64_t *shape, *strides;
  uint64_t byte_offset;
} DLTensor;

typedef struct DLManagedTensor {
  DLTensor dl_tensor;
  void *manager_ctx;
  void (*deleter)(struct DLManagedTensor *self);
} DLManagedTensor;

static void delete_tensor(DLManagedTensor *self) {
  delete_memory(self->dl_tensor.data);
  free(self);
}

/* FIELDS are device type, code, bits, lanes, byte offset, and then the shape. It has no strides. */
static DLManagedTensor *produce(const mxArray *values, const mxArray *fields) {
  const double *field = mxGetPr(fields);
  int ndim = (int)mxGetNumberOfElements(fields) - 5;
  DLManagedTensor *tensor = malloc(sizeof *tensor + ndim * sizeof(int64_t));
  int64_t *shape = (int64_t *)(tensor + 1);
  for (int k = 0; k < ndim; k++)
    shape[k] = field[5 + k];
  *tensor = (DLManagedTensor){
      {copy_of(values), field[0], 0, ndim, field[1], field[2], field[3], shape, NULL, field[4]},
      NULL,
      delete_tensor};
  return tensor;
}

typedef struct later_tensor {
  uint32_t major, minor;
  void *manager_ctx;
  void (*deleter)(struct later_tensor *self);
} later_tensor;

static void delete_later_tensor(later_tensor *self) {
  count("DELETED");
  free(self);
}

static later_tensor *produce_version(uint32_t major) {
  later_tensor *tensor = malloc(sizeof *tensor);
  *tensor = (later_tensor){major, 0, NULL, delete_later_tensor};
  return tensor;
}

/* Device type and number, code, bits, lanes, the shape and the strides. */
static mxArray *describe(const DLTensor *tensor) {
  mxArray *fields = mxCreateDoubleMatrix(1, 5 + 2 * tensor->ndim, mxREAL);
  const double first[] = {tensor->device_type, tensor->device_id, tensor->code, tensor->bits,
                          tensor->lanes};
  memcpy(mxGetPr(fields), first, sizeof first);
  for (int k = 0; k < tensor->ndim; k++) {
    mxGetPr(fields)[5 + k] = tensor->shape[k];
    mxGetPr(fields)[5 + tensor->ndim + k] = tensor->strides[k];
  }
  return fields;
}

static void *consume(void *tensor) {
  ((DLManagedTensor *)tensor)->deleter(tensor);
  return NULL;
}

static void nap(void *unused) {
  (void)unused;
  usleep(200000);
}

static mxArray *upload_pinned(ga_device *device, const mxArray *values) {
  void *pinned = NULL;
  ga_array *array = NULL;
  ga_shape shape = {2, {1, (int64_t)mxGetNumberOfElements(values)}};
  check(cuda("cuMemHostAlloc", &pinned, (void *)bytes_of(values), 0, 0));
  memcpy(pinned, mxGetData(values), bytes_of(values));
  check(cuda("cuLaunchHostFunc", engine_stream, (void *)nap, 0, 0));
  ga_mex_check(ga_upload(device, GA_DOUBLE, &shape, pinned, &array));
  memset(pinned, 0, bytes_of(values));
  ga_mex_check(ga_device_wait(device));
  check(cuda("cuMemFreeHost", pinned, 0, 0, 0));
  return ga_mex_value(array);
}

#define IS(name) (strcmp(command, name) == 0)

void mexFunction(int result_count, mxArray *results[], int count, const mxArray *arguments[]) {
  (void)result_count;
  const char *command = mxArrayToString(arguments[0]);
  const mxArray *first = count > 1 ? arguments[1] : NULL;
  const mxArray *second = count > 2 ? arguments[2] : NULL;
  ga_device *device = ga_mex_device();
  driver = ga_device_describe(device)->is_gpu ? dlopen("libcuda.so.1", RTLD_NOW) : NULL;
  engine_stream = ga_device_stream(device);
  void *made = NULL;
  pthread_t thread;

  if (IS("allocate"))
    results[0] = address_value(copy_of(first));
  else if (IS("deleter"))
    results[0] = address_value((void *)delete_memory);
  else if (IS("free"))
    delete_memory(address_in(first));
  else if (IS("write"))
    store(address_in(first), second);
  else if (IS("read"))
    results[0] = load_doubles(address_in(first), (mwSize)mxGetScalar(second));
  else if (IS("produce"))
    results[0] = address_value(produce(first, second));
  else if (IS("produce version"))
    made = produce_version((uint32_t)mxGetScalar(first));
  else if (IS("upload pinned"))
    results[0] = upload_pinned(device, first);
  else if (IS("describe"))
    results[0] = describe(address_in(first));
  else if (IS("data"))
    results[0] = address_value(((DLTensor *)address_in(first))->data);
  else if (IS("consume"))
    consume(address_in(first));
  else if (IS("consume in a thread"))
    check(pthread_create(&thread, NULL, consume, address_in(first)) || pthread_join(thread, NULL));
  else if (IS("leak"))
    ga_mex_array(first);
  else if (IS("stream"))
    check(cuda("cuStreamCreate", &made, (void *)1 /* CU_STREAM_NON_BLOCKING */, 0, 0));
  else if (IS("event"))
    check(cuda("cuEventCreate", &made, (void *)(size_t)mxGetScalar(first), 0, 0));
  else if (IS("record"))
    check(cuda("cuEventRecord", address_in(first), address_in(second), 0, 0));
  else if (IS("delay"))
    check(cuda("cuLaunchHostFunc", address_in(first), (void *)nap, 0, 0));
  else if (IS("zero"))
    check(cuda("cuMemsetD8Async", address_in(first), 0, (size_t)mxGetScalar(second),
               address_in(arguments[3])));
  else
    mexErrMsgTxt("unknown command");
  if (made)
    results[0] = address_value(made);
}
