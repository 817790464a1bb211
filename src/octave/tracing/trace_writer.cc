#include "tracing/trace_writer.h"

#include "dispatch/compatibility.h"
#include "loops/plan.h"
#include "tracing/numbers.h"
#include "value/value.h"

#include <octave/unwind-prot.h>

#include <algorithm>

namespace gpuarray::freezing {

namespace {

using ov = octave_value;

constexpr std::size_t most_fixed_bytes = 4 << 20;

// Nothing that is done with such a value runs a method of the user's.
void require_data(const ov &value) {
  if (value.is_cs_list())
    throw untraceable{"a list of values"};
  if (value.is_defined() && !is_gpu(value) && value.builtin_type() == btyp_unknown &&
      !value.is_magic_colon())
    throw untraceable{"an object"};
}

bool is_on_device(const traced &value) { return is_gpu(value.value); }
bool has_place(const traced &value) { return value.place >= 0; }
bool is_recorded(const traced &value) { return is_on_device(value) && !has_place(value); }
operand operand_of(const traced &value) {
  return {value.place, has_place(value) ? ov() : value.value};
}

template <typename Test> bool any(const traced_list &values, Test test) {
  return std::any_of(values.begin(), values.end(), test);
}

template <typename Convert> octave_value_list list_of(const traced_list &values, Convert convert) {
  octave_value_list list;
  for (const traced &each : values)
    list.append(octave_value_list(convert(each)));
  return list;
}

void require_whole(const traced &value) {
  if (!value.is_whole())
    throw untraceable{"this use of a handle, or of a value with a changed part"};
}

} // namespace

trace_writer::trace_writer(octave::stack_frame &frame, loop_variables &variables,
                           const trace *earlier)
    : m_frame(frame), m_variables(variables), m_trace(std::make_unique<trace>()) {
  ga_recording *begun = nullptr;
  check(ga_recording_begin(device(), earlier ? earlier->recording.get() : nullptr, &begun));
  m_trace->recording.reset(begun);
}

void trace_writer::begin_statement(int number) {
  m_statement = number;
  ga_recording_label(m_trace->recording.get(), number);
  guard("<compatibility",
        [was = acts_like_matlab()](const replay_state &) { return acts_like_matlab() == was; });
}

void trace_writer::check_recording() const {
  if (const char *flaw = ga_recording_flaw(m_trace->recording.get()))
    throw untraceable{flaw};
}

int trace_writer::new_place() {
  m_trace->places.emplace_back();
  return static_cast<int>(m_trace->places.size()) - 1;
}

void trace_writer::add_step(std::function<bool(const replay_state &)> run, bool lets_others_run) {
  m_trace->before.push_back({std::move(run), m_statement, lets_others_run});
}

void trace_writer::guard(const std::string &name, std::function<bool(const replay_state &)> holds) {
  if (m_guarded.insert(name).second)
    add_step(std::move(holds));
}

void trace_writer::name(traced &value, const std::string &path) {
  value.path = path;
  value.varies = m_variables.varies(path);
  if (!has_place(value) || value.varies || !host_copy::takes(value.value, m_variables.small_bytes))
    return;
  add_step(
      [copy = host_copy(value.value), place = value.place, path,
       &variables = m_variables](const replay_state &state) {
        const bool is_same = copy.matches(state.places[place]);
        if (!is_same)
          variables.note(path, state.places[place]);
        return is_same;
      },
      true);
  value.place = -1;
}

traced trace_writer::read(const octave::symbol_record &variable) {
  if (const auto known = m_known.find(variable.name()); known != m_known.end())
    return known->second.front();
  traced result(m_frame.varval(variable));
  require_data(result.value);
  const int place = new_place();
  add_step([variable, place, type = result.value.type_id()](const replay_state &state) {
    return (state.places[place] = state.frame.varval(variable)).type_id() == type;
  });
  result.place = result.is_defined() ? place : -1;
  name(result, variable.name());
  m_known[variable.name()] = {result};
  return result;
}

traced_list trace_writer::compute_before(const traced_list &args, const operation &run,
                                         const std::string &function) {
  ga_recording *recording = m_trace->recording.get();
  ga_recording_pause(recording, true);
  const octave::unwind_action resume([recording] { ga_recording_pause(recording, false); });
  const octave_value_list values =
      run(list_of(args, [](const traced &each) { return each.value; }));

  traced_list results;
  std::vector<int> types;
  for (octave_idx_type k = 0; k < values.length(); k++) {
    require_data(values(k));
    results.emplace_back(values(k));
    results.back().place = new_place();
    results.back().varies = any(args, [](const traced &each) { return each.varies; });
    types.push_back(values(k).type_id());
  }
  std::vector<operand> operands(args.size());
  std::transform(args.begin(), args.end(), operands.begin(), operand_of);
  const std::size_t first = m_trace->places.size() - results.size();
  double number = 0;
  const bool has_numbers =
      results.size() == 1 &&
      !any(args, [&](const traced &each) { return !loops::as_number(each.value, number); }) &&
      (values(0).is_bool_scalar() || loops::as_number(values(0), number));
  const number_operation quick =
      has_numbers ? number_operation_for(function, args.size()) : nullptr;
  add_step([run, operands, types, first, quick,
            is_logical = quick && values(0).islogical()](const replay_state &state) {
    const double result =
        quick ? quick(state[operands.front()].scalar_value(), state[operands.back()].scalar_value())
              : NAN;
    if (!std::isnan(result)) {
      state.places[first] = is_logical ? ov(result != 0) : ov(result);
      return true;
    }
    const octave_value_list made = run(state[operands]);
    bool is_alike = static_cast<std::size_t>(made.length()) == types.size();
    for (std::size_t k = 0; k < types.size() && is_alike; k++)
      is_alike =
          (state.places[first + k] = made(static_cast<octave_idx_type>(k))).type_id() == types[k];
    return is_alike;
  });
  m_trace->before.back().may_warn = true;
  return results;
}

traced_list trace_writer::compute(traced_list args, const operation &run, bool goes_by_elements,
                                  const std::string &function) {
  std::for_each(args.begin(), args.end(), require_whole);
  const bool uses_device = any(args, is_on_device);
  if (!uses_device && any(args, has_place))
    return compute_before(args, run, function);
  const bool may_move = goes_by_elements && !any(args, [](const traced &each) {
                          return each.value.isinteger() || each.value.is_string();
                        });
  const octave_value_list given =
      list_of(args, [&](const traced &each) { return on_device(each, may_move); });
  args.clear();
  m_trace->device_operations += uses_device;
  const octave_value_list values = run(given);
  traced_list results;
  for (octave_idx_type k = 0; k < values.length(); k++) {
    require_data(values(k));
    if (!is_gpu(values(k)) && values(k).is_defined() && values(k).byte_size() > most_fixed_bytes)
      throw untraceable{"a large host array"};
    results.emplace_back(values(k));
  }
  return results;
}

traced_list trace_writer::inspect(traced_list args, const std::string &suffix,
                                  const operation &run) {
  std::for_each(args.begin(), args.end(), require_whole);
  const traced &whole = args.front();
  if (!has_place(whole) || any(args, is_recorded))
    return compute(std::move(args), run);
  if (whole.path.empty() || suffix.empty())
    return is_on_device(whole) && !suffix.empty() ? compute(std::move(args), run)
                                                  : compute_before(args, run);
  const std::string path = whole.path + suffix;
  if (const auto known = m_known.find(path); known != m_known.end())
    return known->second;
  traced_list results = compute_before(args, run);
  for (std::size_t k = 0; k < results.size(); k++)
    name(results[k], k == 0 ? path : path + "," + std::to_string(k));
  return m_known[path] = results;
}

traced_list trace_writer::draw(random_source source, const traced_list &args,
                               const operation &run) {
  m_generators.save(source);
  m_trace->sources.insert(source);
  traced_list results = compute_before(args, run);
  for (traced &each : results)
    each.varies = true;
  return results;
}

traced_list trace_writer::compute_with_generator(const traced_list &halves, traced_list args,
                                                 const operation &run) {
  ga_array *stand_ins[GA_GENERATOR_HALVES];
  for (int k = 0; k < GA_GENERATOR_HALVES; k++)
    stand_ins[k] = as_gpu(on_device(halves[k], true)).data();
  for (traced &each : args)
    each = on_device(each, false);
  ga_recording *recording = m_trace->recording.get();
  ga_recording_lend_generator(recording, stand_ins);
  const octave::unwind_action end([recording] { ga_recording_lend_generator(recording, nullptr); });
  return compute(std::move(args), run);
}

ov trace_writer::fixed(const traced &value) {
  require_whole(value);
  if (is_on_device(value))
    throw untraceable{"a gpuArray where the host needs a value"};
  if (!has_place(value))
    return value.value;
  if (value.varies)
    throw untraceable{"a size, subscript or argument that changes from pass to pass"};
  if (!host_copy::takes(value.value, most_fixed_bytes))
    throw untraceable{"a large or unusual host value"};
  guard("=" + std::to_string(value.place),
        [copy = host_copy(value.value), place = value.place](const replay_state &state) {
          return copy.matches(state.places[place]);
        });
  return value.value;
}

bool trace_writer::is_true(const traced &value, const void *expression) {
  require_whole(value);
  if (is_on_device(value)) {
    const ov condition = on_device(value, false);
    const gpu_value *plain = loops::as_plain_gpu(condition);
    if (!plain)
      return condition.is_true();
    bool &answer = m_variables.last_answers[expression];
    const bool usual = answer;
    check(ga_recording_test(m_trace->recording.get(), plain->data(), usual, &answer));
    m_was_surprised |= answer != usual;
    return answer;
  }
  const bool truth = value.value.is_true();
  if (has_place(value))
    add_step([place = value.place, truth](const replay_state &state) {
      return state.places[place].is_true() == truth;
    });
  return truth;
}

ov trace_writer::on_device(const traced &value, bool may_move) {
  require_whole(value);
  double number = 0;
  const bool moves = may_move && value.varies && value.value.isfloat() &&
                     host_copy::takes(value.value, most_fixed_bytes);
  if (!has_place(value) || !(moves || is_on_device(value)))
    return is_on_device(value) ? value.value : fixed(value);
  if (const auto known = m_stand_ins.find(value.place); known != m_stand_ins.end())
    return known->second;

  ga_recording *recording = m_trace->recording.get();
  array stand_in;
  if (loops::as_number(value.value, number)) {
    check(ga_recording_parameter(recording, number, stand_in.slot()));
    m_trace->parameters.push_back(value.place);
  } else if (const gpu_value *plain = loops::as_plain_gpu(value.value)) {
    check(ga_recording_input(recording, plain->data(), stand_in.slot()));
    m_trace->inputs.push_back(value.place);
    m_variables.needed.insert(value.path.substr(0, value.path.find_first_of(".({@")));
  } else if (uncounted(value.value)) {
    const auto count = [](const octave_value_list &args) { return ovl(wrap(to_array(args(0)))); };
    return m_stand_ins[value.place] = on_device(compute_before({value}, count).front(), false);
  } else if (is_on_device(value)) {
    if (!value.value.issparse())
      throw untraceable{"a diagonal gpuArray"};
    return m_stand_ins[value.place] = sparse_stand_in(value);
  } else {
    const auto send = [](const octave_value_list &args) { return ovl(wrap(upload(args(0)))); };
    return m_stand_ins[value.place] = on_device(compute_before({value}, send).front(), false);
  }
  auto *made = new gpu_value(stand_in);
  made->may_have_been_resized = is_on_device(value) && as_gpu(value.value).may_have_been_resized;
  return m_stand_ins[value.place] = ov(made);
}

bool trace_writer::try_on_host(const std::function<void()> &attempt) {
  const std::size_t steps = m_trace->before.size();
  const auto known = m_known;
  const auto guarded = m_guarded;
  try {
    attempt();
    return true;
  } catch (const untraceable &) {
    m_trace->before.resize(steps);
    m_known = known;
    m_guarded = guarded;
    return false;
  }
}

operand trace_writer::as_result(const traced &value, bool is_needed) {
  if (value.function)
    throw untraceable{"a function handle that is kept"};
  if (const masked_value *masked = uncounted(value.value); masked && is_recorded(value)) {
    const operand whole = as_result(traced(wrap(masked->whole())), is_needed);
    const operand mask = as_result(traced(wrap(masked->mask())), is_needed);
    const int place = new_place();
    const auto select = [whole, mask, place, dim = masked->dim()](const replay_state &state) {
      state.places[place] = select_later(to_array(state[whole]), to_array(state[mask]), dim);
      return true;
    };
    m_trace->after.push_back({select, m_statement, false});
    return {place, {}};
  }
  if (is_recorded(value)) {
    if (!loops::as_plain_gpu(value.value))
      throw untraceable{"a sparse or diagonal gpuArray that is kept"};
    m_outputs.emplace_back(value.value, is_needed);
    m_trace->resized.push_back(as_gpu(value.value).may_have_been_resized);
    m_trace->outputs.push_back(new_place());
    return {m_trace->outputs.back(), {}};
  }
  if (value.changes.empty())
    return operand_of(value);
  std::vector<std::tuple<part_name, operand, std::vector<operand>>> parts;
  for (const changed_part &change : value.changes) {
    std::vector<operand> position(change.position.size());
    m_trace->has_device_subscripts |= any(change.position, is_on_device);
    std::transform(change.position.begin(), change.position.end(), position.begin(), operand_of);
    parts.emplace_back(change.name, as_result(change.value, is_needed), position);
  }
  const int place = new_place();
  const auto build = [parts, place, base = operand_of(value)](const replay_state &state) {
    ov &whole = state.places[place] = state[base];
    for (const auto &[part, source, position] : parts)
      whole.assign(ov::op_asn_eq, part.types,
                   position.empty() ? part.subscripts : std::list{state[position]}, state[source]);
    return true;
  };
  m_trace->after.push_back({build, m_statement, false});
  return {place, {}};
}

void trace_writer::add_store(store target, const std::vector<traced_list> &subscripts,
                             const traced &value) {
  for (const traced_list &list : subscripts) {
    target.subscripts.emplace_back();
    m_trace->has_device_subscripts |= any(list, is_on_device);
    for (const traced &each : list)
      target.subscripts.back().push_back(as_result(each, true));
  }
  target.value = as_result(value, false);
  target.statement = m_statement;
  add_step([variable = target.variable](const replay_state &state) {
    const ov now = state.frame.varval(variable);
    return is_gpu(now) || now.builtin_type() != btyp_unknown;
  });
  m_trace->stores.push_back(std::move(target));
}

void trace_writer::add_assignment(const octave::symbol_record &variable, const traced &value) {
  m_trace->assignments.emplace_back(
      variable, as_result(value, m_variables.needed.count(variable.name()) > 0));
}

std::unique_ptr<trace> trace_writer::finish(int end) {
  std::vector<ga_array *> arrays;
  const auto is_needed = std::make_unique<bool[]>(m_outputs.size());
  for (const auto &[value, needed] : m_outputs) {
    is_needed[arrays.size()] = needed;
    arrays.push_back(as_gpu(value).data());
  }
  for (const auto &check : std::exchange(m_final_checks, {}))
    check();
  m_known.clear();
  m_stand_ins.clear();
  check(ga_recording_end(m_trace->recording.get(), static_cast<int>(arrays.size()), arrays.data(),
                         is_needed.get()));
  m_trace->end = end;
  return std::move(m_trace);
}

} // namespace gpuarray::freezing
