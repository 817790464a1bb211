/* What this folder offers beyond gpuarray.h. */
#ifndef GA_CORE_INTERFACE_H
#define GA_CORE_INTERFACE_H

#include "gpuarray.h"

#ifdef __cplusplus
extern "C" {
#endif

/* As ga_upload, for an operand that a loop may well bring again: the same bytes are sent once. */
ga_status ga_upload_operand(ga_device *device, ga_type type, const ga_shape *shape,
                            const void *data, ga_array **result);

#ifdef __cplusplus
}
#endif

#endif
