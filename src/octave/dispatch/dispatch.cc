#include "dispatch/dispatch.h"

#include "dispatch/brackets.h"
#include "dispatch/constructors.h"
#include "dispatch/fallback.h"
#include "dispatch/routes.h"
#include "functions/functions.h"
#include "sparse/sparse_functions.h"
#include "tools/package_builtins.h"
#include "value/saving.h"

#include <octave/oct-map.h>

#include <set>

namespace gpuarray {

namespace {

octave_value_list run_original(const call &c) { return c.original(c.args); }
octave_value_list run_output(const call &c) { return c.original(gather_nested(c.args)); }
octave_value_list run_predicate(const call &c) { return gather_all(c.original(c.args)); }
octave_value_list run_numerical(const call &c) { return fall_back(c.name, c.args, c.original); }

octave_value_list run_descriptive(const call &c) {
  return read_on_host(c.name, c.args, c.original, 1);
}

// The gpuArrays in the call are only sizes, dimensions or options.
octave_value_list run_for_host_data(const call &c) {
  return read_on_host(c.name, c.args, c.original, GA_MAX_DIMS);
}

handler native_or_fallback(const handler &native) {
  return [native](const call &c) {
    try {
      return has_sparse_gpu(c.args) ? call_with_sparse(c, native) : native(c);
    } catch (const host_data &) {
      return run_for_host_data(c);
    } catch (const declined &reason) {
      return fall_back(reason, c.name, c.args, c.original);
    }
  };
}

handler if_data_is_on_device(int data_arguments, const handler &run) {
  return [=](const call &c) {
    for (int k = 0; k < data_arguments && k < c.args.length(); k++)
      if (is_gpu(c.args(k)))
        return run(c);
    return run_for_host_data(c);
  };
}

// A gpuArray is inferior to every other class, as a host array is.
handler unless_other_class(const handler &run) {
  return [run](const call &c) {
    for (octave_idx_type k = 0; k < c.args.length(); k++) {
      if (is_gpu(c.args(k)) || !(c.args(k).isobject() || c.args(k).is_classdef_object()))
        continue;
      if (const handler method = method_of(c.args(k), c.name))
        return method(c);
    }
    return run(c);
  };
}

// Timings are honest only if deferred work is done when the clock is read.
octave_value_list read_clock(const call &c) {
  if (ga_device *open = device_if_open())
    perform(ga_device_finish, open);
  return run_descriptive(c);
}

handler handler_for(const routing &listed, const handler &native) {
  handler run = run_descriptive;
  if (native)
    run = native_or_fallback(native);
  else if (listed.way == route::numerical)
    run = run_numerical;
  else if (listed.way == route::output)
    run = run_output;
  else if (listed.way == route::predicate)
    run = run_predicate;
  return listed.data_arguments < 0 ? run : if_data_is_on_device(listed.data_arguments, run);
}

void install(octave::interpreter &interpreter, const std::string &name, const routing &listed,
             const handler &native) {
  if (listed.way == route::untouched && !native)
    return;
  if (listed.way == route::operation) {
    add_method(interpreter, name, unless_other_class(run_original));
    return;
  }

  handler run = handler_for(listed, native);
  trigger when = listed.way == route::output ? has_nested_gpu : has_gpu;
  const bool is_bracket = name == "horzcat" || name == "vertcat";
  if (is_constructor(name)) {
    run = constructor(native, run);
    when = may_construct;
  } else if (is_bracket || name == "cat") {
    run = unless_joined_to_cell(run);
  } else if (name == "tic" || name == "toc" || name == "save") {
    run = name == "save" ? save_as_host_arrays : read_clock;
    when = nullptr;
  }

  // Brackets and colons find their function as a method only.
  if (is_bracket)
    add_method(interpreter, name, in_brackets(unless_other_class(run)));
  else if (!is_builtin(interpreter, name) || name == "colon")
    add_method(interpreter, name, run);

  // Once [a, b; c, d] holds a gpuArray, so do its rows of host values.
  if (is_bracket)
    add_host_method(interpreter, name, nullptr, in_brackets(run_original));

  if (is_builtin(interpreter, name))
    replace_builtin(interpreter, name, when, run);
  else if (is_constructor(name))
    add_host_method(interpreter, name, when, run);
}

// For the generated list of functions. It is the same whichever Octave is running.
octave_value_list list_routes(const call & /*c*/) {
  static const std::map<route, const char *> titles = {
      {route::untouched, "untouched"}, {route::operation, "operation"},
      {route::numerical, "numerical"}, {route::output, "output"},
      {route::predicate, "predicate"}, {route::descriptive, "descriptive"}};
  octave_scalar_map ways;
  for (const auto &[name, listed] : routes())
    ways.assign(name, titles.at(listed.way));
  for (const auto &[name, native] : all_natives())
    if (ways.getfield(name).is_undefined() || ways.getfield(name).string_value() != "operation")
      ways.assign(name, "native");
  return ovl(ways);
}

} // namespace

void install_dispatch(octave::interpreter &interpreter) {
  native_table natives = all_natives();
  const std::vector<std::string> builtins = builtin_names(interpreter);
  std::set<std::string> names(builtins.begin(), builtins.end());
  for (const auto &[name, native] : natives)
    names.insert(name);
  // Which numerical functions are built in differs between versions. The .m ones are composed.
  for (const auto &[name, listed] : routes())
    if (listed.way == route::output || listed.way == route::predicate || is_constructor(name))
      names.insert(name);

  for (const std::string &name : names) {
    const auto listed = routes().find(name);
    install(interpreter, name, listed == routes().end() ? routing{} : listed->second,
            natives[name]);
  }
  add_internal(interpreter, "__gpu_routes__", list_routes);
}

} // namespace gpuarray
