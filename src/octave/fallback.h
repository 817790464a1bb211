// The host fallback: gather the arguments, let Octave compute, and upload the results.
#ifndef GPUARRAY_OCTAVE_FALLBACK_H
#define GPUARRAY_OCTAVE_FALLBACK_H

#include "value.h"

#include <functional>

namespace gpuarray {

using host_function = std::function<octave_value_list(const octave_value_list &)>;

void count_fallback();
uint64_t fallback_count();
void reset_fallback_count();

octave_value_list gather_all(const octave_value_list &values);

// Numeric and logical results come back as gpuArrays.
octave_value_list fall_back(const std::string &name, const octave_value_list &args,
                            const host_function &host);

// The same after the device has declined. For invalid arguments, this is how the host's own error
// is raised.
octave_value_list fall_back(const declined &reason, const std::string &name,
                            const octave_value_list &args, const host_function &host);

} // namespace gpuarray

#endif
