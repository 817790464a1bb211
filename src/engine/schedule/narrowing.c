/* There are three ways to get the host's answer, from the cheapest to the dearest.
 *
 * 1. Most operations give the same either way, or known facts show that they do.
 * 2. The kernel holds the real case beside the complex one, and an inquiry tells it which to take.
 * 3. The host waits for the answer. Then the array remembers it.
 */
#include "schedule/narrowing.h"

#include "schedule/elementwise.h"
#include "schedule/evaluate.h"
#include "schedule/inquiry.h"
#include "schedule/settle.h"

ga_status ga_as_piece(ga_array *array, ga_array **result) {
  bool is_widened = array->kind == GA_NODE_CAST && !ga_is_complex(array->operands[0]);
  bool is_plain_constant =
      array->kind == GA_NODE_CONSTANT && !signbit(ga_scalar_imag(array->type, array->value));
  if (array->maybe_real && !is_widened && !is_plain_constant)
    return GA_APPLY(plain_zeros, result, array);
  *result = ga_retain(array);
  return GA_OK;
}

/* With one array to ask about, the first byte of the findings is a logical value. */
ga_status ga_find_imaginary(ga_array *array, ga_array **has_imag) {
  GA_LOCAL_BUFFER ga_buffer *findings = NULL;
  ga_shape scalar = ga_matrix_shape(1, 1);
  GA_TRY(ga_evaluate(array));
  GA_TRY(ga_buffer_create(array->device, GA_UINT64, 1, &findings));
  GA_TRY(ga_inquire(1, &array, findings));
  GA_TRY(ga_node_create(array->device, GA_NODE_DATA, GA_BOOL, &scalar, has_imag));
  ga_node_read(*has_imag, findings);
  return GA_OK;
}

/* The one to ask first is stored and large, as a loop is likely to use that one again. It is NULL
 * if the result is sure to be complex, or real. */
static ga_array *undecided_factor(int count, ga_array *const *factors, int *undecided_count) {
  ga_array *chosen = NULL;
  *undecided_count = 0;
  for (int k = 0; k < count; k++) {
    ga_array *factor = factors[k];
    if (!ga_is_complex(factor))
      continue;
    if (!factor->maybe_real)
      return NULL;
    ++*undecided_count;
    if (!chosen || ga_is_deferred(chosen) ||
        (!ga_is_deferred(factor) && factor->numel > chosen->numel))
      chosen = factor;
  }
  return chosen;
}

ga_status ga_narrow_factors(int count, ga_array *const *factors, ga_array **has_imag) {
  bool expects_nan = false;
  for (int k = 0; k < count; k++) {
    GA_TRY(ga_check_domain(factors[k]));
    expects_nan |= factors[k]->facts.shows_nonfinite;
  }
  for (int k = 0; k < count; k++)
    if (expects_nan || factors[k]->kind == GA_NODE_CONSTANT)
      GA_TRY(ga_narrow(factors[k]));
  /* A library's product of two complex factors can make NaN of a real infinity. */
  int undecided_count = 0;
  for (ga_array *factor; (factor = undecided_factor(count, factors, &undecided_count));) {
    if (undecided_count == 1)
      return ga_find_imaginary(factor, has_imag);
    GA_TRY(ga_narrow(factor));
  }
  return GA_OK;
}

ga_status ga_real_unless(ga_array *has_imag, ga_array **variable) {
  if (!has_imag)
    return GA_OK;
  GA_LOCAL ga_array *whole = ga_take(variable);
  GA_LOCAL ga_array *real_parts = NULL;
  GA_TRY(GA_APPLY(real, &real_parts, whole));
  return GA_APPLY(merge, variable, has_imag, whole, real_parts);
}
