// The switch gpuCompatibility: whose ways gpuArrays follow where MATLAB's differ from the host's.
#ifndef GPUARRAY_OCTAVE_COMPATIBILITY_H
#define GPUARRAY_OCTAVE_COMPATIBILITY_H

namespace octave {
class interpreter;
}

namespace gpuarray {

bool acts_like_matlab();

void install_compatibility(octave::interpreter &interpreter);

} // namespace gpuarray

#endif
