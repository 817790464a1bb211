// MATLAB's spmd functions.
#ifndef GPUARRAY_OCTAVE_SPMD_FUNCTIONS_H
#define GPUARRAY_OCTAVE_SPMD_FUNCTIONS_H

#include "dispatch/overload.h"

namespace gpuarray {

void install_spmd(octave::interpreter &interpreter);

// In messages.cc.
octave_value_list spmd_send(const call &c);
octave_value_list spmd_receive(const call &c);
octave_value_list spmd_send_receive(const call &c);
octave_value_list spmd_probe(const call &c);

// In collectives.cc.
octave_value_list spmd_barrier(const call &c);
octave_value_list spmd_broadcast(const call &c);
octave_value_list spmd_plus(const call &c);
octave_value_list spmd_reduce(const call &c);
octave_value_list spmd_cat(const call &c);

} // namespace gpuarray

#endif
