/* The driver's structures for arrays and textures, with our names for their members. */
#ifndef GA_TEXTURE_DESCRIPTORS_H
#define GA_TEXTURE_DESCRIPTORS_H

#include <stddef.h>

/* CUDA_ARRAY3D_DESCRIPTOR */
typedef struct {
  size_t extents[3];
  int format;
  unsigned channels, flags;
} ga_array_descriptor;

typedef struct {
  size_t start[3], level;
  int memory_type;
  const void *host, *device, *array, *reserved;
  size_t pitch, height;
} ga_copy_end;

/* CUDA_MEMCPY3D */
typedef struct {
  ga_copy_end from, to;
  size_t row_bytes, rows, pages;
} ga_copy_descriptor;

/* CUDA_RESOURCE_DESC */
typedef struct {
  int kind;
  void *array;
  int reserved[30];
  unsigned flags;
} ga_resource_descriptor;

/* CUDA_TEXTURE_DESC */
typedef struct {
  int address_modes[3], filter_mode;
  unsigned flags;
  int unused[21];
} ga_texture_descriptor;

#endif
