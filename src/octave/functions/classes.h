// cellfun ("isclass", c, name), which tells a gpuArray's class as `isa` does.
#ifndef GPUARRAY_OCTAVE_CLASSES_H
#define GPUARRAY_OCTAVE_CLASSES_H

#include "dispatch/overload.h"

namespace gpuarray {

bool asks_for_class(const octave_value_list &args);
octave_value_list test_classes(const call &c);

} // namespace gpuarray

#endif
