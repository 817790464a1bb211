// Host random numbers that go into a gpuArray. normrnd (g, 1) calls plain randn, and so does a
// function that arrayfun runs on the host. Once the device has its own generator, such calls are
// answered from that, so that gpurng makes them repeat too.
#ifndef GPUARRAY_OCTAVE_HOST_DRAWS_H
#define GPUARRAY_OCTAVE_HOST_DRAWS_H

namespace octave {
class interpreter;
}

namespace gpuarray {

// While one of these lives, the host computes what will be a gpuArray.
struct computing_for_device {
  computing_for_device();
  computing_for_device(const computing_for_device &) = delete;
  computing_for_device &operator=(const computing_for_device &) = delete;
  ~computing_for_device();
};

// Goes in front of the random built-ins, so it comes after the dispatch is installed.
void install_host_draws(octave::interpreter &interpreter);

} // namespace gpuarray

#endif
