// Telling when code that knows nothing of gpuArrays is working for one.
#ifndef GPUARRAY_OCTAVE_FRAMES_H
#define GPUARRAY_OCTAVE_FRAMES_H

#include <memory>

class dim_vector;

namespace octave {
class stack_frame;
}

namespace gpuarray {

using frame = std::shared_ptr<octave::stack_frame>;

// Of the library functions between the user's code and here, the outermost that has a gpuArray.
frame library_call_with_gpu();

// Whether the innermost function that is written in Octave is the library function NAME.
bool is_running(const char *name);

// The function that is running, or the one DEPTH calls further out, if it is a library's and has a
// gpuArray of so many elements.
frame library_caller_with_gpu(int least_elements, int depth = 0);

// Whether the function that is running is a library's, and has a gpuArray of this size.
bool library_holds_gpu_of(const dim_vector &size);

} // namespace gpuarray

#endif
