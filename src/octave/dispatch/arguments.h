// Reading the arguments of a native function. Each of these declines what it does not understand,
// so that the host takes the call or raises its own error.
#ifndef GPUARRAY_OCTAVE_ARGUMENTS_H
#define GPUARRAY_OCTAVE_ARGUMENTS_H

#include "dispatch/overload.h"
#include "value/value.h"

namespace gpuarray {

// Declines the call unless CONDITION holds. The user sees the words OTHERWISE in the fallback's
// warning and in the profile.
void require(bool condition, const char *otherwise);

// The numbers of arguments and results are within these limits.
void require_counts(const call &c, int least_args, int most_args, int most_results = 1);

// Real numbers that are whole, from a host array or a gpuArray.
std::vector<int64_t> whole_numbers(const octave_value &value);
int64_t whole_number(const octave_value &value);

// A dimension counted from 0; GA_DEFAULT_DIM if there is no argument at POSITION.
int dim_argument(const octave_value_list &args, int position);

// Extents in the forms (n), (m, n, ...) and ([m, n, ...]). Negative ones count as 0.
ga_shape size_arguments(const octave_value_list &args);

bool is_word(const octave_value &value, const char *word);

// The same in any letter case.
bool is_option(const octave_value &value, const char *word);

// Removes a last argument that is WORD.
bool take_word(octave_value_list &args, const char *word);

// The data argument at POSITION. If it is a host value, the gpuArrays in the call are only sizes or
// dimensions, and the host keeps the call.
array data_argument(const call &c, int position = 0);

// Thrown for that case.
struct host_data : declined {
  host_data() : declined("the data is on the host") {}
};

} // namespace gpuarray

#endif
