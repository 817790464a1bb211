// Writing a trace: values as the tracer sees them, and what can be done with them.
#ifndef GPUARRAY_OCTAVE_TRACE_WRITER_H
#define GPUARRAY_OCTAVE_TRACE_WRITER_H

#include "tracing/trace.h"
#include "tracing/variables.h"

namespace gpuarray::freezing {

// Thrown for whatever a trace could not repeat exactly.
struct untraceable {
  std::string reason;
};

// One field, cell or field of an element.
struct part_name {
  std::string text, types;
  std::list<octave_value_list> subscripts;
};

struct changed_part;
struct closure;

// With a place, it is known before the kernels run. Without one, it is a constant of the host's, or
// a gpuArray that the recorded kernels make.
struct traced {
  traced() = default;
  traced(octave_value given) : value(std::move(given)) {} // NOLINT(google-explicit-constructor)

  octave_value value; // In the pass that is being traced.
  int place = -1;
  bool varies = false;
  std::string path;                        // If it is a variable, or a fixed part of one.
  std::vector<changed_part> changes;       // To the struct, cell or gpuArray above.
  std::shared_ptr<const closure> function; // Instead of all that, for a handle that was made here.

  bool is_whole() const { return changes.empty() && !function; }
  bool is_defined() const { return value.is_defined() || function; }
};

struct changed_part {
  part_name name;
  traced value;
  std::vector<traced> position = {}; // Instead of a name, for an element of a gpuArray that moves.
};

using traced_list = std::vector<traced>;

// It has no effect, and its results depend on its arguments alone.
using operation = std::function<octave_value_list(const octave_value_list &)>;

class trace_writer {
public:
  trace_writer(octave::stack_frame &frame, loop_variables &variables, const trace *earlier);
  trace_writer(const trace_writer &) = delete;
  ~trace_writer() { m_generators.restore(); }

  void begin_statement(int number);
  void check_recording() const;
  void add_cost(int64_t expressions) { m_trace->cost += expressions; }
  void add_inner_pass() { m_trace->inner_passes++; }
  int64_t cost() const { return m_trace->cost; }
  int launches() const { return ga_recording_work(m_trace->recording.get()).launches; }

  // The value that a variable had before the first statement, or an undefined one.
  traced read(const octave::symbol_record &variable);
  bool has_read(const std::string &name) const { return m_known.count(name) > 0; }

  // Each NAME is checked once.
  void guard(const std::string &name, std::function<bool(const replay_state &)> holds);

  // Where the arguments come from decides when this is done: never again, before the kernels, or
  // in them. If it GOES_BY_ELEMENTS, its host arguments may as well be on the device. FUNCTION is
  // the name of what it does, if it has one.
  traced_list compute(traced_list args, const operation &run, bool goes_by_elements = false,
                      const std::string &function = "");

  // The same, for what only looks at its first argument or takes a part of it. A fixed part, whose
  // SUFFIX is not empty, may be taken for a constant.
  traced_list inspect(traced_list args, const std::string &suffix, const operation &run);

  // For what takes numbers from SOURCE, and has no other effect. Its results vary.
  traced_list draw(random_source source, const traced_list &args, const operation &run);

  // As `compute`, with HALVES in the place of a generator; see ga_recording_lend_generator.
  traced_list compute_with_generator(const traced_list &halves, traced_list args,
                                     const operation &run);

  // For a value that must be the same in every replay.
  octave_value fixed(const traced &value);
  bool is_true(const traced &value, const void *expression = nullptr);
  bool was_surprised() const { return m_was_surprised; } // By a test on device data.

  // For operations in the kernels. A host value is fixed, unless it MAY_MOVE to the device.
  octave_value on_device(const traced &value, bool may_move);

  void add_store(store target, const std::vector<traced_list> &subscripts, const traced &value);
  void add_assignment(const octave::symbol_record &variable, const traced &value);

  // Runs ATTEMPT, which uses no gpuArray, and leaves nothing of it if it is untraceable.
  bool try_on_host(const std::function<void()> &attempt);

  std::unique_ptr<trace> finish(int end);

private:
  int new_place();
  void add_step(std::function<bool(const replay_state &)> run, bool lets_others_run = false);
  traced_list compute_before(const traced_list &args, const operation &run,
                             const std::string &function = "");
  void name(traced &value, const std::string &path);
  octave_value sparse_stand_in(const traced &matrix); // In sparse_inputs.cc.
  operand as_result(const traced &value, bool is_needed);

  octave::stack_frame &m_frame;
  loop_variables &m_variables;
  std::unique_ptr<trace> m_trace;
  generator_states m_generators;
  int m_statement = 0;
  bool m_was_surprised = false;
  std::map<std::string, traced_list> m_known; // By path.
  std::set<std::string> m_guarded;
  std::vector<std::function<void()>> m_final_checks;
  std::map<int, octave_value> m_stand_ins; // By place.
  std::vector<std::pair<octave_value, bool>> m_outputs;
};

} // namespace gpuarray::freezing

#endif
