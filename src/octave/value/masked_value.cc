#include "value/masked_value.h"

#include "engine/ops/indexing/interface.h"

#include <algorithm>
#include <vector>

namespace gpuarray {

namespace {

// The oldest first. Never destroyed, as Octave's values can outlive static objects.
std::vector<const masked_value *> &uncounted_values() {
  static auto *const all = new std::vector<const masked_value *>;
  return *all;
}

void strike_off(const masked_value *value) {
  auto &all = uncounted_values();
  all.erase(std::remove(all.begin(), all.end(), value), all.end());
}

// Each keeps a whole array alive, so only a few may. Those under MASK are in use just now.
void count_the_oldest(const array &mask) {
  constexpr std::size_t most_values = 4, most_in_use = 16, most_bytes = 40 << 20;
  auto &all = uncounted_values();
  while (!all.empty()) {
    const masked_value &oldest = *all.front();
    if (!oldest.has_data()) {
      strike_off(&oldest);
      continue;
    }
    const std::size_t bytes = ga_numel(oldest.whole()) * ga_type_size(oldest.type());
    if (ga_is_same_mask(oldest.mask(), mask)
            ? all.size() < most_in_use
            : all.size() < most_values && bytes * all.size() <= most_bytes)
      return;
    oldest.data();
  }
}

array selected(const array &whole, const array &mask, int dim) {
  const int count = dim == linear_mask ? 1 : ga_shape_of(whole)->ndims;
  std::vector<ga_subscript> subscripts(count, {GA_COLON, {}, 0, 0, nullptr, nullptr});
  subscripts[std::max(dim, 0)] = {GA_ARRAY, {}, 0, 0, nullptr, mask};
  return make(ga_index, whole, count, subscripts.data());
}

bool are_equal(const ga_shape &a, const ga_shape &b) {
  return std::equal(a.dims, a.dims + a.ndims, b.dims, b.dims + b.ndims);
}

// Whether ARGS broadcast to a small array whatever the length of FIRST's open dimension.
bool spread_together(const octave_value_list &args, const masked_value &first) {
  const int open = first.open_dimension();
  ga_shape common = *ga_shape_of(first.whole());
  for (octave_idx_type k = 0; k < args.length() && open >= 0; k++) {
    const masked_value *own = uncounted(args(k));
    if (own ? own->open_dimension() != open || !ga_is_same_mask(own->mask(), first.mask())
            : args(k).issparse() || args(k).is_diag_matrix() || args(k).is_perm_matrix())
      return false;
    const dim_vector dims = own ? to_dims(*ga_shape_of(own->whole())) : args(k).dims();
    if (dims.ndims() > common.ndims || (!own && open < dims.ndims() && dims(open) != 1))
      return false;
    for (int dim = 0; dim < dims.ndims(); dim++) {
      if (common.dims[dim] == 1)
        common.dims[dim] = dims(dim);
      else if (dims(dim) != 1 && dims(dim) != common.dims[dim])
        return false;
    }
  }
  return open >= 0 && ga_may_select_lines_later(device(), &common);
}

} // namespace

masked_value::masked_value(array whole, array mask, int dim)
    : gpu_value(std::move(whole)), m_mask(std::move(mask)), m_dim(dim) {
  uncounted_values().push_back(this);
}

masked_value::~masked_value() { strike_off(this); }

void masked_value::count() {
  set_data(selected(whole(), m_mask, m_dim));
  m_mask = array();
  strike_off(this);
}

// Its value stays the same.
const array &masked_value::counted() const {
  if (m_mask)
    const_cast<masked_value *>(this)->count();
  return whole();
}

const array &masked_value::data() const { return counted(); }

dim_vector masked_value::dims() const {
  if (has_data())
    counted();
  return gpu_value::dims();
}

octave_idx_type masked_value::numel() const {
  if (has_data())
    counted();
  return gpu_value::numel();
}

// The selected elements can be real although others are not.
bool masked_value::iscomplex() const {
  if (m_mask && gpu_value::iscomplex())
    counted();
  return gpu_value::iscomplex();
}

octave_value masked_value::do_index_op(const octave_value_list &idx, bool resize_ok) {
  counted();
  return gpu_value::do_index_op(idx, resize_ok);
}

octave_value masked_value::subsasgn(const std::string &type,
                                    const std::list<octave_value_list> &idx,
                                    const octave_value &rhs) {
  counted();
  return gpu_value::subsasgn(type, idx, rhs);
}

int masked_value::open_dimension() const {
  const ga_shape &shape = *ga_shape_of(whole());
  if (m_dim != linear_mask || shape.ndims > 2 || ga_shape_of(m_mask)->ndims > 2)
    return m_dim;
  return shape.dims[1] == 1 ? 0 : shape.dims[0] == 1 ? 1 : -1;
}

bool masked_value::is_line() const { return m_dim < 2 && ga_numel(whole()) == ga_numel(m_mask); }

array masked_value::filled(double number) const {
  return make(ga_fill_unselected, whole(), m_mask, m_dim, number);
}

bool masked_value::lines_up_with(const masked_value &other) const {
  return are_equal(*ga_shape_of(whole()), *ga_shape_of(other.whole())) &&
         open_dimension() == other.open_dimension() && ga_is_same_mask(m_mask, other.m_mask);
}

bool masked_value::fits(const array &target, int count, const ga_subscript *subscripts) const {
  if (count == 1)
    return is_line() && subscripts->kind == GA_ARRAY && ga_numel(m_mask) == ga_numel(target) &&
           ga_is_same_mask(subscripts->array, m_mask);
  ga_shape part;
  const int dim = ga_masked_dimension(target, count, subscripts, &part);
  return dim >= 0 && ga_is_same_mask(subscripts[dim].array, m_mask) &&
         (is_line() ? to_dims(part).numel() == ga_numel(m_mask)
                    : dim == m_dim && are_equal(part, *ga_shape_of(whole())));
}

octave_value select_later(array whole, array mask, int dim) {
  if (dim == linear_mask && !ga_may_select_later(whole, mask))
    return wrap(selected(whole, mask, dim));
  count_the_oldest(mask);
  return octave_value(new masked_value(std::move(whole), std::move(mask), dim));
}

void count_large_selections() {
  constexpr int64_t least_elements = 1 << 21;
  for (const masked_value *value : std::vector(uncounted_values()))
    if (value->has_data() && ga_numel(value->whole()) >= least_elements)
      value->data();
}

// 1 is in the real domain of every function, whole, and no NaN, so what is left out can neither
// raise an error nor make the result complex.
octave_value apply_under_mask(const octave_value_list &args, bool broadcasts,
                              const std::function<octave_value(const octave_value_list &)> &run) {
  const masked_value *first = nullptr;
  bool are_alike = true;
  for (octave_idx_type k = 0; k < args.length(); k++) {
    const masked_value *own = uncounted(args(k));
    first = first ? first : own;
    are_alike &= own ? own->lines_up_with(*first) : !args(k).issparse() && args(k).numel() == 1;
  }
  if (!first || !(are_alike || (broadcasts && spread_together(args, *first))))
    return {};
  const array mask = first->mask();
  const int dim = are_alike ? first->dim() : first->open_dimension();
  octave_value_list wholes = args;
  for (octave_idx_type k = 0; k < args.length(); k++)
    if (const masked_value *own = uncounted(args(k)))
      wholes(k) = wrap(own->filled(1));
  return select_later(to_array(run(wholes)), mask, dim);
}

} // namespace gpuarray
