#include "value/fault.h"

#include "engine/user_kernels/interface.h"
#include "value/engine_calls.h"

#include <octave/error.h>

namespace gpuarray {

namespace {

const char *const identifier = "parallel:gpu:kernel:LaunchFailure";
bool any_fault = false;

bool finds_fault() {
  return device_if_open() && ga_device_check_for_fault(device()) == GA_KERNEL_FAULT;
}

// Closes the device, and gives what to tell the user.
std::string give_up() {
  std::string message =
      std::string("gpuArray: ") + ga_error_message() +
      ".\nEvery gpuArray, kernel and texture is lost.  Variables on the host are "
      "intact: save them, and restart Octave to use the GPU again.\nKernels run "
      "asynchronously, so call wait (gpuDevice ()) after each to find the culprit";
  any_fault = true;
  if (device_if_open())
    close_device(ga_device_describe(device())->index);
  return message;
}

} // namespace

bool has_faulted() { return any_fault; }

// NVIDIA's libraries report a fault in words of their own.
void raise_if_faulted(ga_status status) {
  if (status == GA_KERNEL_FAULT || (status == GA_DEVICE_ERROR && finds_fault()))
    error_with_id(identifier, "%s", give_up().c_str());
}

void warn_if_faulted() {
  if (finds_fault())
    warning_with_id(identifier, "%s", give_up().c_str());
}

void raise_unusable_gpu() {
  error_with_id(identifier, "gpuArray: the GPU cannot be used since a kernel failed on it; save "
                            "your variables, and restart Octave");
}

} // namespace gpuarray
