/* Compiled kernels on disk. The cache is disposable: any trouble with it is just a miss. */
#ifndef GA_DISK_CACHE_H
#define GA_DISK_CACHE_H

#include "base/text.h"

/* Fails if a variable that concerns the cache is not understood. */
ga_status ga_disk_cache_check_settings(void);

/* RECIPE is everything that decides the binary. It is stored and compared whole. */
bool ga_disk_cache_read(const ga_text *recipe, ga_text *binary);
void ga_disk_cache_write(const ga_text *recipe, const ga_text *binary);

#endif
