// The contents of a host array, kept to tell whether a later one is the same, bit for bit.
#ifndef GPUARRAY_OCTAVE_HOST_COPY_H
#define GPUARRAY_OCTAVE_HOST_COPY_H

#include <octave/octave-config.h>

#include <octave/ov.h>

#include <string>

namespace gpuarray::freezing {

// A reference would not do: a MEX file can change an array in place.
class host_copy {
public:
  // Whether VALUE is a range, or a full array of numbers or text with at most so many bytes.
  static bool takes(const octave_value &value, std::size_t most_bytes);

  explicit host_copy(const octave_value &value);
  bool matches(const octave_value &value) const;

private:
  int m_type;
  dim_vector m_dims;
  std::string m_bytes;
};

} // namespace gpuarray::freezing

#endif
