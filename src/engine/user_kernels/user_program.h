/* From what a user gives to code for the driver, an entry and its prototype. It needs no GPU. */
#ifndef GA_USER_PROGRAM_H
#define GA_USER_PROGRAM_H

#include "declarations/prototype.h"
#include "device/cuda/user/module.h"

typedef struct {
  ga_arena arena;
  ga_ptx ptx;
  const ga_ptx_symbol *entry;
  ga_scope *source; /* NULL if there is none. */
  ga_prototype prototype;
} ga_user_program;

/* The caller frees the arena and IMAGE, even after a failure. IMAGE is for the driver to load. */
ga_status ga_build_user_program(const ga_device_info *info, const ga_user_code *given,
                                ga_user_program *program, ga_text *image);

#endif
