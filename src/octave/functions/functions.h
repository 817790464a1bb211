// The functions that run on the device. Each file in this folder adds one family.
#ifndef GPUARRAY_OCTAVE_FUNCTIONS_H
#define GPUARRAY_OCTAVE_FUNCTIONS_H

#include "../arguments.h"

#include <map>

namespace gpuarray {

// A native is called when some argument is a gpuArray. It may decline.
using native_table = std::map<std::string, handler>;

void add_elementwise(native_table &table);
void add_creation(native_table &table);
void add_rearranging(native_table &table);
void add_reductions(native_table &table);
void add_sorting(native_table &table);
void add_transforms(native_table &table);

} // namespace gpuarray

#endif
