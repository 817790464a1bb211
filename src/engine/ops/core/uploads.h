/* Recent uploads, remembered by their bytes. */
#ifndef GA_UPLOADS_H
#define GA_UPLOADS_H

#include "graph/node.h"
#include "ops/core/interface.h"

void ga_forget_uploads(ga_device *device);

#endif
