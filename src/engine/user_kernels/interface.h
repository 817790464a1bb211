/* The engine's interface for users' own CUDA kernels, and for textures. Both may outlive their
 * device, and can then only be described and freed. */
#ifndef GA_USER_KERNELS_INTERFACE_H
#define GA_USER_KERNELS_INTERFACE_H

#include "declarations/user_code.h"
#include "device/user_settings.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Textures ---- */

typedef struct ga_texture ga_texture;

ga_status ga_texture_create(ga_array *array, ga_texture_options options, ga_texture **result);
void ga_texture_free(ga_texture *texture); /* Accepts NULL. */
const ga_texture_info *ga_texture_describe(const ga_texture *texture);

/* The coordinates count from 1, and broadcast. */
ga_status ga_texture_sample(ga_texture *texture, int count, ga_array *const *coordinates,
                            ga_array **result);

/* ---- Arguments of kernels ---- */

typedef enum {
  GA_OTHER_VALUE,
  GA_HOST_NUMBERS,
  GA_DEVICE_NUMBERS,
  GA_STRUCTS,
  GA_TEXTURE
} ga_argument_kind;

typedef struct ga_argument {
  ga_argument_kind kind;
  const ga_shape *shape;
  ga_type type;        /* GA_HOST_NUMBERS */
  const void *data;    /* GA_HOST_NUMBERS, or for GA_OTHER_VALUE the name of its class. */
  ga_array *array;     /* GA_DEVICE_NUMBERS */
  ga_texture *texture; /* GA_TEXTURE */
  int field_count;     /* GA_STRUCTS */
  const char *const *field_names;
  struct ga_argument *fields; /* All of the first struct's, then the second's, ... */

  /* Zero before a call, which says here what became of the argument. */
  ga_array *pointed_to; /* What a pointer was given: for structs, their bytes. Release it. */
  bool is_result;       /* That array is a copy which the kernel may write; or a field's is. */
  bool is_packed;       /* The numbers lie at this offset among the structs' bytes, as this type. */
  ga_type packed_type;
  int64_t packed_offset;
} ga_argument;

/* ---- Kernels ---- */

typedef struct {
  ga_device *device;
  const char *entry_point;
  int most_threads, parameter_count, result_count;
  const char *const *parameter_descriptions; /* Such as "inout single vector". */
} ga_user_kernel_info;

typedef struct ga_user_kernel ga_user_kernel;

ga_status ga_user_kernel_create(ga_device *device, const ga_user_code *code,
                                ga_user_kernel **result);
void ga_user_kernel_free(ga_user_kernel *kernel); /* Accepts NULL. */
const ga_user_kernel_info *ga_user_kernel_describe(const ga_user_kernel *kernel);

/* One thread, until it is set. */
const ga_launch_geometry *ga_user_kernel_geometry(const ga_user_kernel *kernel);
ga_status ga_user_kernel_set_geometry(ga_user_kernel *kernel, const ga_launch_geometry *geometry);

ga_status ga_user_kernel_launch(ga_user_kernel *kernel, int count, ga_argument *arguments);

/* Fills the __constant__ variable NAME from its start. */
ga_status ga_user_kernel_set_constant(ga_user_kernel *kernel, const char *name, ga_argument *value);

#ifdef __cplusplus
}
#endif

#endif
