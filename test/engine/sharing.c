#include "harness.h"

#include "schedule/elementwise.h"

static const ga_shape row = {2, {1, 8}};

static ga_status first_of(ga_array *array, double *first) {
  GA_LOCAL_MEMORY double *values = NULL;
  GA_TRY(ga_settle(array));
  GA_TRY(read_doubles(array, &values));
  *first = values[0];
  return GA_OK;
}

/* Stands for other code's write to the first element. */
static ga_status overwrite(ga_array **array, double value, void **address) {
  const ga_loan *loan = NULL;
  GA_TRY(ga_borrow(array, GA_WRITE, &loan));
  *address = loan->layout.data;
  ga_status status = ga_device_upload((*array)->device, *address, &value, sizeof value);
  ga_give_back(loan);
  return status;
}

TEST(sharing_writes_in_place_and_forgets_what_was_known) {
  GA_LOCAL ga_array *numbers = NULL;
  GA_LOCAL ga_array *sizes = NULL;
  GA_LOCAL ga_array *roots = NULL;
  GA_TRY(sample_array(device, GA_DOUBLE, &row, &numbers));
  GA_TRY(GA_APPLY(abs, &sizes, numbers));
  GA_TRY(ga_evaluate(sizes));
  const void *before = ga_node_data(sizes);
  void *written = NULL;
  EXPECT(sizes->facts.not_negative);
  GA_TRY(overwrite(&sizes, -4, &written));
  EXPECT(written == before);
  GA_TRY(GA_APPLY(sqrt, &roots, sizes));
  GA_TRY(ga_settle(roots));
  EXPECT(ga_type_of(roots) == GA_COMPLEX_DOUBLE);
  return GA_OK;
}

TEST(sharing_writes_to_a_copy_if_anything_else_reads) {
  for (int reader = 0; reader < 3; reader++) {
    GA_LOCAL ga_array *array = NULL;
    GA_LOCAL ga_array *other = NULL;
    GA_TRY(sample_array(device, GA_DOUBLE, &row, &array));
    GA_TRY(ga_evaluate(array));
    if (reader == 0)
      other = ga_retain(array);
    else
      GA_TRY(reader == 1 ? ga_transpose(array, false, &other) : GA_APPLY(abs, &other, array));
    void *written = NULL;
    double first = 0;
    GA_TRY(overwrite(&array, 99, &written));
    GA_TRY(first_of(array, &first));
    EXPECT(first == 99);
    GA_TRY(first_of(other, &first));
    EXPECT(first == sample(0));
  }
  return GA_OK;
}

typedef struct {
  const ga_loan *loan;
  int deletions;
} lender;

static void delete_loan(void *context) {
  ga_give_back(((lender *)context)->loan);
  ((lender *)context)->deletions++;
}

/* A loan of wrapped memory, which is itself lent, with an event beside them. */
static ga_status chain(ga_device *device, lender *source, ga_array **wrapped, const ga_loan **loan,
                       ga_event **event) {
  GA_LOCAL ga_array *array = NULL;
  GA_TRY(sample_array(device, GA_DOUBLE, &row, &array));
  GA_TRY(ga_borrow(&array, GA_READ, &source->loan));
  GA_TRY(ga_wrap_owned(device, &source->loan->layout, delete_loan, source, wrapped));
  GA_TRY(ga_borrow(wrapped, GA_READ, loan));
  return ga_event_create(device, event);
}

TEST(sharing_deletes_once_in_any_order_of_ending) {
  /* Release the array, return the loan, close the device. */
  static const char *const orders[] = {"arc", "acr", "rac", "rca", "car", "cra"};
  for (int k = 0; k < GA_COUNT(orders); k++) {
    ga_device *own = NULL;
    ga_array *wrapped = NULL;
    const ga_loan *loan = NULL;
    ga_event *event = NULL;
    static lender source;
    source.deletions = 0;
    GA_TRY(ga_device_open(device->backend->name, 0, &own));
    GA_TRY(chain(own, &source, &wrapped, &loan, &event));
    int steps = 0;
    bool is_lent = true;
    for (const char *step = orders[k]; *step; step++, steps++) {
      if (*step == 'a')
        ga_release(wrapped);
      else if (*step == 'r')
        ga_give_back(loan);
      else
        ga_device_close(own);
      is_lent &= *step != 'r';
      EXPECT(source.deletions == (!is_lent && steps > 0));
    }
    ga_event_release(event);
  }
  return GA_OK;
}
