/* Kernels as shared objects, made by the system's C compiler. */
#ifndef GA_SYSTEM_CC_H
#define GA_SYSTEM_CC_H

#include "device/device.h"

typedef struct {
  const char *variable, *usual; /* The setting that names it, and its name otherwise. */
  const char *need, *remedy;    /* For the error if it is missing. */
} ga_compiler;

ga_status ga_compiler_identify(const ga_compiler *wanted, ga_text *identity);
ga_status ga_compiler_run(const ga_compiler *wanted, const ga_text *source, ga_text *binary);

ga_status ga_cpu_identify_compiler(ga_device *device, ga_text *identity);
ga_status ga_cpu_compile(ga_device *device, const ga_text *source, ga_text *binary);
ga_status ga_cpu_load(ga_device *device, const ga_text *binary, const char *name,
                      ga_kernel *kernel);
void ga_cpu_unload(ga_device *device, ga_kernel kernel);

#endif
