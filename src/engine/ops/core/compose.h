/* Steps for composing functions from primitives. Those that replace a variable leave no reference
 * to its old value, so that no kernel thinks it worth storing. */
#ifndef GA_COMPOSE_H
#define GA_COMPOSE_H

#include "schedule/elementwise.h"

/* GA_SET (plus, &x, a, b) is x = a + b, and GA_UPDATE (plus, &x, 1) is x += 1. */
#define GA_SET(name, variable, ...) ga_set(GA_ROW(name), variable, (ga_array *[]){__VA_ARGS__})
#define GA_UPDATE(name, variable, number) ga_update_by_number(GA_ROW(name), variable, number)

ga_status ga_set(const ga_op *op, ga_array **variable, ga_array *const *operands);
ga_status ga_update_by_number(const ga_op *op, ga_array **variable, double number);
ga_status ga_update_where(ga_array **variable, ga_array *mask, double number);
ga_status ga_update_class(ga_array **variable, ga_type type);
ga_status ga_update_shape(ga_array **variable, const ga_shape *shape);

/* A view of COUNT positions along DIM. */
ga_status ga_slice_along(ga_array *array, int dim, int64_t first, int64_t step, int64_t count,
                         ga_array **result);

/* The offsets in VIEW of POSITIONS along DIM, which count from 1. In the other dimensions the two
 * have the same extents. */
ga_status ga_offsets_along(const ga_view *view, int dim, ga_array *positions, ga_array **result);

/* The elements at those offsets. */
ga_status ga_take_along(ga_array *array, int dim, ga_array *positions, ga_array **result);

#endif
