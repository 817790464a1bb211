// The functions that run on the device. Each file in this folder adds one family.
#ifndef GPUARRAY_OCTAVE_FUNCTIONS_H
#define GPUARRAY_OCTAVE_FUNCTIONS_H

#include "dispatch/arguments.h"

#include <map>

namespace gpuarray {

// A native is called when some argument is a gpuArray. It may decline.
using native_table = std::map<std::string, handler>;

// A file registers its functions by defining one of these.
struct family {
  explicit family(void (*add)(native_table &)) noexcept;
};

// A family's function takes the place of a row of the same name in the table of operations.
native_table all_natives();

// Lets those that can take x(mask) without counting it.
void take_uncounted_values(native_table &table);

// The call's arguments as the operands of a row.
octave_value_list apply_row(const ga_op *op, const call &c);

} // namespace gpuarray

#endif
