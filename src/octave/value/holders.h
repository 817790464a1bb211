// Finding the gpuArrays in a variable, at any depth.
#ifndef GPUARRAY_OCTAVE_HOLDERS_H
#define GPUARRAY_OCTAVE_HOLDERS_H

#include <octave/octave-config.h>

#include <octave/ovl.h>

#include <cstdint>
#include <functional>
#include <list>
#include <string>

namespace gpuarray {

// A variable or a part of one, such as s.parts{2}.
struct holder {
  std::string variable, text;
  std::string kinds; // These two are what subsasgn takes.
  std::list<octave_value_list> subscripts;
  bool is_exact = true; // Otherwise the array is hidden in the object or function at this place.
};

// WHERE takes time in proportion to the depth.
using gpu_array_visitor =
    std::function<void(const octave_value &array, const std::function<holder()> &where)>;

// Gives up, with false, after looking at MOST_VALUES values.
bool for_each_gpu_array(const std::string &variable, const octave_value &value,
                        const gpu_array_visitor &visit, int64_t most_values = INT64_MAX);

} // namespace gpuarray

#endif
