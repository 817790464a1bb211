// Newer versions of Octave have pagetranspose and pagectranspose as .m files, which outrank
// these compiled ones. Files of ours would shadow Octave's instead, with a warning at every load.
#ifndef GPUARRAY_OCTAVE_PAGE_TRANSPOSES_H
#define GPUARRAY_OCTAVE_PAGE_TRANSPOSES_H

#include "dispatch/overload.h"

namespace gpuarray {

void install_page_transposes(octave::interpreter &interpreter);

} // namespace gpuarray

#endif
