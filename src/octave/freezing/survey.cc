#include "freezing/survey.h"

#include "syntax/stand_in.h"
#include "tracing/pure_functions.h"

#include <octave/pt-walk.h>

namespace gpuarray::freezing {

using namespace octave;

namespace {

class surveyor : public tree_walker {
public:
  explicit surveyor(survey &found) : m_found(found) {}

  void visit_statement(tree_statement &statement) override {
    tree_expression *node = as_written(statement.expression());
    m_found.may_set_ans |=
        node && !node->is_assignment_expression() && !is_count(*node) && node->name() != "error";
    tree_walker::visit_statement(statement);
    if (node && is_count(*node)) {
      m_found.assignments.push_back({"ans", true, m_found.assignments.back().sources});
      m_found.whole_targets.insert("ans");
    }
  }

  void visit_identifier(tree_identifier &name) override {
    m_found.names.emplace(name.name(), name.symbol());
    m_found.read.insert(name.name());
    for (std::set<std::string> *sources : m_open)
      sources->insert(name.name());
  }

  void visit_index_expression(tree_index_expression &node) override {
    const purity kind = purity_of(node.name());
    octave::tree_argument_list *list = node.arg_lists().front();
    const bool measures = (kind == purity::size_query || kind == purity::type_query) && list &&
                          !list->empty() && list->front()->is_identifier();
    if (!measures) {
      m_found.indexed.insert(node.name());
      tree_walker::visit_index_expression(node);
      return;
    }
    node.expression()->accept(*this);
    auto &measured = static_cast<tree_identifier &>(*list->front());
    m_found.names.emplace(measured.name(), measured.symbol());
    for (auto other = std::next(list->begin()); other != list->end(); ++other)
      (*other)->accept(*this);
  }

  void visit_simple_assignment(tree_simple_assignment &node) override {
    tree_expression &target = *node.left_hand_side();
    const bool reads_target = node.op_type() != octave_value::op_asn_eq || !target.is_identifier();
    add(target, {node.right_hand_side(), reads_target ? &target : nullptr});
  }

  void visit_multi_assignment(tree_multi_assignment &node) override {
    for (tree_expression *target : *node.left_hand_side())
      if (!dynamic_cast<tree_black_hole *>(target))
        add(*target, {node.right_hand_side()});
  }

  void visit_prefix_expression(tree_prefix_expression &node) override { visit_unary(node); }
  void visit_postfix_expression(tree_postfix_expression &node) override { visit_unary(node); }

  void visit_simple_for_command(tree_simple_for_command &loop) override {
    m_found.loops++;
    add(*loop.left_hand_side(), {loop.control_expr()});
    if (loop.body())
      loop.body()->accept(*this);
  }

  void visit_while_command(tree_while_command &loop) override {
    m_found.loops++;
    tree_walker::visit_while_command(loop);
  }

  void visit_do_until_command(tree_do_until_command &loop) override {
    m_found.loops++;
    tree_walker::visit_do_until_command(loop);
  }

  void visit_anon_fcn_handle(tree_anon_fcn_handle & /*formula*/) override {}
  void visit_function_def(tree_function_def & /*definition*/) override {}

private:
  static bool is_count(tree_expression &node) {
    auto *single = dynamic_cast<tree_unary_expression *>(&node);
    return single && (single->op_type() == octave_value::op_incr ||
                      single->op_type() == octave_value::op_decr);
  }

  void visit_unary(tree_unary_expression &node) {
    if (is_count(node))
      add(*node.operand(), {node.operand()});
    else
      node.operand()->accept(*this);
  }

  void add(tree_expression &target, std::initializer_list<tree_expression *> sources) {
    survey::assignment made = {target.name(), target.is_identifier(), {}};
    (made.is_whole ? m_found.whole_targets : m_found.part_targets).insert(made.target);
    if (made.is_whole)
      m_found.names.emplace(made.target, static_cast<tree_identifier &>(target).symbol());
    m_open.push_back(&made.sources);
    for (tree_expression *source : sources)
      if (source)
        source->accept(*this);
    m_open.pop_back();
    m_found.assignments.push_back(std::move(made));
  }

  survey &m_found;
  std::vector<std::set<std::string> *> m_open; // Of the assignments that are being walked.
};

} // namespace

survey::survey(tree &code) {
  surveyor walker(*this);
  code.accept(walker);
  names.erase("end");
}

} // namespace gpuarray::freezing
