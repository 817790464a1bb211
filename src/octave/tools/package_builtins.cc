#include "tools/package_builtins.h"

#include "dispatch/arguments.h"
#include "dispatch/constructors.h"
#include "dispatch/fallback.h"
#include "engine/upkeep/interface.h"
#include "random/generator.h"
#include "random/host_draws.h"
#include "sparse/sparse_value.h"
#include "structured/structured_value.h"
#include "tools/loop_records.h"

#include <octave/error.h>
#include <octave/oct-map.h>

namespace gpuarray {

namespace {

const char *const gpu_array_help = R"(-*- texinfo -*-
@deftypefn  {} {@var{g} =} gpuArray (@var{x})
@deftypefnx {} {@var{g} =} gpuArray.zeros (@dots{})
Copy the numeric or logical array @var{x}, which may be sparse, to the device.  Given a struct or
a cell array, move every such array inside it, at any depth, and leave its other values as they are.

Operators and functions accept @var{g} as they do @var{x}, and compute on the device.

@code{gpuArray.zeros (@dots{})} and @code{zeros (@dots{}, "gpuArray")} make an array on the device.
So do @code{ones}, @code{eye}, @code{NaN}, @code{Inf}, @code{true}, @code{false}, @code{rand},
@code{randn}, @code{rande}, @code{randg}, @code{randp}, @code{randi}, @code{randperm},
@code{colon}, @code{linspace} and @code{logspace}.

@example
g = gpuArray (magic (4));
total = gather (sum (g(:) .^ 2))
@end example
@seealso{gather, gpuDevice, gpuStats}
@end deftypefn)";

const char *const gather_help = R"(-*- texinfo -*-
@deftypefn {} {[@var{x}, @dots{}] =} gather (@var{g}, @dots{})
Copy gpuArrays to the host, those inside structs and cell arrays too.  Other values are returned
as they are.

@example
x = gather (gpuArray (1:3) * 2)
@end example
@seealso{gpuArray}
@end deftypefn)";

octave_value_list gpu_array(const call &c) {
  if (c.args.length() == 0)
    return empty_with_constructors();
  if (c.args.length() != 1)
    error("gpuArray: takes one array, not %ld", static_cast<long>(c.args.length()));
  const octave_value &x = c.args(0);
  if (x.iscell() || x.isstruct())
    return upload_nested(x);
  if (x.issparse())
    return wrap(to_sparse(x));
  if (!is_gpu(x) && !can_upload(x))
    error_with_id("parallel:gpu:array:InvalidInput",
                  "gpuArray: X must be a numeric or logical array, a struct or a cell array, "
                  "not a %s",
                  x.class_name().c_str());
  return is_gpu(x) || is_structured(x) ? to_gpu(x) : wrap(upload_argument(x));
}

octave_value_list gather(const call &c) {
  if (c.args.length() < std::max(c.nargout, 1))
    error("gather: needs an argument for each result");
  const octave_value &x = c.args(0);
  if (c.args.length() == 1 && is_temporary(x))
    return download(as_gpu(x).data(), true);
  return gather_nested(c.args);
}

// Code for MATLAB looks for these as files and classes. Octave finds a built-in as neither, and has
// no answer for classes.
bool is_class_of_interface(const octave_value &name) {
  for (const char *known :
       {"gpuArray", "parallel.gpu.GPUArray", "parallel.gpu.GPUDevice", "parallel.gpu.CUDADevice",
        "parallel.gpu.CUDAKernel", "parallel.gpu.RandStream"})
    if (is_word(name, known))
      return true;
  return false;
}

bool asks_for_interface(const octave_value_list &args) {
  return args.length() == 2 && ((is_word(args(1), "class") && is_class_of_interface(args(0))) ||
                                (is_word(args(1), "file") &&
                                 (is_word(args(0), "gather") || is_class_of_interface(args(0)))));
}

octave_value_list exist(const call &c) { return ovl(is_word(c.args(1), "class") ? 8 : 2); }

octave_value_list element_class(const call &c) {
  if (c.args.length() != 1)
    error("underlyingType: takes one value");
  const octave_value &x = c.args(0);
  return ovl(is_gpu(x) ? ga_type_class(as_gpu(x).type()) : x.class_name());
}

octave_value_list fallback_policy(const call &c) {
  const std::string previous = fallback_mode();
  if (c.args.length() > 0)
    set_fallback_mode(c.args(0).string_value());
  return ovl(previous);
}

octave_value_list stats(const call & /*c*/) {
  tidy_memory();
  const uint64_t waits = device_if_open() ? ga_device_waits(device()) : 0;
  const ga_stats counts = device_if_open() ? ga_device_stats(device()) : ga_stats{};
  const std::pair<const char *, uint64_t> fields[] = {
      {"launches", counts.launches},
      {"waits", waits},
      {"compiles", counts.compiles},
      {"bytes_to_device", counts.bytes_to_device},
      {"bytes_to_host", counts.bytes_to_host},
      {"host_fallbacks", fallback_count()},
      {"bytes_in_use", counts.bytes_in_use},
      {"peak_bytes", counts.peak_bytes},
      {"replayed_passes", replay_records.replayed_passes},
      {"frozen_passes", replay_records.frozen_passes}};
  octave_scalar_map result;
  for (const auto &[name, count] : fields)
    result.assign(name, static_cast<double>(count));
  return ovl(result);
}

octave_value_list reset_stats(const call & /*c*/) {
  reset_fallback_count();
  replay_records.replayed_passes = replay_records.frozen_passes = 0;
  if (device_if_open())
    ga_device_reset_stats(device());
  return {};
}

octave_value_list list_operations(const call & /*c*/) {
  octave_scalar_map arities;
  for (int k = 0; k < ga_op_count(); k++)
    if (ga_op_is_public(ga_op_at(k)))
      arities.assign(ga_op_name(ga_op_at(k)), ga_op_arity(ga_op_at(k)));
  return ovl(arities);
}

} // namespace

void install_interface(octave::interpreter &interpreter) {
  add_function(interpreter, "gpuArray", gpu_array_help, gpu_array, constructor_named);
  add_function(interpreter, "gather", gather_help, gather);
  replace_builtin(interpreter, "exist", asks_for_interface, exist);
  install_host_draws(interpreter);
  add_internal(interpreter, "__gpu_generator__", generator_state);
  add_internal(interpreter, "__gpu_draw_from__", draw_from_state);
  add_internal(interpreter, "__gpu_class__", element_class);
  add_internal(interpreter, "__gpu_fallback__", fallback_policy);
  add_internal(interpreter, "__gpu_stats__", stats);
  add_internal(interpreter, "__gpu_reset_stats__", reset_stats);
  add_internal(interpreter, "__gpu_operations__", list_operations);
}

} // namespace gpuarray
