/* The parameters of the kernel that samples textures. The engine includes this file too. */
#ifndef GA_TEXTURE_PARAMETERS_H
#define GA_TEXTURE_PARAMETERS_H

/* All arrays are dense. */
typedef struct {
  const void *data, *coordinates[3];
  void *result;
  long long count, extents[3];
  long long steps[3];        /* 0 for a coordinate that is one number, else 1. */
  unsigned long long object; /* Clamps, and its coordinates count texels. */
} ga_texture_parameters;

#endif
