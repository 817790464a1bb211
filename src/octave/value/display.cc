// Showing a gpuArray as the host would. Only the display of a huge one is a summary.
#include "value/value.h"

#include <octave/interpreter.h>
#include <octave/ov-fcn.h>
#include <octave/pager.h>
#include <octave/pt-eval.h>

#include <algorithm>
#include <ostream>

namespace gpuarray {

namespace {

constexpr octave_idx_type most_elements_shown = octave_idx_type(1) << 16;
constexpr octave_idx_type corner_extent = 6;

// A statement without a semicolon calls `display`, which calls `disp`. Any other caller of `disp`
// may be writing a file or a string, and gets every element.
bool is_for_display(const std::ostream &os) {
  const octave_function *caller =
      octave::interpreter::the_interpreter()->get_evaluator().caller_function();
  return &os == &octave_stdout && caller && caller->is_builtin_function() &&
         caller->name() == "display";
}

octave_value corner_of(const gpu_value &whole) {
  const dim_vector dims = whole.dims();
  octave_value_list ranges(dims.ndims(), 1.0);
  for (int k = 0; k < 2; k++)
    ranges(k) = octave::idx_vector(0, std::min(dims(k), corner_extent));
  return to_host(octave_value(whole.clone()).index_op(ranges));
}

} // namespace

bool gpu_value::print_as_scalar() const { return numel() <= 1 && has_data(); }

void gpu_value::print(std::ostream &os, bool as_read_syntax) {
  print_raw(os, as_read_syntax);
  newline(os);
}

void gpu_value::print_raw(std::ostream &os, bool as_read_syntax) const {
  if (has_data() && (numel() <= most_elements_shown || !is_for_display(os))) {
    gathered().print_raw(os, as_read_syntax);
    return;
  }
  indent(os);
  os << "  ";
  short_disp(os);
  if (!has_data()) {
    os << ", whose data no longer exists";
    return;
  }
  os << " (gather it to see all), which begins:\n\n";
  corner_of(*this).print_raw(os, as_read_syntax);
}

void gpu_value::short_disp(std::ostream &os) const {
  os << dims().str() << ' ' << ga_type_class(type()) << " gpuArray";
}

} // namespace gpuarray
