/* Sparse matrices: sorted lists of entries, held in ordinary arrays. */
#ifndef GA_SPARSE_H
#define GA_SPARSE_H

#include "ops/core/compose.h"
#include "ops/sparse/interface.h"
#include "schedule/evaluate.h"

/* The dimension that numbers the lines. */
typedef enum { GA_BY_ROWS, GA_BY_COLUMNS } ga_listing;

/* Columns of one length: each entry's line, its place in that line, and its value. The first two
 * are int32 and count from 0. In a matrix the entries are dense, nonzero, and sorted by line and
 * then by place. */
typedef struct {
  ga_array *lines, *places, *values;
  /* Each line's first entry, and the count. Either this or `lines` may be NULL until needed. */
  ga_array *starts;
} ga_entries;

void ga_entries_free(ga_entries *entries);
#define GA_LOCAL_ENTRIES __attribute__((cleanup(ga_entries_free)))

static inline void ga_sparse_release_local(ga_sparse **variable) { ga_sparse_release(*variable); }
#define GA_LOCAL_SPARSE __attribute__((cleanup(ga_sparse_release_local)))

static inline ga_device *ga_sparse_device(const ga_sparse *matrix) {
  return ga_sparse_values(matrix)->device;
}

/* GA_UNSUPPORTED unless a sparse matrix can have this shape and so many entries. */
ga_status ga_sparse_check_size(const ga_shape *shape, int64_t count);

/* A matrix of sorted ENTRIES, less those that are zero. */
ga_status ga_sparse_create(const ga_shape *shape, ga_listing layout, const ga_entries *entries,
                           ga_sparse **result);

/* The same from entries by columns, in any order. Those in one place are summed. */
ga_status ga_sparse_collect(const ga_shape *shape, const ga_entries *entries, ga_sparse **result);

/* These lend the entries, with their lines or with their starts. What is first asked for is made,
 * and kept. */
ga_status ga_sparse_entries(ga_sparse *matrix, ga_listing layout, const ga_entries **result);
ga_status ga_sparse_entries_with_starts(ga_sparse *matrix, ga_listing layout,
                                        const ga_entries **result);

/* For work that either layout suits: one that the matrix has. */
ga_listing ga_sparse_layout(const ga_sparse *matrix);

bool ga_sparse_has_starts(const ga_sparse *matrix, ga_listing layout);

/* What has been found out about a matrix whose lines are taken for rows. It starts as zeros. */
typedef struct {
  bool has_band, is_serial;
  ga_band band;
  ga_array *order; /* Of the lines of a triangular matrix, by the STEPS that lead to them. */
  int64_t steps;
  int kept_count; /* See ga_sparse_keep. */
  ga_array **kept;
} ga_findings;

ga_findings *ga_sparse_findings(ga_sparse *matrix, ga_listing layout);

void ga_forget_sparse_operands(ga_device *device);

/* Makes the lines from the starts, unless they are there. */
ga_status ga_entries_add_lines(ga_entries *entries);

/* Each of these fills RESULT, which starts empty, and is the caller's to free even on failure. */
void ga_entries_share(const ga_entries *entries, ga_entries *result);
ga_status ga_entries_where(const ga_entries *entries, ga_array *mask, ga_entries *result);
ga_status ga_entries_join(const ga_entries *first, const ga_entries *second, ga_entries *result);
ga_status ga_entries_turn(const ga_entries *entries, ga_entries *result);

/* A stable sort by line and place. *REPEATS tells which entries lie where the next one does. */
ga_status ga_entries_sort(const ga_entries *entries, int64_t line_length, ga_entries *result,
                          ga_array **repeats);

/* Each entry's int64 offset in a full matrix with these strides. */
ga_status ga_entries_offsets(const ga_entries *entries, int64_t line_stride, int64_t place_stride,
                             ga_array **result);

/* From the ascending LINES of entries to the STARTS of LINE_COUNT lines, and back for COUNT
 * entries. */
ga_status ga_starts_of_lines(ga_array *lines, int64_t line_count, ga_array **starts);
ga_status ga_lines_of_starts(ga_array *starts, int64_t count, ga_array **lines);

/* ARRAY's elements at POSITIONS, where the first element is number FIRST. Deferred. */
ga_status ga_pick(ga_array *array, ga_array *positions, int64_t first, ga_array **result);

#endif
