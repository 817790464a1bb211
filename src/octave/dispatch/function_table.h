// The private parts of Octave's tables of functions and classes, for which it has no interface.
#ifndef GPUARRAY_OCTAVE_FUNCTION_TABLE_H
#define GPUARRAY_OCTAVE_FUNCTION_TABLE_H

#include <octave/octave-config.h>

#include <octave/ov.h>

#include <map>
#include <string>
#include <vector>

namespace gpuarray {

// The methods of one name that Octave has found so far, by class. It looks here before the path.
using method_cache = std::map<std::string, octave_value>;
method_cache &cached_methods(const std::string &name);

// The function that Octave last loaded from the path for NAME, if any.
const octave_value &loaded_function(const std::string &name);

// Brings NAMES up to date with the classes that have had objects. False if it already was.
bool update_class_names(std::vector<std::string> &names);

} // namespace gpuarray

#endif
