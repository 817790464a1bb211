#include "dispatch/brackets.h"

#include "value/value.h"

#include <octave/Cell.h>

namespace gpuarray {

namespace {

// Brackets word their errors differently from horzcat and vertcat.
octave_value_list join_in_brackets(const std::string &name, const octave_value_list &pieces) {
  std::string text = "@(x) [";
  for (octave_idx_type k = 1; k <= pieces.length(); k++)
    text += (k == 1 ? "x{" : name == "horzcat" ? ", x{" : "; x{") + std::to_string(k) + "}";
  return call_function("feval", ovl(call_function("str2func", ovl(text + "]"))(0), Cell(pieces)));
}

} // namespace

handler unless_joined_to_cell(const handler &run) {
  return [run](const call &c) {
    if (!c.args.any_cell())
      return run(c);
    octave_value_list args = c.args;
    for (octave_idx_type k = 0; k < args.length(); k++) {
      const bool is_element = !args(k).isempty() && (k > 0 || c.name != "cat");
      if (is_gpu(args(k)))
        args(k) = is_element ? octave_value(Cell(args(k))) : to_host(args(k));
    }
    return c.original(args);
  };
}

handler in_brackets(const handler &run) {
  return [run](const call &c) -> octave_value_list {
    if (!is_called_by_brackets(c))
      return run(c);
    const auto original = [&c](const octave_value_list &pieces) {
      return pieces.any_cell() ? c.original(pieces) : join_in_brackets(c.name, pieces);
    };
    try {
      return run({c.name, c.args, c.nargout, original});
    } catch (const octave::execution_exception &failure) {
      return postponed(failure);
    }
  };
}

} // namespace gpuarray
