#ifndef GA_TEXTURE_H
#define GA_TEXTURE_H

#include "user_kernels/interface.h"

/* The cudaTextureObject_t. */
ga_status ga_texture_object(ga_texture *texture, unsigned long long *object);

#endif
