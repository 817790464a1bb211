#include "library/frames.h"

#include "dispatch/authors.h"
#include "library/variable_names.h"
#include "value/value.h"

#include <octave/Cell.h>
#include <octave/interpreter.h>
#include <octave/ov-usr-fcn.h>
#include <octave/pt-eval.h>
#include <octave/stack-frame.h>

#include <iterator>
#include <list>
#include <string>

namespace gpuarray {

namespace {

std::list<frame> running_frames() {
  return octave::interpreter::the_interpreter()->get_evaluator().backtrace_frames();
}

bool is_library(const octave_function *function) {
  const std::string file = function ? function->fcn_file_name() : "";
  return !file.empty() && is_unaware_library(folder_of(file));
}

bool is_in_library(const frame &running) { return is_library(running->function()); }

template <typename Test> bool frame_holds_gpu(const frame &running, Test suits) {
  for (const std::string &name : variable_names(*running)) {
    const octave_value value = running->varval(name);
    const Cell values = name == "varargin" && value.iscell() ? value.cell_value() : Cell(value);
    for (octave_idx_type k = 0; k < values.numel(); k++)
      if (is_gpu(values(k)) && suits(values(k)))
        return true;
  }
  return false;
}

bool frame_holds_gpu(const frame &running, int least_elements) {
  return frame_holds_gpu(running, [=](const octave_value &value) {
    return least_elements == 0 || as_gpu(value).uncounted() || value.numel() >= least_elements;
  });
}

} // namespace

frame library_call_with_gpu() {
  frame found;
  for (const frame &running : running_frames()) {
    if (!is_in_library(running))
      break;
    if (frame_holds_gpu(running, 0))
      found = running;
  }
  return found;
}

bool is_running(const char *name) {
  const std::list<frame> frames = running_frames();
  return !frames.empty() && is_in_library(frames.front()) &&
         frames.front()->function()->name() == name;
}

frame library_caller_with_gpu(int least_elements, int depth) {
  const std::list<frame> frames = running_frames();
  if (static_cast<int>(frames.size()) <= depth)
    return {};
  const frame &running = *std::next(frames.begin(), depth);
  return is_in_library(running) && frame_holds_gpu(running, least_elements) ? running : frame();
}

bool library_holds_gpu_of(const dim_vector &size) {
  // Users' own code comes here too, and is spared the list of frames.
  if (!is_library(octave::interpreter::the_interpreter()->get_evaluator().debug_user_code()))
    return false;
  const std::list<frame> frames = running_frames();
  return !frames.empty() && frame_holds_gpu(frames.front(), [&](const octave_value &value) {
    return !as_gpu(value).uncounted() && value.dims() == size;
  });
}

} // namespace gpuarray
