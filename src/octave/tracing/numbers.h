// Octave's operators and commonest functions for real doubles, without its dispatch and frames.
#ifndef GPUARRAY_OCTAVE_NUMBERS_H
#define GPUARRAY_OCTAVE_NUMBERS_H

#include <string>

namespace gpuarray::freezing {

// It gives NaN where Octave must decide: for NA, and for results that are complex.
using number_operation = double (*)(double, double);

// By the name of the function, such as "plus". Null if there is none for so many arguments.
number_operation number_operation_for(const std::string &name, std::size_t count);

} // namespace gpuarray::freezing

#endif
