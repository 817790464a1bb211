/* Shapes, and their division around one dimension. */
#ifndef GA_SHAPE_H
#define GA_SHAPE_H

#include "base/status.h"

static inline int64_t ga_extent(const ga_shape *shape, int dim) {
  return dim < shape->ndims ? shape->dims[dim] : 1;
}

static inline ga_shape ga_matrix_shape(int64_t rows, int64_t columns) {
  ga_shape shape;
  shape.ndims = 2;
  shape.dims[0] = rows;
  shape.dims[1] = columns;
  return shape;
}

int64_t ga_shape_numel(const ga_shape *shape);
bool ga_shape_equal(const ga_shape *a, const ga_shape *b);
bool ga_shape_is_0x0(const ga_shape *shape);

/* Exactly one extent is not 1. */
bool ga_shape_is_vector(const ga_shape *shape);

/* Pads to two dimensions and drops trailing ones beyond those. */
void ga_shape_trim(ga_shape *shape);

/* Sets one extent, adding dimensions as needed, and trims. */
ga_status ga_shape_set(ga_shape *shape, int dim, int64_t extent);

/* Refuses negative extents, and sizes that no array can have. */
ga_status ga_shape_check(const ga_shape *shape);

/* The same, and few enough elements for a kernel to visit each. */
ga_status ga_shape_check_full(const ga_shape *shape);
ga_status ga_check_ndims(int ndims);

/* The shape as COUNT subscripts see it, untrimmed: the last takes in all further dimensions. */
ga_shape ga_shape_fold(const ga_shape *shape, int count);

/* False if the two do not broadcast. */
bool ga_shape_broadcast(const ga_shape *a, const ga_shape *b, ga_shape *result);

/* DIM, or for GA_DEFAULT_DIM the first whose extent is not 1. */
int ga_shape_resolve_dim(const ga_shape *shape, int dim);

typedef struct {
  int64_t inner, length, outer;
} ga_axis;

ga_axis ga_shape_axis(const ga_shape *shape, int dim);

/* "2x3x4", for messages. */
typedef struct {
  char text[GA_MAX_DIMS * 21];
} ga_shape_name;

ga_shape_name ga_shape_format(const ga_shape *shape);

/* Octave's "nonconformant arguments" error. */
ga_status ga_fail_nonconformant(const char *operation, const ga_shape *a, const ga_shape *b);

#endif
