// What joining values involves besides the arrays themselves.
#ifndef GPUARRAY_OCTAVE_BRACKETS_H
#define GPUARRAY_OCTAVE_BRACKETS_H

#include "dispatch/overload.h"

namespace gpuarray {

// For a call of horzcat, vertcat or cat that has a cell: a gpuArray becomes an element of it.
octave_value_list join_to_cell(const call &c);

// Once [a, b; c, d] holds a gpuArray, Octave calls the method horzcat for each row that has several
// pieces, and then vertcat for the rows. This is both methods, and gives what the host's brackets
// would. JOIN computes a call of NAME on numbers that has a gpuArray.
octave_value in_brackets(const std::string &name, const octave_value_list &args,
                         const handler &join);

} // namespace gpuarray

#endif
