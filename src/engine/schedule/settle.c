#include "schedule/settle.h"

#include "graph/typing.h"
#include "schedule/evaluate.h"

static ga_status rebuild(ga_array *node) {
  GA_LOCAL ga_array *fresh = NULL;
  if (node->kind == GA_NODE_CALL)
    GA_TRY(ga_apply(node->op, node->operands, &fresh));
  else if (node->kind == GA_NODE_CAST)
    GA_TRY(ga_cast(node->operands[0], node->type, &fresh));
  else
    fresh = ga_retain(node->operands[0]);
  GA_TRY(ga_retype(fresh));
  ga_node_become_alias(node, fresh);
  ga_stay_complex(node, fresh);
  return GA_OK;
}

ga_status ga_retype(ga_array *node) {
  if (!node->unchecked)
    return GA_OK;
  for (int k = 0; k < node->operand_count; k++)
    GA_TRY(ga_retype(node->operands[k]));
  if (ga_is_mistyped(node))
    return rebuild(node);
  if (node->kind == GA_NODE_CALL && node->domain == GA_DOMAIN_CHECKED)
    return ga_evaluate(node);
  node->unchecked = false;
  return GA_OK;
}

ga_status ga_check_domain(ga_array *node) { return node->unchecked ? ga_evaluate(node) : GA_OK; }

/* The real parts are every other number of the same buffer. */
static void view_real_parts(ga_array *node) {
  ga_view *view = &node->view;
  view->offset *= 2;
  for (int k = 0; k < view->shape.ndims; k++)
    view->strides[k] *= 2;
  for (int k = 0; k < view->jump_count; k++)
    view->jumps[k].delta *= 2;
}

ga_status ga_narrow(ga_array *node) {
  if (!node->maybe_real)
    return GA_OK;
  bool has_imag = false;
  if (node->kind == GA_NODE_CONSTANT) {
    has_imag = ga_scalar_imag(node->type, node->value) != 0;
  } else {
    GA_LOCAL ga_array *test = NULL;
    if (node->kind == GA_NODE_ALIAS || node->unchecked)
      GA_TRY(ga_evaluate(node));
    GA_TRY(ga_apply(GA_ROW(has_imag), &node, &test));
    GA_TRY(ga_probe(test, node, &has_imag));
  }
  node->maybe_real = false;
  if (!has_imag) {
    node->value = ga_scalar_convert(ga_type_real(node->type), node->type, node->value);
    node->type = ga_type_real(node->type);
    view_real_parts(node);
  }
  return GA_OK;
}

void ga_stay_complex(ga_array *node, const ga_array *source) {
  if (node->numel > 0 && ga_is_complex(source) && !source->maybe_real && source->facts.has_imag) {
    node->maybe_real = false;
    node->facts.has_imag = true;
  }
}

ga_status ga_settle(ga_array *array) {
  GA_TRY(ga_check_domain(array));
  return ga_narrow(array);
}
