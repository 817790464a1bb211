/* Shorthands for building element-wise expressions inside the engine. */
#ifndef GA_ELEMENTWISE_H
#define GA_ELEMENTWISE_H

#include "graph/node.h"

/* GA_APPLY (plus, &sum, a, b) */
#define GA_APPLY(name, result, ...) ga_apply(GA_ROW(name), (ga_array *[]){__VA_ARGS__}, result)

/* ARRAY op NUMBER, with a double for the number. */
ga_status ga_apply_number(const ga_op *op, ga_array *array, double number, ga_array **result);

/* Converts to exactly TYPE, which is complex if the array is. */
ga_status ga_convert(ga_array *array, ga_type type, ga_array **result);

/* The array as dense data of exactly TYPE, for a library. It has no open domain check. */
ga_status ga_make_dense_as(ga_array *array, ga_type type, ga_array **result);

/* Repeats ARRAY along its dimensions of extent 1, as a view. */
ga_status ga_broadcast(ga_array *array, const ga_shape *shape, ga_array **result);

/* Octave's error, if any element is NaN. */
ga_status ga_refuse_nan(ga_array *array);

#endif
