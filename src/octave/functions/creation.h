// What the functions that make arrays on the device share.
#ifndef GPUARRAY_OCTAVE_CREATION_H
#define GPUARRAY_OCTAVE_CREATION_H

#include "functions/functions.h"

namespace gpuarray {

// A call that ends in [CLASS,] "gpuArray", or in "like", GPUARRAY. Others are the host's.
struct request {
  explicit request(const call &c);

  octave_value_list numbers; // The arguments before those.
  ga_type type = GA_DOUBLE;
  bool names_type = false;
};

} // namespace gpuarray

#endif
