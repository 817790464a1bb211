#include "freezing/freezer.h"

#include "engine/upkeep/interface.h"
#include "freezing/kernel_loop.h"
#include "loops/parse_tree.h"
#include "loops/takeover.h"
#include "value/activity.h"
#include "value/value.h"

#include <octave/interpreter.h>
#include <octave/oct-map.h>
#include <octave/ov-struct.h>

#include <algorithm>

namespace gpuarray::freezing {

using namespace octave;

namespace {

constexpr int passes_to_watch = 2;

bool is_counted(tree_command &loop) { return dynamic_cast<tree_simple_for_command *>(&loop); }

symbol_record counter_of(tree_simple_for_command &loop) {
  return static_cast<tree_identifier *>(loop.left_hand_side())->symbol();
}

} // namespace

freezer::freezer(loops::loop &loop, tree_command &command, std::vector<tree_statement *> body)
    : m_loop(loop), m_command(command) {
  for (tree_statement *statement : body)
    m_segments.push_back({statement});
}

// A pass before which nothing has called the engine is the host's.
bool freezer::is_due(tree_evaluator &evaluator) {
  const uint64_t calls =
      engine_activity.calls - std::exchange(m_engine_calls, engine_activity.calls);
  ga_device *open = device_if_open();
  if (calls == 0 || !open || engine_activity.is_rehearsal || is_being_observed(evaluator))
    return false;
  m_variables.pass++;
  if (m_is_hot)
    return true;
  const device_counts before =
      std::exchange(m_counted, {ga_device_stats(open).launches, ga_device_waits(open),
                                m_loop.reruns, ga_device_effort(open)});
  // The first passes were taken over only in part.
  if (m_variables.pass <= 2)
    return false;
  // Between two runs lies other work.
  if (m_counted.reruns == before.reruns && m_counted.launches >= before.launches &&
      m_counted.waits >= before.waits) {
    m_work += calls;
    m_effort += m_counted.effort - before.effort;
    m_measured_passes++;
    m_calls = static_cast<double>(m_work) / m_measured_passes;
    m_pass.launches +=
        (static_cast<double>(m_counted.launches - before.launches) - m_pass.launches) /
        m_measured_passes;
    m_pass.most_waits = std::max(m_pass.most_waits, m_counted.waits - before.waits);
  }
  return m_work > 0;
}

// A short loop that is run again and again is an inner one, which the outer one's trace may take
// in.
bool freezer::has_earned_traces(bool is_within_hot_loop) const {
  constexpr uint64_t first_run_factor = 16;
  constexpr uint64_t runs_to_earn_them = 4;
  // A trace runs the kernels once more, and needs new ones, which start in their plain form.
  constexpr double most_effort_for_a_call = 1 << 16;
  if (m_effort > most_effort_for_a_call * static_cast<double>(m_work))
    return false;
  const bool has_long_runs =
      m_loop.reruns > 0 && m_work / m_loop.reruns >= calls_before_freezing / runs_to_earn_them;
  return m_work / (has_long_runs || is_within_hot_loop ? 1 : first_run_factor) >=
         calls_before_freezing;
}

// That spares a trace that would take the counter for a constant.
void freezer::watch_variables(stack_frame &frame) {
  for (const segment &each : m_segments) {
    for (tree_identifier *name : loops::names_in(*each.statement, false)) {
      const octave_value value = frame.varval(name->symbol());
      m_variables.note(name->name(), value);
      if (value.type_id() != octave_scalar_struct::static_type_id())
        continue;
      const octave_scalar_map fields = value.scalar_map_value();
      for (auto field = fields.begin(); field != fields.end(); ++field)
        m_variables.note(name->name() + "." + fields.key(field), fields.contents(field));
    }
  }
}

// Compiling pays only if much of the loop is left, and one thread only if its pieces are small.
bool freezer::runs_as_kernel(tree_evaluator &evaluator) {
  constexpr double steps_for_a_call = 40;
  constexpr double steps_for_a_wait = 400;
  constexpr double most_steps = 4000;
  if (m_variables.pass < m_next_kernel_try || m_work < calls_before_freezing / 32)
    return false;
  const double least_calls =
      static_cast<double>(calls_before_freezing) / (m_has_been_kernel ? 32 : 2);
  const kernel_terms terms = {
      least_calls / m_calls, static_cast<double>(m_work) >= least_calls, m_pass.most_waits > 0,
      static_cast<int>(std::min(steps_for_a_wait * static_cast<double>(m_pass.most_waits + 1) +
                                    steps_for_a_call * m_calls,
                                most_steps))};
  const uint64_t passes = run_as_kernel(evaluator, m_command, terms);
  m_has_been_kernel |= passes > 0;
  m_passes_between_tries = passes > 0 ? 1 : 2 * m_passes_between_tries;
  m_next_kernel_try = m_variables.pass + m_passes_between_tries;
  if (passes > 0) {
    m_loop.count_pass();
    replay_records.replayed_passes += passes - 1;
    replay_records.frozen_passes += passes;
  }
  return passes > 0;
}

bool freezer::begin_pass(tree_evaluator &evaluator) {
  if (m_watched_passes < passes_to_watch) {
    m_watched_passes++;
    watch_variables(*evaluator.get_current_stack_frame());
    return false;
  }
  // What stood in the way may have been particular to one run.
  if (m_variables.pass >= m_next_pardon) {
    m_next_pardon = 4 * m_variables.pass + 256;
    m_leaves_condition = false;
    for (segment &each : m_segments)
      each.is_excluded = false;
  }
  return true;
}

// A pass with many launches is sent as a graph anyway, if one trace has most of them.
bool freezer::needs_stretches() const {
  constexpr double launches_for_a_graph = 8;
  bool is_broken = false;
  int most_launches = 0;
  for (const segment &each : m_segments) {
    is_broken |= each.is_excluded || each.is_split_off;
    for (const variant &known : each.variants)
      most_launches =
          std::max(most_launches, ga_recording_work(known.steps->recording.get()).launches);
  }
  return m_pass.launches < launches_for_a_graph ||
         (is_broken && most_launches < std::max(m_pass.launches * 3 / 4, launches_for_a_graph));
}

trace *freezer::pass_to_run_ahead() const {
  const segment &head = m_segments.front();
  trace *pass = head.variants.empty() ? nullptr : head.variants[head.latest].steps.get();
  return pass && pass->end == static_cast<int>(m_segments.size()) &&
                 pass->goes_on.value_or(is_counted(m_command)) && pass->can_run_ahead()
             ? pass
             : nullptr;
}

int64_t freezer::run_ahead(tree_evaluator &evaluator, const counter_values *counter) {
  trace *pass = pass_to_run_ahead();
  const int64_t passes = pass ? m_lookahead.run(*pass, evaluator, counter) : 0;
  for (int64_t k = 0; k < passes; k++) {
    m_loop.is_pass_counted = false;
    count_hit(m_segments.front(), *pass);
  }
  m_variables.pass += static_cast<uint64_t>(passes);
  replay_records.frozen_passes += static_cast<uint64_t>(passes);
  return passes;
}

// ADVANCE does some passes from the given one on, and tells how many. If none, one is left to the
// body's statements.
void freezer::run_through(tree_evaluator &evaluator, const octave_value &range,
                          const std::function<int64_t(octave_idx_type first)> &advance) {
  auto &command = static_cast<tree_simple_for_command &>(m_command);
  const octave_idx_type count = range.numel();
  for (octave_idx_type first = 0;
       first < count && !evaluator.breaking() && !evaluator.returning();) {
    octave_quit();
    const bool may_freeze = loops::is_replay_on && device_if_open() &&
                            !engine_activity.is_rehearsal && !is_being_observed(evaluator);
    if (const int64_t done = may_freeze ? advance(first) : 0; done > 0) {
      first += done;
      continue;
    }
    evaluator.get_current_stack_frame()->varref(counter_of(command)) =
        range.fast_elem_extract(first++);
    command.body()->accept(evaluator);
    evaluator.continuing(0);
  }
  evaluator.breaking(1);
}

bool freezer::can_step_through(const octave_value &range) {
  constexpr octave_idx_type shortest = 8, longest = INT32_MAX;
  return !is_gpu(range) && range.builtin_type() == btyp_double && !range.issparse() &&
         range.ndims() == 2 && range.rows() == 1 && range.columns() >= shortest &&
         range.columns() <= longest;
}

bool freezer::takes_run(tree_evaluator &evaluator, const octave_value &range,
                        bool is_within_hot_loop) {
  auto &command = static_cast<tree_simple_for_command &>(m_command);
  if (m_has_been_kernel || m_work == 0 || !device_if_open() ||
      !command.left_hand_side()->is_identifier())
    return false;
  if (needs_stretches() && m_stretches.suit(range, m_pass)) {
    m_is_hot |= has_earned_traces(is_within_hot_loop);
    if (!m_is_hot) {
      m_waiting_run = m_loop.reruns;
      return false;
    }
    const NDArray counters = m_stretches.begin_run(range);
    run_through(evaluator, range, [&](octave_idx_type first) {
      return m_stretches.advance({evaluator, command, counters, first, m_pass}, m_loop);
    });
    return true;
  }
  // Passes can be taken back only if the interpreter is not counting them.
  if (m_pass.most_waits == 0)
    return false;
  run_through(evaluator, range, [&](octave_idx_type first) {
    const counter_values counter = {counter_of(command), range, first};
    return run_ahead(evaluator, &counter);
  });
  return true;
}

// A statement may run this same loop again, by recursion. What that leaves here only decides
// whether traces are tried, as nothing is to be passed over any more by then.
freezer::verdict freezer::see_to(tree_evaluator &evaluator, int number, bool is_within_hot_loop) {
  if (number == 0) {
    m_replayed_end = m_failed_end = 0;
    m_has_frozen = false;
    const bool is_measured = is_due(evaluator);
    if (is_measured && runs_as_kernel(evaluator)) {
      evaluator.breaking(1);
      return verdict::done;
    }
    m_is_hot |=
        is_measured && m_loop.reruns != m_waiting_run && has_earned_traces(is_within_hot_loop);
    m_is_freezing = !m_stretches.take_gap() && is_measured && m_is_hot && begin_pass(evaluator);
    if (m_is_freezing && !is_counted(m_command) && run_ahead(evaluator, nullptr) > 0)
      return verdict::next_pass;
  }
  if (number < m_replayed_end) {
    m_replayed_end = number + 1 < m_replayed_end ? m_replayed_end : 0;
    return verdict::done;
  }
  if (!m_is_freezing || !device_if_open() || number < m_failed_end ||
      m_segments[number].is_excluded || engine_activity.is_rehearsal ||
      (number > 0 && is_being_observed(evaluator)))
    return verdict::left;
  const attempt made = run_segment(evaluator, *evaluator.get_current_stack_frame(), number);
  if (made.failed != trace::success) {
    m_failed_end = made.end;
    return verdict::left;
  }
  replay_records.frozen_passes += !std::exchange(m_has_frozen, true);
  if (!made.goes_on) {
    m_replayed_end = made.end > number + 1 ? made.end : 0;
  } else if (*made.goes_on) {
    return verdict::next_pass;
  } else {
    m_loop.has_had_pass = false;
    evaluator.breaking(1);
  }
  return verdict::done;
}

// After a trace that ends with the loop's condition, the body is at its beginning again.
bool freezer::leaves_statement(tree_evaluator &evaluator, int number, bool is_within_hot_loop) {
  verdict outcome = verdict::left;
  while ((outcome = see_to(evaluator, number, is_within_hot_loop)) == verdict::next_pass) {
    octave_quit();
    m_loop.is_pass_counted = false;
  }
  return outcome == verdict::left;
}

} // namespace gpuarray::freezing
