#include "tools/package_builtins.h"
#include "user_kernels/device_object.h"
#include "user_kernels/objects.h"

#include <octave/error.h>
#include <octave/interpreter.h>

#include <memory>

namespace gpuarray {

namespace {

const char *const filter_names[] = {"nearest", "linear"};
const char *const address_names[] = {"clamp", "wrap", "mirror", "border"};

const char *const bad_texture = "gpuarray:texture";

class texture_value : public device_object {
public:
  explicit texture_value(std::shared_ptr<ga_texture> texture) : m_texture(std::move(texture)) {}

  static int id;
  int type_id() const override { return id; }
  octave_base_value *clone() const override { return new texture_value(m_texture); }
  bool exists_on_device() const override { return exists(info().array); }

  // Those of its array, so that `end` is the last coordinate.
  dim_vector dims() const override {
    return gpu_value::is_saving ? device_object::dims() : to_dims(*ga_shape_of(info().array));
  }

  octave_scalar_map properties() const override {
    octave_scalar_map all;
    all.assign("Size", octave_value(to_dims(*ga_shape_of(info().array)).as_array()).array_value());
    all.assign("UnderlyingType", ga_type_class(ga_type_of(info().array)));
    all.assign("Dimensions", info().options.rank);
    all.assign("Filter", filter_names[info().options.filter]);
    all.assign("Address", address_names[info().options.address]);
    all.assign("TexelType", info().texel_type);
    all.assign("NormalizedCoordinates", info().is_normalized);
    return all;
  }

  // A file gets the values too, from which the texture can be made again.
  octave_scalar_map scalar_map_value() const override {
    octave_scalar_map all = properties();
    if (gpu_value::is_saving)
      all.assign("Values", wrap(retained(info().array)));
    return all;
  }

  ga_texture *for_kernel() const {
    if (info().options.filter == GA_LINEAR && !info().is_filtered)
      error_with_id("gpuarray:texture:unfiltered",
                    "feval: the hardware cannot filter %s values; make the texture from single "
                    "values, or use the filter \"nearest\" and interpolate in the kernel",
                    ga_type_class(ga_type_of(info().array)));
    return m_texture.get();
  }

protected:
  const char *own_class() const override { return "gpuTexture"; }

  octave_value at(const octave_value_list &subscripts) override {
    std::vector<array> owned;
    for (octave_idx_type k = 0; k < subscripts.length(); k++)
      owned.push_back(coordinates(subscripts(k), k, subscripts.length()));
    const std::vector<ga_array *> all(owned.begin(), owned.end());
    array result;
    perform_for("gpuTexture", bad_texture, [&] {
      return ga_texture_sample(m_texture.get(), static_cast<int>(all.size()), all.data(),
                               result.slot());
    });
    return wrap(std::move(result));
  }

private:
  const ga_texture_info &info() const { return *ga_texture_describe(m_texture.get()); }

  // A colon stands for every element's coordinate, laid along its own dimension.
  array coordinates(const octave_value &subscript, octave_idx_type dim,
                    octave_idx_type rank) const {
    if (is_gpu(subscript) || can_upload(subscript))
      return to_array(subscript);
    if (!subscript.is_magic_colon() && !(subscript.is_string() && subscript.string_value() == ":"))
      error_with_id(bad_texture, "gpuTexture: coordinates must be real numbers, not a %s",
                    subscript.class_name().c_str());
    const dim_vector own = to_dims(*ga_shape_of(info().array)).redim(static_cast<int>(rank));
    dim_vector line = dim_vector(1, 1).redim(static_cast<int>(rank) + 1);
    line(static_cast<int>(dim)) = own(static_cast<int>(dim));
    const ga_shape shape = to_shape(line);
    return make(ga_iota, device(), &shape, 1);
  }

  std::shared_ptr<ga_texture> m_texture;
};

int texture_value::id = -1;

// __gpu_texture__ (array, filter, address, dimensions), with the options numbered from 0.
octave_value_list create_texture(const call &c) {
  if (c.args.length() != 4)
    error("%s: takes an array and three options", c.name.c_str());
  const ga_texture_options options = {static_cast<ga_texture_filter>(c.args(1).int_value() & 1),
                                      static_cast<ga_texture_address>(c.args(2).int_value() & 3),
                                      c.args(3).int_value()};
  ga_texture *texture = nullptr;
  const array values = to_array(c.args(0));
  perform_for("gpuTexture", bad_texture,
              [&] { return ga_texture_create(values, options, &texture); });
  return ovl(octave_value(new texture_value({texture, ga_texture_free})));
}

} // namespace

ga_texture *texture_for_kernel(const octave_value &value) {
  if (value.type_id() != texture_value::id)
    return nullptr;
  return static_cast<const texture_value &>(value.get_rep()).for_kernel();
}

void install_textures(octave::interpreter &interpreter) {
  if (texture_value::id < 0)
    texture_value::id =
        interpreter.get_type_info().register_type("gpuTexture", "gpuTexture", octave_scalar_map());
  add_internal(interpreter, "__gpu_texture__", create_texture);
}

} // namespace gpuarray
