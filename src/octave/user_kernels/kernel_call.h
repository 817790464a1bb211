// Octave values as the arguments of a user's kernel, and as its results.
#ifndef GPUARRAY_OCTAVE_KERNEL_CALL_H
#define GPUARRAY_OCTAVE_KERNEL_CALL_H

#include "engine/user_kernels/interface.h"
#include "value/value.h"

#include <forward_list>
#include <vector>

namespace gpuarray {

class kernel_call {
public:
  // Takes COUNT values from FIRST on, which must outlive it.
  kernel_call(const octave_value_list &values, octave_idx_type first, octave_idx_type count);
  kernel_call(const kernel_call &) = delete;
  kernel_call &operator=(const kernel_call &) = delete;
  ~kernel_call();

  ga_argument *arguments() { return m_arguments; }

  // The first COUNT of the values that the kernel could write.
  octave_value_list results(int count) const;

private:
  ga_argument *allocate(octave_idx_type count);
  void describe(const octave_value &value, ga_argument &argument, int depth);
  void describe_fields(const octave_value &value, ga_argument &argument, int depth);
  const ga_shape *keep_shape(const dim_vector &dims);

  const octave_value_list &m_values;
  octave_idx_type m_first;
  ga_argument *m_arguments = nullptr;

  // What the arguments point into.
  std::forward_list<std::vector<ga_argument>> m_lists;
  std::forward_list<std::vector<const char *>> m_name_lists;
  std::forward_list<std::string> m_names;
  std::forward_list<ga_shape> m_shapes;
  std::forward_list<octave_value> m_copies;
};

} // namespace gpuarray

#endif
