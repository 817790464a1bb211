/* Builds the nodes of element-wise operations and casts. */
#include "schedule/elementwise.h"

#include "graph/build.h"
#include "graph/typing.h"
#include "schedule/cut.h"
#include "schedule/evaluate.h"
#include "schedule/narrowing.h"
#include "schedule/settle.h"

#include <math.h>

ga_status ga_apply_number(const ga_op *op, ga_array *array, double number, ga_array **result) {
  GA_LOCAL ga_array *constant = NULL;
  GA_TRY(ga_node_scalar(array->device, GA_DOUBLE, number, &constant));
  return ga_apply(op, (ga_array *[]){array, constant}, result);
}

ga_status ga_broadcast(ga_array *array, const ga_shape *shape, ga_array **result) {
  ga_view view;
  /* The kernel of a reduction may be able to spread its results itself. */
  if (!array->unchecked && ga_shape_numel(shape) > 0 && ga_first_reduction(array)) {
    GA_LOCAL ga_array *spread = NULL;
    ga_view dense;
    ga_view_dense(ga_shape_of(array), &dense);
    ga_view_broadcast(&dense, shape, &view);
    GA_TRY(ga_build_view(array, &view, &spread));
    GA_TRY(ga_cut(spread));
    *result = ga_take(&spread);
    return GA_OK;
  }
  GA_TRY(ga_evaluate(array));
  ga_view_broadcast(&array->view, shape, &view);
  return ga_node_view(array, &view, result);
}

ga_status ga_refuse_nan(ga_array *array) {
  if (array->facts.not_nan)
    return GA_OK;
  GA_LOCAL ga_array *test = NULL;
  bool found = false;
  GA_TRY(GA_APPLY(isnan, &test, array));
  GA_TRY(ga_probe(test, NULL, &found));
  if (found)
    return ga_fail(GA_INVALID, "invalid conversion from NaN to logical");
  array->facts.not_nan = !ga_is_volatile(array);
  return GA_OK;
}

ga_status ga_convert(ga_array *array, ga_type type, ga_array **result) {
  if (array->type == type && (array->maybe_real || !ga_is_complex(array))) {
    *result = ga_retain(array);
    return GA_OK;
  }
  GA_LOCAL ga_array *node = NULL;
  if (array->kind == GA_NODE_CONSTANT) {
    ga_scalar value = ga_scalar_convert(type, array->type, array->value);
    GA_TRY(ga_constant(array->device, type, ga_shape_of(array), &value, &node));
    node->maybe_real = ga_is_complex(node);
  } else {
    GA_TRY(ga_node_create(array->device, GA_NODE_CAST, type, ga_shape_of(array), &node));
    ga_node_add_operand(node, array);
    node->facts = ga_facts_convert(array->facts, array->type, type);
    GA_TRY(ga_cut(node));
  }
  *result = ga_take(&node);
  return GA_OK;
}

ga_status ga_make_dense_as(ga_array *array, ga_type type, ga_array **result) {
  GA_LOCAL ga_array *dense = NULL;
  if (array->type == type)
    dense = ga_retain(array);
  else
    GA_TRY(ga_convert(array, type, &dense));
  GA_TRY(ga_make_dense(dense));
  *result = ga_take(&dense);
  return GA_OK;
}

ga_status ga_cast(ga_array *array, ga_type type, ga_array **result) {
  type = ga_type_real(type);
  if (type == GA_BOOL)
    return GA_APPLY(logical, result, array);
  if (ga_type_is_integer(type)) {
    GA_TRY(ga_settle(array));
    if (ga_is_complex(array))
      return ga_fail(GA_INVALID, "invalid conversion from complex to %s", ga_type_class(type));
  }
  return ga_convert(array, ga_is_complex(array) ? ga_type_complex(type) : type, result);
}

static bool is_broadcast(const ga_array *operand, int64_t numel) {
  return operand->numel != numel && operand->numel != 1 && numel != 0;
}

/* Computes just so much of the operands that the result's type and errors are certain. */
static ga_status prepare(const ga_op *op, ga_array *const *operands, int64_t numel) {
  bool refuses_complex = op->rule == GA_RULE_COMMON && !(op->kinds & GA_KIND_COMPLEX);
  for (int k = 0; k < op->arity; k++)
    refuses_complex |= ga_type_has_kind(operands[k]->type, GA_KIND_INTEGER) && op->arity > 1;

  for (int k = 0; k < op->arity; k++) {
    ga_array *operand = operands[k];
    if (is_broadcast(operand, numel))
      GA_TRY(ga_check_domain(operand));
    if (refuses_complex)
      GA_TRY(ga_settle(operand));
    if (operand->maybe_real &&
        (operand->kind == GA_NODE_CONSTANT || (ga_minds_complex(op) && !ga_has_real_case(op))))
      GA_TRY(ga_narrow(operand));
    if (op->rule == GA_RULE_LOGICAL || (op->rule == GA_RULE_SELECTION && k == 0))
      GA_TRY(ga_refuse_nan(operand));
  }
  return GA_OK;
}

/* Compares the sign of the operands' exact difference with zero. */
static ga_status compare_by_order(const ga_op *op, ga_array *const *operands, ga_array **result) {
  ga_ordering ordering = ga_ordering_of(operands);
  bool swapped = ordering.is_swapped;
  ga_array *major = operands[swapped];
  ga_array *minor = operands[!swapped];
  GA_TRY(ga_check_domain(minor));
  if (ga_is_complex(minor) && !ga_type_is_complex(ordering.minor))
    return ga_apply(op, operands, result);

  GA_LOCAL ga_array *order = NULL;
  GA_LOCAL ga_array *zero = NULL;
  GA_TRY(GA_APPLY(order, &order, major, minor));
  GA_TRY(ga_node_scalar(major->device, GA_DOUBLE, 0, &zero));
  return ga_apply(op, (ga_array *[]){swapped ? zero : order, swapped ? order : zero}, result);
}

/* A scalar second operand that leaves the first one's float class as it is. */
static bool is_plain_number(ga_array *const *operands, long double *number) {
  return operands[1]->numel == 1 && ga_is_real_constant(operands[1], number) &&
         ga_type_is_float(operands[0]->type) &&
         ga_type_join(operands[0]->type, operands[1]->type) == operands[0]->type;
}

/* The host, too, computes these powers by multiplying or dividing. */
static const ga_op *power_shortcut(long double exponent) {
  if (exponent == 2 || exponent == 3)
    return exponent == 2 ? GA_ROW(square) : GA_ROW(cube);
  return exponent == -1 ? GA_ROW(reciprocal) : NULL;
}

static bool has_exact_reciprocal(long double number) {
  int exponent = 0;
  return fabs(frexp((double)number, &exponent)) == 0.5 && abs(exponent) < 100;
}

/* Between 0 and -0, the host's max and min take the first operand unless that is a scalar. */
static bool yields_tie_of_zeros(const ga_op *op, ga_array *const *operands) {
  long double number = 0;
  return (op == GA_ROW(max) || op == GA_ROW(min)) && operands[0]->numel == 1 &&
         ga_type_is_float(operands[0]->type) &&
         (ga_is_parameter(operands[0]) ||
          (ga_is_real_constant(operands[0], &number) && number == 0));
}

static ga_status refuse_fractions(const ga_op *op, ga_array *operand, ga_type work) {
  if (!ga_type_is_float(work) || !ga_type_is_float(operand->type))
    return GA_OK;
  GA_LOCAL ga_array *converted = NULL;
  GA_LOCAL ga_array *test = NULL;
  bool found = false;
  GA_TRY(ga_convert(operand, work, &converted));
  GA_TRY(GA_APPLY(is_not_whole, &test, converted));
  GA_TRY(ga_probe(test, NULL, &found));
  return found ? ga_fail(GA_INVALID, "%s: all values must be integers", op->name) : GA_OK;
}

static ga_status build_call(const ga_op *op, ga_array *const *operands, const ga_shape *shape,
                            ga_array **result) {
  ga_signature signature = {{0}, 0, 0};
  GA_TRY(ga_signature_of(op, operands, &signature));
  for (int k = 0; k < op->arity && (op->flags & GA_NEEDS_WHOLE) && ga_shape_numel(shape) > 0; k++)
    GA_TRY(refuse_fractions(op, operands[k], signature.work));
  GA_LOCAL ga_array *node = NULL;
  GA_TRY(ga_node_create(operands[0]->device, GA_NODE_CALL, signature.result, shape, &node));
  node->maybe_real &= op->result != GA_RESULT_COMPLEX;
  if (node->numel > 0) {
    node->op = op;
    node->signature = signature;
    for (int k = 0; k < op->arity; k++) {
      GA_LOCAL ga_array *spread = NULL;
      if (is_broadcast(operands[k], node->numel)) {
        GA_TRY(ga_broadcast(operands[k], shape, &spread));
        spread->maybe_real = operands[k]->maybe_real;
      }
      ga_node_add_operand(node, spread ? spread : operands[k]);
    }
    ga_deduce(node);
    GA_TRY(ga_cut(node));
  }
  *result = ga_take(&node);
  return GA_OK;
}

static ga_status build(const ga_op *op, ga_array *const *operands, const ga_shape *shape,
                       ga_array **result) {
  if (ga_needs_order(op, operands))
    return compare_by_order(op, operands, result);
  if (yields_tie_of_zeros(op, operands))
    return build_call(op, (ga_array *[]){operands[1], operands[0]}, shape, result);
  return build_call(op, operands, shape, result);
}

/* A result that is real anyway need not know whether its operand left a real domain. */
static bool spares_check(const ga_op *op, const ga_array *operand) {
  if (op->arity > 1 || op->rule != GA_RULE_COMMON || !(op->kinds & GA_KIND_COMPLEX) ||
      (op->result != GA_RESULT_REAL && op->result != GA_RESULT_BOOL) ||
      operand->kind != GA_NODE_CALL || operand->domain != GA_DOMAIN_CHECKED)
    return false;
  for (int k = 0; k < operand->operand_count; k++)
    if (operand->operands[k]->unchecked || ga_is_complex(operand->operands[k]))
      return false;
  return true;
}

static ga_status build_on_promoted(const ga_op *op, ga_array *operand, ga_array **result) {
  GA_LOCAL ga_array *promoted = NULL;
  GA_TRY(build(operand->op, operand->operands, ga_shape_of(operand), &promoted));
  if (promoted->kind == GA_NODE_CALL && promoted->domain == GA_DOMAIN_CHECKED)
    ga_promote_in_advance(promoted);
  return ga_apply(op, &promoted, result);
}

static ga_status build_mixture(ga_array *const *operands, const ga_shape *shape,
                               ga_array **result) {
  GA_LOCAL ga_array *first = NULL;
  GA_LOCAL ga_array *second = NULL;
  GA_TRY(ga_as_piece(operands[1], &first));
  GA_TRY(ga_as_piece(operands[2], &second));
  return build(GA_ROW(merge), (ga_array *[]){operands[0], first, second}, shape, result);
}

/* NODE is merge (flag, z, real (z)), whose real parts need no flag. */
static bool drops_imag_by_flag(const ga_array *node) {
  if (node->kind != GA_NODE_CALL || node->op != GA_ROW(merge) || node->unchecked)
    return false;
  const ga_array *parts = node->operands[2];
  return parts->kind == GA_NODE_CALL && parts->op == GA_ROW(real) &&
         parts->operands[0] == node->operands[1] &&
         ga_shape_equal(ga_shape_of(parts), ga_shape_of(node));
}

ga_status ga_apply(const ga_op *op, ga_array *const *operands, ga_array **result) {
  GA_TRY(ga_check_devices(op->arity, operands));
  ga_shape shape;
  const ga_shape *common = ga_shape_of(operands[0]);
  for (int k = 1; k < op->arity; k++, common = &shape)
    if (!ga_shape_broadcast(common, ga_shape_of(operands[k]), &shape))
      return ga_fail_nonconformant(op->name, ga_shape_of(operands[0]), ga_shape_of(operands[k]));
  GA_TRY(ga_shape_check(common));

  if (op == GA_ROW(real) && drops_imag_by_flag(operands[0])) {
    GA_LOCAL ga_array *whole = ga_retain(operands[0]->operands[1]);
    return ga_apply(op, &whole, result);
  }
  if (op == GA_ROW(times) && operands[0] == operands[1] && ga_is_complex(operands[0]))
    return ga_apply(GA_ROW(own_product), operands, result);
  long double number = 0;
  if (op == GA_ROW(power) && is_plain_number(operands, &number) && power_shortcut(number))
    return ga_apply(power_shortcut(number), operands, result);
  if (op == GA_ROW(rdivide) && is_plain_number(operands, &number) && has_exact_reciprocal(number))
    return ga_apply_number(GA_ROW(times), operands[0], 1 / (double)number, result);

  GA_TRY(prepare(op, operands, ga_shape_numel(common)));
  if (op == GA_ROW(merge) && operands[0]->numel > 1 && ga_is_complex(operands[1]) &&
      ga_is_complex(operands[2]))
    return build_mixture(operands, common, result);
  if (spares_check(op, operands[0]))
    return build_on_promoted(op, operands[0], result);
  return build(op, operands, common, result);
}
