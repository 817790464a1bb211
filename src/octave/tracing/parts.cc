// The tracer's variables, and their elements, cells and fields.
#include "loops/plan.h"
#include "tracing/tracer.h"
#include "value/value.h"

#include <octave/Cell.h>
#include <octave/oct-map.h>
#include <octave/ov-fcn-handle.h>
#include <octave/ov-struct.h>
#include <octave/utils.h>

#include <typeinfo>

namespace gpuarray::freezing {

using namespace octave;

namespace {

using ov = octave_value;

// A field's name may hold any character, so one that is no identifier says its length.
part_name field_name(const std::string &field) {
  const std::string length = valid_identifier(field) ? "" : std::to_string(field.size()) + ":";
  return {"." + length + field, ".", {ovl(field)}};
}

part_name cell_name(int64_t number) {
  return {"{" + std::to_string(number) + "}", "{", {ovl(static_cast<double>(number))}};
}

octave_value_list captured_by(const octave_value_list &handle) {
  const ov workspace = handle(0).fcn_handle_value()->workspace();
  return ovl((workspace.iscell() ? workspace.cell_value()(0) : workspace).scalar_map_value());
}

} // namespace

bool is_moving(const traced_list &subscripts) {
  return std::any_of(subscripts.begin(), subscripts.end(),
                     [](const traced &each) { return each.varies && !is_gpu(each.value); });
}

bool is_one_element(const traced_list &subscripts) {
  return std::all_of(subscripts.begin(), subscripts.end(), [](const traced &each) {
    double number = 0;
    return loops::as_number(each.value, number);
  });
}

traced tracer::variable(const std::string &name, const symbol_record &symbol) {
  if (const auto own = m_frame->variables.find(name); own != m_frame->variables.end())
    return own->second;
  if (m_frame->handle && m_frame->handle->function) {
    const auto &captured = m_frame->handle->function->captured;
    return captured.count(name) > 0 ? captured.at(name) : traced();
  }
  if (m_frame->handle) {
    const traced captured = m_writer.inspect({*m_frame->handle}, "@", captured_by).front();
    const bool has_it = captured.value.scalar_map_value().isfield(name);
    if (!has_it)
      m_writer.guard(std::to_string(captured.place) + "@" + name,
                     [name, place = captured.place](const replay_state &state) {
                       return !state.places[place].scalar_map_value().isfield(name);
                     });
    return has_it ? part_of(captured, field_name(name)) : traced();
  }
  if (!is_in_loop_frame())
    return {};
  if (m_stored.count(name) > 0)
    throw untraceable{"a variable that has just had a moving part assigned"};
  if (!symbol)
    throw untraceable{"a name in an anonymous function"};
  return m_writer.read(symbol);
}

tree_identifier &tracer::name_in(tree_expression &node) {
  auto *indexing = dynamic_cast<tree_index_expression *>(&node);
  tree_expression &base = indexing ? *indexing->expression() : node;
  if (typeid(base) != typeid(tree_identifier) || (indexing && indexing->is_word_list_cmd()))
    throw untraceable{"this form of indexing"};
  return static_cast<tree_identifier &>(base);
}

tracer::links tracer::links_of(tree_expression &node) {
  links all;
  auto *indexing = dynamic_cast<tree_index_expression *>(&node);
  if (!indexing)
    return all;
  std::list<string_vector> texts = indexing->arg_names();
  std::list<tree_expression *> fields = indexing->dyn_fields();
  for (octave::tree_argument_list *list : indexing->arg_lists()) {
    const char type = indexing->type_tags()[all.size()];
    all.push_back({type, type == '.' ? texts.front()(0) : "", list, fields.front()});
    texts.pop_front();
    fields.pop_front();
  }
  return all;
}

traced_list tracer::subscripts_of(const link &own, const std::function<traced()> &indexed) {
  if (own.type != '.')
    return arguments(own.subscripts, indexed);
  return {own.field.empty() ? m_writer.fixed(evaluate(own.field_expression)) : ov(own.field)};
}

// False unless the link at AT, or that and the next, lead to one fixed part. Then AT moves on.
bool tracer::name_part(const traced &whole, const links &all, std::size_t &at,
                       const traced_list &subscripts, part_name &name) {
  const char type = all[at].type;
  if (whole.value.type_id() == octave_scalar_struct::static_type_id()) {
    if (type != '.' || !subscripts.front().value.is_string())
      return false;
    name = field_name(subscripts.front().value.string_value());
    at++;
    return true;
  }
  const bool is_field_of_element = type == '(' && whole.value.builtin_type() == btyp_struct &&
                                   at + 1 < all.size() && !all[at + 1].field.empty();
  if ((!is_field_of_element && !(type == '{' && whole.value.iscell())) || subscripts.empty())
    return false;
  traced base = whole;
  base.changes.clear();
  const int count = static_cast<int>(subscripts.size());
  int64_t element = 0;
  for (int64_t k = 0, stride = 1; k < count; k++) {
    const int64_t length = loops::end_binding{whole.value, static_cast<int>(k), count}.length();
    double number = 0;
    int64_t subscript = 0;
    if (subscripts[k].place >= 0 || !loops::as_number(subscripts[k].value, number) ||
        !loops::as_whole(number, subscript) || subscript < 1 || subscript > length)
      return false;
    element += (subscript - 1) * stride;
    stride *= length;
  }
  const auto size = [](const octave_value_list &args) { return ovl(ov(args(0)).size()); };
  m_writer.fixed(m_writer.inspect({base}, "#dims", size).front());
  name = cell_name(element + 1);
  if (is_field_of_element) {
    const part_name field = field_name(all[++at].field);
    name = {name.text + field.text, "(.", {name.subscripts.front(), field.subscripts.front()}};
  }
  at++;
  return true;
}

traced tracer::part_of(const traced &whole, const part_name &name) {
  for (const changed_part &change : whole.changes)
    if (change.name.text == name.text)
      return change.value;
  traced base = whole;
  base.changes.clear();
  const auto take = [name](const octave_value_list &args) {
    return octave_value_list(ov(args(0)).subsref(name.types, name.subscripts));
  };
  return m_writer.inspect({base}, name.text, take).front();
}

bool tracer::is_same_element(const changed_part &element, const traced_list &subscripts) {
  if (subscripts.size() != element.position.size() || !is_one_element(subscripts))
    throw untraceable{"this part of an array that has just had a moving part assigned"};
  bool is_same = true;
  for (std::size_t k = 0; k < subscripts.size() && is_same; k++)
    is_same = (subscripts[k].place >= 0 && subscripts[k].place == element.position[k].place) ||
              m_writer.is_true(combine(ov::op_eq, subscripts[k], element.position[k]));
  return is_same;
}

// As in `cost(k) = ...; if (cost(k) > cost(k - 1))`. The store itself comes after the kernels.
traced tracer::read_after_store(tree_identifier &name, const changed_part &stored,
                                const links &all) {
  const auto no_end = []() -> traced { throw untraceable{"end of an array that may have grown"}; };
  traced_list subscripts = subscripts_of(all.front(), no_end);
  const bool is_same = is_same_element(stored, subscripts);
  const ga_type type = as_gpu(stored.value.value).type();
  const auto keeps_values = [type, is_same](const ov &whole) {
    const gpu_value *plain = loops::as_plain_gpu(whole);
    return plain ? plain->type() == type
                 : is_same && !is_gpu(whole) && !whole.issparse() &&
                       whole.builtin_type() == (type == GA_DOUBLE ? btyp_double : btyp_float);
  };
  if (!keeps_values(m_real_frame.varval(name.symbol())))
    throw untraceable{"an array that has just had a part of another type assigned"};
  m_writer.guard("<stored " + name.name() + (is_same ? "" : " beside"),
                 [keeps_values, variable = name.symbol()](const replay_state &state) {
                   return keeps_values(state.frame.varval(variable));
                 });
  std::size_t at = 0;
  return is_same ? stored.value : index(m_writer.read(name.symbol()), all, at, subscripts);
}

traced tracer::index(const traced &whole, const links &all, std::size_t &at,
                     traced_list subscripts) {
  if (is_gpu(whole.value) && !whole.changes.empty() && all[at].type == '(') {
    if (!is_same_element(whole.changes.front(), subscripts))
      throw untraceable{"another part of an array that has just had a moving part assigned"};
    at++;
    return whole.changes.front().value;
  }
  if (part_name name; name_part(whole, all, at, subscripts, name))
    return part_of(whole, name);
  const std::string type(1, all[at++].type);
  const auto take = [type](const octave_value_list &args) {
    return octave_value_list(ov(args(0)).subsref(type, {args.slice(1, args.length() - 1)}));
  };
  // A slice that moves is a view, which can be taken before the kernels and be their input.
  const bool moves = is_moving(subscripts);
  const bool has_array = std::any_of(subscripts.begin(), subscripts.end(),
                                     [](const traced &each) { return is_gpu(each.value); });
  subscripts.insert(subscripts.begin(), whole);
  return (moves && !has_array ? m_writer.inspect(std::move(subscripts), "", take)
                              : m_writer.compute(std::move(subscripts), take))
      .front();
}

traced tracer::cell_of(const traced_list &elements) {
  traced cell(Cell(elements.empty() ? 0 : 1, static_cast<octave_idx_type>(elements.size())));
  for (traced element : elements) {
    element.value = element.value.is_defined() ? element.value.storable_value() : ov();
    cell.changes.push_back({cell_name(static_cast<int64_t>(cell.changes.size()) + 1), element});
  }
  return cell;
}

traced_list tracer::evaluate_reference(tree_expression &node, int nargout) {
  tree_identifier &name = name_in(node);
  const links all = links_of(node);
  if (name.name() == "end" && all.empty())
    return {value_of_end()};
  if (const auto stored = m_stored.find(name.name());
      is_in_loop_frame() && stored != m_stored.end() && stored->second && nargout <= 1 &&
      all.size() == 1 && all.front().type == '(')
    return {read_after_store(name, *stored->second, all)};
  traced reached = variable(name.name(), name.symbol());
  if (!reached.is_defined()) {
    if (all.size() > 1 || (!all.empty() && all.front().type != '('))
      throw untraceable{"indexing of a function's result"};
    return call(name.name(), m_frame->function,
                arguments(all.empty() ? nullptr : all.front().subscripts, {}), nargout);
  }
  for (std::size_t at = 0; at < all.size();) {
    if (reached.function || reached.value.is_function_handle()) {
      if (all[at].type != '(' || at + 1 < all.size())
        throw untraceable{"indexing of a function's result"};
      const auto no_end = []() -> traced { throw untraceable{"end in a call of a handle"}; };
      return call_handle(reached, arguments(all[at].subscripts, no_end), nargout);
    }
    reached = index(reached, all, at, subscripts_of(all[at], [&] { return reached; }));
  }
  if (nargout > 1)
    throw untraceable{"too many outputs"};
  return {reached};
}

} // namespace gpuarray::freezing
