/* Finding a kernel that casts const away. Its write would reach every variable that shares the
 * argument's memory. */
#ifndef GA_PTX_STORES_H
#define GA_PTX_STORES_H

#include "declarations/prototype.h"

/* Fails if the PTX stores at an address that it computes from const pointers alone. */
ga_status ga_check_const_pointers(const char *ptx, const ga_ptx_symbol *kernel,
                                  const ga_prototype *prototype);

#endif
