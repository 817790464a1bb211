// Running ahead of tests on device data. Several passes are replayed before the host asks whether
// their tests went as recorded. If one did not, the variables get their earlier values back.
#ifndef GPUARRAY_OCTAVE_LOOKAHEAD_H
#define GPUARRAY_OCTAVE_LOOKAHEAD_H

#include "tracing/trace.h"

namespace gpuarray::freezing {

// The values that a `for` loop's variable has yet to take.
struct counter_values {
  octave::symbol_record variable;
  const octave_value &range;
  octave_idx_type next;
};

class lookahead {
public:
  // PASS is the trace of a whole pass, and COUNTER is null unless the loop is a `for`. Gives the
  // number of passes that have been done. If that is 0, the caller does the next one.
  int64_t run(trace &pass, octave::tree_evaluator &evaluator, const counter_values *counter);

  // A pass that was replayed by itself has found a test going the other way.
  void note_surprise();

private:
  int64_t stride_for(const trace &pass) const;

  // Passes since a test last went the other way, and before that.
  int64_t m_streak = 0, m_last_streak = 0;
  int64_t m_doubtful = 0; // Passes that were taken back, and are now done one by one.
};

} // namespace gpuarray::freezing

#endif
