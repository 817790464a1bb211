// The tracer's assignments.
#include "loops/parse_tree.h"
#include "loops/plan.h"
#include "syntax/stand_in.h"
#include "tracing/tracer.h"
#include "value/value.h"

#include <octave/oct-map.h>

#include <algorithm>

namespace gpuarray::freezing {

using namespace octave;

namespace {

using ov = octave_value;

// A trace changes a copy, so this is the most that it may copy.
constexpr octave_idx_type most_copied_elements = 256;
constexpr octave_idx_type most_copied_on_device = 1 << 16;

ov::binary_op operator_of(ov::assign_op op) {
  switch (op) {
  case ov::op_add_eq: return ov::op_add;
  case ov::op_sub_eq: return ov::op_sub;
  case ov::op_mul_eq: return ov::op_mul;
  case ov::op_div_eq: return ov::op_div;
  case ov::op_el_mul_eq: return ov::op_el_mul;
  case ov::op_el_div_eq: return ov::op_el_div;
  default: throw untraceable{"this form of assignment"};
  }
}

traced storable(traced value) {
  if (value.value.is_magic_colon())
    throw untraceable{"a colon as a value"};
  if (value.value.is_defined())
    value.value = value.value.storable_value();
  return value;
}

ov assigned(ov whole, const octave_value_list &subscripts, const ov &value) {
  return whole.assign(ov::op_asn_eq, "(", {subscripts}, value);
}

} // namespace

void tracer::assign(tree_expression &target, ov::assign_op op, traced value) {
  tree_identifier &name = name_in(target);
  const links all = links_of(target);
  const bool is_stored = is_in_loop_frame() && m_stored.count(name.name()) > 0;
  if (name.symbol().is_added_static() || (is_stored && all.empty()))
    throw untraceable{"another assignment to this variable"};

  // Only an `end` among them makes the subscripts read the variable.
  std::vector<traced_list> subscripts;
  for (const link &own : all) {
    const auto indexed = [&] {
      traced reached = variable(name.name(), name.symbol());
      const links before(all.begin(), all.begin() + static_cast<long>(subscripts.size()));
      for (std::size_t at = 0; at < before.size();)
        reached = index(reached, before, at, subscripts[at]);
      if (reached.value.is_undefined())
        throw untraceable{"end of what does not exist"};
      return reached;
    };
    subscripts.push_back(subscripts_of(own, indexed));
  }
  const bool is_own = m_frame->variables.count(name.name()) > 0;
  if (is_stored || (is_in_loop_frame() && !is_own && is_better_stored(name, op, subscripts))) {
    assign_later(name, all, subscripts, op, value);
    return;
  }
  if (!is_own && (!all.empty() || op != ov::op_asn_eq)) {
    traced before = variable(name.name(), name.symbol());
    m_frame->variables[name.name()] = std::move(before);
  }
  assign_part(m_frame->variables[name.name()], all, 0, subscripts, op, std::move(value));
  if (is_in_loop_frame())
    m_assigned.insert_or_assign(name.name(), std::pair(name.symbol(), m_statement));
}

// In a = b = c, the inner assignment comes first.
traced tracer::evaluate_source(tree_simple_assignment &node) {
  auto *inner = dynamic_cast<tree_simple_assignment *>(as_written(node.right_hand_side()));
  if (!inner || inner->op_type() != ov::op_asn_eq || !inner->left_hand_side()->is_identifier() ||
      !node.left_hand_side()->is_identifier() || node.op_type() != ov::op_asn_eq)
    return evaluate(node.right_hand_side());
  traced value = evaluate_source(*inner);
  assign(*inner->left_hand_side(), ov::op_asn_eq, value);
  return value;
}

// Otherwise a copy is changed, which later statements can read and change again.
bool tracer::is_better_stored(tree_identifier &name, ov::assign_op op,
                              const std::vector<traced_list> &subscripts) {
  const ov now = m_real_frame.varval(name.symbol());
  const bool is_small = now.is_undefined() ||
                        now.numel() <= (is_gpu(now) ? most_copied_on_device : most_copied_elements);
  if (std::none_of(subscripts.begin(), subscripts.end(), is_moving))
    return !subscripts.empty() && !is_small && !is_gpu(now);
  const bool accumulates = op != ov::op_asn_eq || m_writer.has_read(name.name());
  return !(m_open_loops > 0 && accumulates && is_small && is_one_element(subscripts.back()));
}

// A store that follows from the variable's own value cannot be done twice, so it must be the last.
void tracer::assign_later(tree_identifier &name, const links &all,
                          const std::vector<traced_list> &subscripts, ov::assign_op op,
                          const traced &value) {
  const ov now = m_real_frame.varval(name.symbol());
  if (m_has_last_store || (!is_gpu(now) && now.builtin_type() == btyp_unknown))
    throw untraceable{"another assignment to a part that moves"};
  m_has_last_store = op != ov::op_asn_eq || m_writer.has_read(name.name()) ||
                     value.value.isnull() || all.size() > 1;
  std::string types;
  for (const link &own : all)
    types += own.type;
  m_writer.add_store({name.symbol(), op, types, {}, {}, 0, m_line}, subscripts, value);
  const gpu_value *plain = loops::as_plain_gpu(value.value);
  const bool is_one_number = op == ov::op_asn_eq && types == "(" && is_one_element(subscripts[0]) &&
                             plain && value.is_whole() && plain->numel() == 1 &&
                             (plain->type() == GA_DOUBLE || plain->type() == GA_SINGLE);
  const auto [stored, is_first] = m_stored.try_emplace(name.name());
  stored->second.reset();
  // As an input, a value has its type checked in each replay.
  if (is_first && is_one_number)
    stored->second = {{}, m_writer.on_device(value, false), subscripts[0]};
}

void tracer::assign_part(traced &whole, const links &all, std::size_t at,
                         const std::vector<traced_list> &subscripts, ov::assign_op op,
                         traced value) {
  if (op != ov::op_asn_eq && !whole.is_defined())
    throw untraceable{"a value that is missing"};
  if (at == all.size()) {
    // Whether the host's own += broadcasts depends on who else refers to the variable.
    if (op != ov::op_asn_eq && !is_gpu(whole.value) && !is_gpu(value.value) && all.empty()) {
      const auto run = [plain = operator_of(op)](const octave_value_list &args) {
        const ov result = binary_op(plain, args(0), args(1));
        if (result.dims() != args(0).dims() && args(0).numel() != 1)
          error("an operation that changes its variable's size");
        return octave_value_list(result);
      };
      whole = m_writer.compute({whole, value}, run).front();
      return;
    }
    whole = storable(op == ov::op_asn_eq ? std::move(value)
                                         : combine(operator_of(op), whole, std::move(value)));
    return;
  }
  if (!whole.is_defined() && all[at].type == '.')
    whole = ov(octave_scalar_map());
  const bool is_array = is_gpu(whole.value) || whole.value.builtin_type() <= btyp_char;
  if (is_array && all[at].type == '(' && at + 1 == all.size()) {
    if (std::size_t last = at; op != ov::op_asn_eq)
      value = combine(operator_of(op), index(whole, all, last, subscripts[at]), std::move(value));
    assign_elements(whole, subscripts[at], std::move(value));
    return;
  }

  part_name name;
  if (!whole.is_defined() || whole.value.numel() > most_copied_elements ||
      !name_part(whole, all, at, subscripts[at], name))
    throw untraceable{"an assignment to this part"};
  auto change = std::find_if(whole.changes.begin(), whole.changes.end(),
                             [&](const changed_part &each) { return each.name.text == name.text; });
  if (change == whole.changes.end()) {
    const bool is_replaced = at == all.size() && op == ov::op_asn_eq;
    const bool is_new =
        whole.place < 0 && name.types == "." &&
        !whole.value.scalar_map_value().isfield(name.subscripts.front()(0).string_value());
    traced before = is_replaced || is_new ? traced() : part_of(whole, name);
    change = whole.changes.insert(whole.changes.end(), {name, std::move(before)});
  }
  assign_part(change->value, all, at, subscripts, op, std::move(value));
}

void tracer::assign_elements(traced &whole, traced_list subscripts, traced value) {
  m_writer.add_cost(2);
  if (!is_gpu(whole.value)) {
    if (whole.value.numel() > most_copied_elements || !value.is_whole())
      throw untraceable{"an assignment into a large host array"};
    subscripts.push_back(std::move(value));
    subscripts.push_back(whole);
    const auto run = [](const octave_value_list &args) {
      const octave_idx_type count = args.length() - 2;
      return octave_value_list(assigned(args(count + 1), args.slice(0, count), args(count)));
    };
    whole = m_writer.compute(std::move(subscripts), run).front();
    return;
  }
  if (is_moving(subscripts) || !whole.changes.empty()) {
    assign_moving_element(whole, std::move(subscripts), std::move(value));
    return;
  }
  // It stays the only reference, so that the engine may write in place.
  octave_value_list given;
  for (const traced &each : subscripts)
    given.append(octave_value_list(m_writer.on_device(each, false)));
  const ov source = m_writer.on_device(value, whole.value.isfloat());
  subscripts.clear();
  value = traced();
  whole = m_writer.on_device(whole, false);
  whole.value.assign(ov::op_asn_eq, "(", {given}, source);
}

// The element is kept apart until the kernels have run. It must exist, and have the value's type.
void tracer::assign_moving_element(traced &whole, traced_list subscripts, traced value) {
  const gpu_value *target = loops::as_plain_gpu(whole.value);
  if (!target || !loops::as_plain_gpu(value.value) || value.value.numel() != 1 ||
      !is_one_element(subscripts) || whole.value.numel() > most_copied_on_device)
    throw untraceable{"an assignment to a part that moves"};
  std::size_t at = 0;
  // As inputs, both have their types checked in each replay.
  m_writer.on_device(index(whole, {{'(', "", nullptr, nullptr}}, at, subscripts), false);
  value = m_writer.on_device(value, false);
  if (ga_type_is_complex(target->type()) || value.value.iscomplex() ||
      as_gpu(value.value).type() != target->type())
    throw untraceable{"an assignment of another type to a part that moves"};
  whole.changes = {{{"", "(", {}}, std::move(value), std::move(subscripts)}};
}

void tracer::assign_several(tree_multi_assignment &node) {
  octave::tree_argument_list &targets = *node.left_hand_side();
  traced_list values = evaluate(node.right_hand_side(), static_cast<int>(targets.size()));
  std::size_t k = 0;
  std::set<std::string> earlier;
  for (tree_expression *target : targets) {
    if (k == values.size() || !values[k].is_defined())
      throw untraceable{"a value that is missing"};
    traced value = std::move(values[k++]);
    if (dynamic_cast<tree_black_hole *>(target))
      continue;
    // Octave works out all the subscripts first, and a list of cells takes several values.
    const auto names = loops::names_in(*target, true);
    for (const link &own : links_of(*target))
      if (own.type == '{' || std::any_of(names.begin() + 1, names.end(), [&](const auto *each) {
            return earlier.count(each->name()) > 0 || (each->name() == "end" && !earlier.empty());
          }))
        throw untraceable{"these subscripts among several targets"};
    earlier.insert(target->name());
    assign(*target, ov::op_asn_eq, std::move(value));
  }
}

} // namespace gpuarray::freezing
