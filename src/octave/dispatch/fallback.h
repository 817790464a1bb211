// The host fallback: gather the arguments, let Octave compute, and upload the results.
#ifndef GPUARRAY_OCTAVE_FALLBACK_H
#define GPUARRAY_OCTAVE_FALLBACK_H

#include "value/value.h"

#include <functional>

namespace gpuarray {

using host_function = std::function<octave_value_list(const octave_value_list &)>;

// "warn", "error" or "allow".
std::string fallback_mode();
void set_fallback_mode(const std::string &mode);

// The function NAME is about to download so many elements. May warn or fail, as the mode says.
void count_fallback(const std::string &name, octave_idx_type elements, const std::string &reason);
uint64_t fallback_count();
void reset_fallback_count();

octave_value_list gather_all(const octave_value_list &values);

// These look inside cells and structs as well. An upload leaves what is not numeric or logical.
octave_value upload_nested(const octave_value &value);
bool has_nested_gpu(const octave_value_list &values);
octave_value_list gather_nested(const octave_value_list &values);

// For results that belong on the host. Counted if a gpuArray has more than FREE elements.
octave_value_list read_on_host(const std::string &name, const octave_value_list &args,
                               const host_function &host, octave_idx_type free);

// Numeric and logical results come back as gpuArrays.
octave_value_list fall_back(const std::string &name, const octave_value_list &args,
                            const host_function &host);

// The same after the device has declined. For invalid arguments, this is how the host's own error
// is raised.
octave_value_list fall_back(const declined &reason, const std::string &name,
                            const octave_value_list &args, const host_function &host);

} // namespace gpuarray

#endif
