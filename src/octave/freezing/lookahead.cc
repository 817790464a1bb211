#include "freezing/lookahead.h"

#include "tracing/rehearsal.h"
#include "value/value.h"

#include <octave/interpreter.h>

#include <algorithm>
#include <cmath>

namespace gpuarray::freezing {

using namespace octave;

namespace {

// Puts the variables and the random generators back unless it is told that the passes hold.
class checkpoint {
public:
  checkpoint(stack_frame &frame, const trace &pass, const counter_values *counter)
      : m_frame(frame), m_generators(pass.generators_now()) {
    if (counter)
      save(counter->variable);
    for (const store &each : pass.stores)
      save(each.variable);
    for (const auto &[variable, value] : pass.assignments)
      save(variable);
  }
  checkpoint(const checkpoint &) = delete;

  ~checkpoint() {
    m_generators.restore();
    for (auto &[variable, value] : m_saved)
      m_frame.varref(variable) = std::move(value);
  }

  void drop() {
    m_saved.clear();
    m_generators = {};
  }

private:
  void save(const symbol_record &variable) {
    m_saved.emplace_back(variable, m_frame.varval(variable));
  }

  stack_frame &m_frame;
  generator_states m_generators;
  std::vector<std::pair<symbol_record, octave_value>> m_saved;
};

// A variable that is saved is copied by the first assignment to a part of it.
bool has_small_stores(const trace &pass, const stack_frame &frame) {
  return std::all_of(pass.stores.begin(), pass.stores.end(), [&](const store &each) {
    const octave_value whole = frame.varval(each.variable);
    return whole.byte_size() <= (is_gpu(whole) ? 16U << 20 : 256U << 10);
  });
}

} // namespace

// In a streak of N passes, a stride S costs N / S waits, and at the end about S passes in vain.
int64_t lookahead::stride_for(const trace &pass) const {
  constexpr double longest = 32;
  const ga_recorded_work work = ga_recording_work(pass.recording.get());
  const bool is_gpu = ga_device_describe(device())->is_gpu;
  const double microseconds_for_a_wait = is_gpu ? 20 : 1;
  const double microseconds_for_a_pass = 2 * work.launches + work.bytes / (is_gpu ? 2e6 : 1e4) + 1;
  const double waits = static_cast<double>(std::max(m_streak, m_last_streak)) * work.waits;
  return static_cast<int64_t>(
      std::min(std::sqrt(waits * microseconds_for_a_wait / microseconds_for_a_pass), longest));
}

int64_t lookahead::run(trace &pass, tree_evaluator &evaluator, const counter_values *counter) {
  stack_frame &frame = *evaluator.get_current_stack_frame();
  const int64_t stride = std::min<int64_t>(
      stride_for(pass), counter ? counter->range.numel() - counter->next : INT64_MAX);
  if (m_doubtful > 0 || stride < 2 || !has_small_stores(pass, frame)) {
    m_streak += m_doubtful == 0;
    m_doubtful -= m_doubtful > 0;
    return 0;
  }

  checkpoint before(frame, pass, counter);
  const rehearsal unseen(evaluator.get_interpreter().get_error_system());
  int64_t done = 0;
  bool hold = false;
  try {
    for (; done < stride; done++) {
      if (counter)
        frame.varref(counter->variable) = counter->range.fast_elem_extract(counter->next + done);
      if (pass.replay(evaluator, frame, true) != trace::success)
        break;
    }
    check(ga_confirm_replays(device(), &hold));
  } catch (...) {
    // The exception that is under way is the one to report.
    if (ga_device *open = device_if_open())
      (void)ga_abandon_replays(open);
    throw;
  }
  if (hold && !unseen.has_warned()) {
    before.drop();
    m_streak += done;
    return done;
  }
  m_last_streak = std::exchange(m_streak, 0);
  m_doubtful = done + 1;
  return 0;
}

void lookahead::note_surprise() {
  if (std::exchange(m_doubtful, 0) == 0)
    m_last_streak = std::exchange(m_streak, 0);
}

} // namespace gpuarray::freezing
