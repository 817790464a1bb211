// The one table that says what a gpuArray argument means to each function.
#ifndef GPUARRAY_OCTAVE_ROUTES_H
#define GPUARRAY_OCTAVE_ROUTES_H

#include <cstdint>
#include <map>
#include <string>

namespace gpuarray {

// The first four say what happens to a call that no native takes.
enum class route {
  descriptive, // Computes on the host, where its results stay.
  numerical,   // Computes on the host, and its results become gpuArrays.
  joining,     // The same, but beside a cell a gpuArray becomes an element of it.
  untouched,   // Asks the value about itself, stores it or passes it on.
  operation,   // Reaches an operator.
  class_query, // Its native needs no data, so it serves sparse gpuArrays too.
  class_test,  // cellfun ("isclass", ...), which asks the values for their class itself.
  output,      // Text, files and plots: gathers, and is no fallback.
  encoding,    // Output that finds gpuArrays in cells and structs too.
  properties,  // Output that sets properties of graphics objects.
  saving,      // Output that finds its gpuArrays by name.
  predicate,   // An .m function that runs on the device, but whose answer belongs on the host.
  clock,       // Waits for the device first.
  path_change, // Can change which function a name means.
  interface    // This package's own, which wins over any other function of its name.
};

// The words with which a call can ask for a result on the device.
enum class words { none, like, like_or_gpu_array };

struct routing {
  route way = route::descriptive;

  // The arguments from FIRST_DATA up to END_OF_DATA choose the device. The others are sizes,
  // dimensions or options.
  int end_of_data = INT32_MAX;
  words takes = words::none;
  bool has_syntax = false; // [a, b], [a; b] or a:b calls it, and then nothing can hide it.
  int first_data = 0;
};

// Built-ins that are not listed are descriptive; .m functions that are not listed are left alone.
const std::map<std::string, routing> &routes();

} // namespace gpuarray

#endif
