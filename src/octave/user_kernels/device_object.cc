#include "user_kernels/device_object.h"

#include "user_kernels/objects.h"

#include <octave/error.h>

#include <iomanip>

namespace gpuarray {

namespace {

std::string shown(const octave_value &value) {
  if (value.is_string())
    return value.string_value();
  if (!value.iscell())
    return call_function("mat2str", ovl(value))(0).string_value();
  std::string list;
  for (octave_idx_type k = 0; k < value.numel(); k++)
    list += (k > 0 ? ", " : "") + shown(value.cell_value()(k));
  return "{" + list + "}";
}

} // namespace

void check_for(const char *who, const char *identifier, ga_status status) {
  if (status == GA_INVALID)
    error_with_id(identifier, "%s: %s", who, ga_error_message());
  if (status == GA_NO_DEVICE)
    error_with_id("parallel:gpu:device:Unavailable", "%s: %s", who, ga_error_message());
  check(status);
}

bool is_live_object(const octave_value &value) {
  const auto *object = dynamic_cast<const device_object *>(value.internal_rep());
  return object && object->exists_on_device();
}

octave_value device_object::property(const std::string &name) const {
  const octave_value value = properties().getfield(name);
  if (value.is_undefined())
    error("a %s has no property %s", own_class(), name.c_str());
  return value;
}

octave_value device_object::at(const octave_value_list & /*subscripts*/) {
  error("a %s cannot be indexed", own_class());
}

void device_object::set_property(const std::string &name, const octave_value & /*value*/) {
  property(name);
  error("the property %s of a %s is read-only", name.c_str(), own_class());
}

octave_value device_object::subsref(const std::string &type,
                                    const std::list<octave_value_list> &idx) {
  const octave_value_list results = subsref(type, idx, 1);
  return results.empty() ? octave_value() : results(0);
}

octave_value_list device_object::subsref(const std::string &type,
                                         const std::list<octave_value_list> &idx, int nargout) {
  if (type[0] == '{')
    error("a %s cannot be indexed with {", own_class());
  if (type[0] == '(')
    return at(idx.front()).next_subsref(nargout, type, idx);
  const std::string name = idx.front()(0).string_value();
  if (!has_method(name))
    return property(name).next_subsref(nargout, type, idx);
  const bool has_arguments = type.size() > 1 && type[1] == '(';
  octave_value_list args = ovl(octave_value(this, true));
  if (has_arguments)
    args.append(*std::next(idx.begin()));
  const octave_value_list results = call_function(name, args, nargout);
  const std::size_t used = has_arguments ? 2 : 1;
  return type.size() == used || results.empty()
             ? results
             : octave_value(results(0)).next_subsref(nargout, type, idx, used);
}

octave_value device_object::subsasgn(const std::string &type,
                                     const std::list<octave_value_list> &idx,
                                     const octave_value &rhs) {
  if (type[0] != '.')
    error("a %s has no elements to assign to; keep several in a cell array", own_class());
  const std::string name = idx.front()(0).string_value();
  if (type.size() == 1)
    set_property(name, rhs);
  else
    set_property(name, property(name).subsasgn(type.substr(1), {std::next(idx.begin()), idx.end()},
                                               to_host(rhs)));
  return octave_value(this, true);
}

bool device_object::save_ascii(std::ostream &os) {
  return octave_value(scalar_map_value()).save_ascii(os);
}

bool device_object::save_binary(std::ostream &os, bool as_floats) {
  return octave_value(scalar_map_value()).save_binary(os, as_floats);
}

bool device_object::save_hdf5(octave_hdf5_id location, const char *name, bool as_floats) {
  return octave_value(scalar_map_value()).save_hdf5(location, name, as_floats);
}

void device_object::print(std::ostream &os, bool as_read_syntax) { print_raw(os, as_read_syntax); }

void device_object::print_raw(std::ostream &os, bool /*as_read_syntax*/) const {
  const octave_scalar_map all = properties();
  const string_vector names = all.keys();
  indent(os);
  os << "  " << own_class() << (exists_on_device() ? "" : ", no longer on the device,")
     << " with properties:\n\n";
  for (octave_idx_type k = 0; k < names.numel(); k++) {
    indent(os);
    os << std::right << std::setw(26) << names(k) << ": " << shown(all.getfield(names(k)));
    newline(os);
  }
}

} // namespace gpuarray
