/* Opening NVIDIA's libraries at run time, each from one list of declarations. */
#ifndef GA_CUDA_LOADER_H
#define GA_CUDA_LOADER_H

#include "base/status.h"

/* A list is a .def file of GA_FUNCTION (result, name, parameters) rows. Including it with
 * GA_FUNCTION defined as each of these gives the table of pointers and the names that fill it. */
#define GA_AS_POINTER(result, name, parameters) result(*name) parameters; /* NOLINT */
#define GA_AS_NAME(result, name, parameters) #name,

typedef struct {
  const char *title;
  const char *remedy;
  const char *files[3];     /* For CUDA 13, and then for CUDA 12 if that differs. */
  const char *const *names; /* Ends with NULL. */
  void *table;
  bool is_open;
} ga_library;

/* Fills the table on the first call; GA_NO_DEVICE, with the remedy, if that fails. */
ga_status ga_library_open(ga_library *library);

#endif
