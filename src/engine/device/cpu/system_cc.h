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

/* A run of the compiler that the caller need not wait for, and that Ctrl-C does not reach. It must
 * be freed, even if it failed to start. */
typedef struct ga_compilation ga_compilation;

ga_status ga_cpu_start_optimising(const ga_text *source, ga_compilation **job);
void ga_compilation_pause(const ga_compilation *job, bool is_paused);
void ga_compilation_yield(const ga_compilation *job); /* It then gets only idle cores. */
void ga_compilation_await(ga_compilation *job);       /* On any thread. */
void ga_compilation_stop(const ga_compilation *job);
ga_status ga_compilation_result(const ga_compilation *job, ga_text *binary);
void ga_compilation_free(ga_compilation **job);

ga_status ga_cpu_identify_compiler(ga_device *device, ga_text *identity);
ga_status ga_cpu_compile(ga_device *device, const ga_text *source, ga_text *binary);
ga_status ga_cpu_load(ga_device *device, const ga_text *binary, const char *name,
                      ga_kernel *kernel);
void ga_cpu_unload(ga_device *device, ga_kernel kernel);

#endif
