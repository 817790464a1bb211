#include "freezing/stretches.h"

#include "engine/upkeep/interface.h"
#include "tracing/rehearsal.h"
#include "tracing/tracer.h"
#include "value/value.h"

#include <octave/interpreter.h>

#include <cstring>

namespace gpuarray::freezing {

using namespace octave;

namespace {

constexpr octave_idx_type fewest_passes = 2, most_passes = 64;
constexpr octave_idx_type longest_run = 1 << 14;
constexpr int most_failures = 4, enough_launches = 256;

} // namespace

stretches::stretches() {
  m_variables.small_bytes = 1 << 16;
  m_variables.heeds_first_change = true;
}

// Each recorded launch takes about a kilobyte of the host's memory.
bool stretches::suit(const octave_value &range, const ordinary_work &pass) const {
  constexpr double most_launches = 1 << 14;
  return (m_failures < most_failures || !m_by_first_pass.empty()) && range.numel() <= longest_run &&
         pass.launches * static_cast<double>(range.numel()) <= most_launches;
}

NDArray stretches::begin_run(const octave_value &range) {
  // Later it would change the layout of inputs at another pass in each run.
  constexpr int64_t arrays_for_a_pass = 8;
  ga_device_tidy_early(device(), arrays_for_a_pass * range.numel());
  return range.array_value();
}

int64_t stretches::advance(const remainder &rest, loops::loop &loop) {
  const stretch *done = replay(rest);
  if (done) {
    m_earned += static_cast<int64_t>(done->counters.size());
    m_failures = 0;
    loop.has_long_stretches |=
        rest.pass.launches * static_cast<double>(rest.counters.numel()) >= enough_launches;
  } else if (can_afford_tracing(rest) && add_stretch(rest)) {
    done = replay(rest);
  }
  if (!done)
    return 0;
  m_has_just_replayed = true;
  loop.is_pass_counted = false;
  loop.count_pass();
  loop.record.unfrozen.clear();
  replay_records.replayed_passes += done->steps->inner_passes - 1;
  replay_records.frozen_passes += done->counters.size();
  return static_cast<int64_t>(done->counters.size());
}

// One that fails only after its kernels have run is too dear to try again.
const stretches::stretch *stretches::replay(const remainder &rest) {
  constexpr int64_t tracings_for_a_failure = 3;
  const auto known = m_by_first_pass.find(rest.first);
  if (known == m_by_first_pass.end())
    return nullptr;
  const auto left = static_cast<std::size_t>(rest.counters.numel() - rest.first);
  std::deque<stretch> &variants = known->second;
  for (auto each = variants.begin(); each != variants.end(); ++each) {
    if (each->counters.size() > left ||
        std::memcmp(each->counters.data(), rest.counters.data() + rest.first,
                    each->counters.size() * sizeof(double)) != 0)
      continue;
    const uint64_t waits = ga_device_waits(device());
    if (each->steps->replay(rest.evaluator, *rest.evaluator.get_current_stack_frame()) ==
        trace::success)
      return &*each;
    if (ga_device_waits(device()) > waits) {
      m_spent += tracings_for_a_failure * static_cast<int64_t>(each->counters.size());
      variants.erase(each);
      break;
    }
  }
  return nullptr;
}

// A stretch ends where the next one begins, so that all the later ones stay of use.
octave_idx_type stretches::room_at(const remainder &rest) const {
  const auto next = m_by_first_pass.upper_bound(rest.first);
  const octave_idx_type end = next == m_by_first_pass.end() ? longest_run : next->first;
  return std::min(most_passes, std::min(end, rest.counters.numel()) - rest.first);
}

// A few runs are traced on trust, and more only as replays pay for them.
bool stretches::can_afford_tracing(const remainder &rest) const {
  constexpr int64_t runs_on_trust = 4;
  constexpr int64_t replays_for_a_tracing = 8;
  const auto obstacle = m_obstacles.find(rest.first);
  return m_failures < most_failures && room_at(rest) >= fewest_passes &&
         (obstacle == m_obstacles.end() || m_spent + m_earned >= obstacle->second) &&
         m_spent < runs_on_trust * rest.counters.numel() + m_earned / replays_for_a_tracing;
}

bool stretches::add_stretch(const remainder &rest) {
  constexpr std::size_t most_variants = 3;
  std::deque<stretch> &variants = m_by_first_pass[rest.first];
  const trace *earlier = variants.empty() ? nullptr : variants.front().steps.get();
  const octave_idx_type all = room_at(rest);
  stretch made;
  for (octave_idx_type most = all; !made.steps && most >= fewest_passes;) {
    made = trace_passes(rest, earlier, most);
    // What has changed between two runs may have been a size, which has stayed since.
    if (most == 0 && m_variables.forget_changes())
      most = all;
    else if (!made.steps)
      m_obstacles[rest.first + most] = 16 * (m_spent + m_earned + rest.counters.numel());
  }
  const auto passes = static_cast<double>(made.counters.size());
  const bool is_good = made.steps && !drawback_of(*made.steps,
                                                  {rest.pass.launches * passes,
                                                   rest.pass.most_waits * made.counters.size()},
                                                  true);
  m_failures = is_good ? 0 : made.steps ? m_failures + most_failures / 2 : m_failures + 1;
  if (is_good)
    variants.push_front(std::move(made));
  if (variants.size() > most_variants)
    variants.pop_back();
  if (variants.empty())
    m_by_first_pass.erase(rest.first);
  return is_good;
}

// After a failure, MOST is the number of passes that might succeed.
stretches::stretch stretches::trace_passes(const remainder &rest, const trace *earlier,
                                           octave_idx_type &most) {
  constexpr int64_t enough_cost = 20000;
  const double *counters = rest.counters.data() + rest.first;
  const rehearsal unseen(rest.evaluator.get_interpreter().get_error_system());
  octave_idx_type count = 0;
  try {
    tracer passes(rest.evaluator, *rest.evaluator.get_current_stack_frame(), m_variables, earlier);
    for (; count < most && passes.writer().launches() < enough_launches &&
           passes.writer().cost() < enough_cost;
         count++) {
      m_spent++;
      passes.add_pass(rest.command, counters[count]);
      if (unseen.has_warned())
        throw untraceable{"a warning"};
    }
    const std::vector<double> covered(counters, counters + std::exchange(count, 0));
    return {covered, passes.finish(1)};
  } catch (const untraceable &) {
    most = count;
  } catch (const execution_exception &) {
    most = count;
  }
  return {};
}

} // namespace gpuarray::freezing
