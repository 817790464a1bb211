/* Element types, and single values of them. */
#ifndef GA_TYPE_H
#define GA_TYPE_H

#include "gpuarray.h"

typedef enum {
  GA_KIND_BOOL = 1,
  GA_KIND_SIGNED = 2,
  GA_KIND_UNSIGNED = 4,
  GA_KIND_FLOAT = 8,
  GA_KIND_COMPLEX = 16,
  GA_KIND_INTEGER = GA_KIND_SIGNED | GA_KIND_UNSIGNED,
  GA_KIND_ANY = 31
} ga_kind;

typedef struct {
  const char *class_name;
  const char *code; /* The type's name in kernels. */
  uint8_t size;
  uint8_t kind;
  uint8_t real;
} ga_type_row;

extern const ga_type_row ga_types[GA_TYPE_COUNT];

static inline bool ga_type_has_kind(ga_type type, unsigned kinds) {
  return (ga_types[type].kind & kinds) != 0;
}

/* The class of a concatenation: the first integer class, else single, else double. */
ga_type ga_type_join(ga_type first, ga_type second);

/* One element as it lies in memory, with the unused bytes zero. */
typedef union {
  double f64[2];
  float f32[2];
  int8_t i8;
  int16_t i16;
  int32_t i32;
  int64_t i64;
  uint8_t u8;
  uint16_t u16;
  uint32_t u32;
  uint64_t u64;
} ga_scalar;

/* The real part. A long double holds every 64-bit integer exactly. */
long double ga_scalar_real(ga_type type, ga_scalar value);
double ga_scalar_imag(ga_type type, ga_scalar value);

/* Rounds and saturates as Octave does. */
ga_scalar ga_scalar_make(ga_type type, long double real, double imag);
ga_scalar ga_scalar_convert(ga_type to, ga_type from, ga_scalar value);

#endif
