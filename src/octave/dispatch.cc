#include "dispatch.h"

#include "fallback.h"
#include "functions/functions.h"

#include <set>
#include <sstream>

namespace gpuarray {

namespace {

// Built-ins that only ask a value about itself, pass it on, or reach an operator.
const char *const transparent_names =
    "size numel ndims columns rows length isempty size_equal sizeof isnull isvector isrow iscolumn "
    "isscalar ismatrix issquare class isa isobject isjava ismethod __methods__ typeinfo isnumeric "
    "isreal iscomplex isfloat isinteger islogical isbool ischar isstring iscell iscellstr isstruct "
    "issparse isfield is_function_handle is_dq_string is_sq_string full end subsref subsasgn "
    "feval builtin cellfun arrayfun struct cell2struct assignin evalin eval setappdata nargin "
    "nargout isargout disp display fdisp plus minus times mtimes rdivide ldivide mrdivide mldivide "
    "power mpower uplus uminus not and or lt le gt ge eq ne transpose ctranspose";

// Built-ins whose results describe the call, not the data, and so stay on the host.
const char *const plain_names =
    "sprintf printf fprintf fwrite fputs puts error warning cell exist strcmp strcmpi strncmp "
    "strncmpi char strvcat num2hex dec2base set get pause fopen fseek fread colon";

std::set<std::string> words_of(const char *text) {
  std::istringstream stream(text);
  std::set<std::string> words;
  for (std::string word; stream >> word;)
    words.insert(word);
  return words;
}

bool has_gpu_argument(const octave_value_list &args) {
  for (octave_idx_type k = 0; k < args.length(); k++)
    if (is_gpu(args(k)))
      return true;
  return false;
}

octave_value_list run_plain(const call &c) { return c.original(gather_all(c.args)); }
octave_value_list run_on_host(const call &c) { return fall_back(c.name, c.args, c.original); }

handler native_or_fallback(const handler &native) {
  return [native](const call &c) {
    try {
      return native(c);
    } catch (const host_data &) {
      return run_plain(c);
    } catch (const declined &reason) {
      return fall_back(reason, c.name, c.args, c.original);
    }
  };
}

// Timings are honest only if deferred work is done when the clock is read.
octave_value_list read_clock(const call &c) {
  if (ga_device *open = device_if_open())
    check(ga_device_finish(open));
  return run_plain(c);
}

} // namespace

void install_dispatch(octave::interpreter &interpreter) {
  const native_table natives = all_natives();
  const std::set<std::string> transparent = words_of(transparent_names);
  const std::set<std::string> plain = words_of(plain_names);

  // Brackets and colons find their function as a method only.
  for (const auto &[name, native] : natives)
    if (!is_builtin(interpreter, name) || name == "horzcat" || name == "vertcat")
      add_method(interpreter, name, native_or_fallback(native));
  add_method(interpreter, "colon", run_plain);

  for (const std::string &name : builtin_names(interpreter)) {
    const auto native = natives.find(name);
    if (transparent.count(name))
      continue;
    if (name == "tic" || name == "toc")
      replace_builtin(interpreter, name, nullptr, read_clock);
    else if (native != natives.end())
      replace_builtin(interpreter, name, has_gpu_argument, native_or_fallback(native->second));
    else
      replace_builtin(interpreter, name, has_gpu_argument,
                      plain.count(name) ? run_plain : run_on_host);
  }
}

} // namespace gpuarray
