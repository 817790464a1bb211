#include "value/host_arrays.h"

#include "engine/ops/core/interface.h"
#include "engine/ops/create/interface.h"

#include <octave/Range.h>
#include <octave/boolNDArray.h>
#include <octave/int16NDArray.h>
#include <octave/int32NDArray.h>
#include <octave/int64NDArray.h>
#include <octave/int8NDArray.h>
#include <octave/ov-complex.h>
#include <octave/ov-cx-mat.h>
#include <octave/ov-flt-complex.h>
#include <octave/ov-flt-cx-mat.h>
#include <octave/uint16NDArray.h>
#include <octave/uint32NDArray.h>
#include <octave/uint64NDArray.h>
#include <octave/uint8NDArray.h>

namespace gpuarray {

namespace {

template <typename Host> octave_value as_value(const Host &host) { return host; }

// The usual constructors would turn complex (x, 0) real.
octave_value as_value(const ComplexNDArray &host) {
  if (host.numel() == 1)
    return octave_value(new octave_complex(host(0)));
  return octave_value(new octave_complex_matrix(host));
}

octave_value as_value(const FloatComplexNDArray &host) {
  if (host.numel() == 1)
    return octave_value(new octave_float_complex(host(0)));
  return octave_value(new octave_float_complex_matrix(host));
}

using sender = decltype(&ga_upload);
using receiver = decltype(&ga_download);

template <typename Host> array upload_as(const octave_value &value, ga_type type, sender send) {
  const Host host = octave_value_extract<Host>(value);
  const ga_shape shape = to_shape(host.dims());
  return make(send, device(), type, &shape, host.data());
}

template <typename Host> array adopt_as(const octave_value &value, ga_type type) {
  const auto *matrix = dynamic_cast<const octave_base_matrix<Host> *>(&value.get_rep());
  if (!matrix || value.get_count() > 1 || const_cast<Host &>(matrix->matrix_ref()).is_shared())
    return upload(value);
  auto host = std::make_unique<Host>(matrix->matrix_ref());
  const ga_shape shape = to_shape(host->dims());
  const ga_deleter drop = [](void *kept) { delete static_cast<Host *>(kept); };
  array result = make(ga_upload_last, device(), type, &shape, host->data(), drop, host.get());
  static_cast<void>(host.release());
  return result;
}

template <typename Host> octave_value download_as(ga_array *source, receiver receive) {
  // Octave's own constructor would first touch every page, at a twentieth of the copy's speed.
  using Element = typename Host::element_type;
  const dim_vector dims = to_dims(*ga_shape_of(source));
  Host host(Array<Element>(std::allocator<Element>().allocate(dims.safe_numel()), dims));
  perform(receive, source, host.fortran_vec());
  return as_value(host);
}

template <typename Host> octave_value sample_as(const dim_vector &dims) {
  return Host(dims, typename Host::element_type(1));
}

struct host_type {
  builtin_type_t builtin;
  array (*upload)(const octave_value &, ga_type, sender);
  array (*adopt)(const octave_value &, ga_type);
  octave_value (*download)(ga_array *, receiver);
  octave_value (*sample)(const dim_vector &);
};

template <typename Host> constexpr host_type row(builtin_type_t builtin) {
  return {builtin, upload_as<Host>, adopt_as<Host>, download_as<Host>, sample_as<Host>};
}

// In the order of ga_type.
constexpr host_type host_types[GA_TYPE_COUNT] = {
    row<boolNDArray>(btyp_bool),      row<int8NDArray>(btyp_int8),
    row<int16NDArray>(btyp_int16),    row<int32NDArray>(btyp_int32),
    row<int64NDArray>(btyp_int64),    row<uint8NDArray>(btyp_uint8),
    row<uint16NDArray>(btyp_uint16),  row<uint32NDArray>(btyp_uint32),
    row<uint64NDArray>(btyp_uint64),  row<FloatNDArray>(btyp_float),
    row<NDArray>(btyp_double),        row<FloatComplexNDArray>(btyp_float_complex),
    row<ComplexNDArray>(btyp_complex)};

array upload_by(sender send, const octave_value &host) {
  const ga_type type = type_of_host(host);
  if (type == GA_DOUBLE && host.is_real_scalar()) {
    static const ga_shape scalar = {2, {1, 1}};
    const double value = host.double_value();
    return make(ga_constant, device(), type, &scalar, &value);
  }
  // Computing a long range costs less than expanding and moving it.
  if (type == GA_DOUBLE && host.is_range() && host.numel() >= 1 << 16) {
    const auto range = host.range_value();
    return make(ga_range, device(), type, range.base(), range.increment(), range.final_value(),
                range.numel());
  }
  // So does spreading out a large diagonal.
  if (host.is_diag_matrix() && std::min(host.rows(), host.columns()) >= 1 << 8) {
    const ga_shape shape = to_shape(host.dims());
    return make(ga_expand_diagonal, upload_by(send, host.diag()), upload_by(send, 0.0), &shape);
  }
  return host_types[type].upload(host.is_string() ? host.array_value(true) : host, type, send);
}

} // namespace

bool can_upload(const octave_value &host) {
  return host.is_defined() && host.builtin_type() <= btyp_bool && !host.issparse();
}

ga_type type_of_host(const octave_value &host) {
  const builtin_type_t builtin = host.is_string() ? btyp_double : host.builtin_type();
  for (int type = GA_TYPE_COUNT - 1; type >= 0 && !host.issparse(); type--)
    if (host_types[type].builtin == builtin)
      return static_cast<ga_type>(type);
  throw declined("a " + host.type_name() + " cannot be put on the device");
}

array upload(const octave_value &host) { return upload_by(ga_upload, host); }
array upload_operand(const octave_value &host) { return upload_by(ga_upload_operand, host); }

array upload_argument(const octave_value &host) {
  const ga_type type = type_of_host(host);
  return host_types[type].adopt(host, type);
}

octave_value download(ga_array *source, bool is_last_use) {
  perform(ga_settle, source);
  return host_types[ga_type_of(source)].download(source,
                                                 is_last_use ? ga_download_last : ga_download);
}

octave_value host_sample(ga_type type, const dim_vector &dims) {
  const octave_value ones = host_types[ga_type_real(type)].sample(dims);
  return ga_type_is_complex(type) ? ones + octave_value(Complex(0, 1)) : ones;
}

bool type_of_class(const std::string &name, ga_type &type) {
  for (int known = 0; known < GA_TYPE_COUNT; known++) {
    if (name == ga_type_class(static_cast<ga_type>(known))) {
      type = static_cast<ga_type>(known);
      return true;
    }
  }
  return false;
}

} // namespace gpuarray
