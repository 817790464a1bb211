// Telling when code that knows nothing of gpuArrays is working for one.
#ifndef GPUARRAY_OCTAVE_FRAMES_H
#define GPUARRAY_OCTAVE_FRAMES_H

#include <memory>

namespace octave {
class stack_frame;
}

namespace gpuarray {

using frame = std::shared_ptr<octave::stack_frame>;

// Of the library functions between the user's code and here, the outermost that has a gpuArray.
frame library_call_with_gpu();

// The function that is running, if it is a library's and has a gpuArray of several elements.
frame library_caller_with_gpu_data();

} // namespace gpuarray

#endif
