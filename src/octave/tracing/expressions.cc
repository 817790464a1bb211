// The tracer's constants, operators, ranges, brackets and handles.
#include "loops/parse_tree.h"
#include "loops/plan.h"
#include "syntax/stand_in.h"
#include "tracing/tracer.h"
#include "value/value.h"

#include <octave/interpreter.h>
#include <octave/unwind-prot.h>

#include <typeinfo>

namespace gpuarray::freezing {

using namespace octave;

namespace {

using ov = octave_value;

// Whether a host operand may as well be a gpuArray. A power is left out, as a constant exponent can
// be reached by multiplying, which rounds differently.
bool goes_by_elements(ov::binary_op op, const ov &left, const ov &right) {
  switch (op) {
  case ov::op_add:
  case ov::op_sub:
  case ov::op_el_mul:
  case ov::op_el_div:
  case ov::op_mul:
  case ov::op_lt:
  case ov::op_le:
  case ov::op_gt:
  case ov::op_ge:
  case ov::op_eq:
  case ov::op_ne: return !left.is_diag_matrix() && !right.is_diag_matrix();
  case ov::op_div: return right.numel() == 1;
  default: return false;
  }
}

traced_list moved(traced first) {
  traced_list list;
  list.push_back(std::move(first));
  return list;
}

traced_list moved(traced first, traced second) {
  traced_list list = moved(std::move(first));
  list.push_back(std::move(second));
  return list;
}

} // namespace

traced tracer::evaluate(tree_expression *standing) {
  traced_list values = evaluate(standing, 1);
  if (values.empty() || !values.front().is_defined())
    throw untraceable{"a value that is missing"};
  return std::move(values.front());
}

traced_list tracer::evaluate(tree_expression *standing, int nargout) {
  tree_expression &node = *as_written(standing);
  m_writer.add_cost(1);
  if (node.is_index_expression() || typeid(node) == typeid(tree_identifier))
    return evaluate_reference(node, nargout);
  if (nargout > 1)
    throw untraceable{"too many outputs"};
  if (node.is_constant())
    return moved(static_cast<tree_constant &>(node).value());
  if (node.is_matrix() || node.iscell())
    return moved(evaluate_brackets(static_cast<tree_array_list &>(node)));
  if (dynamic_cast<tree_fcn_handle *>(&node) || dynamic_cast<tree_anon_fcn_handle *>(&node))
    return moved(make_closure(node));
  return moved(evaluate_operator(node));
}

traced tracer::combine(ov::binary_op op, traced left, traced right) {
  type_info &types = m_evaluator.get_interpreter().get_type_info();
  const bool may_move = goes_by_elements(op, left.value, right.value);
  const auto run = [&types, op](const octave_value_list &args) {
    return octave_value_list(binary_op(types, op, args(0), args(1)));
  };
  return m_writer
      .compute(moved(std::move(left), std::move(right)), run, may_move, ov::binary_op_fcn_name(op))
      .front();
}

traced tracer::evaluate_operator(tree_expression &node) {
  type_info &types = m_evaluator.get_interpreter().get_type_info();
  if (auto *logic = dynamic_cast<tree_boolean_expression *>(&node)) {
    const bool is_or = logic->op_type() == tree_boolean_expression::bool_or;
    return ov(m_writer.is_true(evaluate(logic->lhs()), logic->lhs()) == is_or
                  ? is_or
                  : m_writer.is_true(evaluate(logic->rhs()), logic->rhs()));
  }
  if (auto *joined = dynamic_cast<tree_compound_binary_expression *>(&node)) {
    traced left = evaluate(joined->clhs());
    const auto run = [&types, op = joined->cop_type()](const octave_value_list &args) {
      return octave_value_list(binary_op(types, op, args(0), args(1)));
    };
    return m_writer.compute(moved(std::move(left), evaluate(joined->crhs())), run).front();
  }
  if (typeid(node) == typeid(tree_binary_expression)) {
    auto &pair = static_cast<tree_binary_expression &>(node);
    traced left = evaluate(pair.lhs());
    return combine(pair.op_type(), std::move(left), evaluate(pair.rhs()));
  }
  if (auto *single = dynamic_cast<tree_unary_expression *>(&node);
      single && single->op_type() != ov::op_incr && single->op_type() != ov::op_decr) {
    const auto run = [&types, op = single->op_type()](const octave_value_list &args) {
      return octave_value_list(unary_op(types, op, args(0)));
    };
    return m_writer.compute(moved(evaluate(single->operand())), run).front();
  }
  auto *colon = dynamic_cast<tree_colon_expression *>(&node);
  if (!colon)
    throw untraceable{"this kind of expression"};
  traced_list ends;
  for (tree_expression *each : {colon->base(), colon->increment(), colon->limit()})
    if (each)
      ends.push_back(evaluate(each));
  const auto run = [is_for_loop = colon->is_for_cmd_expr()](const octave_value_list &args) {
    const ov step = args.length() == 3 ? args(1) : ov();
    return octave_value_list(colon_op(args(0), step, args(args.length() - 1), is_for_loop));
  };
  return m_writer.compute(std::move(ends), run).front();
}

traced tracer::evaluate_brackets(tree_array_list &node) {
  const std::vector<loops::slot> slots = loops::operand_slots(node);
  traced_list elements;
  bool is_constant = true;
  bool has_cell = false;
  for (const loops::slot each : slots) {
    const traced &last = elements.emplace_back(evaluate(*each));
    is_constant &= last.place < 0 && last.is_whole() && !is_gpu(last.value);
    has_cell |= last.value.iscell() || last.value.isstruct();
  }
  if (!is_constant && (has_cell || (node.iscell() && node.size() != 1)))
    throw untraceable{"cells or structs in brackets"};
  if (!is_constant && node.iscell())
    return cell_of(elements);
  // The tree belongs to the function.
  const auto run = [&evaluator = m_evaluator, &node, slots,
                    owner = m_frame->function](const octave_value_list &args) {
    return octave_value_list(loops::evaluate_given(evaluator, node, slots, args));
  };
  m_writer.add_cost(4);
  return m_writer.compute(std::move(elements), run).front();
}

traced tracer::make_closure(tree_expression &node) {
  auto *formula = dynamic_cast<tree_anon_fcn_handle *>(&node);
  closure made = {formula ? "" : node.name(), formula, m_frame->function, {}};
  if (formula && formula->expression()) {
    const symbol_scope outer = scope_of(m_frame->function);
    std::set<std::string> own;
    for (tree_identifier *name : loops::names_in(*formula->expression(), true))
      if (name->name() != "end")
        own.insert(name->name());
    if (formula->parameter_list())
      for (tree_decl_elt *parameter : *formula->parameter_list())
        own.erase(parameter->name());
    for (const std::string &name : own)
      if (traced value = variable(name, outer.lookup_symbol(name)); value.is_defined())
        made.captured.emplace(name, std::move(value));
  }
  traced result;
  result.function = std::make_shared<const closure>(std::move(made));
  return result;
}

traced tracer::value_of_end() {
  if (!m_frame->end)
    throw untraceable{"this use of end"};
  const int position = m_frame->end->position;
  const int count = m_frame->end->count;
  traced whole = m_frame->end->indexed();
  whole.changes.clear();
  const auto run = [position, count](const octave_value_list &args) {
    return ovl(static_cast<double>(loops::end_binding{args(0), position, count}.length()));
  };
  const std::string suffix = "#end" + std::to_string(position) + "/" + std::to_string(count);
  return m_writer.inspect(moved(std::move(whole)), suffix, run).front();
}

// INDEXED is empty for a call, which leaves the meaning of `end` as it is.
traced_list tracer::arguments(octave::tree_argument_list *list,
                              const std::function<traced()> &indexed) {
  traced_list values;
  if (!list)
    return values;
  for (tree_expression *each : *list) {
    const subscript_place own = {indexed, static_cast<int>(values.size()),
                                 static_cast<int>(list->size())};
    const unwind_protect_var<const subscript_place *> outer(m_frame->end,
                                                            indexed ? &own : m_frame->end);
    values.push_back(evaluate(each));
  }
  return values;
}

} // namespace gpuarray::freezing
