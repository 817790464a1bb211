// The tracer follows the way that this pass takes, and unrolls inner loops.
#include "engine/upkeep/interface.h"
#include "loops/loop.h"
#include "loops/parse_tree.h"
#include "loops/takeover.h"
#include "syntax/stand_in.h"
#include "tracing/tracer.h"
#include "value/engine_calls.h"

#include <octave/Cell.h>
#include <octave/unwind-prot.h>

#include <algorithm>
#include <utility>

namespace gpuarray::freezing {

using namespace octave;

namespace {

constexpr int64_t most_cost = 60000;

bool matches(const octave_value &value, const octave_value &label) {
  if (!label.iscell())
    return value.is_equal(label);
  const Cell labels = label.cell_value();
  return std::any_of(labels.data(), labels.data() + labels.numel(),
                     [&](const octave_value &each) { return value.is_equal(each); });
}

} // namespace

tracer::tracer(tree_evaluator &evaluator, stack_frame &frame, loop_variables &variables,
               const trace *earlier)
    : m_evaluator(evaluator), m_real_frame(frame), m_writer(frame, variables, earlier) {}

tracer::flow tracer::add(tree_statement &statement, int number) {
  m_writer.begin_statement(m_statement = number);
  const flow outcome = run(statement);
  if (outcome == flow::leaves_function)
    throw untraceable{"return"};
  return outcome;
}

void tracer::add_pass(tree_simple_for_command &loop, const octave_value &counter) {
  m_writer.begin_statement(0);
  m_open_loops = 1;
  assign(*loop.left_hand_side(), octave_value::op_asn_eq, counter);
  m_writer.add_inner_pass();
  if (const flow outcome = run(loop.body()); outcome != flow::next && outcome != flow::leaves_pass)
    throw untraceable{"break or return"};
}

bool tracer::add_condition(tree_command &loop, int number) {
  m_writer.begin_statement(m_statement = number);
  auto *until = dynamic_cast<tree_do_until_command *>(&loop);
  const bool goes_on = until ? !holds(until->condition())
                             : holds(dynamic_cast<tree_while_command &>(loop).condition());
  m_writer.check_recording();
  return goes_on;
}

std::unique_ptr<trace> tracer::finish(int end) {
  for (const auto &[name, assigned] : m_assigned) {
    m_writer.begin_statement(m_statement = assigned.second);
    m_writer.add_assignment(assigned.first, m_loop_frame.variables[name]);
  }
  m_writer.begin_statement(m_statement = end - 1);
  m_loop_frame.variables.clear();
  return m_writer.finish(end);
}

tracer::flow tracer::run(tree_statement_list *list) {
  if (list)
    for (tree_statement *statement : *list)
      if (const flow outcome = run(*statement); outcome != flow::next)
        return outcome;
  return flow::next;
}

tracer::flow tracer::run(tree_statement &statement) {
  if (m_writer.cost() > most_cost)
    throw untraceable{"too many steps"};
  if (is_in_loop_frame() && statement.line() > 0)
    m_line = statement.line();
  flow outcome = flow::next;
  tree_expression *node = as_written(statement.expression());
  if (statement.command()) {
    outcome = run_command(*statement.command());
  } else if (node && node->print_result() && node->is_assignment_expression()) {
    throw untraceable{"a statement that displays its result"};
  } else if (auto *simple = dynamic_cast<tree_simple_assignment *>(node)) {
    assign(*simple->left_hand_side(), simple->op_type(), evaluate_source(*simple));
  } else if (auto *multiple = dynamic_cast<tree_multi_assignment *>(node)) {
    assign_several(*multiple);
  } else if (auto *count = dynamic_cast<tree_unary_expression *>(node);
             count && !node->print_result() && count->operand()->is_identifier() &&
             (count->op_type() == octave_value::op_incr ||
              count->op_type() == octave_value::op_decr) &&
             evaluate(count->operand()).value.is_real_scalar() &&
             evaluate(count->operand()).value.is_double_type()) {
    run_count(*count);
  } else if (node && !evaluate(node, 0).empty()) {
    throw untraceable{"a statement that sets ans"};
  }
  m_writer.check_recording();
  return outcome;
}

// As a statement, k++ sets ans to the old value, and ++k to the new one.
void tracer::run_count(tree_unary_expression &count) {
  const traced before = evaluate(count.operand());
  const double change = count.op_type() == octave_value::op_incr ? 1 : -1;
  assign(*count.operand(), octave_value::op_add_eq, octave_value(change));
  m_frame->variables["ans"] =
      dynamic_cast<tree_postfix_expression *>(&count) ? before : evaluate(count.operand());
  if (!is_in_loop_frame())
    return;
  const symbol_record answer = m_real_frame.lookup_symbol("ans");
  if (!answer || m_stored.count("ans") > 0)
    throw untraceable{"a statement that sets ans"};
  m_assigned.insert_or_assign("ans", std::pair(answer, m_statement));
}

bool tracer::holds(tree_expression *condition) {
  if (loops::is_element_wise_logic(*as_written(condition)))
    throw untraceable{"| or & in a condition"};
  return m_writer.is_true(evaluate(condition), condition);
}

tracer::flow tracer::run_command(tree_command &command) {
  if (auto *choice = dynamic_cast<tree_if_command *>(&command)) {
    for (tree_if_clause *clause : *choice->cmd_list())
      if (clause->is_else_clause() || holds(clause->condition()))
        return run(clause->commands());
    return flow::next;
  }
  if (auto *selection = dynamic_cast<tree_switch_command *>(&command))
    return run_switch(*selection);
  if (auto *counted = dynamic_cast<tree_simple_for_command *>(&command))
    return run_for(*counted);
  // In Octave 7, this is a kind of while.
  if (auto *until = dynamic_cast<tree_do_until_command *>(&command)) {
    bool is_first = true;
    return run_loop(until->body(),
                    [&] { return std::exchange(is_first, false) || !holds(until->condition()); });
  }
  if (auto *repeated = dynamic_cast<tree_while_command *>(&command))
    return run_loop(repeated->body(), [&] { return holds(repeated->condition()); });
  if (dynamic_cast<tree_break_command *>(&command))
    return flow::leaves_loop;
  if (dynamic_cast<tree_continue_command *>(&command))
    return flow::leaves_pass;
  if (dynamic_cast<tree_return_command *>(&command))
    return flow::leaves_function;
  if (dynamic_cast<tree_no_op_command *>(&command))
    return flow::next;
  throw untraceable{"this kind of statement"};
}

tracer::flow tracer::run_switch(tree_switch_command &command) {
  const octave_value value = m_writer.fixed(evaluate(command.switch_value()));
  if (command.case_list())
    for (tree_switch_case *each : *command.case_list())
      if (each->is_default_case() || matches(value, m_writer.fixed(evaluate(each->case_label()))))
        return run(each->commands());
  return flow::next;
}

tracer::flow tracer::run_for(tree_simple_for_command &loop) {
  if (const loops::loop *inner = loops::loop_with(loop.body()); inner && inner->has_long_stretches)
    throw untraceable{"an inner loop that is frozen by itself"};
  const octave_value values = m_writer.fixed(evaluate(loop.control_expr()));
  if (!values.is_double_type() || values.issparse() || values.isempty() || values.ndims() > 2 ||
      values.rows() > 1 || values.numel() > most_cost || !loop.left_hand_side()->is_identifier())
    throw untraceable{"a loop over these values"};
  octave_idx_type done = 0;
  return run_loop(loop.body(), [&] {
    if (done == values.numel())
      return false;
    assign(*loop.left_hand_side(), octave_value::op_asn_eq, values.fast_elem_extract(done++));
    return true;
  });
}

tracer::flow tracer::run_loop(tree_statement_list *body, const std::function<bool()> &begins_pass) {
  const unwind_protect_var<int> open(m_open_loops, m_open_loops + 1);
  for (uint64_t waits = ga_device_waits(device()); begins_pass();) {
    if (ga_device_waits(device()) > waits)
      throw untraceable{"an inner loop that ends by a test on device data"};
    if (m_writer.cost() > most_cost)
      throw untraceable{"too many steps"};
    m_writer.add_inner_pass();
    const flow outcome = run(body);
    if (outcome == flow::leaves_function)
      return outcome;
    if (outcome == flow::leaves_loop)
      break;
    waits = ga_device_waits(device());
  }
  return flow::next;
}

} // namespace gpuarray::freezing
