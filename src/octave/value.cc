#include "value.h"

#include "fallback.h"
#include "overload.h"

#include <octave/oct.h>

#include <octave/interpreter.h>

namespace gpuarray {

DEFINE_OV_TYPEID_FUNCTIONS_AND_DATA(gpu_value, "gpuArray", "gpuArray");

octave_base_value *gpu_value::empty_clone() const {
  const ga_shape empty = {2, {0, 0}};
  return new gpu_value(make(ga_constant, device(), ga_type_real(type()), &empty, nullptr));
}

dim_vector gpu_value::dims() const { return m_data ? to_dims(*ga_shape_of(m_data)) : dim_vector(); }

bool gpu_value::iscomplex() const {
  if (m_data)
    check(ga_settle(m_data));
  return ga_type_is_complex(type());
}

bool gpu_value::is_true() const {
  bool truth = false;
  check(ga_is_true(m_data, &truth));
  return truth;
}

octave_value gpu_value::reshape(const dim_vector &dims) const {
  const ga_shape shape = to_shape(dims);
  return wrap(make(ga_reshape, m_data, &shape));
}

octave_value gpu_value::resize(const dim_vector &dims, bool /*fill*/) const {
  const ga_shape shape = to_shape(dims);
  return wrap(make(ga_resize, m_data, &shape));
}

// Reading a single number, such as a size or a bound, is no fallback.
octave_value gpu_value::host_copy() const {
  if (numel() > 1)
    count_fallback(running_function(), numel(), "it reads a gpuArray as a host array");
  return download(m_data);
}

octave::idx_vector gpu_value::index_vector(bool require_integers) const {
  return host_copy().index_vector(require_integers);
}

octave_value gpu_value::fast_elem_extract(octave_idx_type n) const {
  if (n >= numel())
    return {};
  const ga_subscript element = {GA_RANGE, {2, {1, 1}}, n, 1, nullptr, nullptr};
  return download(make(ga_index, m_data, 1, &element));
}

#define GPUARRAY_ACCESSOR(Result, name, parameters, arguments)                                     \
  Result gpu_value::name parameters const { return host_copy().name arguments; }
#include "accessors.def"
#undef GPUARRAY_ACCESSOR

void gpu_value::print(std::ostream &os, bool as_read_syntax) {
  download(m_data).print(os, as_read_syntax);
}

void gpu_value::print_raw(std::ostream &os, bool as_read_syntax) const {
  download(m_data).print_raw(os, as_read_syntax);
}

void gpu_value::short_disp(std::ostream &os) const {
  os << dims().str() << ' ' << ga_type_class(type()) << " gpuArray";
}

} // namespace gpuarray
