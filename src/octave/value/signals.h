// Ctrl-C, and the signals that ask Octave to end, while the device is busy.
#ifndef GPUARRAY_OCTAVE_SIGNALS_H
#define GPUARRAY_OCTAVE_SIGNALS_H

namespace gpuarray {

// Call before opening a device.
void watch_signals();

} // namespace gpuarray

#endif
