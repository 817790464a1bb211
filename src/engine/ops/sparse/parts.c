/* Blocks, triangles and diagonals of sparse matrices. */
#include "ops/sparse/sparse.h"

/* Keeps the entries whose NUMBERS, their lines or their places, are among COUNT from FIRST on, and
 * counts those from 0. */
static ga_status restrict_to(ga_entries *entries, ga_array **numbers, int64_t first,
                             int64_t count) {
  GA_LOCAL ga_array *mask = NULL;
  GA_LOCAL ga_array *below = NULL;
  GA_LOCAL_ENTRIES ga_entries all = {0};
  GA_TRY(ga_apply_number(GA_ROW(ge), *numbers, (double)first, &mask));
  GA_TRY(ga_apply_number(GA_ROW(lt), *numbers, (double)(first + count), &below));
  GA_TRY(GA_SET(and, &mask, mask, below));
  ga_replace(&below, NULL);
  all = *entries;
  *entries = (ga_entries){0};
  GA_TRY(ga_entries_where(&all, mask, entries));
  return GA_UPDATE(minus, numbers, (double)first);
}

/* A copy, so that a small part does not hold the whole matrix's memory. */
static ga_status copy_run(ga_array *column, int64_t first, int64_t count, ga_array **result) {
  GA_TRY(ga_slice_along(column, 0, first, 1, count, result));
  return count > 0 ? ga_detach(*result) : GA_OK;
}

/* The entries of COUNT lines from FIRST on, with their starts. No other entry is read. */
static ga_status take_lines(ga_sparse *matrix, ga_listing layout, int64_t first, int64_t count,
                            ga_entries *result) {
  const ga_entries *entries = NULL;
  GA_LOCAL ga_array *ends = NULL;
  int32_t bounds[2] = {0, 0};
  GA_TRY(ga_sparse_entries_with_starts(matrix, layout, &entries));
  GA_TRY(ga_slice_along(entries->starts, 0, first, count, 2, &ends));
  GA_TRY(ga_download(ends, bounds));
  GA_TRY(copy_run(entries->places, bounds[0], bounds[1] - bounds[0], &result->places));
  GA_TRY(copy_run(entries->values, bounds[0], bounds[1] - bounds[0], &result->values));
  GA_TRY(ga_slice_along(entries->starts, 0, first, 1, count + 1, &result->starts));
  GA_TRY(GA_UPDATE(minus, &result->starts, bounds[0]));
  return ga_make_dense(result->starts);
}

/* Starts take room for every line, which a matrix of mostly empty lines cannot spare. */
static bool affords_starts(const ga_sparse *matrix, ga_listing layout) {
  enum { FEW_LINES = 1 << 20 };
  return ga_sparse_has_starts(matrix, layout) ||
         ga_sparse_shape(matrix)->dims[layout] <= FEW_LINES + 4 * ga_sparse_values(matrix)->numel;
}

/* The other layout costs a sort, once. That pays where it leaves far fewer entries to look at. */
static ga_listing layout_for_block(const ga_sparse *matrix, const ga_shape *block) {
  enum { LEAST_GAIN = 16 };
  const int64_t *dims = ga_sparse_shape(matrix)->dims;
  ga_listing own = ga_sparse_layout(matrix);
  ga_listing other = own == GA_BY_ROWS ? GA_BY_COLUMNS : GA_BY_ROWS;
  bool gains = block->dims[other] * dims[own] < block->dims[own] * dims[other] / LEAST_GAIN;
  return gains && affords_starts(matrix, other) ? other : own;
}

ga_status ga_sparse_block(ga_sparse *matrix, int64_t first_row, int64_t first_column,
                          const ga_shape *shape, ga_sparse **result) {
  const int64_t firsts[] = {first_row, first_column};
  const int64_t *dims = ga_sparse_shape(matrix)->dims;
  GA_TRY(ga_shape_check(shape));
  for (int dim = 0; dim < 2; dim++)
    if (firsts[dim] < 0 || shape->dims[dim] > dims[dim] - firsts[dim])
      return ga_fail(GA_INVALID, "index: out of bound; a block must lie within its sparse matrix");
  ga_listing layout = layout_for_block(matrix, shape);
  int across = 1 - (int)layout;
  GA_LOCAL_ENTRIES ga_entries inside = {0};
  if (affords_starts(matrix, layout) && shape->dims[layout] > 0) {
    GA_TRY(take_lines(matrix, layout, firsts[layout], shape->dims[layout], &inside));
  } else {
    const ga_entries *entries = NULL;
    GA_TRY(ga_sparse_entries(matrix, layout, &entries));
    ga_entries_share(entries, &inside);
    GA_TRY(restrict_to(&inside, &inside.lines, firsts[layout], shape->dims[layout]));
  }
  if (shape->dims[across] < dims[across]) {
    GA_TRY(ga_entries_add_lines(&inside));
    GA_TRY(restrict_to(&inside, &inside.places, firsts[across], shape->dims[across]));
  }
  return ga_sparse_create(shape, layout, &inside, result);
}

/* The entries, by columns, whose diagonal has this RELATION to DIAGONAL. */
static ga_status on_diagonals(ga_sparse *matrix, const ga_op *relation, int64_t diagonal,
                              ga_entries *result) {
  const ga_entries *entries = NULL;
  GA_LOCAL ga_array *mask = NULL;
  GA_TRY(ga_sparse_entries(matrix, GA_BY_COLUMNS, &entries));
  GA_TRY(GA_APPLY(minus, &mask, entries->lines, entries->places));
  GA_TRY(ga_update_by_number(relation, &mask, (double)diagonal));
  return ga_entries_where(entries, mask, result);
}

ga_status ga_sparse_triangle(ga_sparse *matrix, bool upper, int64_t diagonal, ga_sparse **result) {
  GA_LOCAL_ENTRIES ga_entries kept = {0};
  GA_TRY(on_diagonals(matrix, upper ? GA_ROW(ge) : GA_ROW(le), diagonal, &kept));
  return ga_sparse_create(ga_sparse_shape(matrix), GA_BY_COLUMNS, &kept, result);
}

static ga_status diagonal_matrix(ga_sparse *vector, int64_t diagonal, ga_sparse **result) {
  const int64_t *dims = ga_sparse_shape(vector)->dims;
  int64_t order = dims[0] * dims[1] + llabs(diagonal);
  ga_shape shape = ga_matrix_shape(order, order);
  const ga_entries *entries = NULL;
  GA_LOCAL ga_array *along = NULL;
  GA_LOCAL_ENTRIES ga_entries moved = {0};
  GA_TRY(ga_sparse_entries(vector, ga_sparse_layout(vector), &entries));
  GA_TRY(GA_APPLY(plus, &along, entries->lines, entries->places));
  GA_TRY(ga_apply_number(GA_ROW(plus), along, (double)ga_max(diagonal, 0), &moved.lines));
  GA_TRY(ga_apply_number(GA_ROW(plus), along, (double)ga_max(-diagonal, 0), &moved.places));
  moved.values = ga_retain(entries->values);
  return ga_sparse_create(&shape, GA_BY_COLUMNS, &moved, result);
}

ga_status ga_sparse_diag(ga_sparse *matrix, int64_t diagonal, ga_sparse **result) {
  const int64_t *dims = ga_sparse_shape(matrix)->dims;
  diagonal = ga_clamp(diagonal, -INT32_MAX, INT32_MAX);
  if (dims[0] == 1 || dims[1] == 1)
    return diagonal_matrix(matrix, diagonal, result);
  int64_t length = ga_min(dims[0] - ga_max(-diagonal, 0), dims[1] - ga_max(diagonal, 0));
  if (length <= 0)
    return ga_fail(GA_UNSUPPORTED, "diag: the diagonal lies outside the matrix");
  ga_shape shape = ga_matrix_shape(length, 1);
  GA_LOCAL_ENTRIES ga_entries kept = {0};
  GA_TRY(on_diagonals(matrix, GA_ROW(eq), diagonal, &kept));
  GA_TRY(GA_UPDATE(minus, &kept.places, (double)ga_max(-diagonal, 0)));
  GA_TRY(GA_UPDATE(times, &kept.lines, 0));
  return ga_sparse_create(&shape, GA_BY_COLUMNS, &kept, result);
}
