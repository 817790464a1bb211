#include "declarations/c_type.h"

#include "base/type.h"
#include "base/util.h"

static const struct {
  ga_type number;
  const char *names;  /* The first is the one that messages use. */
  const char *vector; /* Followed by 1 to 4, the name of a vector type. */
} numbers[] = {
    {GA_BOOL, "bool mxLogical", NULL},
    {GA_INT8, "int8_t int8_T char_T", "char"},
    {GA_INT16, "short int16_t int16_T", "short"},
    {GA_INT32, "int int32_t int32_T int_T", "int"},
    {GA_INT64, "int64_t int64_T ptrdiff_t intptr_t ssize_t mwSignedIndex", "long longlong"},
    {GA_UINT8, "uint8_t uint8_T uchar_T boolean_T", "uchar"},
    {GA_UINT16, "uint16_t uint16_T ushort", "ushort"},
    {GA_UINT32, "unsigned uint32_t uint32_T uint_T uint", "uint"},
    {GA_UINT64, "uint64_t uint64_T size_t uintptr_t ulong mwSize mwIndex", "ulong ulonglong"},
    {GA_SINGLE, "float real32_T", "float"},
    {GA_DOUBLE, "double real_T real64_T", "double"},
    {GA_COMPLEX_SINGLE, "float2 cuComplex cuFloatComplex cufftComplex", NULL},
    {GA_COMPLEX_DOUBLE, "double2 cuDoubleComplex cufftDoubleComplex", NULL},
};

static ga_status create(ga_arena *arena, ga_c_type type, ga_c_type **result) {
  GA_TRY(ga_arena_allocate(arena, sizeof type, result));
  **result = type;
  return GA_OK;
}

static ga_status check_size(int64_t count, int64_t size) {
  if (count < 0 || (size > 0 && count > INT32_MAX / size))
    return ga_fail(GA_INVALID, "a size is negative or beyond 2 GB");
  return GA_OK;
}

ga_status ga_c_opaque(ga_arena *arena, const char *name, const char *obstacle, ga_c_type **result) {
  return create(arena, (ga_c_type){.name = name, .obstacle = obstacle, .alignment = 1}, result);
}

ga_status ga_c_number(ga_arena *arena, ga_type number, ga_c_type **result) {
  int64_t size = ga_types[number].size;
  ga_c_type type = {.kind = GA_C_NUMBER, .size = size, .alignment = size, .number = number};
  const char *names = numbers[number].names;
  GA_TRY(ga_arena_printf(arena, &type.name, "%.*s", (int)strcspn(names, " "), names));
  return create(arena, type, result);
}

ga_status ga_c_pointer(ga_arena *arena, const ga_c_type *element, bool to_const,
                       ga_c_type **result) {
  return create(arena,
                (ga_c_type){.kind = GA_C_POINTER,
                            .size = sizeof(void *),
                            .alignment = sizeof(void *),
                            .element = element,
                            .lets_kernel_write = !to_const,
                            .holds_addresses = true},
                result);
}

ga_status ga_c_array(ga_arena *arena, const ga_c_type *element, int64_t count, ga_c_type **result) {
  GA_TRY(check_size(count, ga_max(element->size, 1)));
  return create(arena,
                (ga_c_type){.kind = GA_C_ARRAY,
                            .size = count * element->size,
                            .alignment = element->alignment,
                            .element = element,
                            .count = count,
                            .lets_kernel_write = element->lets_kernel_write,
                            .holds_addresses = element->holds_addresses},
                result);
}

static ga_status make_vector(ga_arena *arena, const char *name, ga_type number, int count,
                             ga_c_type **result) {
  ga_c_type *element = NULL;
  GA_TRY(ga_c_number(arena, number, &element));
  GA_TRY(ga_c_array(arena, element, count, result));
  (*result)->name = name;
  if (count != 3)
    (*result)->alignment = strstr(name, "_32a") ? 32 : ga_min((*result)->size, 16);
  return GA_OK;
}

ga_status ga_c_builtin(ga_arena *arena, const char *name, ga_c_type **result) {
  const ga_token word = {.text = name};
  for (int k = 0; k < GA_COUNT(numbers); k++)
    if (ga_token_is_among(&word, numbers[k].names))
      return ga_c_number(arena, numbers[k].number, result);

  size_t stem_length = strcspn(name, "1234");
  ga_token stem = {0};
  ga_token rest = {.text = name + stem_length};
  GA_TRY(ga_arena_printf(arena, &stem.text, "%.*s", (int)stem_length, name));
  for (int k = 0; k < GA_COUNT(numbers) && ga_token_is_among(&rest, "1 2 3 4 4_16a 4_32a"); k++)
    if (numbers[k].vector && ga_token_is_among(&stem, numbers[k].vector))
      return make_vector(arena, name, numbers[k].number, *rest.text - '0', result);

  if (ga_token_is(&word, "dim3"))
    return make_vector(arena, name, GA_UINT32, 3, result);
  if (ga_token_is_among(&word, "cufftReal cufftDoubleReal"))
    return ga_c_number(arena, strstr(name, "Double") ? GA_DOUBLE : GA_SINGLE, result);
  if (ga_token_is(&word, "void"))
    return create(arena, (ga_c_type){.kind = GA_C_VOID, .name = name, .alignment = 1}, result);
  if (ga_token_is_among(&word, "cudaTextureObject_t CUtexObject")) {
    ga_c_type texture = {GA_C_TEXTURE, name, .size = 8, .alignment = 8, .holds_addresses = true};
    return create(arena, texture, result);
  }
  return ga_c_opaque(arena, name, "its definition was not found", result);
}

const ga_c_type *ga_c_flatten(const ga_c_type *type, int64_t *count) {
  for (*count = 1; type->kind == GA_C_ARRAY; type = type->element)
    *count = ga_min(*count * type->count, INT32_MAX);
  return type;
}

ga_status ga_c_add_member(ga_arena *arena, ga_c_type *owner, const char *name,
                          const ga_c_type *type, ga_c_attributes attributes) {
  int64_t count = 0;
  const ga_c_type *inner = ga_c_flatten(type, &count);
  if (inner->kind == GA_C_OPAQUE || inner->kind == GA_C_VOID)
    return ga_fail(GA_INVALID, "the layout of its member %s, a %s, is not known: %s", name,
                   inner->name, inner->obstacle ? inner->obstacle : "it has none");
  ga_c_member *member = NULL;
  GA_TRY(ga_arena_allocate(arena, sizeof *member, &member));
  *member = (ga_c_member){.name = name, .type = type, .attributes = attributes};
  *(owner->members ? &owner->last_member->next : &owner->members) = member;
  owner->last_member = member;
  owner->count++;
  owner->lets_kernel_write |= type->lets_kernel_write;
  owner->holds_addresses |= type->holds_addresses;
  return GA_OK;
}

ga_status ga_c_lay_out(ga_c_type *owner, ga_c_attributes attributes, int packing) {
  int64_t end = 0;
  int64_t strictest = ga_max(attributes.alignment, 1);
  for (ga_c_member *member = owner->members; member; member = member->next) {
    bool is_packed = attributes.is_packed || member->attributes.is_packed;
    int64_t alignment =
        ga_max(is_packed ? 1 : member->type->alignment, member->attributes.alignment);
    if (packing > 0)
      alignment = ga_min(alignment, packing);
    member->offset = ga_ceil_div(end, alignment) * alignment;
    end = member->offset + member->type->size;
    strictest = ga_max(strictest, alignment);
  }
  int64_t size = ga_ceil_div(ga_max(end, 1), strictest) * strictest;
  GA_TRY(check_size(1, size));
  owner->kind = GA_C_STRUCT;
  owner->obstacle = NULL;
  owner->size = size;
  owner->alignment = strictest;
  return GA_OK;
}
