/* Keeps a program whose expressions never repeat from compiling without end.
 *
 * A loop that branches, or whose length varies, joins the same few operations in ever new ways.
 * Once several such relatives have been compiled, another gets a kernel only if it recurs. Until
 * then it is computed in pieces, for which there soon are kernels.
 */
#ifndef GA_NOVELTY_H
#define GA_NOVELTY_H

#include "codegen/program.h"

/* For a structure that has no kernel yet. IS_SIGHTING: the program asked for this very one. */
bool ga_deserves_kernel(ga_device *device, const ga_structure *structure, bool is_sighting);

void ga_novelty_free(ga_device *device);

#endif
