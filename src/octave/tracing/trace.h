// A trace does what a run of statements does, without evaluating them: it checks what it assumes,
// works out the host values that vary, sends recorded kernels, and only then changes variables.
#ifndef GPUARRAY_OCTAVE_TRACE_H
#define GPUARRAY_OCTAVE_TRACE_H

#include "engine/recording/interface.h"
#include "random/generator.h"

#include <octave/octave-config.h>

#include <octave/ovl.h>
#include <octave/pt-eval.h>
#include <octave/stack-frame.h>

#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <set>
#include <vector>

namespace gpuarray::freezing {

// A numbered place among the values of a replay, or else a constant.
struct operand {
  int place;
  octave_value constant;
};

struct replay_state {
  octave::tree_evaluator &evaluator;
  octave::stack_frame &frame;
  std::vector<octave_value> &places;

  const octave_value &operator[](const operand &which) const {
    return which.place < 0 ? which.constant : places[which.place];
  }
  octave_value_list operator[](const std::vector<operand> &list) const;
};

// It changes nothing but places and generators, and gives false if an assumption does not hold.
struct step {
  std::function<bool(const replay_state &)> run;
  int statement;
  bool lets_others_run; // After a failure, so that all the values that differ are found at once.
  bool may_warn = false;
};

// An assignment to a part of a variable that moves from pass to pass.
struct store {
  octave::symbol_record variable;
  octave_value::assign_op op;
  std::string types;
  std::vector<std::vector<operand>> subscripts;
  operand value;
  int statement, line;
};

class trace {
public:
  static constexpr int success = -1;

  // Gives `success`, or the number of the statement whose assumption failed. Then the statements
  // can be run in the ordinary way. RUNS_AHEAD is as for ga_replay.
  int replay(octave::tree_evaluator &evaluator, octave::stack_frame &frame,
             bool runs_ahead = false);
  generator_states generators_now() const;
  bool can_run_ahead() const {
    return !has_device_subscripts && ga_recording_work(recording.get()).can_run_ahead;
  }

  int end = 0;               // The number of the statement after the last.
  uint64_t inner_passes = 0; // Of the loops within.
  int64_t cost = 0;          // Of evaluating the statements instead, in simple expressions.
  int device_operations = 0;
  bool has_device_subscripts = false; // In what it assigns after the kernels.
  std::optional<bool> goes_on;        // Whether the loop does, if it has a break or the condition.

  std::set<random_source> sources; // That its steps draw from.
  std::vector<octave_value> places;
  std::vector<step> before, after;
  std::vector<int> inputs, parameters, outputs; // Places.
  std::vector<bool> resized;                    // For each output, as in gpu_value.
  std::unique_ptr<ga_recording, void (*)(ga_recording *)> recording{nullptr, ga_recording_free};
  std::vector<store> stores;
  std::vector<std::pair<octave::symbol_record, operand>> assignments;

private:
  int send_kernels(bool runs_ahead);
  int change_variables(const replay_state &state);
};

} // namespace gpuarray::freezing

#endif
