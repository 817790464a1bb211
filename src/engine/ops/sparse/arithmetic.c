/* Sums and element-wise products of sparse matrices. */
#include "ops/indexing/accumulate.h"
#include "ops/sparse/sparse.h"

static ga_status check_same_size(const char *name, const ga_shape *left, const ga_shape *right) {
  return ga_shape_equal(left, right) ? GA_OK : ga_fail_nonconformant(name, left, right);
}

/* Each place has at most two entries in the result. */
static ga_status join(const char *name, ga_sparse *left, ga_sparse *right, ga_entries *result) {
  const ga_entries *first = NULL;
  const ga_entries *second = NULL;
  GA_TRY(check_same_size(name, ga_sparse_shape(left), ga_sparse_shape(right)));
  GA_TRY(ga_sparse_entries(left, GA_BY_COLUMNS, &first));
  GA_TRY(ga_sparse_entries(right, GA_BY_COLUMNS, &second));
  GA_TRY(ga_entries_join(first, second, result));
  return ga_update_class(&result->values, GA_DOUBLE);
}

ga_status ga_sparse_plus(ga_sparse *left, ga_sparse *right, ga_sparse **result) {
  GA_LOCAL_ENTRIES ga_entries both = {0};
  GA_TRY(join("operator +", left, right, &both));
  return ga_sparse_collect(ga_sparse_shape(left), &both, result);
}

/* Multiplies each entry by the next. A real factor stays real, or an
 * infinity would make a NaN of its imaginary part. */
static ga_status multiply_pairs(ga_sparse *left, ga_sparse *right, ga_array **values) {
  GA_LOCAL ga_array *next = NULL;
  GA_TRY(ga_circshift(*values, 1, &(int64_t){-1}, &next));
  if (!ga_is_complex(ga_sparse_values(left)))
    GA_TRY(GA_SET(real, values, *values));
  if (!ga_is_complex(ga_sparse_values(right)))
    GA_TRY(GA_SET(real, &next, next));
  return GA_SET(times, values, *values, next);
}

ga_status ga_sparse_times(ga_sparse *left, ga_sparse *right, ga_sparse **result) {
  const ga_shape *shape = ga_sparse_shape(left);
  GA_LOCAL_ENTRIES ga_entries both = {0};
  GA_LOCAL_ENTRIES ga_entries sorted = {0};
  GA_LOCAL_ENTRIES ga_entries common = {0};
  GA_LOCAL ga_array *repeats = NULL;
  GA_TRY(join("product", left, right, &both));
  GA_TRY(ga_entries_sort(&both, shape->dims[0], &sorted, &repeats));
  GA_TRY(multiply_pairs(left, right, &sorted.values));
  GA_TRY(ga_entries_where(&sorted, repeats, &common));
  return ga_sparse_create(shape, GA_BY_COLUMNS, &common, result);
}

ga_status ga_sparse_times_full(ga_sparse *left, ga_array *right, ga_sparse **result) {
  const ga_shape *shape = ga_sparse_shape(left);
  GA_LOCAL ga_array *finite = NULL;
  bool keeps_zeros = false;
  GA_TRY(check_same_size("product", shape, ga_shape_of(right)));
  GA_TRY(ga_settle(right));
  GA_TRY(GA_APPLY(isfinite, &finite, right));
  GA_TRY(ga_is_true(finite, &keeps_zeros));
  if (!keeps_zeros || (right->type != GA_BOOL && ga_type_real(right->type) != GA_DOUBLE))
    return ga_fail(GA_UNSUPPORTED, "product: the full matrix is not finite, or is not double");

  const ga_entries *entries = NULL;
  GA_LOCAL ga_array *offsets = NULL;
  GA_LOCAL ga_array *factors = NULL;
  GA_LOCAL_ENTRIES ga_entries products = {0};
  GA_TRY(ga_sparse_entries(left, GA_BY_COLUMNS, &entries));
  GA_TRY(ga_entries_offsets(entries, shape->dims[0], 1, &offsets));
  GA_TRY(ga_pick(right, offsets, 0, &factors));
  ga_entries_share(entries, &products);
  GA_TRY(GA_SET(times, &products.values, products.values, factors));
  return ga_sparse_create(shape, GA_BY_COLUMNS, &products, result);
}

ga_status ga_sparse_sum(ga_sparse *matrix, int dim, ga_sparse **result) {
  ga_shape shape = *ga_sparse_shape(matrix);
  dim = ga_shape_resolve_dim(&shape, dim);
  if (dim > 1 || shape.dims[dim] == 0)
    return ga_fail(GA_UNSUPPORTED, "sum: the sparse matrix has no elements along this dimension");
  shape.dims[dim] = 1;
  ga_listing layout = ga_sparse_layout(matrix);
  const ga_entries *entries = NULL;
  GA_LOCAL ga_array *offsets = NULL;
  GA_LOCAL ga_array *sums = NULL;
  GA_TRY(ga_sparse_entries(matrix, layout, &entries));
  GA_TRY(ga_cast((int)layout == dim ? entries->places : entries->lines, GA_INT64, &offsets));
  GA_TRY(ga_scatter_sum(offsets, entries->values, &shape, &sums));
  return ga_sparse_from_full(sums, result);
}
