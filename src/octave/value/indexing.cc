// Indexing of, and assignment to, a gpuArray.
#include "dispatch/fallback.h"
#include "engine/ops/indexing/interface.h"
#include "value/masked_value.h"
#include "versions.h"

#include <octave/error.h>
#include <octave/errwarn.h>
#include <octave/lo-array-errwarn.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <vector>

namespace gpuarray {

namespace {

static_assert(sizeof(octave_idx_type) == sizeof(int64_t), "Octave must use 64-bit indexing");

// Octave's subscripts in the engine's form, with what they point to kept alive.
class subscripts {
public:
  explicit subscripts(const octave_value_list &values, bool is_deletion = false)
      : m_subscripts(values.length()), m_is_deletion(is_deletion) {
    for (int k = 0; k < count(); k++) {
      ga_subscript &subscript = m_subscripts[k];
      if (is_gpu(values(k))) {
        subscript.kind = GA_ARRAY;
        m_arrays.push_back(to_array(values(k).issparse() ? values(k).full_value() : values(k)));
        subscript.array = m_arrays.back();
        continue;
      }
      try {
        convert(values(k).index_vector(), subscript);
      } catch (octave::index_exception &bad) {
        bad.set_pos_if_unset(count(), k + 1);
        throw declined(bad.message(), true);
      }
    }
  }

  int count() const { return static_cast<int>(m_subscripts.size()); }
  const ga_subscript *data() const { return m_subscripts.data(); }

  // Whether all are colons but one, which comes after the first DIMENSIONS.
  bool selects_only_beyond(int dimensions) const {
    const auto selects = [](const ga_subscript &each) { return each.kind != GA_COLON; };
    const auto first = std::find_if(m_subscripts.begin(), m_subscripts.end(), selects);
    return first - m_subscripts.begin() >= dimensions &&
           std::count_if(first, m_subscripts.end(), selects) == 1;
  }

private:
  void convert(const octave::idx_vector &index, ga_subscript &subscript) {
    if (index.is_colon()) {
      subscript.kind = GA_COLON;
      return;
    }
    subscript.shape = to_shape(index.orig_dimensions());
    const octave_idx_type length = index.length();
    if (length > 0 && (index.is_scalar() || index.is_range() || is_leading_mask(index))) {
      subscript.kind = GA_RANGE;
      subscript.first = index(0);
      subscript.step = index.is_range() ? index.increment() : 1;
      return;
    }
    m_lists.push_back(index.as_array());
    subscript.kind = GA_LIST;
    subscript.list = reinterpret_cast<const int64_t *>(m_lists.back().data());
  }

  // Deletion treats a mask of leading trues as a range.
  bool is_leading_mask(const octave::idx_vector &index) const {
    return (m_is_deletion || index.length() > 1) &&
           index.idx_class() == octave::idx_vector::class_mask && index.extent(0) == index.length();
  }

  std::vector<ga_subscript> m_subscripts;
  bool m_is_deletion;
  std::vector<Array<octave_idx_type>> m_lists;
  std::vector<array> m_arrays;
};

// The class that an assignment leaves differs between versions of Octave, so the host is asked.
ga_type class_after_assignment(ga_type target, bool target_is_0x0, ga_type value) {
  static std::map<std::tuple<ga_type, bool, ga_type>, ga_type> answers;
  const auto question = std::make_tuple(target, target_is_0x0, value);
  if (answers.count(question) == 0) {
    octave_value sample = host_sample(target, target_is_0x0 ? dim_vector(0, 0) : dim_vector(1, 3));
    sample.assign(octave_value::op_asn_eq, "(", {ovl(octave::idx_vector(0, 2))},
                  host_sample(value, dim_vector(1, 2)));
    answers[question] = ga_type_real(type_of_host(sample));
  }
  return answers[question];
}

ga_type class_after_assignment(ga_array *target, ga_array *value) {
  const ga_type own = ga_type_real(ga_type_of(target));
  if (own == ga_type_real(ga_type_of(value)))
    return own;
  if (!ga_type_is_float(own))
    perform(ga_settle, value);
  const ga_shape &shape = *ga_shape_of(target);
  const bool is_0x0 = shape.ndims == 2 && shape.dims[0] == 0 && shape.dims[1] == 0;
  return class_after_assignment(ga_type_of(target), is_0x0, ga_type_of(value));
}

// Looking at a gpuArray costs a wait, which turning the warning off saves.
void warn_unless_zeros_and_ones(const octave_value &numbers) {
  if (!host::warns_of_numbers_in_logical_array || !numbers.isreal() || numbers.isempty() ||
      !octave::warning_enabled("Octave:logical-conversion"))
    return;
  if (!octave::binary_op(octave_value::op_el_or, numbers == octave_value(0.0),
                         numbers == octave_value(1.0))
           .is_true())
    warn_logical_conversion();
}

} // namespace

octave_value gpu_value::do_index_op(const octave_value_list &idx, bool resize_ok) {
  try {
    if (idx.length() == 1 && is_gpu(idx(0)) && idx(0).islogical() && !idx(0).issparse())
      return select_later(data(), to_array(idx(0)), linear_mask);
    const subscripts converted(idx);
    ga_shape part;
    if (const int dim = ga_masked_dimension(m_data, converted.count(), converted.data(), &part);
        dim >= 0)
      return select_later(make(ga_index_unmasked, m_data, converted.count(), converted.data()),
                          retained(converted.data()[dim].array), dim);
    return wrap(make(ga_index, m_data, converted.count(), converted.data()));
  } catch (const declined &reason) {
    return fall_back(reason, "subsref", ovl(wrap(m_data)).append(idx),
                     [&](const octave_value_list &args) {
                       octave_value host = args(0);
                       return ovl(host.index_op(args.slice(1, idx.length()), resize_ok));
                     })(0);
  }
}

octave_value gpu_value::subsref(const std::string &type, const std::list<octave_value_list> &idx) {
  if (type[0] != '(')
    return host_sample(this->type(), dim_vector(1, numel() == 1 ? 1 : 2)).subsref(type, idx);
  return do_index_op(idx.front(), false).next_subsref(type, idx);
}

octave_value_list gpu_value::subsref(const std::string &type,
                                     const std::list<octave_value_list> &idx, int /*nargout*/) {
  return subsref(type, idx);
}

bool gpu_value::fast_elem_insert(octave_idx_type n, const octave_value &x) {
  if (!host::only_inserts_results || issparse() || x.issparse() || x.numel() != 1 || n >= numel() ||
      !(is_gpu(x) || can_upload(x)) ||
      ga_type_real(is_gpu(x) ? as_gpu(x).type() : type_of_host(x)) != ga_type_real(type()))
    return false;
  const ga_subscript element = {GA_RANGE, {2, {1, 1}}, n, 1, nullptr, nullptr};
  assign(1, &element, x);
  return true;
}

bool gpu_value::fast_elem_insert_self(void *where, builtin_type_t wanted) const {
  return host::only_inserts_results && numel() == 1 &&
         gathered().get_rep().fast_elem_insert_self(where, wanted);
}

void gpu_value::assign_on_device(const octave_value_list &idx, const octave_value &rhs) {
  if (rhs.issparse() && is_double_type())
    return assign_on_device(idx, rhs.full_value());
  const subscripts converted(idx, rhs.isnull());
  if (rhs.isnull()) {
    if (!host::deletes_beyond_dimensions && converted.selects_only_beyond(ndims()))
      throw declined("invalid dimension in delete_elements", true);
    may_have_been_resized = true;
    m_data = make(ga_delete, m_data, converted.count(), converted.data());
    return;
  }
  assign(converted.count(), converted.data(), rhs);
}

void gpu_value::assign(int places, const ga_subscript *first, const octave_value &rhs) {
  if (rhs.is_string())
    throw declined("text cannot be put on the device");
  const masked_value *selected = gpuarray::uncounted(rhs);
  const bool has_same_mask = selected && selected->fits(m_data, places, first);
  array value = has_same_mask ? selected->filled(1) : to_array(rhs);
  const auto assign_to = [&, before = numel()](array &target) {
    perform(has_same_mask ? ga_assign_selected : ga_assign, target.slot(), places, first, value);
    may_have_been_resized |= before == 0 || ga_numel(target) != before;
  };
  const ga_type wanted = class_after_assignment(m_data, value);
  // The cast goes first, as NaN is an error rather than a warning.
  if (wanted == GA_BOOL && !rhs.islogical()) {
    value = make(ga_cast, value, GA_BOOL);
    warn_unless_zeros_and_ones(rhs);
  }
  if (wanted == ga_type_real(type())) {
    assign_to(m_data);
    check(ga_snapshot(m_data.slot()));
    return;
  }
  array recast = make(ga_cast, m_data, wanted);
  assign_to(recast);
  m_data = std::move(recast);
}

// Octave has cloned this value if it was shared, so it may change.
octave_value gpu_value::subsasgn(const std::string &type, const std::list<octave_value_list> &idx,
                                 const octave_value &rhs) {
  try {
    if (type != "(")
      throw declined("a gpuArray can only be assigned to with ()", true);
    assign_on_device(idx.front(), rhs);
    return octave_value(this, true);
  } catch (const declined &reason) {
    const octave_value result =
        fall_back(reason, "subsasgn", ovl(wrap(m_data)), [&](const octave_value_list &args) {
          std::list<octave_value_list> host_idx;
          for (const octave_value_list &level : idx)
            host_idx.push_back(gather_all(level));
          octave_value host = args(0);
          return ovl(host.assign(octave_value::op_asn_eq, type, host_idx,
                                 type == "(" ? to_host(rhs) : rhs));
        })(0);
    if (is_gpu(result))
      static_cast<gpu_value *>(result.internal_rep())->may_have_been_resized = true;
    return result;
  }
}

} // namespace gpuarray
