/* Blocks, triangles and diagonals of sparse matrices. */
#include "ops/sparse/sparse.h"

/* Clears *MASK where NUMBERS lie outside COUNT numbers from FIRST on. */
static ga_status restrict_to(ga_array **mask, ga_array *numbers, int64_t first, int64_t count) {
  GA_LOCAL ga_array *from = NULL;
  GA_LOCAL ga_array *below = NULL;
  GA_TRY(ga_apply_number(GA_ROW(ge), numbers, (double)first, &from));
  GA_TRY(ga_apply_number(GA_ROW(lt), numbers, (double)(first + count), &below));
  GA_TRY(GA_SET(and, &from, from, below));
  return GA_SET(and, mask, *mask ? *mask : from, from);
}

ga_status ga_sparse_block(ga_sparse *matrix, int64_t first_row, int64_t first_column,
                          const ga_shape *shape, ga_sparse **result) {
  const int64_t firsts[] = {first_row, first_column};
  GA_TRY(ga_shape_check(shape));
  for (int dim = 0; dim < 2; dim++)
    if (firsts[dim] < 0 || shape->dims[dim] > ga_sparse_shape(matrix)->dims[dim] - firsts[dim])
      return ga_fail(GA_INVALID, "index: out of bound; a block must lie within its sparse matrix");
  ga_listing layout = ga_sparse_layout(matrix);
  const ga_entries *entries = NULL;
  GA_LOCAL ga_array *mask = NULL;
  GA_LOCAL_ENTRIES ga_entries inside = {0};
  GA_TRY(ga_sparse_entries(matrix, layout, &entries));
  GA_TRY(restrict_to(&mask, entries->lines, firsts[layout], shape->dims[layout]));
  GA_TRY(restrict_to(&mask, entries->places, firsts[1 - layout], shape->dims[1 - layout]));
  GA_TRY(ga_entries_where(entries, mask, &inside));
  GA_TRY(GA_UPDATE(minus, &inside.lines, (double)firsts[layout]));
  GA_TRY(GA_UPDATE(minus, &inside.places, (double)firsts[1 - layout]));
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
