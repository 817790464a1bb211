#ifndef GA_TEXTURE_H
#define GA_TEXTURE_H

#include "device/cuda/user/module.h"
#include "user_kernels/interface.h"

/* The cudaTextureObject_t. */
ga_status ga_texture_object(ga_texture *texture, unsigned long long *object);

/* SYMBOL is a texture reference, as include/old_cuda/texture_references.h declares them. The
 * texture must then outlast the module's launches. */
ga_status ga_texture_bind(ga_texture *texture, const ga_module *module, const char *symbol,
                          const char *name);

#endif
