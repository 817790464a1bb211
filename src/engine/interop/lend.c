#include "interop/lend.h"

#include "array/foreign.h"
#include "interop/interface.h"
#include "ops/core/store.h"
#include "schedule/evaluate.h"

#include <pthread.h>

typedef struct loan_record {
  ga_loan loan;
  ga_resource resource;
  ga_buffer *buffer; /* NULL for an empty array. */
  bool is_for_writing;
  pthread_t lender;
  struct loan_record *next_returned;
} loan_record;

ga_status ga_allocate(ga_device *device, ga_type type, const ga_shape *shape, ga_array **result) {
  GA_TRY(ga_node_allocate(device, type, shape, result));
  (*result)->maybe_real = false;
  return GA_OK;
}

ga_status ga_copy(ga_array *array, ga_array **result) {
  GA_LOCAL ga_array *copy = NULL;
  GA_TRY(ga_allocate(array->device, array->type, ga_shape_of(array), &copy));
  GA_TRY(ga_write(copy, &copy->view, array));
  copy->maybe_real = array->maybe_real;
  *result = ga_take(&copy);
  return GA_OK;
}

static ga_status replace_by_copy(ga_array **array) {
  ga_array *copy = NULL;
  GA_TRY(ga_copy(*array, &copy));
  ga_replace(array, copy);
  return GA_OK;
}

ga_status ga_snapshot(ga_array **array) {
  return ga_is_volatile(*array) ? replace_by_copy(array) : GA_OK;
}

bool ga_claim(ga_array *array, int references) {
  if (array->references > references || array->buffer->references > 1 ||
      !ga_buffer_is_writable(array->buffer))
    return false;
  array->facts = ga_facts_of_type(array->type);
  array->repetition = GA_MAY_REPEAT;
  return true;
}

static ga_status make_private(ga_array **array) {
  if ((*array)->references > 1 || ga_is_volatile(*array))
    return replace_by_copy(array);
  GA_TRY(ga_make_dense(*array));
  return ga_claim(*array, 1) ? GA_OK : replace_by_copy(array);
}

static ga_status prepare(ga_array **array, ga_access access) {
  GA_TRY(ga_settle(*array));
  if ((*array)->numel == 0)
    return GA_OK;
  if (access == GA_WRITE)
    return make_private(array);
  GA_TRY(ga_evaluate(*array));
  return access == GA_READ && (*array)->kind == GA_NODE_DATA ? GA_OK : ga_make_dense(*array);
}

static void describe(const ga_array *array, ga_loan *loan) {
  ga_dense_layout(ga_node_data(array), array->type, ga_shape_of(array), &loan->layout);
  loan->is_contiguous = !array->buffer || ga_view_is_dense(&array->view);
  if (!loan->is_contiguous)
    memcpy(loan->layout.strides, array->view.strides,
           (size_t)array->view.shape.ndims * sizeof array->view.strides[0]);
  loan->base = array->buffer ? array->buffer->memory.pointer : NULL;
  loan->offset = array->buffer ? array->view.offset : 0;
  loan->stream = ga_device_stream(array->device);
}

static void at_close(ga_device *device, ga_resource *resource) {
  (void)device;
  ga_buffer_outlive_device(GA_OWNER(resource, loan_record, resource)->buffer);
}

ga_status ga_borrow(ga_array **array, ga_access access, const ga_loan **result) {
  ga_device *device = (*array)->device;
  GA_TRY(ga_device_check(device));
  ga_collect_loans(device);
  GA_TRY(prepare(array, access));
  GA_TRY(ga_device_expose(device));
  loan_record *record = NULL;
  GA_TRY(ga_host_allocate(1, sizeof *record, &record));
  describe(*array, &record->loan);
  record->buffer = (*array)->buffer;
  record->is_for_writing = access == GA_WRITE;
  record->lender = pthread_self();
  if (record->buffer) {
    ga_buffer_begin_loan(record->buffer, record->is_for_writing);
    record->resource.destroy = at_close;
    ga_device_adopt(device, &record->resource);
  }
  *result = &record->loan;
  return GA_OK;
}

static void end_loan(loan_record *record) {
  if (record->buffer) {
    ga_link_remove(&record->resource.link);
    ga_buffer_end_loan(record->buffer, record->is_for_writing);
  }
  free(record);
}

void ga_give_back(const ga_loan *loan) {
  loan_record *record = (loan_record *)loan;
  if (!record)
    return;
  if (!record->buffer || pthread_equal(record->lender, pthread_self())) {
    end_loan(record);
    return;
  }
  loan_record **returned = &record->buffer->device->returned_loans;
  record->next_returned = __atomic_load_n(returned, __ATOMIC_RELAXED);
  while (!__atomic_compare_exchange_n(returned, &record->next_returned, record, true,
                                      __ATOMIC_RELEASE, __ATOMIC_RELAXED))
    continue;
}

void ga_collect_loans(ga_device *device) {
  loan_record *record = __atomic_exchange_n(&device->returned_loans, NULL, __ATOMIC_ACQUIRE);
  while (record) {
    loan_record *next = record->next_returned;
    end_loan(record);
    record = next;
  }
}
