// The gpuArray type.
#ifndef GPUARRAY_OCTAVE_VALUE_H
#define GPUARRAY_OCTAVE_VALUE_H

#include "value/host_arrays.h"

#include <octave/ov-base.h>
#include <octave/ovl.h>

namespace gpuarray {

// What is registered. Octave keeps one of these for ever, so it holds no array.
class gpu_type : public octave_base_value {
  DECLARE_OV_TYPEID_FUNCTIONS_AND_DATA
};

class gpu_value : public gpu_type {
public:
  explicit gpu_value(array data) : m_data(std::move(data)) {}

  virtual const array &data() const {
    if (!exists(m_data))
      raise_lost_data();
    if (issparse())
      throw declined("it does not take a sparse matrix on the device");
    return m_data;
  }
  // The same, without making a diagonal or permutation matrix keep its full form.
  virtual array elements() const { return data(); }
  // For x(mask) whose elements have not been counted yet: see masked_value.h. Else NULL.
  virtual const class masked_value *uncounted() const { return nullptr; }
  virtual octave_value gathered() const { return download(data()); }
  virtual void set_data(array data) {
    check(ga_snapshot(data.slot()));
    m_data = std::move(data);
  }

  // Sharing is cheap: the engine decides whether a write may be in place.
  octave_base_value *clone() const override {
    auto *copy = new gpu_value(m_data);
    copy->may_have_been_resized = may_have_been_resized;
    return copy;
  }
  octave_base_value *empty_clone() const override;

  bool has_data() const { return exists(m_data); }
  ga_type type() const { return ga_type_of(m_data); }

  // That of the host's value, as it goes into saved files and error messages.
  std::string type_name() const override;
  std::string class_name() const override;

  dim_vector dims() const override;
  octave_idx_type numel() const override { return ga_numel(m_data); }
  std::size_t byte_size() const override { return numel() * ga_type_size(type()); }

  bool is_defined() const override { return true; }
  bool is_constant() const override { return true; }
  bool isobject() const override;
  bool is_matrix_type() const override { return true; }
  bool isnumeric() const override { return type() != GA_BOOL; }
  bool islogical() const override { return type() == GA_BOOL; }
  bool isinteger() const override { return ga_type_is_integer(type()); }
  bool isfloat() const override { return ga_type_is_float(type()); }
  bool is_double_type() const override { return ga_type_real(type()) == GA_DOUBLE; }
  bool is_single_type() const override { return ga_type_real(type()) == GA_SINGLE; }
  bool is_int8_type() const override { return type() == GA_INT8; }
  bool is_int16_type() const override { return type() == GA_INT16; }
  bool is_int32_type() const override { return type() == GA_INT32; }
  bool is_int64_type() const override { return type() == GA_INT64; }
  bool is_uint8_type() const override { return type() == GA_UINT8; }
  bool is_uint16_type() const override { return type() == GA_UINT16; }
  bool is_uint32_type() const override { return type() == GA_UINT32; }
  bool is_uint64_type() const override { return type() == GA_UINT64; }
  bool iscomplex() const override;
  bool isreal() const override { return !iscomplex(); }
  bool is_real_matrix() const override { return !iscomplex(); }
  bool is_complex_matrix() const override { return iscomplex(); }
  bool is_scalar_type() const override { return numel() == 1; }
  bool is_real_scalar() const override { return numel() == 1 && !iscomplex(); }
  bool is_complex_scalar() const override { return numel() == 1 && iscomplex(); }
  bool is_true() const override;

  // In indexing.cc.
  using octave_base_value::subsref;
  octave_value subsref(const std::string &type, const std::list<octave_value_list> &idx) override;
  octave_value_list subsref(const std::string &type, const std::list<octave_value_list> &idx,
                            int nargout) override;
  octave_value do_index_op(const octave_value_list &idx, bool resize_ok) override;
  octave_value subsasgn(const std::string &type, const std::list<octave_value_list> &idx,
                        const octave_value &rhs) override;

  bool fast_elem_insert(octave_idx_type n, const octave_value &x) override;
  bool fast_elem_insert_self(void *where, builtin_type_t wanted) const override;

  // The same for subscripts in the engine's form. It declines rather than falls back.
  void assign(int count, const ga_subscript *subscripts, const octave_value &rhs);

  octave_value reshape(const dim_vector &dims) const override;
  octave_value resize(const dim_vector &dims, bool fill) const override;
  octave_value all(int dim) const override;
  octave_value any(int dim) const override;
  octave_value full_value() const override { return octave_value(clone()); }

  // Code that asks for host data gets a copy.
  octave::idx_vector index_vector(bool require_integers) const override;
  octave_value fast_elem_extract(octave_idx_type n) const override;
#define GPUARRAY_ACCESSOR(Result, name, parameters, arguments)                                     \
  Result name parameters const override;
#include "value/accessors.def"
#undef GPUARRAY_ACCESSOR

  type_conv_info numeric_conversion_function() const override;

  // In interop/mex.cc.
  mxArray *as_mxArray(bool interleaved) const override;
  const void *mex_get_data() const override;
  const octave_idx_type *mex_get_ir() const override;
  const octave_idx_type *mex_get_jc() const override;

  bool save_ascii(std::ostream &os) override;
  bool save_binary(std::ostream &os, bool as_floats) override;
  bool save_hdf5(octave_hdf5_id location, const char *name, bool as_floats) override;

  // By an indexed assignment, which may have been one to the host array that it once was.
  bool may_have_been_resized = false;

  // While this is set, gpuArrays pass for host arrays.
  static bool is_saving;

  // In display.cc.
  bool print_as_scalar() const override;
  void print(std::ostream &os, bool as_read_syntax) override;
  void print_raw(std::ostream &os, bool as_read_syntax) const override;
  void short_disp(std::ostream &os) const override;

protected:
  octave_value host_copy() const;

private:
  void assign_on_device(const octave_value_list &subscripts, const octave_value &rhs);

  array m_data;
};

inline bool is_gpu(const octave_value &value) {
  return value.type_id() == gpu_value::static_type_id();
}

inline bool has_gpu(const octave_value_list &values) {
  for (octave_idx_type k = 0; k < values.length(); k++)
    if (is_gpu(values(k)))
      return true;
  return false;
}

inline const gpu_value &as_gpu(const octave_value &value) {
  return static_cast<const gpu_value &>(value.get_rep());
}

// A plain gpuArray that only this argument list holds.
inline bool is_temporary(const octave_value &argument) {
  return argument.get_count() == 1 && typeid(argument.get_rep()) == typeid(gpu_value);
}

// A result is a value even if it was taken from memory that other code writes to.
inline octave_value wrap(array data) {
  check(ga_snapshot(data.slot()));
  return octave_value(new gpu_value(std::move(data)));
}

// The array of a gpuArray, or an upload of a host value.
inline array to_array(const octave_value &value) {
  return is_gpu(value) ? as_gpu(value).elements() : upload_operand(value);
}

// A host copy of a gpuArray; anything else as it is.
inline octave_value to_host(const octave_value &value) {
  return is_gpu(value) ? as_gpu(value).gathered() : value;
}

} // namespace gpuarray

#endif
