// MEX files write to their inputs, though those are const. When a call ends, such a write is given
// to the variable that was passed, and taken back from all else that shares the memory.
#ifndef GPUARRAY_OCTAVE_MEX_CALL_H
#define GPUARRAY_OCTAVE_MEX_CALL_H

#include "engine/interop/interface.h"
#include "interop/passed_variables.h"
#include "value/value.h"

#include <vector>

namespace gpuarray {

// Lasts from a MEX file's first look at a gpuArray's data until it returns.
class mex_call {
public:
  mex_call();
  mex_call(const mex_call &) = delete;
  mex_call &operator=(const mex_call &) = delete;
  ~mex_call();

  // That of the running function; null if there is none.
  static mex_call *current();

  array lend_on_device(const gpu_value &value);
  void lend_on_host(const gpu_value &value, const octave_value &copy);
  octave_value host_copy_of(const gpu_value &value) const; // Undefined unless it was lent.

  // For an array that was lent in an earlier call. True if it is now being backed up.
  bool lend_kept(ga_array *kept);

  void note_result(const octave_value &result) { m_results.push_back(result); }

private:
  struct input {
    octave_value value;          // Undefined for a kept array.
    octave_idx_type holders = 0; // How many references to the value outlast the call.
    array lent, backup;
    octave_value host_copy;
    std::size_t host_hash = 0;
  };

  input &input_for(const gpu_value &value);
  bool is_unshared(const input &given, int64_t most_values) const;
  void end_device_loan(const input &given);
  void deliver(const input &given, const octave_value &changed) const;

  frame m_frame;
  std::vector<input> m_inputs;
  std::vector<octave_value> m_results;
};

inline array copy_of(const array &data) {
  perform(ga_settle, data);
  return make(ga_copy, data);
}

} // namespace gpuarray

#endif
