/* Nested element-wise expressions without a check after every step. A formula owns its terms. After
 * a failure every further term is NULL, and ga_conclude gives the status. */
#ifndef GA_FORMULA_H
#define GA_FORMULA_H

#include "graph/node.h"

enum { GA_MOST_TERMS = 48 };

typedef struct {
  ga_device *device;
  ga_status status;
  int count;
  ga_array *terms[GA_MOST_TERMS];
} ga_formula;

void ga_formula_free(ga_formula (*formula)[1]);

#define GA_LOCAL_FORMULA(name, on_device)                                                          \
  __attribute__((cleanup(ga_formula_free))) ga_formula name[1] = {{.device = (on_device)}}

/* GA_TERM (f, plus, a, GA_TERM (f, times, b, c)) */
#define GA_TERM(formula, name, ...) ga_term(formula, GA_ROW(name), (ga_array *[]){__VA_ARGS__})

ga_array *ga_term(ga_formula *formula, const ga_op *op, ga_array *const *operands);
ga_array *ga_number_term(ga_formula *formula, ga_type type, long double value);
ga_array *ga_converted_term(ga_formula *formula, ga_type type, ga_array *term);
ga_array *ga_reshaped_term(ga_formula *formula, ga_shape shape, ga_array *term);

/* The int64 values FIRST, FIRST + 1, ... */
ga_array *ga_counting_term(ga_formula *formula, ga_shape shape, int64_t first);

/* A matrix of the int64 values row * DOWN + column * ACROSS, both counted from 0. */
ga_array *ga_grid_term(ga_formula *formula, ga_shape shape, int64_t down, int64_t across);

ga_status ga_conclude(const ga_formula *formula, ga_array *term, ga_array **result);

#endif
