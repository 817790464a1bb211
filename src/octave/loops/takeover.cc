#include "loops/takeover.h"

#include "freezing/freezer.h"
#include "loops/loop.h"
#include "loops/parse_tree.h"
#include "loops/plan.h"
#include "syntax/stand_in.h"
#include "value/activity.h"

#include <octave/ov-usr-fcn.h>
#include <octave/unwind-prot.h>

#include <algorithm>
#include <typeinfo>

namespace gpuarray::loops {

using namespace octave;

namespace {

// After so many expressions in a row without a gpuArray, the code is the host's again.
constexpr int most_idle_evaluations = 1000;

struct {
  running what = running::interpreter;
  const stack_frame *frame = nullptr;
  loop *innermost = nullptr;
  uint64_t engine_calls = 0;
  int idle_evaluations = 0;
  bool is_within_hot_loop = false;
} now;

bool may_replay(tree_evaluator &evaluator) {
  if (std::exchange(now.engine_calls, engine_activity.calls) != engine_activity.calls)
    now.idle_evaluations = 0;
  if (!is_replay_on || now.idle_evaluations == most_idle_evaluations ||
      evaluator.get_profiler().enabled())
    return false;
  now.idle_evaluations++;
  return true;
}

class replayed_expression : public expression_stand_in {
public:
  replayed_expression(tree_expression &node, role use, std::shared_ptr<loop> around)
      : expression_stand_in(node), m_use(use), m_loop(std::move(around)) {
    if (node.is_breakpoint())
      set_breakpoint(node.bp_cond());
    node.delete_breakpoint();
  }
  ~replayed_expression() override {
    m_plan.reset();
    delete &original();
  }

  octave_value evaluate(tree_evaluator &evaluator, int nargout) override {
    octave_value result = first_value(evaluator, nargout);
    if (m_use == role::loop_range)
      m_loop->range = freezing::freezer::can_step_through(result) ? result : octave_value();
    return result;
  }

  octave_value_list evaluate_n(tree_evaluator &evaluator, int nargout) override {
    const bool may_give_several = original().is_index_expression() || original().is_identifier();
    if ((nargout > 1 && !may_give_several) || !is_ready(evaluator))
      return original().evaluate_n(evaluator, nargout);
    return replay(evaluator, [&](plan &planned, const context &here) {
      return planned.values(here, nargout);
    });
  }

private:
  octave_value first_value(tree_evaluator &evaluator, int nargout) {
    if (!is_ready(evaluator))
      return original().evaluate(evaluator, nargout);
    return replay(evaluator, [&](plan &planned, const context &here) {
      if (nargout == 1 || m_is_assignment)
        return planned.value(here);
      const octave_value_list all = planned.values(here, nargout);
      return all.empty() ? octave_value() : all(0);
    });
  }

  // What runs only once is not worth a plan.
  bool is_ready(tree_evaluator &evaluator) {
    if (m_use == role::loop_range)
      m_loop->note_range();
    else if (m_use == role::loop_condition)
      m_loop->note_condition();
    if (!may_replay(evaluator) || !std::exchange(m_has_run, true))
      return false;
    if (!m_plan)
      make_plan();
    return std::all_of(
        m_names.assumed_variables.begin(), m_names.assumed_variables.end(),
        [&](const symbol_record &name) { return evaluator.varval(name).is_defined(); });
  }

  void make_plan() {
    planner reader;
    m_is_assignment = original().is_assignment_expression();
    if ((m_use == role::condition || m_use == role::loop_condition) &&
        is_element_wise_logic(original()))
      m_plan = reader.leave_to_interpreter(original(), "| or & in a condition");
    else if (m_use == role::statement)
      m_plan = reader.read_statement(original());
    else
      m_plan = reader.read(&original());
    m_names = std::move(reader.names);
  }

  template <typename Run>
  std::invoke_result_t<Run, plan &, const context &> replay(tree_evaluator &evaluator, Run run) {
    // The call stack keeps the frame for as long as this runs.
    stack_frame &frame = *evaluator.get_current_stack_frame();
    // A script's frame grows when a name is first used, which would move the values that a plan is
    // looking at.
    if (frame.is_user_script_frame())
      for (const symbol_record &name : m_names.all)
        frame.varref(name);
    const under_way entered(m_loop.get(), frame);
    return run(*m_plan, {evaluator, frame, nullptr});
  }

  class under_way {
  public:
    under_way(loop *around, const stack_frame &frame)
        : m_loop(around), m_what(now.what), m_frame(std::exchange(now.frame, &frame)),
          m_innermost(now.innermost), m_calls(engine_activity.calls) {
      now.what = std::max(m_what, around ? running::replayed_loop : running::replayed_function);
      now.innermost = around ? around : m_innermost;
    }
    under_way(const under_way &) = delete;

    ~under_way() {
      now.what = m_what;
      now.frame = m_frame;
      now.innermost = m_innermost;
      if (m_loop && engine_activity.calls != m_calls)
        m_loop->count_pass();
    }

  private:
    loop *m_loop;
    running m_what;
    const stack_frame *m_frame;
    loop *m_innermost;
    uint64_t m_calls;
  };

  role m_use;
  std::shared_ptr<loop> m_loop;
  bool m_has_run = false, m_is_assignment = false;
  plan_pointer m_plan;
  used_names m_names;
};

// Takes the place of a statement in a loop's body, so that a trace can take the place of both.
class gate : public tree_statement {
public:
  struct keeper {
    std::shared_ptr<loop> own;
    freezing::freezer freezer;
  };

  gate(tree_statement *statement, int number, std::shared_ptr<keeper> shared)
      : m_statement(statement), m_number(number), m_keeper(std::move(shared)) {
    set_command(statement->command());
    set_expression(statement->expression());
  }
  ~gate() override {
    set_command(nullptr);
    set_expression(nullptr);
    m_keeper.reset();
  }

  const std::shared_ptr<loop> &own_loop() const { return m_keeper->own; }

  void accept(tree_walker &walker) override {
    if (typeid(walker) == typeid(tree_evaluator) && is_replay_on) {
      run(static_cast<tree_evaluator &>(walker));
    } else {
      m_keeper->own->range = octave_value();
      m_statement->accept(walker);
      set_expression(m_statement->expression());
    }
  }

private:
  void run(tree_evaluator &evaluator) {
    loop &own = *m_keeper->own;
    freezing::freezer &freezer = m_keeper->freezer;
    if (own.range.is_defined() &&
        freezer.takes_run(evaluator, std::exchange(own.range, {}), now.is_within_hot_loop))
      return;
    own.is_pass_counted &= m_number > 0;
    own.has_had_pass = true;
    if (freezer.leaves_statement(evaluator, m_number, now.is_within_hot_loop)) {
      const unwind_protect_var<bool> outer(now.is_within_hot_loop,
                                           now.is_within_hot_loop || freezer.is_hot());
      m_statement->accept(evaluator);
    }
  }

  std::unique_ptr<tree_statement> m_statement;
  int m_number;
  std::shared_ptr<keeper> m_keeper;
};

const gate *first_gate(tree_statement_list *body) {
  return body && !body->empty() ? dynamic_cast<gate *>(body->front()) : nullptr;
}

void add_gates(tree_command &command, tree_statement_list &body, const std::shared_ptr<loop> &own) {
  const auto shared = std::make_shared<gate::keeper>(
      gate::keeper{own, freezing::freezer(*own, command, {body.begin(), body.end()})});
  int number = 0;
  for (tree_statement *&statement : body)
    statement = new gate(statement, number++, shared);
}

void take_over(slot place, role use, const std::shared_ptr<loop> &around) {
  if (!dynamic_cast<expression_stand_in *>(*place))
    *place = new replayed_expression(**place, use, around);
}

class taker : public statement_visitor {
public:
  taker(octave_user_code &code, bool takes_loops) : m_code(code), m_takes_loops(takes_loops) {}

  void take_body() {
    if (m_code.body())
      visit_statements(*m_code.body(),
                       m_code.is_anonymous_function() || m_code.is_inline_function(), *this);
  }

  void visit(slot place, role use) override {
    if (m_takes_loops || !m_loop)
      take_over(place, use, m_loop);
  }

  void enter_loop(tree_command &command, tree_statement_list *body) override {
    if (const gate *first = first_gate(body)) {
      m_outer.push_back(std::exchange(m_loop, first->own_loop()));
      return;
    }
    loop_record &record =
        replay_records.by_loop[{m_code.fcn_file_name(), m_code.name(), command.line()}];
    m_outer.push_back(m_loop);
    m_loop = std::make_shared<loop>(loop{m_loop, record});
    if (body && !body->empty() && m_takes_loops)
      add_gates(command, *body, m_loop);
  }

  void leave_loop() override {
    m_loop = m_outer.back();
    m_outer.pop_back();
  }

private:
  octave_user_code &m_code;
  bool m_takes_loops;
  std::vector<std::shared_ptr<loop>> m_outer;
  std::shared_ptr<loop> m_loop;
};

void note_interpreted(const context &here, const char *reason) {
  if (!replay_records.is_profiling || !now.innermost)
    return;
  const octave_function *code = here.frame.function();
  const source_place place = {code ? code->fcn_file_name() : "", code ? code->name() : "",
                              here.frame.line()};
  now.innermost->record.interpreted[{place, reason}]++;
}

} // namespace

octave_value interpret(const context &here, tree_expression &node, const char *reason) {
  note_interpreted(here, reason);
  return node.evaluate(here.evaluator);
}

octave_value_list interpret(const context &here, tree_expression &node, const char *reason,
                            int nargout) {
  note_interpreted(here, reason);
  return node.evaluate_n(here.evaluator, nargout);
}

void take_over_loop(octave_user_code &code, tree &loop) {
  taker visitor(code, true);
  visit_statements(loop, visitor);
}

void take_over_all(octave_user_code &code) { taker(code, true).take_body(); }
void take_over_outside_loops(octave_user_code &code) { taker(code, false).take_body(); }

void take_over_operands(tree_expression &node) {
  for (const slot place : operand_slots(node))
    if (*place && !(*place)->is_constant() && !(*place)->is_identifier())
      take_over(place, role::value, nullptr);
}

const loop *loop_with(tree_statement_list *body) {
  const gate *first = first_gate(body);
  return first ? first->own_loop().get() : nullptr;
}

running what_runs(const tree_evaluator &evaluator) {
  return evaluator.current_user_frame().get() == now.frame ? now.what : running::interpreter;
}

} // namespace gpuarray::loops
