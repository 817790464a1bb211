// What joining values involves besides the arrays themselves.
#ifndef GPUARRAY_OCTAVE_BRACKETS_H
#define GPUARRAY_OCTAVE_BRACKETS_H

#include "dispatch/overload.h"

namespace gpuarray {

// Joined to a cell, a gpuArray becomes an element of it. RUN takes the calls without a cell.
handler unless_joined_to_cell(const handler &run);

// Makes the method RUN fail as [a, b] and [a; b] do on the host.
handler in_brackets(const handler &run);

} // namespace gpuarray

#endif
