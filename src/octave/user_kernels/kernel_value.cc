#include "tools/package_builtins.h"
#include "user_kernels/device_object.h"
#include "user_kernels/kernel_call.h"
#include "user_kernels/objects.h"

#include <octave/Cell.h>
#include <octave/error.h>
#include <octave/interpreter.h>

#include <cmath>
#include <map>
#include <memory>
#include <optional>

namespace gpuarray {

namespace {

const char *const kernel_class = "parallel.gpu.CUDAKernel";
const char *const bad_argument = "parallel:gpu:kernel:InvalidArgument";
const char *const bad_property = "parallel:gpu:kernel:InvalidProperty";

RowVector triple(const int64_t (&extents)[3]) {
  RowVector row(3);
  std::copy(extents, extents + 3, row.fortran_vec());
  return row;
}

// Those that are not given are 1.
void read_whole_numbers(const std::string &name, const octave_value &value, int most,
                        int64_t *numbers) {
  const octave_value host = to_host(value);
  const NDArray given = host.isnumeric() && host.isreal() ? host.array_value() : NDArray();
  bool is_valid = given.numel() >= 1 && given.numel() <= most;
  for (int k = 0; k < most && is_valid; k++) {
    const double number = k < given.numel() ? given(k) : 1;
    is_valid = number == std::round(number);
    numbers[k] = is_valid ? static_cast<int64_t>(std::clamp(number, -1.0, 1e18)) : 0;
  }
  if (!is_valid)
    error_with_id(bad_property, "%s: %s must be %s", kernel_class, name.c_str(),
                  most == 1 ? "a whole number" : "one to three whole numbers");
}

class kernel_value : public device_object {
public:
  using bindings = std::map<std::string, octave_value>;

  explicit kernel_value(std::shared_ptr<ga_user_kernel> kernel,
                        std::shared_ptr<bindings> textures = std::make_shared<bindings>())
      : m_kernel(std::move(kernel)), m_textures(std::move(textures)) {}

  void keep_texture(const std::string &name, const octave_value &texture) const {
    (*m_textures)[name] = texture;
  }

  static int id;
  int type_id() const override { return id; }
  octave_base_value *clone() const override { return new kernel_value(m_kernel, m_textures); }
  bool exists_on_device() const override { return info().device == device_if_open(); }

  octave_scalar_map properties() const override {
    const ga_launch_geometry &geometry = *ga_user_kernel_geometry(m_kernel.get());
    Cell descriptions(1, info().parameter_count);
    for (int k = 0; k < info().parameter_count; k++)
      descriptions(k) = info().parameter_descriptions[k];
    octave_scalar_map all;
    all.assign("ThreadBlockSize", triple(geometry.block));
    all.assign("MaxThreadsPerBlock", info().most_threads);
    all.assign("GridSize", triple(geometry.grid));
    all.assign("SharedMemorySize", static_cast<double>(geometry.shared_bytes));
    all.assign("EntryPoint", info().entry_point);
    all.assign("MaxNumLHSArguments", info().result_count);
    all.assign("NumRHSArguments", info().parameter_count);
    all.assign("ArgumentTypes", descriptions);
    return all;
  }

  ga_user_kernel *usable() const {
    if (!exists_on_device())
      error_with_id("parallel:gpu:kernel:InvalidKernel",
                    "%s: the kernel no longer exists on the device; make it again", kernel_class);
    return m_kernel.get();
  }

protected:
  const char *own_class() const override { return kernel_class; }

  bool has_method(const std::string &name) const override {
    return name == "feval" || name == "setConstantMemory" || name == "existsOnGPU";
  }

  octave_value at(const octave_value_list & /*subscripts*/) override {
    error("a %s cannot be indexed; run it with feval (k, ...)", kernel_class);
  }

  void set_property(const std::string &name, const octave_value &value) override {
    ga_launch_geometry geometry = *ga_user_kernel_geometry(m_kernel.get());
    if (name == "ThreadBlockSize")
      read_whole_numbers(name, value, 3, geometry.block);
    else if (name == "GridSize")
      read_whole_numbers(name, value, 3, geometry.grid);
    else if (name == "SharedMemorySize")
      read_whole_numbers(name, value, 1, &geometry.shared_bytes);
    else
      device_object::set_property(name, value);
    check_for(kernel_class, bad_property, ga_user_kernel_set_geometry(m_kernel.get(), &geometry));
  }

private:
  const ga_user_kernel_info &info() const { return *ga_user_kernel_describe(m_kernel.get()); }

  std::shared_ptr<ga_user_kernel> m_kernel;
  std::shared_ptr<bindings> m_textures;
};

int kernel_value::id = -1;

bool starts_with_kernel(const octave_value_list &args) {
  return args.length() > 0 && args(0).type_id() == kernel_value::id;
}

ga_user_kernel *kernel_of(const call &c) {
  return static_cast<const kernel_value &>(c.args(0).get_rep()).usable();
}

octave_value_list launch(const call &c) {
  ga_user_kernel *kernel = kernel_of(c);
  const int most = ga_user_kernel_describe(kernel)->result_count;
  if (c.nargout > most)
    error_with_id(bad_argument,
                  "feval: the kernel has %d result%s, one for each pointer that is not const", most,
                  most == 1 ? "" : "s");
  const int count = static_cast<int>(c.args.length() - 1);
  std::optional<kernel_call> given;
  perform_for("feval", bad_argument, [&] {
    return ga_user_kernel_launch(kernel, count, given.emplace(c.args, 1, count).arguments());
  });
  return given->results(std::min(std::max(c.nargout, 1), most));
}

// __gpu_set_constant__ (kernel, name, value)
octave_value_list set_constant(const call &c) {
  if (c.args.length() != 3 || !starts_with_kernel(c.args))
    error("setConstantMemory: K must be a %s", kernel_class);
  const std::string name = c.args(1).string_value();
  perform_for("setConstantMemory", bad_argument, [&] {
    kernel_call given(c.args, 2, 1);
    return ga_user_kernel_set_constant(kernel_of(c), name.c_str(), given.arguments());
  });
  if (texture_for_kernel(c.args(2)))
    static_cast<const kernel_value &>(c.args(0).get_rep()).keep_texture(name, c.args(2));
  return {};
}

// __gpu_kernel__ (ptx, source, path, prototype, entry, options), with [] for what is not given.
octave_value_list create(const call &c) {
  if (c.args.length() != 6 || !(c.args(0).is_string() || c.args(1).is_string()))
    error("%s: takes five texts and the options", c.name.c_str());
  std::string texts[5];
  const char *given[5] = {};
  for (int k = 0; k < 5; k++)
    if (c.args(k).is_string())
      given[k] = (texts[k] = c.args(k).string_value()).c_str();
  const Array<std::string> words = c.args(5).cellstr_value();
  std::vector<const char *> options;
  for (octave_idx_type k = 0; k < words.numel(); k++)
    options.push_back(words(k).c_str());
  const ga_user_code code = {given[0],      given[1], given[2],
                             given[3],      given[4], static_cast<int>(options.size()),
                             options.data()};
  ga_user_kernel *kernel = nullptr;
  check_for(kernel_class, "parallel:gpu:kernel:InvalidCode",
            ga_user_kernel_create(device(), &code, &kernel));
  return ovl(octave_value(new kernel_value({kernel, ga_user_kernel_free})));
}

bool is_one_object(const octave_value_list &args) {
  return args.length() == 1 && dynamic_cast<const device_object *>(args(0).internal_rep());
}

octave_value_list list_properties(const call &c) { return ovl(Cell(c.args(0).map_keys())); }

octave_value_list is_ptx(const call &c) {
  return ovl(c.args.length() == 1 && ga_is_ptx(c.args(0).string_value().c_str()));
}

} // namespace

void install_kernels(octave::interpreter &interpreter) {
  if (kernel_value::id < 0)
    kernel_value::id =
        interpreter.get_type_info().register_type(kernel_class, kernel_class, octave_scalar_map());
  replace_builtin(interpreter, "feval", starts_with_kernel, launch);
  replace_builtin(interpreter, "properties", is_one_object, list_properties);
  add_internal(interpreter, "__gpu_kernel__", create);
  add_internal(interpreter, "__gpu_set_constant__", set_constant);
  add_internal(interpreter, "__gpu_is_ptx__", is_ptx);
}

} // namespace gpuarray
