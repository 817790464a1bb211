/* Where the elements of an array lie, counted in elements. */
#ifndef GA_VIEW_H
#define GA_VIEW_H

#include "array/shape.h"

/* Element i lies DELTA further on where i % period >= threshold. Wrap-around shifts and subscripts
 * made of a few runs are jumps. */
typedef struct {
  int64_t period, threshold, delta;
} ga_jump;

enum { GA_MAX_JUMPS = 6 };

/* Strides may be negative or zero. A view with jumps cannot be sliced further. */
typedef struct {
  int64_t offset;
  int jump_count;
  ga_shape shape;
  int64_t strides[GA_MAX_DIMS];
  ga_jump jumps[GA_MAX_JUMPS];
} ga_view;

void ga_view_dense(const ga_shape *shape, ga_view *view);
void ga_view_copy(ga_view *to, const ga_view *from);
bool ga_view_is_dense(const ga_view *view);

/* Some element appears more than once. */
bool ga_view_repeats(const ga_view *view);

static inline int64_t ga_view_stride(const ga_view *view, int dim) {
  return dim < view->shape.ndims ? view->strides[dim] : 0;
}

/* Gives the same elements SHAPE, which need not be trimmed; false if strides cannot say that. */
bool ga_view_reshape(const ga_view *view, const ga_shape *shape, ga_view *result);

void ga_view_broadcast(const ga_view *view, const ga_shape *shape, ga_view *result);

/* Keeps COUNT positions along DIM. Slice every dimension before adding jumps. */
void ga_view_slice(ga_view *view, int dim, int64_t first, int64_t step, int64_t count);

/* From POSITION on along DIM, elements lie DELTA further. The view must have room for a jump. */
void ga_view_add_jump(ga_view *view, int dim, int64_t position, int64_t delta);

/* Bounds on the offsets of a view that is not empty. */
typedef struct {
  int64_t lowest, highest;
} ga_span;

ga_span ga_view_span(const ga_view *view);

/* A regular part of a dense array. Along each side, the element numbered i has the coordinate
 * i / below % length, and the part holds COUNT of those, STEP apart. */
enum { GA_MOST_SIDES = 4 };

typedef struct {
  int side_count;
  struct ga_side {
    int64_t below, length, first, step, count;
  } sides[GA_MOST_SIDES];
} ga_box;

/* Adds the array's next dimension to a box that began as {0}. False if there are too many. */
bool ga_box_extend(ga_box *box, int64_t length, int64_t first, int64_t step, int64_t count);
int64_t ga_box_numel(const ga_box *box);
void ga_box_view(const ga_box *box, ga_view *view);

/* False only if no element lies in both views, which are not empty. */
bool ga_views_may_overlap(const ga_view *first, const ga_view *second);

#endif
