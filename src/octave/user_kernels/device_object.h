// What kernels and textures share as Octave values: each is a handle with named properties.
#ifndef GPUARRAY_OCTAVE_DEVICE_OBJECT_H
#define GPUARRAY_OCTAVE_DEVICE_OBJECT_H

#include "value/value.h"

#include <octave/oct-map.h>

namespace gpuarray {

class device_object : public octave_base_value {
public:
  virtual octave_scalar_map properties() const = 0;
  virtual bool exists_on_device() const = 0;

  bool is_defined() const override { return true; }
  bool is_constant() const override { return true; }
  bool isobject() const override { return !gpu_value::is_saving; }
  dim_vector dims() const override { return {1, 1}; }

  using octave_base_value::subsref;
  octave_value subsref(const std::string &type, const std::list<octave_value_list> &idx) override;
  octave_value_list subsref(const std::string &type, const std::list<octave_value_list> &idx,
                            int nargout) override;
  octave_value subsasgn(const std::string &type, const std::list<octave_value_list> &idx,
                        const octave_value &rhs) override;

  octave_map map_value() const override { return scalar_map_value(); }
  octave_scalar_map scalar_map_value() const override { return properties(); }
  string_vector map_keys() const override { return scalar_map_value().keys(); }

  // It is saved as a struct of its properties, as an error would cost the other variables.
  std::string type_name() const override { return "scalar struct"; }
  std::string class_name() const override { return gpu_value::is_saving ? "struct" : own_class(); }
  bool isstruct() const override { return gpu_value::is_saving; }
  bool save_ascii(std::ostream &os) override;
  bool save_binary(std::ostream &os, bool as_floats) override;
  bool save_hdf5(octave_hdf5_id location, const char *name, bool as_floats) override;

  void print(std::ostream &os, bool as_read_syntax) override;
  void print_raw(std::ostream &os, bool as_read_syntax) const override;

protected:
  virtual const char *own_class() const = 0;

  // Both raise an error unless they are overridden.
  virtual octave_value at(const octave_value_list &subscripts);
  virtual void set_property(const std::string &name, const octave_value &value);

  // Whether x.name (...) stands for name (x, ...).
  virtual bool has_method(const std::string & /*name*/) const { return false; }

private:
  octave_value property(const std::string &name) const;
};

// Like check, but a refusal is an error with IDENTIFIER that begins with WHO.
void check_for(const char *who, const char *identifier, ga_status status);

// The same for perform.
template <typename Step> void perform_for(const char *who, const char *identifier, Step step) {
  const ga_status status = step();
  check_for(who, identifier, status == GA_OUT_OF_MEMORY && reclaim_memory() ? step() : status);
}

} // namespace gpuarray

#endif
