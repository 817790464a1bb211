#include "library/new_arrays.h"

#include "dispatch/arguments.h"
#include "dispatch/methods.h"
#include "library/uses.h"

namespace gpuarray {

namespace {

// Smaller arrays are mostly bookkeeping, and cost less to send than to ask about.
constexpr double least_elements = 4096;

bool is_for_device(const std::string &constructor) {
  const frame caller = library_caller_with_gpu(2);
  return caller && suits_device(caller, constructor);
}

// Of the array that plain extents and perhaps a numeric class describe, or else 0.
double elements_asked(const octave_value_list &args) {
  double elements = 1;
  octave_idx_type extents = 0;
  for (octave_idx_type k = 0; k < args.length(); k++) {
    const octave_value &given = args(k);
    ga_type type = GA_DOUBLE;
    if (k == args.length() - 1 && given.is_string() && given.rows() == 1) {
      if (!type_of_class(given.string_value(), type) || type == GA_BOOL)
        return 0;
    } else if (is_gpu(given) || !given.is_double_type() || given.iscomplex() || given.issparse() ||
               given.numel() > GA_MAX_DIMS) {
      return 0;
    } else if (given.is_scalar_type()) {
      elements *= given.double_value();
      extents++;
    } else {
      const NDArray numbers = given.array_value();
      for (octave_idx_type n = 0; n < numbers.numel(); n++, extents++)
        elements *= numbers(n);
    }
  }
  return extents == 1 ? elements * elements : elements;
}

bool is_large(const octave_value_list &args) { return elements_asked(args) >= least_elements; }

// However small it is, zeros (size (x)) goes on to be indexed by masks that are made from x.
bool copies_size_of_gpu(const octave_value &extents) {
  const NDArray numbers = extents.array_value();
  dim_vector size = dim_vector::alloc(static_cast<int>(numbers.numel()));
  for (int k = 0; k < size.ndims(); k++) {
    if (!(numbers(k) >= 1 && numbers(k) < least_elements))
      return false;
    size(k) = static_cast<octave_idx_type>(numbers(k));
  }
  return library_holds_gpu_of(size);
}

bool may_be_for_device(const octave_value_list &args) {
  const double elements = device_if_open() ? elements_asked(args) : 0;
  return elements >= least_elements ||
         (elements >= 2 && !args.empty() && args(0).is_double_type() && args(0).numel() >= 2 &&
          copies_size_of_gpu(args(0)));
}

octave_value_list construct(const call &c) {
  octave_value_list args = c.args;
  if (is_for_device(c.name))
    args.append(octave_value("gpuArray"));
  return c.original(args);
}

} // namespace

bool draws_many(const std::string &name, const octave_value_list &args) {
  if (args.empty() || !device_if_open())
    return false;
  const octave_idx_type count = args.length();
  if (name == "randperm")
    return is_large(ovl(1.0, args(count - 1)));
  const bool has_parameter = name == "randg" || name == "randp";
  return is_large(has_parameter ? args.slice(1, count - 1) : args);
}

// One gpuArray parameter is enough, as in normrnd (gpuArray (0), 1, 1000). randi calls rand.
bool is_draw_for_device(const std::string &name) {
  const frame innermost = library_caller_with_gpu(0);
  if (innermost)
    return suits_device(innermost, name);
  const frame outer = library_caller_with_gpu(0, 1);
  return outer && is_running("randi") && suits_device(outer, "randi");
}

bool is_grid_for_device(const std::string &name, const octave_value_list &args) {
  if (!device_if_open() || (name != "meshgrid" && name != "ndgrid"))
    return false;
  double elements = 1;
  for (octave_idx_type k = 0; k < args.length(); k++) {
    if (is_gpu(args(k)) || !args(k).isfloat() || !can_upload(args(k)))
      return false;
    elements *= static_cast<double>(args(k).numel());
  }
  return (args.length() == 1 ? elements * elements : elements) >= least_elements &&
         is_for_device(name);
}

void install_new_arrays(octave::interpreter &interpreter) {
  for (const char *name : {"meshgrid", "ndgrid"})
    plant_method(name, "double");
  for (const char *name :
       {"zeros", "ones", "NaN", "nan", "NA", "Inf", "inf", "true", "false", "eye"})
    replace_builtin(interpreter, name, may_be_for_device, construct);
}

octave_value_list expand_scalars(const call &c) {
  dim_vector common(1, 1);
  for (octave_idx_type k = 0; k < c.args.length(); k++) {
    const octave_value &given = c.args(k);
    if (given.issparse() || !(given.isnumeric() || given.islogical()))
      return c.original(c.args);
    if (given.numel() == 1)
      continue;
    if (common.numel() != 1 && given.dims() != common)
      return c.original(c.args);
    common = given.dims();
  }
  // However small they are, the results go on to be indexed by each other's masks.
  const frame caller = library_caller_with_gpu(0);
  if (c.args.length() < 2 || c.nargout < 2 || common.numel() < 2 || !caller ||
      !suits_device(caller, c.name))
    return c.original(c.args);

  const ga_shape shape = to_shape(common);
  octave_value_list results = ovl(0.0);
  for (octave_idx_type k = 0; k < c.args.length(); k++)
    results.append(c.args(k).numel() == 1 ? wrap(make(ga_repmat, to_array(c.args(k)), &shape))
                   : is_gpu(c.args(k))    ? c.args(k)
                                          : wrap(upload(c.args(k))));
  return results;
}

} // namespace gpuarray
