// What gpuProfile is made of: the engine's profile, with the user's lines as its places.
#ifndef GPUARRAY_OCTAVE_PROFILE_H
#define GPUARRAY_OCTAVE_PROFILE_H

#include "value/engine_calls.h"

namespace octave {
class interpreter;
}

namespace gpuarray {

void install_profiler(octave::interpreter &interpreter);

// These two do nothing unless the profiler is on.
void profile_new_device(ga_device *opened);
void profile_fallback(const std::string &name, const std::string &reason, int count,
                      double seconds);

} // namespace gpuarray

#endif
