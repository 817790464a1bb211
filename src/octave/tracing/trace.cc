#include "tracing/trace.h"

#include "loops/plan.h"
#include "tracing/rehearsal.h"
#include "value/value.h"

#include <octave/interpreter.h>

namespace gpuarray::freezing {

namespace {

// An error or a warning is left for the statement itself to raise.
int run_steps(const std::vector<step> &steps, const replay_state &state) {
  if (steps.empty())
    return trace::success;
  const rehearsal unseen(state.evaluator.get_interpreter().get_error_system());
  int failed = trace::success;
  for (const step &each : steps) {
    try {
      if (each.run(state) && !(each.may_warn && unseen.has_warned()))
        continue;
    } catch (const octave::execution_exception &) {
      return failed == trace::success ? each.statement : failed;
    }
    failed = failed == trace::success ? each.statement : failed;
    if (!each.lets_others_run)
      break;
  }
  return failed;
}

} // namespace

octave_value_list replay_state::operator[](const std::vector<operand> &list) const {
  octave_value_list values(static_cast<octave_idx_type>(list.size()));
  for (std::size_t k = 0; k < list.size(); k++)
    values.xelem(static_cast<octave_idx_type>(k)) = (*this)[list[k]];
  return values;
}

int trace::send_kernels(bool runs_ahead) {
  std::vector<ga_array *> arrays(inputs.size() + outputs.size());
  std::vector<double> numbers(parameters.size());
  for (std::size_t k = 0; k < inputs.size(); k++) {
    const gpu_value *plain = loops::as_plain_gpu(places[inputs[k]]);
    if (!plain || !plain->has_data())
      return end - 1;
    arrays[k] = plain->data();
  }
  for (std::size_t k = 0; k < parameters.size(); k++)
    numbers[k] = places[parameters[k]].double_value();

  int failed = end - 1;
  ga_array **made = arrays.data() + inputs.size();
  tidy_memory();
  const ga_status status = ga_replay(recording.get(), device_if_open(), arrays.data(),
                                     numbers.data(), runs_ahead, made, &failed);
  if (status == GA_OUT_OF_MEMORY)
    return end - 1;
  check(status);
  for (std::size_t k = 0; k < outputs.size() && failed == success; k++) {
    array owned;
    *owned.slot() = made[k];
    auto *value = new gpu_value(std::move(owned));
    value->may_have_been_resized = resized[k];
    places[outputs[k]] = octave_value(value);
  }
  return failed;
}

// The stores come first, as only they can fail. All but the last can be done again without harm.
int trace::change_variables(const replay_state &state) {
  std::vector<octave_value> values;
  std::vector<std::list<octave_value_list>> subscripts(stores.size());
  values.reserve(stores.size() + assignments.size());
  for (std::size_t k = 0; k < stores.size(); k++) {
    for (const std::vector<operand> &list : stores[k].subscripts)
      subscripts[k].push_back(state[list]);
    values.push_back(state[stores[k].value]);
  }
  for (const auto &[variable, value] : assignments)
    values.push_back(state[value]);
  // What else refers to a variable would cost it a copy.
  std::fill(places.begin(), places.end(), octave_value());

  bool is_interrupted = false;
  for (std::size_t k = 0; k < stores.size();) {
    const store &each = stores[k];
    try {
      state.frame.line(each.line);
      state.frame.varref(each.variable).assign(each.op, each.types, subscripts[k], values[k]);
      k++;
    } catch (const octave::interrupt_exception &) {
      // The statements before this one are not complete yet, unless nothing has been done.
      if (k == 0)
        throw;
      is_interrupted = true;
    } catch (const octave::execution_exception &) {
      if (is_interrupted)
        throw octave::interrupt_exception();
      return each.statement;
    }
  }
  for (std::size_t k = 0; k < assignments.size(); k++)
    state.frame.varref(assignments[k].first) = std::move(values[stores.size() + k]);
  if (is_interrupted)
    throw octave::interrupt_exception();
  return success;
}

generator_states trace::generators_now() const {
  generator_states states;
  for (const random_source source : sources)
    states.save(source);
  return states;
}

int trace::replay(octave::tree_evaluator &evaluator, octave::stack_frame &frame, bool runs_ahead) {
  const replay_state state = {evaluator, frame, places};
  const auto forget = [](trace *self) {
    std::fill(self->places.begin(), self->places.end(), octave_value());
  };
  const std::unique_ptr<trace, decltype(forget)> busy(this, forget);
  const generator_states generators = generators_now();
  int failed = run_steps(before, state);
  if (failed == success)
    failed = send_kernels(runs_ahead);
  if (failed == success)
    failed = run_steps(after, state);
  if (failed == success)
    failed = change_variables(state);
  if (failed != success)
    generators.restore();
  return failed;
}

} // namespace gpuarray::freezing
