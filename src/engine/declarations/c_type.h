/* The types of a kernel's parameters, laid out as the compiler lays them out. */
#ifndef GA_C_TYPE_H
#define GA_C_TYPE_H

#include "declarations/tokens.h"

typedef enum {
  GA_C_OPAQUE, /* Its layout is not known. */
  GA_C_VOID,
  GA_C_NUMBER, /* float2 and double2 are complex numbers. */
  GA_C_TEXTURE,
  GA_C_POINTER,
  GA_C_ARRAY, /* Also CUDA's other vector types. */
  GA_C_STRUCT
} ga_c_kind;

typedef struct ga_c_type ga_c_type;

/* What alignas and __attribute__ ask for. */
typedef struct {
  int64_t alignment;
  bool is_packed;
} ga_c_attributes;

typedef struct ga_c_member {
  struct ga_c_member *next;
  const char *name;
  const ga_c_type *type;
  int64_t offset;
  ga_c_attributes attributes;
} ga_c_member;

struct ga_c_type {
  ga_c_kind kind;
  const char *name;     /* NULL for pointers, and for arrays that are not vector types. */
  const char *obstacle; /* Why it is opaque. */
  int64_t size, alignment;
  ga_type number;
  const ga_c_type *element; /* Of a pointer or an array. */
  int64_t count;            /* Of an array's elements, or a struct's members. */
  ga_c_member *members, *last_member;
  bool lets_kernel_write; /* It is or holds a pointer to something that is not const. */
  bool holds_addresses;   /* It is or holds a pointer or a texture. */
};

ga_status ga_c_opaque(ga_arena *arena, const char *name, const char *obstacle, ga_c_type **result);
ga_status ga_c_number(ga_arena *arena, ga_type number, ga_c_type **result);
ga_status ga_c_pointer(ga_arena *arena, const ga_c_type *element, bool to_const,
                       ga_c_type **result);
ga_status ga_c_array(ga_arena *arena, const ga_c_type *element, int64_t count, ga_c_type **result);

/* What NAME means in the headers of C, CUDA and MATLAB; opaque if nothing. */
ga_status ga_c_builtin(ga_arena *arena, const char *name, ga_c_type **result);

/* A struct is opaque while its members are added, and stays so if one of them is. */
ga_status ga_c_add_member(ga_arena *arena, ga_c_type *owner, const char *name,
                          const ga_c_type *type, ga_c_attributes attributes);
ga_status ga_c_lay_out(ga_c_type *owner, ga_c_attributes attributes, int packing);

/* The innermost element of an array, or the type itself, and how many of them it holds. */
const ga_c_type *ga_c_flatten(const ga_c_type *type, int64_t *count);

#endif
