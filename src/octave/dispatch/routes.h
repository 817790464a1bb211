// What a gpuArray argument means to each of Octave's functions that has no native.
#ifndef GPUARRAY_OCTAVE_ROUTES_H
#define GPUARRAY_OCTAVE_ROUTES_H

#include <map>
#include <string>

namespace gpuarray {

enum class route {
  untouched, // Asks the value about itself, stores it or passes it on.
  operation, // Reaches an operator.
  numerical, // Computes on the host, and its results become gpuArrays.
  output,    // Text, files and graphics: gathers, inside cells and structs too, and is no fallback.
  predicate, // An .m function that runs on the device, but whose answer belongs on the host.
  descriptive // Computes on the host, where its results stay.
};

struct routing {
  route way = route::descriptive;
  int data_arguments = -1; // So many leading arguments choose the device; -1 for all.
};

// Built-ins that are not listed are descriptive; .m functions that are not listed are left alone.
const std::map<std::string, routing> &routes();

} // namespace gpuarray

#endif
