// Octave's values as messages between workers.
#ifndef GPUARRAY_OCTAVE_PARCEL_H
#define GPUARRAY_OCTAVE_PARCEL_H

#include "engine/spmd/interface.h"

#include <octave/octave-config.h>

#include <octave/ov.h>

#include <memory>

namespace gpuarray {

struct message_deleter {
  void operator()(ga_message *message) const { ga_message_free(message); }
};
using parcel = std::unique_ptr<ga_message, message_deleter>;

// Raises an error for what cannot travel.
parcel pack(const octave_value &value);

// After an error the rest of the message is still on its way, so the job must end.
octave_value unpack(const parcel &message);

} // namespace gpuarray

#endif
