/* Matrix products with a sparse factor: by the device's library, or else from primitives. */
#include "ops/core/transfer.h"
#include "ops/indexing/accumulate.h"
#include "ops/sparse/sparse.h"
#include "schedule/narrowing.h"

/* A library's kernels have a grid dimension for the columns. */
enum { MOST_LIBRARY_COLUMNS = 65535 };

static ga_status check_factors(const ga_shape *left, const ga_shape *right) {
  if (left->ndims > 2 || right->ndims > 2 || ga_shape_numel(left) <= 1 ||
      ga_shape_numel(right) <= 1)
    return ga_fail(GA_UNSUPPORTED, "operator *: a factor is empty, a scalar, or not a matrix");
  return left->dims[1] == right->dims[0] ? GA_OK : ga_fail_nonconformant("operator *", left, right);
}

static ga_type product_type(const ga_array *left, const ga_array *right) {
  return ga_is_complex(left) || ga_is_complex(right) ? GA_COMPLEX_DOUBLE : GA_DOUBLE;
}

/* The lines of MATRIX in LAYOUT, as the rows of a library's matrix with these dense VALUES. */
static ga_compressed describe(const ga_sparse *matrix, ga_listing layout, const ga_entries *entries,
                              const ga_array *values) {
  const int64_t *dims = ga_sparse_shape(matrix)->dims;
  return (ga_compressed){values->type,
                         dims[layout],
                         dims[1 - layout],
                         values->numel,
                         ga_node_data(entries->starts),
                         ga_node_data(entries->places),
                         ga_node_data(values)};
}

/* Each line of the sparse factor gives a line of the result: rows if it is the left one. */
static ga_status mixed_by_library(ga_sparse *sparse, ga_listing layout, ga_array *full,
                                  const ga_shape *shape, ga_array **result) {
  const ga_entries *entries = NULL;
  GA_TRY(ga_sparse_entries_with_starts(sparse, layout, &entries));
  ga_type type = product_type(entries->values, full);
  GA_LOCAL ga_array *values = NULL;
  GA_LOCAL ga_array *factor = NULL;
  GA_LOCAL ga_array *output = NULL;
  GA_TRY(ga_make_dense_as(entries->values, type, &values));
  GA_TRY(ga_make_dense_as(full, type, &factor));
  GA_TRY(ga_node_allocate(full->device, type, shape, &output));
  ga_mixed_product product = {describe(sparse, layout, entries, values), shape->dims[1 - layout],
                              layout == GA_BY_COLUMNS, ga_node_data(factor), ga_node_data(output)};
  GA_TRY(ga_device_perform(full->device, &(ga_command){GA_MULTIPLY_MIXED, .mixed = product}));
  *result = ga_take(&output);
  return GA_OK;
}

/* For each of NUMBERS, a row of the offsets of that line of a full matrix of SHAPE. */
static ga_status offsets_of_lines(ga_array *numbers, const ga_shape *shape, ga_listing layout,
                                  ga_array **result) {
  const int64_t strides[] = {1, shape->dims[0]};
  ga_view line = {.shape = ga_matrix_shape(1, shape->dims[1 - layout]),
                  .strides = {0, strides[1 - layout]}};
  GA_LOCAL ga_array *within = NULL;
  GA_LOCAL ga_array *step = NULL;
  GA_LOCAL ga_array *wide = NULL;
  GA_TRY(ga_node_places(numbers->device, &line, &within));
  GA_TRY(ga_node_scalar(numbers->device, GA_INT64, strides[layout], &step));
  GA_TRY(ga_cast(numbers, GA_INT64, &wide));
  return GA_APPLY(multiply_add, result, wide, step, within);
}

static ga_status mixed_by_primitives(ga_sparse *sparse, ga_listing layout, ga_array *full,
                                     const ga_shape *shape, ga_array **result) {
  const ga_entries *entries = NULL;
  GA_LOCAL ga_array *offsets = NULL;
  GA_LOCAL ga_array *terms = NULL;
  GA_TRY(ga_sparse_entries(sparse, layout, &entries));
  GA_TRY(offsets_of_lines(entries->places, ga_shape_of(full), layout, &offsets));
  GA_TRY(ga_pick(full, offsets, 0, &terms));
  ga_replace(&offsets, NULL);
  GA_TRY(GA_SET(times, &terms, entries->values, terms));
  GA_TRY(offsets_of_lines(entries->lines, shape, layout, &offsets));
  return ga_scatter_sum(offsets, terms, shape, result);
}

static ga_status multiply_mixed(ga_sparse *sparse, ga_listing layout, ga_array *full,
                                ga_array **result) {
  const ga_shape *left = layout == GA_BY_ROWS ? ga_sparse_shape(sparse) : ga_shape_of(full);
  const ga_shape *right = layout == GA_BY_ROWS ? ga_shape_of(full) : ga_sparse_shape(sparse);
  GA_TRY(ga_check_devices(2, (ga_array *[]){ga_sparse_values(sparse), full}));
  GA_TRY(check_factors(left, right));
  if (full->type != GA_BOOL && ga_type_real(full->type) != GA_DOUBLE)
    return ga_fail(GA_UNSUPPORTED, "operator *: a sparse matrix needs a double factor");
  GA_LOCAL ga_array *has_imag = NULL;
  GA_TRY(ga_narrow_factors(2, (ga_array *[]){ga_sparse_values(sparse), full}, &has_imag));
  ga_shape shape = ga_matrix_shape(left->dims[0], right->dims[1]);
  GA_TRY(ga_shape_check(&shape));
  if (ga_sparse_values(sparse)->numel == 0)
    return ga_constant(full->device, GA_DOUBLE, &shape, &(double){0}, result);
  /* A library makes the real factor complex, and so NaN of an infinity. */
  const ga_array *values = ga_sparse_values(sparse);
  bool keeps_real = ga_is_complex(values) != ga_is_complex(full) &&
                    (values->facts.shows_nonfinite || full->facts.shows_nonfinite);
  if (!keeps_real && shape.dims[1 - layout] <= MOST_LIBRARY_COLUMNS)
    GA_TRY(mixed_by_library(sparse, layout, full, &shape, result));
  else
    GA_TRY(mixed_by_primitives(sparse, layout, full, &shape, result));
  return ga_real_unless(has_imag, result);
}

ga_status ga_sparse_matmul_full(ga_sparse *left, ga_array *right, ga_array **result) {
  return multiply_mixed(left, GA_BY_ROWS, right, result);
}

ga_status ga_full_matmul_sparse(ga_array *left, ga_sparse *right, ga_array **result) {
  return multiply_mixed(right, GA_BY_COLUMNS, left, result);
}

typedef struct {
  ga_sparse_product product;
  ga_entries *entries;
} growing_product;

static ga_status make_room(ga_sparse_product *product) {
  ga_entries *entries = ((growing_product *)product)->entries;
  ga_device *device = entries->starts->device;
  ga_shape length = ga_matrix_shape(product->result.count, 1);
  GA_TRY(ga_node_allocate(device, GA_INT32, &length, &entries->places));
  GA_TRY(ga_node_allocate(device, product->result.type, &length, &entries->values));
  product->result.places = ga_node_data(entries->places);
  product->result.values = ga_node_data(entries->values);
  return GA_OK;
}

/* Compressed columns are the compressed rows of the transpose, so the factors change places. */
static ga_status sparse_by_library(ga_sparse *left, ga_sparse *right, const ga_shape *shape,
                                   ga_sparse **result) {
  const ga_entries *first = NULL;
  const ga_entries *second = NULL;
  GA_TRY(ga_sparse_entries_with_starts(right, GA_BY_COLUMNS, &first));
  GA_TRY(ga_sparse_entries_with_starts(left, GA_BY_COLUMNS, &second));
  ga_device *device = first->values->device;
  ga_type type = product_type(first->values, second->values);
  ga_shape bounds = ga_matrix_shape(shape->dims[1] + 1, 1);
  GA_LOCAL ga_array *first_values = NULL;
  GA_LOCAL ga_array *second_values = NULL;
  GA_LOCAL_ENTRIES ga_entries entries = {0};
  GA_TRY(ga_make_dense_as(first->values, type, &first_values));
  GA_TRY(ga_make_dense_as(second->values, type, &second_values));
  GA_TRY(ga_node_allocate(device, GA_INT32, &bounds, &entries.starts));
  growing_product growing = {
      {describe(right, GA_BY_COLUMNS, first, first_values),
       describe(left, GA_BY_COLUMNS, second, second_values),
       {type, shape->dims[1], shape->dims[0], .starts = ga_node_data(entries.starts)},
       make_room},
      &entries};
  GA_TRY(ga_device_begin_call(device));
  GA_TRY(device->backend->multiply_sparse(device, &growing.product));

  return ga_sparse_create(shape, GA_BY_COLUMNS, &entries, result);
}

/* Each entry of the right factor meets a column of the left. These are the two entries' numbers for
 * every such term. */
static ga_status list_terms(const ga_entries *left, const ga_entries *right, ga_array **in_left,
                            ga_array **in_right) {
  GA_LOCAL ga_array *begins = NULL;
  GA_LOCAL ga_array *counts = NULL;
  GA_LOCAL ga_array *firsts = NULL;
  GA_LOCAL ga_array *total = NULL;
  long double count = 0;
  GA_TRY(ga_pick(left->starts, right->places, 0, &begins));
  GA_TRY(ga_pick(left->starts, right->places, -1, &counts));
  GA_TRY(GA_SET(minus, &counts, counts, begins));
  GA_TRY(ga_update_class(&counts, GA_DOUBLE));
  GA_TRY(ga_reduce(GA_SUM, counts, 0, &total, NULL));
  GA_TRY(ga_read_number(total, &count));
  GA_TRY(ga_scan(GA_SUM, counts, 0, &firsts, NULL));
  GA_TRY(GA_SET(minus, &firsts, firsts, counts));
  GA_TRY(ga_lines_of_starts(firsts, (int64_t)count, in_right));

  GA_LOCAL ga_array *terms = NULL;
  GA_TRY(ga_update_class(&begins, GA_DOUBLE));
  GA_TRY(GA_SET(minus, &begins, begins, firsts));
  GA_TRY(ga_pick(begins, *in_right, 0, in_left));
  GA_TRY(ga_iota(counts->device, ga_shape_of(*in_right), 0, &terms));
  GA_TRY(ga_update_class(&terms, GA_DOUBLE));
  return GA_SET(plus, in_left, *in_left, terms);
}

static ga_status sparse_by_primitives(ga_sparse *left, ga_sparse *right, const ga_shape *shape,
                                      ga_sparse **result) {
  const ga_entries *first = NULL;
  const ga_entries *second = NULL;
  GA_LOCAL ga_array *in_left = NULL;
  GA_LOCAL ga_array *in_right = NULL;
  GA_LOCAL ga_array *factors = NULL;
  GA_LOCAL_ENTRIES ga_entries terms = {0};
  GA_TRY(ga_sparse_entries_with_starts(left, GA_BY_COLUMNS, &first));
  GA_TRY(ga_sparse_entries(right, GA_BY_COLUMNS, &second));
  GA_TRY(list_terms(first, second, &in_left, &in_right));
  GA_TRY(ga_pick(first->places, in_left, 0, &terms.places));
  GA_TRY(ga_pick(first->values, in_left, 0, &terms.values));
  GA_TRY(ga_pick(second->lines, in_right, 0, &terms.lines));
  GA_TRY(ga_pick(second->values, in_right, 0, &factors));
  GA_TRY(GA_SET(times, &terms.values, terms.values, factors));
  return ga_sparse_collect(shape, &terms, result);
}

ga_status ga_sparse_matmul(ga_sparse *left, ga_sparse *right, ga_sparse **result) {
  ga_array *values[] = {ga_sparse_values(left), ga_sparse_values(right)};
  GA_TRY(ga_check_devices(2, values));
  GA_TRY(check_factors(ga_sparse_shape(left), ga_sparse_shape(right)));
  ga_shape shape = ga_matrix_shape(ga_sparse_shape(left)->dims[0], ga_sparse_shape(right)->dims[1]);
  if (values[0]->numel > 0 && values[1]->numel > 0) {
    ga_status status = sparse_by_library(left, right, &shape, result);
    if (status != GA_UNSUPPORTED)
      return status;
  }
  return sparse_by_primitives(left, right, &shape, result);
}
