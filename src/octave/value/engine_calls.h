// The C engine, as C++ sees it: owned references, the current device, and errors.
#ifndef GPUARRAY_OCTAVE_ENGINE_CALLS_H
#define GPUARRAY_OCTAVE_ENGINE_CALLS_H

#include "gpuarray.h"

#include <octave/octave-config.h>

#include <octave/dim-vector.h>
#include <octave/quit.h>

#include <string>
#include <utility>

namespace gpuarray {

// One reference to an engine array.
class array {
public:
  array() = default;
  array(const array &other) : m_array(other.m_array ? ga_retain(other.m_array) : nullptr) {}
  array(array &&other) noexcept : m_array(other.m_array) { other.m_array = nullptr; }
  ~array() { ga_release(m_array); }

  array &operator=(array other) noexcept {
    std::swap(m_array, other.m_array);
    return *this;
  }

  operator ga_array *() const { return m_array; }

  // For an engine function to put its result in, or to replace the array.
  ga_array **slot() { return &m_array; }

private:
  ga_array *m_array = nullptr;
};

// A further reference to an array that something else owns.
inline array retained(ga_array *borrowed) {
  array result;
  *result.slot() = ga_retain(borrowed);
  return result;
}

// Thrown where the host must decide: it either has the code, or has the right error message.
// Should nothing catch it, it is an ordinary Octave error.
class declined : public octave::execution_exception {
public:
  explicit declined(const std::string &reason, bool is_invalid = false)
      : octave::execution_exception("error", "", reason), m_is_invalid(is_invalid) {}

  bool is_invalid() const { return m_is_invalid; }

private:
  bool m_is_invalid;
};

[[noreturn]] void raise(ga_status status);

inline void check(ga_status status) {
  if (status != GA_OK)
    raise(status);
}

// Frees what memory it can, and tells whether another try may succeed.
bool reclaim_memory();

// Now and then frees what only small slices and deferred results keep alive.
void tidy_memory();

// Calls an engine function. One that fails has changed nothing, so it can be tried again.
template <typename Function, typename... Arguments>
void perform(Function function, const Arguments &...arguments) {
  tidy_memory();
  ga_status status = function(arguments...);
  if (status == GA_OUT_OF_MEMORY && reclaim_memory())
    status = function(arguments...);
  check(status);
}

// make (ga_reshape, x, &shape) calls an engine function whose last parameter is its result.
template <typename Function, typename... Arguments>
array make(Function function, const Arguments &...arguments) {
  array result;
  perform(function, arguments..., result.slot());
  return result;
}

// Opens the device on first use.
ga_device *device();
ga_device *device_if_open();

// Closes the device, so that its arrays are lost. The next one to be opened is GPU number INDEX.
void close_device(int index);

// The same without waiting for its work, for a process that is about to end.
void abandon_device();

// The GPUs that may be used: none if the cpu device was asked for.
int gpu_count();

inline bool exists(const ga_array *array) { return ga_device_of(array) == device_if_open(); }
[[noreturn]] void raise_lost_data();

ga_shape to_shape(const dim_vector &dims);
dim_vector to_dims(const ga_shape &shape);

// x(:)
array flattened(const array &x);

// Applies a row of the table of operations.
array apply(const ga_op *op, std::initializer_list<ga_array *> operands);
array apply(const char *name, std::initializer_list<ga_array *> operands);

} // namespace gpuarray

#endif
