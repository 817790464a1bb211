// Decides which statements of a hot loop are replaced by traces, and runs its passes.
#ifndef GPUARRAY_OCTAVE_FREEZER_H
#define GPUARRAY_OCTAVE_FREEZER_H

#include "freezing/lookahead.h"
#include "freezing/stretches.h"
#include "loops/loop.h"
#include "tracing/trace.h"
#include "tracing/variables.h"

namespace gpuarray::freezing {

// A loop is frozen after so many calls of the engine. In its first run it takes 16 times as
// many, as that may be the only run, and a trace can cost a tenth of a second for new kernels.
inline uint64_t calls_before_freezing = 4096;

class rehearsal;
class tracer;

class freezer {
public:
  freezer(loops::loop &loop, octave::tree_command &command,
          std::vector<octave::tree_statement *> body);

  static bool can_step_through(const octave_value &range);

  // Called before the first pass of a `for`. True if all its passes have been seen to.
  bool takes_run(octave::tree_evaluator &evaluator, const octave_value &range,
                 bool is_within_hot_loop);

  // Called before each statement of the body. False if the statement has been seen to.
  bool leaves_statement(octave::tree_evaluator &evaluator, int number, bool is_within_hot_loop);
  bool is_hot() const { return m_is_hot; }

private:
  struct variant {
    std::unique_ptr<trace> steps;
    std::size_t successor; // The one that fitted the pass after, the last time.
    uint64_t last_use;
  };

  // A statement, and the traces that begin with it.
  struct segment {
    octave::tree_statement *statement;
    bool is_excluded = false, is_split_off = false;
    std::vector<variant> variants = {};
    std::size_t latest = 0;
    uint64_t hits = 0, all_misses = 0, traces = 0;
    // The recent failures, and those of them that came only after kernels had run.
    double misses = 0, waste = 0;
    double patience = 1; // For misses. It grows while passes that miss turn out to have no trace.
    int wasteful_statement = 0;
  };

  struct attempt {
    int failed; // As from trace::replay.
    int end;    // The statement after the segment, whether that has been replayed or not.
    std::optional<bool> goes_on;
  };

  struct device_counts {
    uint64_t launches = 0, waits = 0, reruns = 0;
    double effort = 0;
  };

  enum class verdict { left, done, next_pass };

  verdict see_to(octave::tree_evaluator &evaluator, int number, bool is_within_hot_loop);
  trace *pass_to_run_ahead() const;
  int64_t run_ahead(octave::tree_evaluator &evaluator, const counter_values *counter);
  void run_through(octave::tree_evaluator &evaluator, const octave_value &range,
                   const std::function<int64_t(octave_idx_type first)> &advance);
  bool needs_stretches() const;
  bool begin_pass(octave::tree_evaluator &evaluator);
  bool runs_as_kernel(octave::tree_evaluator &evaluator);
  bool has_earned_traces(bool is_within_hot_loop) const;
  bool is_due(octave::tree_evaluator &evaluator);
  void watch_variables(octave::stack_frame &frame);

  // In variants.cc.
  void count_hit(segment &own, const trace &steps);
  std::unique_ptr<trace> write_trace(tracer &writer, const rehearsal &unseen, int first);
  attempt run_segment(octave::tree_evaluator &evaluator, octave::stack_frame &frame, int first);
  int try_variants(segment &own, octave::tree_evaluator &evaluator, octave::stack_frame &frame);
  static bool is_pass_unusual(segment &own);
  void add_variant(octave::tree_evaluator &evaluator, octave::stack_frame &frame, int first);
  void blame(int first, int statement, const std::string &reason);
  void exclude(int statement, const std::string &reason);

  loops::loop &m_loop;
  octave::tree_command &m_command;
  loop_variables m_variables;
  std::vector<segment> m_segments;
  stretches m_stretches;
  lookahead m_lookahead;
  bool m_leaves_condition = false; // To the interpreter, although it may wait for the device.
  uint64_t m_engine_calls = 0, m_work = 0, m_next_pardon = 0;
  bool m_is_hot = false;
  uint64_t m_waiting_run =
      UINT64_MAX; // In which nothing is traced, as the next may have stretches.
  int m_watched_passes = 0;
  uint64_t m_next_kernel_try = 0, m_passes_between_tries = 1;
  bool m_has_been_kernel = false;

  // Of the present pass. The statements before the one end have been replayed, and those before
  // the other belong to a trace that has failed.
  bool m_is_freezing = false, m_has_frozen = false;
  int m_replayed_end = 0, m_failed_end = 0;

  // Of a pass that was not frozen.
  device_counts m_counted;
  double m_measured_passes = 0, m_calls = 0, m_effort = 0;
  ordinary_work m_pass;
};

} // namespace gpuarray::freezing

#endif
