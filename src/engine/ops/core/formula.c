#include "ops/core/formula.h"

#include "schedule/elementwise.h"

void ga_formula_free(ga_formula (*formula)[1]) {
  while ((*formula)->count > 0)
    ga_release((*formula)->terms[--(*formula)->count]);
}

/* Where the next term goes; NULL after a failure. */
static ga_array **next_term(ga_formula *formula) {
  if (formula->status == GA_OK && formula->count == GA_MOST_TERMS)
    formula->status = ga_fail(GA_TOO_LARGE, "a formula has more than %d terms", GA_MOST_TERMS);
  return formula->status == GA_OK ? &formula->terms[formula->count] : NULL;
}

static ga_array *record(ga_formula *formula, ga_status status) {
  formula->status = status;
  return status == GA_OK ? formula->terms[formula->count++] : NULL;
}

ga_array *ga_term(ga_formula *formula, const ga_op *op, ga_array *const *operands) {
  ga_array **next = next_term(formula);
  return next ? record(formula, ga_apply(op, operands, next)) : NULL;
}

ga_array *ga_number_term(ga_formula *formula, ga_type type, long double value) {
  ga_array **next = next_term(formula);
  return next ? record(formula, ga_node_scalar(formula->device, type, value, next)) : NULL;
}

ga_array *ga_converted_term(ga_formula *formula, ga_type type, ga_array *term) {
  ga_array **next = next_term(formula);
  return next ? record(formula, ga_cast(term, type, next)) : NULL;
}

ga_array *ga_reshaped_term(ga_formula *formula, ga_shape shape, ga_array *term) {
  ga_array **next = next_term(formula);
  return next ? record(formula, ga_reshape(term, &shape, next)) : NULL;
}

ga_array *ga_counting_term(ga_formula *formula, ga_shape shape, int64_t first) {
  ga_array **next = next_term(formula);
  return next ? record(formula, ga_iota(formula->device, &shape, first, next)) : NULL;
}

ga_array *ga_grid_term(ga_formula *formula, ga_shape shape, int64_t down, int64_t across) {
  ga_array **next = next_term(formula);
  ga_view grid = {.shape = shape, .strides = {down, across}};
  return next ? record(formula, ga_node_places(formula->device, &grid, next)) : NULL;
}

ga_status ga_conclude(const ga_formula *formula, ga_array *term, ga_array **result) {
  GA_TRY(formula->status);
  *result = ga_retain(term);
  return GA_OK;
}
