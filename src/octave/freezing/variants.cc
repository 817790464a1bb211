// The freezer's traces for one run of statements: trying them, making them, and giving them up.
#include "engine/upkeep/interface.h"
#include "freezing/freezer.h"
#include "tracing/rehearsal.h"
#include "tracing/tracer.h"
#include "value/engine_calls.h"

#include <octave/interpreter.h>

#include <algorithm>
#include <optional>

namespace gpuarray::freezing {

using namespace octave;

namespace {

constexpr std::size_t most_variants = 6;

bool has_condition(tree_command &loop) {
  return dynamic_cast<tree_while_command *>(&loop) || dynamic_cast<tree_do_until_command *>(&loop);
}

} // namespace

void freezer::count_hit(segment &own, const trace &steps) {
  constexpr double waste_forgiven = 1.0 / 8;
  constexpr double misses_forgiven = 1.0 / 64;
  own.hits++;
  own.waste = std::max(own.waste - waste_forgiven, 0.0);
  own.misses = std::max(own.misses - misses_forgiven, 0.0);
  m_loop.count_pass();
  replay_records.replayed_passes += steps.inner_passes;
}

int freezer::try_variants(segment &own, tree_evaluator &evaluator, stack_frame &frame) {
  int failed = trace::success;
  const std::size_t count = own.variants.size();
  const std::size_t expected = own.variants[own.latest].successor;
  for (std::size_t k = 0; k < count; k++) {
    const std::size_t number = (expected + k) % count;
    variant &tried = own.variants[number];
    const uint64_t waits = ga_device_waits(device());
    const int outcome = tried.steps->replay(evaluator, frame);
    if (outcome != trace::success && ga_device_waits(device()) > waits) {
      m_lookahead.note_surprise();
      own.waste++;
      own.wasteful_statement = outcome;
    }
    failed = std::max(failed, outcome);
    if (outcome != trace::success)
      continue;
    if (tried.steps->goes_on.value_or(true))
      own.variants[own.latest].successor = number;
    own.latest = number;
    tried.last_use = m_variables.pass;
    count_hit(own, *tried.steps);
    return outcome;
  }
  return failed;
}

freezer::attempt freezer::run_segment(tree_evaluator &evaluator, stack_frame &frame, int first) {
  constexpr uint64_t free_traces = 4;
  constexpr uint64_t hits_for_a_trace = 16;
  constexpr double most_waste = 3;
  segment &own = m_segments[first];
  const auto replay = [&]() -> attempt {
    if (own.variants.empty())
      return {first, first + 1, {}};
    const int failed = try_variants(own, evaluator, frame);
    const trace &latest = *own.variants[own.latest].steps;
    return {failed, latest.end, latest.goes_on};
  };
  const attempt made = replay();
  if (own.waste > most_waste) {
    blame(first, own.wasteful_statement, "a test on device data that goes either way");
    return made;
  }
  if (made.failed == trace::success)
    return made;
  own.all_misses++;
  if (++own.misses <= own.patience && !own.variants.empty())
    return made;
  own.misses = 0;
  // Each trace has its first hit in the pass that it is made in.
  const uint64_t repeats = own.hits - std::min(own.hits, own.traces);
  if (own.traces++ >= free_traces + std::min(repeats, most_variants) + repeats / hits_for_a_trace)
    blame(first, made.failed, "sizes, subscripts or branches that keep changing");
  add_variant(evaluator, frame, first);
  return replay();
}

void freezer::exclude(int statement, const std::string &reason) {
  segment &own = m_segments[statement];
  own.is_excluded = true;
  own.variants.clear();
  m_loop.record.unfrozen[own.statement->line()] = reason;
}

// What fails in the middle of a trace may work at the head of one, where its operands are inputs.
void freezer::blame(int first, int statement, const std::string &reason) {
  segment &own = m_segments[first];
  own = {own.statement, false, own.is_split_off};
  if (statement == first)
    exclude(statement, reason);
  else if (statement == static_cast<int>(m_segments.size()))
    m_leaves_condition = true;
  else
    m_segments[statement].is_split_off = true;
}

// The loop's condition counts as a statement after the last.
std::unique_ptr<trace> freezer::write_trace(tracer &writer, const rehearsal &unseen, int first) {
  const auto count = static_cast<int>(m_segments.size());
  const auto require_silence = [&] {
    if (unseen.has_warned())
      throw untraceable{"a warning"};
  };
  int end = first;
  tracer::flow outcome = tracer::flow::next;
  do {
    outcome = writer.add(*m_segments[end].statement, end);
    require_silence();
    end = outcome == tracer::flow::next ? end + 1 : count;
  } while (end < count && !m_segments[end].is_excluded && !m_segments[end].is_split_off);
  std::optional<bool> goes_on;
  if (outcome == tracer::flow::leaves_loop) {
    goes_on = false;
  } else if (end - first == count && m_pass.most_waits > 0 && has_condition(m_command) &&
             !m_leaves_condition) {
    goes_on = writer.add_condition(m_command, end);
    require_silence();
  }
  std::unique_ptr<trace> made = writer.finish(end);
  made->goes_on = goes_on;
  return made;
}

// For a pass that has no trace worth having. The traces of the others stay, if they have paid.
bool freezer::is_pass_unusual(segment &own) {
  constexpr double hits_for_a_miss = 4;
  own.patience *= 2;
  return static_cast<double>(own.hits) >
         hits_for_a_miss * static_cast<double>(own.all_misses + own.traces);
}

void freezer::add_variant(tree_evaluator &evaluator, stack_frame &frame, int first) {
  segment &own = m_segments[first];
  constexpr double least_launches = 0.1;
  if (m_pass.launches < least_launches && m_measured_passes * least_launches > 1)
    exclude(first, "kernels that already do many passes at once");
  const std::size_t needed_before = m_variables.needed.size();
  std::unique_ptr<trace> made;
  bool knows_answers = false;
  while (!made && !own.is_excluded) {
    const rehearsal unseen(evaluator.get_interpreter().get_error_system());
    std::optional<tracer> writer;
    std::string reason;
    try {
      writer.emplace(evaluator, frame, m_variables,
                     own.variants.empty() ? nullptr : own.variants[own.latest].steps.get());
      made = write_trace(*writer, unseen, first);
      // Only a trace that has foreseen its tests' answers can run ahead of them.
      if (writer->writer().was_surprised() && !std::exchange(knows_answers, true))
        made.reset();
      continue;
    } catch (const untraceable &stop) {
      reason = stop.reason;
    } catch (const execution_exception &error) {
      reason = error.message();
    }
    const int statement = writer ? std::max(writer->statement(), first) : first;
    writer.reset();
    if (is_pass_unusual(own))
      return;
    blame(first, statement, reason);
  }
  if (!made)
    return;
  const bool is_whole = made->end - first == static_cast<int>(m_segments.size());
  if (const char *drawback = drawback_of(*made, m_pass, is_whole)) {
    const bool is_usual = !is_pass_unusual(own);
    for (int statement = first; statement < made->end && is_usual; statement++)
      exclude(statement, drawback);
    return;
  }
  for (int statement = first; statement < made->end; statement++)
    m_loop.record.unfrozen.erase(m_segments[statement].statement->line());
  // The others may leave deferred what this one needs.
  for (segment &other : m_segments)
    if (&other != &own && m_variables.needed.size() > needed_before && !other.is_excluded)
      other = {other.statement, false, other.is_split_off};

  const auto stalest =
      std::min_element(own.variants.begin(), own.variants.end(),
                       [](const variant &a, const variant &b) { return a.last_use < b.last_use; });
  const std::size_t number = own.variants.size() < most_variants
                                 ? own.variants.size()
                                 : static_cast<std::size_t>(stalest - own.variants.begin());
  own.variants.resize(std::max(own.variants.size(), number + 1));
  own.variants[number] = {std::move(made), number, m_variables.pass};
  own.latest = number;
}

} // namespace gpuarray::freezing
