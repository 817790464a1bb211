/* Evenly spaced numbers. Each is computed from its own position, in the host's arithmetic. */
#include "ops/core/formula.h"

#include <math.h>

static ga_array *replaced_at(ga_formula *f, ga_array *positions, int64_t position, ga_array *exact,
                             ga_array *values) {
  return GA_TERM(f, merge, GA_TERM(f, eq, positions, ga_number_term(f, GA_INT64, position)), exact,
                 values);
}

ga_status ga_range(ga_device *device, ga_type type, double first, double step, double last,
                   int64_t count, ga_array **result) {
  GA_LOCAL_FORMULA(f, device);
  ga_type work = type == GA_SINGLE ? GA_SINGLE : GA_DOUBLE;
  ga_array *positions = ga_counting_term(f, ga_matrix_shape(1, count), 0);
  ga_array *start = ga_number_term(f, work, first);
  ga_array *steps = ga_converted_term(f, work, positions);
  ga_array *values =
      GA_TERM(f, plus, start, GA_TERM(f, times, steps, ga_number_term(f, work, step)));
  values = replaced_at(f, positions, 0, start, values);
  values = replaced_at(f, positions, count - 1, ga_number_term(f, work, last), values);
  GA_TRY(ga_conclude(f, ga_converted_term(f, type, values), result));

  ga_facts *facts = &(*result)->facts;
  facts->not_nan |= !isnan(last);
  facts->not_negative |= first >= 0 && last >= 0 && !signbit(first) && !signbit(last);
  return GA_OK;
}

static ga_array *from_both_ends(ga_formula *f, ga_type type, ga_array *positions, int64_t count,
                                ga_array *first, ga_array *last, ga_array *delta,
                                ga_array *rising) {
  ga_array *to_go = GA_TERM(f, minus, ga_number_term(f, GA_INT64, count - 1), positions);
  ga_array *falling =
      GA_TERM(f, minus, last, GA_TERM(f, times, ga_converted_term(f, type, to_go), delta));
  ga_array *values = GA_TERM(f, merge, GA_TERM(f, lt, positions, to_go), rising, falling);
  ga_array *middle = GA_TERM(f, times, GA_TERM(f, plus, first, last), ga_number_term(f, type, 0.5));
  middle = GA_TERM(f, merge, GA_TERM(f, eq, first, GA_TERM(f, uminus, last)),
                   ga_number_term(f, type, 0), middle);
  return GA_TERM(f, merge, GA_TERM(f, eq, positions, to_go), middle, values);
}

ga_status ga_linspace(ga_array *first, ga_array *last, int64_t count, bool symmetric,
                      ga_array **result) {
  GA_TRY(ga_check_devices(2, (ga_array *[]){first, last}));
  int64_t rows = ga_max(first->numel, last->numel);
  if (first->numel != last->numel && ga_min(first->numel, last->numel) != 1)
    return ga_fail(GA_INVALID, "linspace: vectors must be of equal length");
  bool is_single = ga_type_real(first->type) == GA_SINGLE || ga_type_real(last->type) == GA_SINGLE;
  ga_type type = is_single ? GA_SINGLE : GA_DOUBLE;

  GA_LOCAL_FORMULA(f, first->device);
  first = ga_converted_term(f, type, ga_reshaped_term(f, ga_matrix_shape(first->numel, 1), first));
  last = ga_converted_term(f, type, ga_reshaped_term(f, ga_matrix_shape(last->numel, 1), last));
  ga_array *positions = ga_grid_term(f, ga_matrix_shape(rows, ga_max(count, 0)), 0, 1);
  ga_array *delta =
      GA_TERM(f, rdivide, GA_TERM(f, minus, last, first), ga_number_term(f, type, count - 1));
  ga_array *values =
      GA_TERM(f, plus, first, GA_TERM(f, times, ga_converted_term(f, type, positions), delta));
  if (symmetric)
    values = from_both_ends(f, type, positions, count, first, last, delta, values);
  values = replaced_at(f, positions, 0, first, values);
  return ga_conclude(f, replaced_at(f, positions, count - 1, last, values), result);
}
