/* The sparse matrix itself: its lifetime, its two layouts, and transfers. */
#include "ops/sparse/sparse.h"

#include "ops/core/uploads.h"

/* A matrix shares this with its transpose. A layout that was never needed has no values. */
typedef struct {
  int64_t references;
  ga_entries layouts[2];
  ga_findings findings[2];
  int64_t applications; /* Of element-wise operations to it. */
} storage;

struct ga_sparse {
  int64_t references;
  ga_shape shape;
  storage *shared;
  bool is_turned;
};

static ga_entries *stored(const ga_sparse *matrix, ga_listing layout) {
  return &matrix->shared->layouts[(layout == GA_BY_COLUMNS) != matrix->is_turned];
}

ga_findings *ga_sparse_findings(ga_sparse *matrix, ga_listing layout) {
  return &matrix->shared->findings[stored(matrix, layout) - matrix->shared->layouts];
}

static void let_go_of_kept(ga_findings *found) {
  while (found->kept_count > 0)
    ga_release(found->kept[--found->kept_count]);
  free((void *)found->kept);
  found->kept = NULL;
}

ga_status ga_sparse_keep(ga_sparse *matrix, int count, ga_array *const *arrays) {
  int64_t bytes = 0;
  for (int k = 0; k < count; k++)
    bytes += ga_bytes_of(arrays[k]);
  if (!ga_has_ample_room(ga_sparse_device(matrix), bytes))
    return GA_OK;
  /* Deferred ones would hold all that they come from. */
  for (int k = 0; k < count; k++)
    GA_TRY(ga_evaluate(arrays[k]));
  ga_findings *found = ga_sparse_findings(matrix, GA_BY_ROWS);
  let_go_of_kept(found);
  GA_TRY(ga_host_allocate((size_t)count, sizeof(ga_array *), (void *)&found->kept));
  for (; found->kept_count < count; found->kept_count++)
    found->kept[found->kept_count] = ga_retain(arrays[found->kept_count]);
  return GA_OK;
}

int ga_sparse_kept(ga_sparse *matrix, ga_array *const **arrays) {
  const ga_findings *found = ga_sparse_findings(matrix, GA_BY_ROWS);
  *arrays = found->kept;
  return found->kept_count;
}

ga_sparse *ga_sparse_retain(ga_sparse *matrix) {
  matrix->references++;
  return matrix;
}

void ga_sparse_release(ga_sparse *matrix) {
  if (!matrix || --matrix->references > 0)
    return;
  if (--matrix->shared->references == 0) {
    for (int k = 0; k < 2; k++) {
      ga_entries_free(&matrix->shared->layouts[k]);
      ga_release(matrix->shared->findings[k].order);
      let_go_of_kept(&matrix->shared->findings[k]);
    }
    free(matrix->shared);
  }
  free(matrix);
}

const ga_shape *ga_sparse_shape(const ga_sparse *matrix) { return &matrix->shape; }

ga_listing ga_sparse_layout(const ga_sparse *matrix) {
  return stored(matrix, GA_BY_COLUMNS)->values ? GA_BY_COLUMNS : GA_BY_ROWS;
}

bool ga_sparse_has_starts(const ga_sparse *matrix, ga_listing layout) {
  return stored(matrix, layout)->starts != NULL;
}

ga_array *ga_sparse_values(const ga_sparse *matrix) {
  return stored(matrix, ga_sparse_layout(matrix))->values;
}

ga_status ga_sparse_check_size(const ga_shape *shape, int64_t count) {
  if (shape->ndims != 2 || ga_max(count, ga_max(shape->dims[0], shape->dims[1])) >= INT32_MAX)
    return ga_fail(GA_UNSUPPORTED, "a sparse matrix on the device has two dimensions, and fewer "
                                   "than 2^31 - 1 rows, columns and nonzeros");
  return GA_OK;
}

/* With SHARED, or if that is NULL with new storage for the caller to fill. */
static ga_status allocate(ga_shape shape, storage *shared, ga_sparse **result) {
  GA_LOCAL_MEMORY ga_sparse *matrix = NULL;
  GA_TRY(ga_host_allocate(1, sizeof *matrix, &matrix));
  if (!shared)
    GA_TRY(ga_host_allocate(1, sizeof *shared, &shared));
  shared->references++;
  *matrix = (ga_sparse){.references = 1, .shape = shape, .shared = shared};
  *result = matrix;
  matrix = NULL;
  return GA_OK;
}

void ga_sparse_parts(const ga_sparse *matrix, ga_array *parts[GA_SPARSE_PARTS]) {
  for (ga_listing layout = GA_BY_ROWS; layout <= GA_BY_COLUMNS; layout++, parts += 4) {
    const ga_entries *entries = stored(matrix, layout);
    parts[0] = entries->lines;
    parts[1] = entries->places;
    parts[2] = entries->values;
    parts[3] = entries->starts;
  }
}

ga_status ga_sparse_of_parts(const ga_shape *shape, ga_array *const parts[GA_SPARSE_PARTS],
                             ga_sparse **result) {
  GA_TRY(allocate(*shape, NULL, result));
  for (ga_listing layout = GA_BY_ROWS; layout <= GA_BY_COLUMNS; layout++, parts += 4)
    if (parts[2])
      ga_entries_share(&(ga_entries){parts[0], parts[1], parts[2], parts[3]},
                       stored(*result, layout));
  return GA_OK;
}

/* Moves ENTRIES into the matrix. */
static ga_status store(ga_sparse *matrix, ga_listing layout, ga_entries *entries) {
  GA_TRY(ga_settle(entries->values));
  GA_TRY(ga_make_dense(entries->values));
  if (entries->lines)
    GA_TRY(ga_make_dense(entries->lines));
  GA_TRY(ga_make_dense(entries->places));
  *stored(matrix, layout) = *entries;
  *entries = (ga_entries){0};
  return GA_OK;
}

static ga_status adopt(const ga_shape *shape, ga_listing layout, ga_entries *entries,
                       ga_sparse **result) {
  GA_LOCAL_SPARSE ga_sparse *matrix = NULL;
  GA_TRY(ga_sparse_check_size(shape, entries->values->numel));
  GA_TRY(allocate(*shape, NULL, &matrix));
  GA_TRY(store(matrix, layout, entries));
  *result = ga_sparse_retain(matrix);
  return GA_OK;
}

ga_status ga_entries_add_lines(ga_entries *entries) {
  if (entries->lines)
    return GA_OK;
  return ga_lines_of_starts(entries->starts, entries->values->numel, &entries->lines);
}

ga_status ga_sparse_create(const ga_shape *shape, ga_listing layout, const ga_entries *entries,
                           ga_sparse **result) {
  GA_LOCAL ga_array *mask = NULL;
  GA_LOCAL_ENTRIES ga_entries kept = {0};
  bool has_zero = false;
  GA_TRY(ga_settle(entries->values));
  if (entries->values->numel > 0) {
    GA_TRY(ga_apply_number(GA_ROW(eq), entries->values, 0, &mask));
    GA_TRY(ga_probe(mask, entries->values, &has_zero));
  }
  if (has_zero) {
    GA_TRY(GA_SET(not, &mask, mask));
    GA_LOCAL_ENTRIES ga_entries all = {0};
    ga_entries_share(entries, &all);
    GA_TRY(ga_entries_add_lines(&all));
    GA_TRY(ga_entries_where(&all, mask, &kept));
  } else {
    ga_entries_share(entries, &kept);
  }
  if (kept.values->numel == 0 && ga_is_complex(kept.values))
    GA_TRY(GA_SET(real, &kept.values, kept.values));
  return adopt(shape, layout, &kept, result);
}

static ga_status add_layout(ga_sparse *matrix, ga_listing layout) {
  GA_TRY(ga_device_check(ga_sparse_device(matrix)));
  if (stored(matrix, layout)->values)
    return GA_OK;
  ga_entries *other = stored(matrix, ga_sparse_layout(matrix));
  GA_LOCAL_ENTRIES ga_entries turned = {0};
  GA_TRY(ga_entries_add_lines(other));
  GA_TRY(ga_entries_turn(other, &turned));
  return store(matrix, layout, &turned);
}

ga_status ga_sparse_entries(ga_sparse *matrix, ga_listing layout, const ga_entries **result) {
  GA_TRY(add_layout(matrix, layout));
  *result = stored(matrix, layout);
  return ga_entries_add_lines(stored(matrix, layout));
}

ga_status ga_sparse_entries_with_starts(ga_sparse *matrix, ga_listing layout,
                                        const ga_entries **result) {
  GA_TRY(add_layout(matrix, layout));
  ga_entries *entries = stored(matrix, layout);
  *result = entries;
  if (entries->starts)
    return GA_OK;
  return ga_starts_of_lines(entries->lines, matrix->shape.dims[layout], &entries->starts);
}

static ga_status apply_in_layout(const ga_op *op, const ga_sparse *matrix, ga_listing layout,
                                 ga_array *scalar, ga_entries *result) {
  ga_entries_share(stored(matrix, layout), result);
  return ga_set(op, &result->values, (ga_array *[]){result->values, scalar});
}

/* A matrix that is used again and again gets the list that products need, unless its rows are
 * mostly empty. */
static ga_status prepare_if_recurring(ga_sparse *matrix) {
  enum { RECURRING = 3 };
  const ga_entries *entries = NULL;
  if (++matrix->shared->applications < RECURRING ||
      matrix->shape.dims[0] > ga_sparse_values(matrix)->numel)
    return GA_OK;
  return ga_sparse_entries_with_starts(matrix, GA_BY_ROWS, &entries);
}

/* Both layouts carry over, so that (2 * A) * x in a loop does not sort each time. */
ga_status ga_sparse_apply(const ga_op *op, ga_sparse *matrix, ga_array *scalar,
                          ga_sparse **result) {
  if (ga_op_arity(op) != (scalar ? 2 : 1) || (scalar && scalar->numel != 1))
    return ga_fail(GA_INVALID, "%s: takes a sparse matrix and at most a scalar", ga_op_name(op));
  GA_TRY(prepare_if_recurring(matrix));
  ga_listing layout = ga_sparse_layout(matrix);
  GA_LOCAL_ENTRIES ga_entries entries = {0};
  GA_LOCAL_SPARSE ga_sparse *applied = NULL;
  GA_TRY(apply_in_layout(op, matrix, layout, scalar, &entries));
  if (ga_type_is_integer(entries.values->type) || ga_type_real(entries.values->type) == GA_SINGLE)
    return ga_fail(GA_UNSUPPORTED, "a sparse matrix is double or logical");
  GA_TRY(ga_sparse_create(&matrix->shape, layout, &entries, &applied));
  if (layout == GA_BY_COLUMNS && stored(matrix, GA_BY_ROWS)->values && entries.values->numel > 0 &&
      ga_sparse_values(applied)->numel == entries.values->numel) {
    ga_entries_free(&entries);
    GA_TRY(apply_in_layout(op, matrix, GA_BY_ROWS, scalar, &entries));
    GA_TRY(store(applied, GA_BY_ROWS, &entries));
  }
  *result = ga_sparse_retain(applied);
  return GA_OK;
}

ga_status ga_sparse_transpose(ga_sparse *matrix, bool conjugate, ga_sparse **result) {
  GA_LOCAL_SPARSE ga_sparse *source = NULL;
  if (conjugate && ga_is_complex(ga_sparse_values(matrix)))
    GA_TRY(ga_sparse_apply(GA_ROW(conj), matrix, NULL, &source));
  else
    source = ga_sparse_retain(matrix);
  GA_TRY(allocate(ga_matrix_shape(source->shape.dims[1], source->shape.dims[0]), source->shared,
                  result));
  (*result)->is_turned = !source->is_turned;
  return GA_OK;
}

static ga_status upload_numbers(ga_device *device, const int64_t *wide, int64_t count,
                                ga_array **result) {
  GA_LOCAL_MEMORY int32_t *narrow = NULL;
  GA_LOCAL ga_array *numbers = NULL;
  ga_shape shape = ga_matrix_shape(count, 1);
  GA_TRY(ga_host_allocate((size_t)count, sizeof *narrow, &narrow));
  for (int64_t k = 0; k < count; k++)
    narrow[k] = (int32_t)wide[k];
  GA_TRY(ga_upload(device, GA_INT32, &shape, narrow, &numbers));
  return ga_make_dense_as(numbers, GA_INT32, result);
}

static ga_status upload_lines(ga_device *device, const int64_t *starts, int64_t columns,
                              ga_array **result) {
  GA_LOCAL_MEMORY int64_t *lines = NULL;
  GA_TRY(ga_host_allocate((size_t)starts[columns], sizeof *lines, &lines));
  for (int64_t column = 0; column < columns; column++)
    for (int64_t k = starts[column]; k < starts[column + 1]; k++)
      lines[k] = column;
  return upload_numbers(device, lines, starts[columns], result);
}

static ga_status download_numbers(ga_array *numbers, int64_t *wide) {
  GA_LOCAL_MEMORY int32_t *narrow = NULL;
  GA_TRY(ga_host_allocate((size_t)numbers->numel, sizeof *narrow, &narrow));
  GA_TRY(ga_download(numbers, narrow));
  for (int64_t k = 0; k < numbers->numel; k++)
    wide[k] = narrow[k];
  return GA_OK;
}

/* Whether the entries are the first so many of the diagonal, as in speye (n). */
static bool fills_diagonal(const int64_t *starts, int64_t columns, const int64_t *rows) {
  int64_t count = starts[columns];
  for (int64_t k = 0; k < count; k++)
    if (k >= columns || rows[k] != k || starts[k + 1] != k + 1)
      return false;
  return count > 0;
}

ga_status ga_sparse_upload(ga_device *device, ga_type type, const ga_shape *shape,
                           const int64_t *starts, const int64_t *rows, const void *values,
                           ga_sparse **result) {
  if (type != GA_BOOL && ga_type_real(type) != GA_DOUBLE)
    return ga_fail(GA_INVALID, "a sparse matrix is double or logical");
  int64_t count = starts[shape->dims[1]];
  ga_shape length = ga_matrix_shape(count, 1);
  GA_LOCAL_ENTRIES ga_entries entries = {0};
  GA_TRY(ga_sparse_check_size(shape, count));
  if (fills_diagonal(starts, shape->dims[1], rows)) {
    GA_TRY(ga_iota(device, &length, 0, &entries.lines));
    GA_TRY(ga_update_class(&entries.lines, GA_INT32));
    entries.places = ga_retain(entries.lines);
  } else {
    if (count < shape->dims[1])
      GA_TRY(upload_lines(device, starts, shape->dims[1], &entries.lines));
    else
      GA_TRY(upload_numbers(device, starts, shape->dims[1] + 1, &entries.starts));
    GA_TRY(upload_numbers(device, rows, count, &entries.places));
  }
  if (ga_is_uniform(values, count, type))
    GA_TRY(ga_constant(device, type, &length, values, &entries.values));
  else
    GA_TRY(ga_upload(device, type, &length, values, &entries.values));
  return adopt(shape, GA_BY_COLUMNS, &entries, result);
}

ga_status ga_sparse_download(ga_sparse *matrix, int64_t *starts, int64_t *rows, void *values) {
  const ga_entries *entries = NULL;
  GA_TRY(ga_sparse_entries_with_starts(matrix, GA_BY_COLUMNS, &entries));
  GA_TRY(download_numbers(entries->starts, starts));
  GA_TRY(download_numbers(entries->places, rows));
  return ga_download(entries->values, values);
}
