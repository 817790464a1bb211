#include "user_kernels/kernel_call.h"

#include "user_kernels/objects.h"

#include <octave/Cell.h>
#include <octave/oct-map.h>
#include <octave/uint8NDArray.h>

#include <cstring>

namespace gpuarray {

namespace {

const int deepest_struct = 64;

const void *data_of(const octave_value &host) { return host.get_rep().mex_get_data(); }

octave_value unpacked(const ga_argument &argument, const char *bytes) {
  const octave_value fresh = host_sample(argument.packed_type, to_dims(*argument.shape));
  std::memcpy(const_cast<void *>(data_of(fresh)), bytes + argument.packed_offset,
              fresh.numel() * ga_type_size(argument.packed_type));
  return fresh;
}

// BYTES are those of the array of structs that the argument lies in, if the kernel could write it.
octave_value result_for(const ga_argument &argument, const octave_value &given, const char *bytes) {
  if (argument.pointed_to && !argument.is_result)
    return given;
  if (argument.kind != GA_STRUCTS) {
    if (!argument.pointed_to)
      return bytes && argument.is_packed ? unpacked(argument, bytes) : given;
    return wrap(retained(argument.pointed_to));
  }
  uint8NDArray own_bytes;
  if (argument.pointed_to) {
    own_bytes = download(argument.pointed_to).uint8_array_value();
    bytes = reinterpret_cast<const char *>(own_bytes.data());
  }
  octave_map structs = given.map_value();
  for (int field = 0; field < argument.field_count; field++) {
    Cell &values = structs.contents(argument.field_names[field]);
    for (octave_idx_type k = 0; k < values.numel(); k++)
      values(k) = result_for(argument.fields[k * argument.field_count + field], values(k), bytes);
  }
  return structs;
}

} // namespace

kernel_call::kernel_call(const octave_value_list &values, octave_idx_type first,
                         octave_idx_type count)
    : m_values(values), m_first(first) {
  m_arguments = allocate(count);
  for (octave_idx_type k = 0; k < count; k++)
    describe(values(first + k), m_arguments[k], 0);
}

kernel_call::~kernel_call() {
  for (const std::vector<ga_argument> &list : m_lists)
    for (const ga_argument &argument : list)
      ga_release(argument.pointed_to);
}

octave_value_list kernel_call::results(int count) const {
  octave_value_list written(count);
  for (int k = 0, found = 0; found < count; k++)
    if (m_arguments[k].is_result)
      written(found++) = result_for(m_arguments[k], m_values(m_first + k), nullptr);
  return written;
}

ga_argument *kernel_call::allocate(octave_idx_type count) {
  return m_lists.emplace_front(count).data();
}

const ga_shape *kernel_call::keep_shape(const dim_vector &dims) {
  static const ga_shape scalar = {2, {1, 1}};
  return dims.numel() == 1 ? &scalar : &m_shapes.emplace_front(to_shape(dims));
}

void kernel_call::describe(const octave_value &value, ga_argument &argument, int depth) {
  if (is_gpu(value) && !value.issparse()) {
    argument.kind = GA_DEVICE_NUMBERS;
    argument.array = as_gpu(value).data();
    argument.shape = ga_shape_of(argument.array);
  } else if (can_upload(value) || value.is_string()) {
    argument.kind = GA_HOST_NUMBERS;
    argument.type = value.is_string() ? GA_INT8 : type_of_host(value);
    argument.shape = keep_shape(value.dims());
    const bool is_special = value.is_diag_matrix() || value.is_perm_matrix();
    argument.data = data_of(is_special ? m_copies.emplace_front(value.full_value()) : value);
    // Ranges and the results of find keep their numbers in another form.
    if (!argument.data)
      argument.data = data_of(m_copies.emplace_front(value.array_value(true)));
  } else if (value.isstruct() && depth < deepest_struct) {
    describe_fields(value, argument, depth);
  } else if ((argument.texture = texture_for_kernel(value))) {
    argument.kind = GA_TEXTURE;
  } else {
    const std::string name = value.issparse() ? "sparse " + value.class_name() : value.class_name();
    argument.data = m_names.emplace_front(name).c_str();
  }
}

void kernel_call::describe_fields(const octave_value &value, ga_argument &argument, int depth) {
  const octave_map structs = value.map_value();
  const string_vector keys = structs.keys();
  std::vector<const char *> &names = m_name_lists.emplace_front();
  argument.kind = GA_STRUCTS;
  argument.shape = keep_shape(structs.dims());
  argument.field_count = static_cast<int>(keys.numel());
  argument.fields = allocate(keys.numel() * structs.numel());
  for (octave_idx_type field = 0; field < keys.numel(); field++) {
    names.push_back(m_names.emplace_front(keys(field)).c_str());
    const Cell values = structs.contents(keys(field));
    for (octave_idx_type k = 0; k < values.numel(); k++)
      describe(values(k), argument.fields[k * keys.numel() + field], depth + 1);
  }
  argument.field_names = names.data();
}

} // namespace gpuarray
