/* Checking values against C types, and laying them out for a user's kernel. */
#ifndef GA_KERNEL_ARGUMENTS_H
#define GA_KERNEL_ARGUMENTS_H

#include "declarations/prototype.h"
#include "user_kernels/interface.h"

/* Writes the value of parameter NUMBER, which counts from 0, to BYTES. */
ga_status ga_pack_argument(ga_device *device, const ga_parameter *parameter, int number,
                           ga_argument *argument, char *bytes);

/* Gives the argument its pointed_to, as for a pointer to const TYPE. TYPE may be NULL. */
ga_status ga_place_elements(ga_device *device, const char *name, const ga_c_type *type,
                            ga_argument *argument);

/* In MATLAB's words, such as "inout double complex vector". */
ga_status ga_describe_parameter(ga_arena *arena, const ga_c_type *type, const char **result);

#endif
