#include "random/host_draws.h"

#include "dispatch/arguments.h"
#include "library/frames.h"
#include "random/generator.h"

#include <memory>
#include <string>

namespace gpuarray {

namespace {

int fallbacks_under_way = 0;

// Any other word asks for the device, or sets or reads a state.
bool is_size_or_class(const octave_value &argument) {
  return !argument.is_string() || is_word(argument, "single") || is_word(argument, "double");
}

bool draws_host_numbers(const call &c) {
  for (octave_idx_type k = 0; k < c.args.length(); k++)
    if (!is_size_or_class(c.args(k)))
      return false;
  const bool has_parameter = (c.name == "randg" || c.name == "randp") && !c.args.empty();
  return c.nargout <= 1 && !(has_parameter && is_gpu(c.args(0)));
}

octave_value_list draw(const call &c) {
  // A function that seeds the host's generator, as normest does, means to get those numbers.
  static std::weak_ptr<octave::stack_frame> has_seeded;
  const frame caller = library_call_with_gpu();
  if (caller && c.args.length() == 2 && !is_size_or_class(c.args(0)) && !is_word(c.args(0), "like"))
    has_seeded = caller;
  const bool is_for_device = caller ? caller != has_seeded.lock() : fallbacks_under_way > 0;
  if (!is_for_device || !draws_host_numbers(c))
    return c.original(c.args);
  octave_value_list args = c.args;
  return to_host(c.original(args.append(octave_value("gpuArray")))(0));
}

bool may_be_for_device(const octave_value_list & /*args*/) {
  return has_own_generator() && device_if_open();
}

} // namespace

computing_for_device::computing_for_device() { fallbacks_under_way++; }
computing_for_device::~computing_for_device() { fallbacks_under_way--; }

void install_host_draws(octave::interpreter &interpreter) {
  for (const char *name : {"rand", "randn", "rande", "randg", "randp", "randperm"})
    replace_builtin(interpreter, name, may_be_for_device, draw);
}

} // namespace gpuarray
