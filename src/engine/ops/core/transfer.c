/* Between host memory and arrays. */
#include "ops/core/transfer.h"

#include "array/tape.h"
#include "graph/typing.h"
#include "ops/core/compose.h"
#include "ops/core/uploads.h"
#include "schedule/elementwise.h"
#include "schedule/evaluate.h"

void ga_describe_upload(ga_array *node, const void *data) {
  node->maybe_real = false;
  node->facts = ga_facts_of_data(node->type, data, node->numel);
}

ga_status ga_upload(ga_device *device, ga_type type, const ga_shape *shape, const void *data,
                    ga_array **result) {
  GA_TRY(ga_shape_check(shape));
  if (ga_shape_numel(shape) <= 1)
    return ga_constant(device, type, shape, data, result);
  GA_LOCAL ga_array *node = NULL;
  GA_TRY(ga_node_allocate(device, type, shape, &node));
  GA_TRY(ga_device_upload(device, ga_node_data(node), data, (size_t)ga_bytes_of(node)));
  ga_describe_upload(node, data);
  *result = ga_take(&node);
  return GA_OK;
}

/* A replay cannot bring so much back. So the device checks that it is still the same. */
static ga_status download_for_tape(ga_array *array, void *data) {
  ga_device *device = array->device;
  device->tape->is_paused = true;
  ga_status status =
      ga_device_download(device, data, ga_node_data(array), (size_t)ga_bytes_of(array));
  device->tape->is_paused = false;
  GA_TRY(status);
  GA_LOCAL ga_array *bytes = NULL;
  GA_LOCAL ga_array *differs = NULL;
  bool has_changed = false;
  GA_TRY(ga_reinterpret(array, GA_UINT8, &bytes));
  GA_TRY(ga_upload_operand(device, GA_UINT8, ga_shape_of(bytes), data, &differs));
  GA_TRY(GA_SET(ne, &differs, differs, bytes));
  return ga_probe(differs, NULL, &has_changed);
}

static bool suits_check_on_tape(const ga_array *array) {
  enum { MOST_BYTES = 64 << 10 };
  const ga_tape *tape = array->device->tape;
  return tape && !tape->is_paused && !array->maybe_real && ga_bytes_of(array) > GA_LARGEST_ANSWER &&
         ga_bytes_of(array) <= MOST_BYTES;
}

ga_status ga_download(ga_array *array, void *data) {
  GA_TRY(ga_device_check(array->device));
  if (array->unchecked)
    return ga_fail(GA_INVALID, "an array must be settled before it is downloaded");
  size_t size = ga_type_size(array->type);
  if (array->kind == GA_NODE_CONSTANT) {
    for (int64_t k = 0; k < array->numel; k++)
      memcpy((char *)data + (size_t)k * size, &array->value, size);
    return GA_OK;
  }
  GA_TRY(ga_make_dense(array));
  if (suits_check_on_tape(array))
    return download_for_tape(array, data);
  return ga_device_download(array->device, data, ga_node_data(array), (size_t)ga_bytes_of(array));
}

ga_status ga_read_number(ga_array *scalar, long double *number) {
  ga_scalar value = {{0, 0}};
  GA_TRY(ga_settle(scalar));
  GA_TRY(ga_download(scalar, &value));
  *number = ga_scalar_real(scalar->type, value);
  return GA_OK;
}

/* If CONDITION compares a real array with zero: that array, and the answer which shows that none of
 * it is below zero. Programs often test for that just before they take a root or a logarithm. */
static ga_array *tested_for_sign(const ga_array *condition, bool *answer) {
  if (condition->kind != GA_NODE_CALL || condition->unchecked)
    return NULL;
  bool is_above = condition->op == GA_ROW(gt) || condition->op == GA_ROW(ge);
  bool is_below = condition->op == GA_ROW(lt) || condition->op == GA_ROW(le);
  for (int k = 0; k < 2 && (is_above || is_below); k++) {
    ga_array *tested = condition->operands[k];
    long double limit = 1;
    *answer = is_above == (k == 0);
    if (ga_is_real_constant(condition->operands[1 - k], &limit) && limit == 0 &&
        tested->type == condition->signature.work && !ga_is_complex(tested) &&
        (*answer || tested->numel == 1))
      return tested;
  }
  return NULL;
}

/* The flag goes up for an answer other than the last one. So it stays down in a loop whose test
 * goes the same way, and a recording of many passes looks at it once. */
static ga_status test_scalar(ga_array *scalar, bool *result) {
  GA_LOCAL ga_array *surprise = NULL;
  bool *last = &scalar->device->last_answer;
  bool differs = false;
  GA_TRY(ga_apply_number(GA_ROW(ne), scalar, *last, &surprise));
  GA_TRY(ga_probe(surprise, NULL, &differs));
  *result = *last ^= differs;
  return GA_OK;
}

ga_status ga_is_true(ga_array *array, bool *result) {
  GA_LOCAL ga_array *negated = NULL;
  bool any_false = false;
  bool telling_answer = false;
  ga_array *found = tested_for_sign(array, &telling_answer);
  GA_LOCAL ga_array *tested = found ? ga_retain(found) : NULL;
  if (array->kind == GA_NODE_CONSTANT && array->facts.not_nan) {
    any_false = ga_scalar_real(array->type, array->value) == 0;
  } else {
    GA_TRY(GA_APPLY(not, &negated, array));
    GA_TRY(array->numel == 1 ? test_scalar(negated, &any_false)
                             : ga_probe(negated, NULL, &any_false));
  }
  *result = array->numel > 0 && !any_false;
  if ((tested && *result == telling_answer) || ga_type_is_float(array->type))
    ga_tape_note_lesson(array->device);
  if (tested && *result == telling_answer)
    ga_facts_learn_none_below_zero(&tested->facts);
  return GA_OK;
}
