// A `for` loop that is run again and again does the same in each run, even where no pass is like
// the one before. A stretch is one trace of several passes, in which the counter is a constant.
#ifndef GPUARRAY_OCTAVE_STRETCHES_H
#define GPUARRAY_OCTAVE_STRETCHES_H

#include "freezing/worth.h"
#include "loops/loop.h"
#include "tracing/variables.h"

#include <octave/pt-all.h>

#include <deque>

namespace gpuarray::freezing {

class stretches {
public:
  stretches();

  // The passes of one run from FIRST on.
  struct remainder {
    octave::tree_evaluator &evaluator;
    octave::tree_simple_for_command &command;
    const NDArray &counters;
    octave_idx_type first;
    const ordinary_work &pass;
  };

  bool suit(const octave_value &range, const ordinary_work &pass) const;
  static NDArray begin_run(const octave_value &range); // Gives the counters.

  // The number of passes that it has done, in one stretch.
  int64_t advance(const remainder &rest, loops::loop &loop);

  // Whether the pass that begins is the first after a stretch, and so not worth a trace of its own.
  bool take_gap() { return std::exchange(m_has_just_replayed, false); }

private:
  struct stretch {
    std::vector<double> counters;
    std::unique_ptr<trace> steps;
  };

  const stretch *replay(const remainder &rest);
  octave_idx_type room_at(const remainder &rest) const;
  bool can_afford_tracing(const remainder &rest) const;
  bool add_stretch(const remainder &rest);
  stretch trace_passes(const remainder &rest, const trace *earlier, octave_idx_type &most);

  loop_variables m_variables;
  std::map<octave_idx_type, std::deque<stretch>> m_by_first_pass;
  std::map<octave_idx_type, int64_t>
      m_obstacles;                   // Passes that cannot be traced, and when to retry.
  int64_t m_spent = 0, m_earned = 0; // In passes that were traced, and that were replayed.
  bool m_has_just_replayed = false;
  int m_failures = 0; // Of tracing, in a row.
};

} // namespace gpuarray::freezing

#endif
