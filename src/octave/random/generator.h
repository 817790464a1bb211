// Where the device's random numbers come from. Until gpurng is called, each draw takes its key from
// the host's generator of that distribution. From then on the device has a generator of its own.
#ifndef GPUARRAY_OCTAVE_GENERATOR_H
#define GPUARRAY_OCTAVE_GENERATOR_H

#include "dispatch/overload.h"
#include "engine/ops/create/interface.h"

namespace gpuarray {

// Each is good for one draw.
ga_generator *generator_for(ga_distribution distribution);
ga_generator *generator_for(ga_family family);

bool has_own_generator();

// With no argument, returns the seed, the stream and the counter as uint64. Sets them to an
// argument of that form; with the argument "host", follows the host's generators again.
octave_value_list generator_state(const call &c);

// Given a state, the name of a function and its arguments, returns the function's result and the
// state after it. The device's generator stays as it is.
octave_value_list draw_from_state(const call &c);

} // namespace gpuarray

#endif
