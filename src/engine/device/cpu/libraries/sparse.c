/* Products with sparse matrices of doubles, as plain loops that add in the host's order. */
#include "base/interrupt.h"
#include "device/cpu/libraries/libraries.h"

#include <complex.h>

/* SUMS[TO] += FIRST[I] * SECOND[J] */
static inline void add_term(ga_type type, void *sums, int64_t to, const void *first, int64_t i,
                            const void *second, int64_t j) {
  if (type == GA_DOUBLE)
    ((double *)sums)[to] += ((const double *)first)[i] * ((const double *)second)[j];
  else
    ((double complex *)sums)[to] +=
        ((const double complex *)first)[i] * ((const double complex *)second)[j];
}

static inline int64_t start_of(const ga_compressed *matrix, int64_t row) {
  return ((const int32_t *)matrix->starts)[row];
}

static inline int32_t place_of(const ga_compressed *matrix, int64_t entry) {
  return ((const int32_t *)matrix->places)[entry];
}

ga_status ga_cpu_multiply_mixed(ga_device *device, const ga_mixed_product *job) {
  (void)device;
  const ga_compressed *left = &job->left;
  memset(job->result, 0, (size_t)(left->rows * job->columns) * ga_type_size(left->type));
  /* Columns that lie side by side are taken in one pass over the sparse matrix. */
  int64_t width = job->is_row_major ? job->columns : 1;
  for (int64_t column = 0; column < job->columns; column += width) {
    for (int64_t row = 0; row < left->rows; row++)
      for (int64_t entry = start_of(left, row); entry < start_of(left, row + 1); entry++)
        for (int64_t k = 0; k < width; k++)
          add_term(left->type, job->result, column * left->rows + row * width + k, left->values,
                   entry, job->right, column * left->columns + place_of(left, entry) * width + k);
    GA_TRY(ga_check_interrupt());
  }
  return GA_OK;
}

/* Lists, unless PLACES is NULL, and counts the columns that ROW of the result has entries in.
 * MARKS has for each column the last row that met it, plus 1. */
static int64_t list_row(const ga_sparse_product *job, int32_t row, int32_t *marks,
                        int32_t *places) {
  int64_t count = 0;
  for (int64_t i = start_of(&job->left, row); i < start_of(&job->left, row + 1); i++) {
    int64_t inner = place_of(&job->left, i);
    for (int64_t j = start_of(&job->right, inner); j < start_of(&job->right, inner + 1); j++) {
      int32_t column = place_of(&job->right, j);
      if (marks[column] != row + 1 && places)
        places[count] = column;
      count += marks[column] != row + 1;
      marks[column] = row + 1;
    }
  }
  return count;
}

static int compare_places(const void *a, const void *b) {
  return *(const int32_t *)a - *(const int32_t *)b;
}

/* ENTRIES gets, for each column of the row, the number of its entry. */
static void fill_row(const ga_sparse_product *job, int32_t row, int32_t *marks, int32_t *entries) {
  const ga_compressed *result = &job->result;
  int32_t *places = (int32_t *)result->places + start_of(result, row);
  qsort(places, (size_t)list_row(job, row, marks, places), sizeof *places, compare_places);
  for (int64_t entry = start_of(result, row); entry < start_of(result, row + 1); entry++)
    entries[place_of(result, entry)] = (int32_t)entry;
  for (int64_t i = start_of(&job->left, row); i < start_of(&job->left, row + 1); i++) {
    int64_t inner = place_of(&job->left, i);
    for (int64_t j = start_of(&job->right, inner); j < start_of(&job->right, inner + 1); j++)
      add_term(result->type, result->values, entries[place_of(&job->right, j)], job->right.values,
               j, job->left.values, i);
  }
}

static ga_status count_entries(ga_sparse_product *job, int32_t *marks) {
  int32_t *starts = job->result.starts;
  starts[0] = 0;
  for (int32_t row = 0; row < job->result.rows; row++) {
    int64_t end = starts[row] + list_row(job, row, marks, NULL);
    if (end > INT32_MAX)
      return ga_fail(GA_UNSUPPORTED, "operator *: the product has 2^31 entries or more");
    starts[row + 1] = (int32_t)end;
    GA_TRY(ga_check_interrupt());
  }
  job->result.count = starts[job->result.rows];
  return GA_OK;
}

ga_status ga_cpu_multiply_sparse(ga_device *device, ga_sparse_product *job) {
  (void)device;
  enum { MOST_COLUMNS_PER_ENTRY = 1024 };
  ga_compressed *result = &job->result;
  /* The two tables below must not dwarf the factors. */
  if (result->columns > MOST_COLUMNS_PER_ENTRY * (job->left.count + job->right.count))
    return ga_fail(GA_UNSUPPORTED, "operator *: the factors are too sparse for a table");
  GA_LOCAL_MEMORY int32_t *marks = NULL;
  GA_LOCAL_MEMORY int32_t *entries = NULL;
  GA_TRY(ga_host_allocate((size_t)result->columns, sizeof *marks, &marks));
  GA_TRY(ga_host_allocate((size_t)result->columns, sizeof *entries, &entries));
  GA_TRY(count_entries(job, marks));
  GA_TRY(job->make_room(job));
  if (result->count == 0)
    return GA_OK;
  memset(result->values, 0, (size_t)result->count * ga_type_size(result->type));
  memset(marks, 0, (size_t)result->columns * sizeof *marks);
  for (int32_t row = 0; row < result->rows; row++) {
    fill_row(job, row, marks, entries);
    GA_TRY(ga_check_interrupt());
  }
  return GA_OK;
}
