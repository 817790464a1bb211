#include "spmd/parcel.h"

#include "dispatch/fallback.h"
#include "dispatch/overload.h"
#include "sparse/sparse_value.h"

#include <octave/oct.h>

#include <octave/Cell.h>
#include <octave/ls-oct-binary.h>
#include <octave/oct-map.h>
#include <octave/ov-complex.h>
#include <octave/ov-cx-mat.h>
#include <octave/ov-flt-complex.h>
#include <octave/ov-flt-cx-mat.h>

#include <sstream>

namespace gpuarray {

namespace {

// Octave's own format serves for handles and diagonal matrices. It does not for arrays: it
// loses the sign of zeros, and counts in 32 bits.
enum class kind : char { device_array, host_array, sparse, cell, structure, saved };

// Calls VISIT with an empty host array of that type.
template <typename Visit> void with_host_type(builtin_type_t type, const Visit &visit) {
  switch (type) {
  case btyp_double: return visit(NDArray());
  case btyp_float: return visit(FloatNDArray());
  case btyp_complex: return visit(ComplexNDArray());
  case btyp_float_complex: return visit(FloatComplexNDArray());
  case btyp_int8: return visit(int8NDArray());
  case btyp_int16: return visit(int16NDArray());
  case btyp_int32: return visit(int32NDArray());
  case btyp_int64: return visit(int64NDArray());
  case btyp_uint8: return visit(uint8NDArray());
  case btyp_uint16: return visit(uint16NDArray());
  case btyp_uint32: return visit(uint32NDArray());
  case btyp_uint64: return visit(uint64NDArray());
  case btyp_bool: return visit(boolNDArray());
  default: return visit(charNDArray());
  }
}

template <typename Host> octave_value as_value(const Host &host, char /*quote*/) { return host; }
octave_value as_value(const charNDArray &host, char quote) { return {host, quote}; }

// The usual constructors would turn complex (x, 0) real.
octave_value as_value(const ComplexNDArray &host, char /*quote*/) {
  return host.numel() == 1 ? octave_value(new octave_complex(host(0)))
                           : octave_value(new octave_complex_matrix(host));
}

octave_value as_value(const FloatComplexNDArray &host, char /*quote*/) {
  return host.numel() == 1 ? octave_value(new octave_float_complex(host(0)))
                           : octave_value(new octave_float_complex_matrix(host));
}

kind kind_of(const octave_value &value) {
  if (value.issparse())
    return kind::sparse;
  if (is_gpu(value))
    return kind::device_array;
  if (value.is_diag_matrix() || value.is_perm_matrix() || value.is_function_handle())
    return kind::saved;
  if (value.builtin_type() <= btyp_char)
    return kind::host_array;
  if (value.iscell() || value.isstruct())
    return value.iscell() ? kind::cell : kind::structure;
  error("a value of the class %s cannot be sent to another worker", value.class_name().c_str());
}

class writer {
public:
  explicit writer(ga_message *message) : m_message(message) {}

  void put_value(const octave_value &value) {
    const kind which = kind_of(value);
    put(which);
    put_dims(value.dims());
    switch (which) {
    case kind::device_array: return put_device_array(as_gpu(value).data());
    case kind::host_array: return put_host_array(value);
    case kind::sparse: return put_elements(Cell(call_function("find", ovl(value), 3)));
    case kind::cell: return put_elements(value.cell_value());
    case kind::structure: return put_fields(value.map_value());
    case kind::saved: return put_saved(value);
    }
  }

private:
  void put_bytes(const void *data, std::size_t bytes) {
    check(ga_message_write(m_message, data, bytes));
  }

  template <typename Plain> void put(Plain plain) { put_bytes(&plain, sizeof plain); }

  void put_text(const std::string &text) {
    put(text.size());
    put_bytes(text.data(), text.size());
  }

  void put_dims(const dim_vector &dims) {
    put<int>(dims.ndims());
    for (int k = 0; k < dims.ndims(); k++)
      put<int64_t>(dims(k));
  }

  void put_device_array(const array &data) {
    perform(ga_settle, data);
    put(ga_type_of(data));
    perform(ga_message_write_array, m_message, data);
  }

  void put_host_array(const octave_value &value) {
    put(value.builtin_type());
    put(value.is_dq_string());
    with_host_type(value.builtin_type(), [&](auto empty) {
      const auto host = octave_value_extract<decltype(empty)>(value);
      put_bytes(host.data(), host.byte_size());
    });
  }

  void put_elements(const Cell &cell) {
    for (octave_idx_type k = 0; k < cell.numel(); k++)
      put_value(cell(k));
  }

  void put_fields(const octave_map &map) {
    const string_vector names = map.fieldnames();
    put<int64_t>(names.numel());
    for (octave_idx_type k = 0; k < names.numel(); k++) {
      put_text(names[k]);
      put_elements(map.contents(names[k]));
    }
  }

  void put_saved(const octave_value &value) {
    std::ostringstream stream;
    // Newer versions of Octave write nothing for what is too large, and call that a success.
    if (!save_binary_data(stream, value, "value", "", false, false) || stream.tellp() == 0)
      error("this %s cannot be sent to another worker", value.type_name().c_str());
    put_text(stream.str());
  }

  ga_message *m_message;
};

class reader {
public:
  explicit reader(ga_message *message) : m_message(message) {}

  octave_value get_value() {
    const auto which = get<kind>();
    const dim_vector dims = get_dims();
    switch (which) {
    case kind::device_array: return get_device_array(dims);
    case kind::host_array: return get_host_array(dims);
    case kind::sparse: return get_sparse(dims);
    case kind::cell: return get_elements(dims);
    case kind::structure: return get_fields(dims);
    default: return get_saved();
    }
  }

private:
  void get_bytes(void *data, std::size_t bytes) { check(ga_message_read(m_message, data, bytes)); }

  template <typename Plain> Plain get() {
    Plain plain{};
    get_bytes(&plain, sizeof plain);
    return plain;
  }

  std::string get_text() {
    std::string text(get<std::size_t>(), '\0');
    get_bytes(text.data(), text.size());
    return text;
  }

  dim_vector get_dims() {
    dim_vector dims = dim_vector::alloc(get<int>());
    for (int k = 0; k < dims.ndims(); k++)
      dims(k) = get<int64_t>();
    return dims;
  }

  octave_value get_device_array(const dim_vector &dims) {
    const ga_shape shape = to_shape(dims);
    return wrap(make(ga_message_read_array, m_message, device(), get<ga_type>(), &shape));
  }

  octave_value get_host_array(const dim_vector &dims) {
    const auto type = get<builtin_type_t>();
    const char quote = get<bool>() ? '"' : '\'';
    octave_value value;
    with_host_type(type, [&](auto empty) {
      // Octave's own constructor would first write to every element.
      using Element = typename decltype(empty)::element_type;
      decltype(empty) host(
          Array<Element>(std::allocator<Element>().allocate(dims.safe_numel()), dims));
      get_bytes(host.fortran_vec(), host.byte_size());
      value = as_value(host, quote);
    });
    return value;
  }

  octave_value get_sparse(const dim_vector &dims) {
    const Cell parts = get_elements(dim_vector(3, 1));
    const octave_value_list args = ovl(parts(0), parts(1), parts(2), static_cast<double>(dims(0)),
                                       static_cast<double>(dims(1)));
    // The device assembles no matrix from nothing.
    if (is_gpu(parts(2)) && parts(2).isempty())
      return wrap(to_sparse(call_function("sparse", gather_all(args))(0)));
    return call_function("sparse", args)(0);
  }

  Cell get_elements(const dim_vector &dims) {
    Cell cell(dims);
    for (octave_idx_type k = 0; k < cell.numel(); k++)
      cell(k) = get_value();
    return cell;
  }

  octave_value get_fields(const dim_vector &dims) {
    octave_map map(dims);
    for (auto count = get<int64_t>(); count > 0; count--) {
      const std::string name = get_text();
      map.setfield(name, get_elements(dims));
    }
    return map;
  }

  octave_value get_saved() {
    std::istringstream stream(get_text());
    octave_value value;
    bool is_global = false;
    std::string doc;
    read_binary_data(stream, false, octave::mach_info::native_float_format(), "a message",
                     is_global, value, doc);
    return value;
  }

  ga_message *m_message;
};

} // namespace

parcel pack(const octave_value &value) {
  ga_message *created = nullptr;
  check(ga_message_create(&created));
  parcel message(created);
  writer(created).put_value(value);
  return message;
}

octave_value unpack(const parcel &message) { return reader(message.get()).get_value(); }

} // namespace gpuarray
