/* Digital filters: a convolution where there is no feedback, else a recurrence along each line. */
#include "base/interrupt.h"
#include "ops/core/compose.h"
#include "ops/core/portable_kernel.h"
#include "ops/signal/convolve.h"
#include "schedule/evaluate.h"
#include "schedule/narrowing.h"

enum { HIGHEST_ORDER_IN_REGISTERS = 16, LOADS_AHEAD = 8, LEAST_STOPPABLE_STEPS = 1 << 22 };

typedef struct {
  ga_type type;
  int dim;
  int64_t order;
  ga_shape state_shape; /* The order, then the data's other dimensions. */
} design;

/* A dense column of order + 1 coefficients, divided by the first of the denominator. */
static ga_status normalize(ga_array *coefficients, ga_array *denominator, const design *filter,
                           ga_array **result) {
  ga_shape given = ga_matrix_shape(coefficients->numel, 1);
  ga_shape full = ga_matrix_shape(filter->order + 1, 1);
  GA_LOCAL ga_array *column = NULL;
  GA_LOCAL ga_array *divisor = NULL;
  GA_LOCAL ga_array *quotient = NULL;
  ga_subscript first = {.kind = GA_RANGE, .shape = ga_matrix_shape(1, 1), .step = 1};
  GA_TRY(ga_index(denominator, 1, &first, &divisor));
  GA_TRY(ga_update_class(&divisor, filter->type));
  GA_TRY(ga_reshape(coefficients, &given, &column));
  GA_TRY(ga_resize(column, &full, &quotient));
  GA_TRY(ga_update_class(&quotient, filter->type));
  GA_TRY(GA_SET(rdivide, &quotient, quotient, divisor));
  return ga_make_dense_as(quotient, filter->type, result);
}

/* Between the state's layout and the data's: moves the first dimension to DIM, or back. */
static ga_status move_dim(ga_array *array, int dim, bool back, ga_array **result) {
  int order[GA_MAX_DIMS];
  int count = (int)ga_max(ga_shape_of(array)->ndims, dim + 1);
  for (int k = 0; k < count; k++)
    order[k] = k > dim ? k : (k + (back ? dim : 1)) % (dim + 1);
  return ga_permute(array, count, order, result);
}

/* The initial state adds to the start of the full convolution, whose end is the final state. */
static ga_status filter_by_convolution(const design *filter, ga_array *numerator, ga_array *array,
                                       ga_array *initial_state, ga_array **result,
                                       ga_array **final_state) {
  ga_shape shape = *ga_shape_of(array);
  int64_t length = shape.dims[filter->dim];
  shape.dims[filter->dim] += final_state ? filter->order : 0;
  GA_LOCAL ga_array *weights = NULL;
  GA_LOCAL ga_array *whole = NULL;
  GA_TRY(move_dim(numerator, filter->dim, false, &weights));
  GA_TRY(ga_convolve_causally(array, weights, filter->type, &shape, &whole));
  if (initial_state) {
    GA_LOCAL ga_array *convolved = ga_take(&whole);
    GA_LOCAL ga_array *state = NULL;
    GA_LOCAL ga_array *start = NULL;
    GA_LOCAL ga_array *padded = NULL;
    GA_TRY(ga_cast(initial_state, filter->type, &state));
    GA_TRY(move_dim(state, filter->dim, false, &start));
    /* Subtracting the padding keeps the sign of a zero, as adding it would not. */
    GA_TRY(GA_SET(uminus, &start, start));
    GA_TRY(ga_resize(start, &shape, &padded));
    GA_TRY(GA_APPLY(minus, &whole, convolved, padded));
  }
  if (final_state) {
    GA_LOCAL ga_array *end = NULL;
    GA_TRY(ga_slice_along(whole, filter->dim, length, 1, filter->order, &end));
    GA_TRY(move_dim(end, filter->dim, true, final_state));
  }
  return ga_slice_along(whole, filter->dim, 0, 1, length, result);
}

/* A state that the kernel may overwrite. */
static ga_status fresh_state(ga_device *device, const design *filter, ga_array *initial_state,
                             ga_array **result) {
  if (!initial_state) {
    GA_TRY(ga_node_allocate(device, filter->type, &filter->state_shape, result));
    return ga_device_zero(device, ga_node_data(*result), (size_t)ga_bytes_of(*result));
  }
  GA_LOCAL ga_array *dense = NULL;
  GA_TRY(ga_make_dense_as(initial_state, filter->type, &dense));
  GA_TRY(ga_node_view(dense, &dense->view, result));
  GA_TRY(ga_detach(*result));
  (*result)->facts = (ga_facts){0};
  return GA_OK;
}

static ga_status filter_by_recurrence(const design *filter, ga_array *numerator,
                                      ga_array *denominator, ga_array *array, ga_array *state,
                                      ga_array **result) {
  GA_LOCAL ga_array *feedback = NULL;
  GA_LOCAL ga_array *data = NULL;
  GA_TRY(normalize(denominator, denominator, filter, &feedback));
  GA_TRY(ga_make_dense_as(array, filter->type, &data));
  GA_TRY(ga_node_allocate(array->device, filter->type, ga_shape_of(array), result));
  ga_axis axis = ga_shape_axis(ga_shape_of(array), filter->dim);
  ga_recurrence_parameters parameters = {.data = ga_node_data(data),
                                         .numerator = ga_node_data(numerator),
                                         .denominator = ga_node_data(feedback),
                                         .result = ga_node_data(*result),
                                         .state = ga_node_data(state),
                                         .inner = axis.inner,
                                         .length = axis.length,
                                         .outer = axis.outer,
                                         .order = filter->order};
  ga_portable_kernel kernel = {
      .name = "recurrence",
      .type = filter->type,
      .wide = array->numel > INT32_MAX,
      .rank = filter->order <= HIGHEST_ORDER_IN_REGISTERS ? (int)filter->order : 0,
      .items = LOADS_AHEAD};
  /* A kernel that Ctrl-C can stop must be waited for, or a result could be left half made. */
  ga_device *device = array->device;
  if (axis.length * filter->order >= LEAST_STOPPABLE_STEPS && !ga_interrupts_are_held())
    parameters.stop = device->stop;
  GA_TRY(ga_portable_launch(device, &kernel, axis.inner * axis.outer,
                            4 * axis.length * filter->order, &parameters, sizeof parameters));
  return parameters.stop ? ga_device_wait(device) : GA_OK;
}

ga_status ga_filter(ga_array *numerator, ga_array *denominator, ga_array *array,
                    ga_array *initial_state, int dim, ga_array **result, ga_array **final_state) {
  const ga_shape *shape = ga_shape_of(array);
  design filter = {.dim = ga_shape_resolve_dim(shape, dim),
                   .order = ga_max(numerator->numel, denominator->numel) - 1,
                   .state_shape = *shape};
  if (filter.dim >= shape->ndims)
    return ga_fail(GA_INVALID, "filter: DIM must be a valid dimension");
  if (array->numel == 0 || denominator->numel == 0 || filter.order >= INT32_MAX)
    return ga_fail(GA_UNSUPPORTED, "filter: not available for these sizes");
  memcpy(filter.state_shape.dims + 1, shape->dims, (size_t)filter.dim * sizeof shape->dims[0]);
  filter.state_shape.dims[0] = filter.order;
  ga_shape_trim(&filter.state_shape);
  if (initial_state && !ga_shape_equal(ga_shape_of(initial_state), &filter.state_shape))
    return ga_fail(GA_INVALID, "filter: the initial state must be %s",
                   ga_shape_format(&filter.state_shape).text);
  ga_array *inputs[] = {array, numerator, denominator, initial_state};
  int count = initial_state ? 4 : 3;
  GA_LOCAL ga_array *has_imag = NULL;
  GA_TRY(ga_check_devices(count, inputs));
  /* Feedback would carry a NaN from an imaginary part into the real ones. */
  for (int k = 0; k < count && denominator->numel > 1; k++)
    GA_TRY(ga_settle(inputs[k]));
  GA_TRY(ga_narrow_factors(count, inputs, &has_imag));
  GA_TRY(ga_signal_type(count, inputs, &filter.type));

  GA_LOCAL ga_array *forward = NULL;
  GA_LOCAL ga_array *output = NULL;
  GA_LOCAL ga_array *state = NULL;
  GA_TRY(normalize(numerator, denominator, &filter, &forward));
  if (denominator->numel == 1) {
    GA_TRY(filter_by_convolution(&filter, forward, array, initial_state, &output,
                                 final_state ? &state : NULL));
  } else {
    GA_TRY(fresh_state(array->device, &filter, initial_state, &state));
    GA_TRY(filter_by_recurrence(&filter, forward, denominator, array, state, &output));
  }
  GA_TRY(ga_real_unless(has_imag, &output));
  if (final_state)
    GA_TRY(ga_real_unless(has_imag, &state));
  *result = ga_take(&output);
  if (final_state)
    *final_state = ga_take(&state);
  return GA_OK;
}
