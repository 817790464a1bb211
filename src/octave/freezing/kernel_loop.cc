#include "freezing/kernel_loop.h"

#include "arrayfun/resolved_function.h"
#include "dispatch/authors.h"
#include "dispatch/fallback.h"
#include "dispatch/meaning.h"
#include "freezing/survey.h"
#include "loops/plan.h"
#include "syntax/stand_in.h"
#include "tracing/pure_functions.h"
#include "tracing/rehearsal.h"

#include <octave/interpreter.h>

#include <algorithm>

namespace gpuarray::freezing {

using namespace octave;

namespace {

using ov = octave_value;

void require(bool holds) {
  if (!holds)
    throw declined("the loop cannot be one kernel");
}

bool is_plain_array(const ov &value) {
  return is_gpu(value) ? loops::as_plain_gpu(value) != nullptr
                       : can_upload(value) && !value.is_string() && !value.is_diag_matrix() &&
                             !value.is_perm_matrix();
}

class kernel_loop {
public:
  kernel_loop(tree_evaluator &evaluator, tree_command &loop)
      : m_evaluator(evaluator), m_frame(*evaluator.get_current_stack_frame()),
        m_survey(loop), m_outline{loop} {}

  uint64_t run(const kernel_terms &terms) {
    require(!m_survey.may_set_ans);
    if (m_survey.whole_targets.count("ans") > 0) {
      const symbol_record answer = m_frame.lookup_symbol("ans");
      require(answer.is_valid());
      m_survey.names.emplace("ans", answer);
    }
    read_names();
    require(terms.waits ||
            std::any_of(m_survey.indexed.begin(), m_survey.indexed.end(),
                        [this](const std::string &name) { return is_gpu(value_of(name)); }));
    auto *counted = dynamic_cast<tree_simple_for_command *>(&m_outline.command);
    m_passes = counted ? passes_left(*counted) : 0;
    require(counted ? static_cast<double>(m_passes) >= terms.least_passes : terms.takes_open_ends);
    // A card that drives a display ends a kernel that takes seconds.
    constexpr int64_t most_passes_under_a_timeout = 100000;
    require(!ga_device_describe(device())->has_timeout ||
            (counted && m_survey.loops == 1 && m_passes <= most_passes_under_a_timeout));
    std::for_each(m_survey.assignments.begin(), m_survey.assignments.end(),
                  [this](const survey::assignment &each) { require_fixed_home(each); });
    outline_variables();
    return launch(terms.most_steps);
  }

private:
  ov value_of(const std::string &name) const { return m_variables.getfield(name); }

  void read_names() {
    for (const auto &[name, symbol] : m_survey.names) {
      require(!m_frame.is_global(symbol) && symbol.frame_offset() == 0);
      if (const ov value = m_frame.varval(symbol); value.is_defined()) {
        require(purity_of(name) != purity::size_query && purity_of(name) != purity::type_query);
        m_variables.assign(name, value);
        if (!is_plain_array(value))
          m_unforeseeable.insert(name);
      } else if (is_standard(meaning_of(name).function)) {
        require(purity_of(name) != purity::none || name == "error");
      } else {
        m_unforeseeable.insert(name);
      }
    }
  }

  // The interpreter does not tell its range, so that is worked out again, if it must be the same.
  int64_t passes_left(tree_simple_for_command &loop) {
    const std::string counter = loop.left_hand_side()->name();
    require(std::count_if(m_survey.assignments.begin(), m_survey.assignments.end(),
                          [&](const auto &each) { return each.target == counter; }) == 1);
    const survey control(*loop.control_expr());
    require(control.assignments.empty());
    for (const auto &[name, symbol] : control.names) {
      const ov value = value_of(name);
      require(m_survey.whole_targets.count(name) == 0 && !value.is_function_handle() &&
              (value.is_defined() || m_unforeseeable.count(name) == 0));
      require(
          m_survey.part_targets.count(name) == 0 ||
          (control.read.count(name) == 0 && is_gpu(value) && !as_gpu(value).may_have_been_resized));
    }
    loops::progression range{};
    double now = 0;
    require(loops::as_progression(as_written(loop.control_expr())->evaluate(m_evaluator), range) &&
            loops::as_number(value_of(counter), now));
    const int64_t done = (static_cast<int64_t>(now) - range.first) / range.step;
    require(done >= 0 && done < range.count &&
            static_cast<double>(range.first + done * range.step) == now);
    m_variables.assign("<first", now);
    m_variables.assign("<step", static_cast<double>(range.step));
    m_variables.assign("<limit", static_cast<double>(range.first + (range.count - 1) * range.step));
    return range.count - done;
  }

  // Whether a variable ends as a gpuArray must not depend on which statements have run.
  void require_fixed_home(const survey::assignment &each) const {
    const bool is_on_device = is_gpu(value_of(each.target));
    if (is_on_device && !each.is_whole)
      return;
    bool has_device_source = false;
    for (const std::string &source : each.sources) {
      const ov value = value_of(source);
      require(m_unforeseeable.count(source) == 0 ||
              (value.isstruct() && !has_nested_gpu(ovl(value))));
      has_device_source |= is_gpu(value);
    }
    require(has_device_source == is_on_device);
  }

  void outline_variables() {
    std::set<std::string> targets = m_survey.whole_targets;
    targets.insert(m_survey.part_targets.begin(), m_survey.part_targets.end());
    for (const std::string &name : targets) {
      const ov value = value_of(name);
      require(value.is_defined() && is_plain_array(value) && !value.isempty() &&
              (value.numel() == 1 || !value.iscomplex()));
      const bool is_whole = m_survey.whole_targets.count(name) > 0;
      require(!is_whole || !value.is_range());
      require(is_whole ? value.numel() <= GA_MOST_ELEMENTS : value.numel() > 1);
      (!is_whole            ? m_outline.arrays
       : value.numel() == 1 ? m_outline.scalars
                            : m_outline.small_arrays)
          .push_back(name);
      m_variables.assign("<" + name, value);
      m_variables.assign(">" + name, value);
    }
  }

  // A vector that has grown is given room to go on: for each assignment of each pass, if those can
  // be counted.
  int64_t room_for(const ov &value) const {
    constexpr int64_t least_room = 1 << 16;
    const bool is_vector = value.ndims() == 2 && (value.rows() == 1 || value.columns() == 1);
    if (!is_vector || !is_gpu(value) || !as_gpu(value).may_have_been_resized)
      return 0;
    // A shorter one is still an expression of its pieces, and would need a kernel of its own.
    constexpr octave_idx_type least_length = 16;
    require(value.numel() >= least_length);
    const auto stores = static_cast<int64_t>(m_survey.assignments.size());
    return value.numel() + (m_passes > 0 && m_survey.loops == 1
                                ? m_passes * stores
                                : std::max(least_room, 16 * value.numel()));
  }

  static ov front_of(const array &room, const ov &before, int64_t length) {
    const ga_subscript front = {GA_RANGE, {2, {1, length}}, 0, 1, nullptr, nullptr};
    const ga_shape shape = before.rows() == 1 ? ga_shape{2, {1, length}} : ga_shape{2, {length, 1}};
    return wrap(make(ga_reshape, make(ga_index, room, 1, &front), &shape));
  }

  uint64_t launch(int most_steps) {
    const syntax code = syntax_of(m_outline);
    resolved_function resolved(code, m_variables, m_frame.get_scope());
    std::vector<std::pair<std::string, int>> stored;
    for (const std::string &name : m_outline.arrays) {
      stored.emplace_back(name, resolved.entity_of(code, name));
      resolved.entity(stored.back().second).room = room_for(value_of(name));
    }
    for (const std::string &name : m_outline.small_arrays)
      stored.emplace_back(name, resolved.entity_of(code, ">" + name));
    for (const auto &[name, entity] : stored)
      resolved.entity(entity).is_written = true;

    const array ignored = upload(0.0);
    ga_array *const input = ignored;
    ga_application application = resolved.application();
    std::vector<array> written(application.entity_count);
    std::vector<array> results(1 + m_outline.scalars.size() + m_outline.arrays.size());
    application.inputs = &input;
    application.input_count = 1;
    application.nargout = static_cast<int>(results.size());
    application.written = written.front().slot();
    application.most_steps = most_steps;
    ga_failure failure;
    perform(ga_apply_function, &application, &failure, results.front().slot());

    auto result = results.begin();
    const uint64_t passes = download(*result++).uint64_scalar_value();
    std::vector<std::pair<std::string, ov>> values;
    for (const std::string &name : m_outline.scalars)
      values.emplace_back(name, wrap(*result++));
    for (const auto &[name, entity] : stored) {
      const bool has_room = resolved.entity(entity).room > 0;
      require(written[entity] != nullptr);
      values.emplace_back(name, has_room ? front_of(written[entity], value_of(name),
                                                    download(*result).int64_scalar_value())
                                         : wrap(written[entity]));
      result += result != results.end();
    }
    for (auto &[name, value] : values) {
      const ov before = value_of(name);
      if (is_gpu(before))
        static_cast<gpu_value *>(value.internal_rep())->may_have_been_resized =
            as_gpu(before).may_have_been_resized;
      else
        value = to_host(value);
    }
    octave_quit();
    for (const auto &[name, value] : values)
      m_frame.varref(m_survey.names.at(name)) = value;
    return passes;
  }

  tree_evaluator &m_evaluator;
  stack_frame &m_frame;
  survey m_survey;
  loop_outline m_outline;
  octave_scalar_map m_variables;
  std::set<std::string> m_unforeseeable; // These may give gpuArrays or host arrays.
  int64_t m_passes = 0;
};

} // namespace

uint64_t run_as_kernel(tree_evaluator &evaluator, tree_command &loop, const kernel_terms &terms) {
  const rehearsal unseen(evaluator.get_interpreter().get_error_system());
  try {
    return kernel_loop(evaluator, loop).run(terms);
  } catch (const execution_exception &) {
    return 0;
  }
}

} // namespace gpuarray::freezing
