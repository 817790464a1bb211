// When traces may be used, and whether one is worth using.
#ifndef GPUARRAY_OCTAVE_WORTH_H
#define GPUARRAY_OCTAVE_WORTH_H

#include "tracing/trace.h"

namespace gpuarray::freezing {

// What the same passes take when they are not frozen.
struct ordinary_work {
  double launches = 0;
  uint64_t most_waits = 0;
};

// By the debugger or a profiler, which must see each statement.
bool is_being_observed(octave::tree_evaluator &evaluator);

// Null if there is none. Unless MADE IS_WHOLE, it has only some statements of a pass.
const char *drawback_of(const trace &made, const ordinary_work &passes, bool is_whole);

} // namespace gpuarray::freezing

#endif
