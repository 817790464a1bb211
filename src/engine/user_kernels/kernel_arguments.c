#include "user_kernels/kernel_arguments.h"

#include "ops/core/store.h"
#include "schedule/elementwise.h"
#include "schedule/evaluate.h"
#include "schedule/settle.h"
#include "user_kernels/texture.h"

#include <stdarg.h>
#include <stdio.h>

/* Kernels written for fresh allocations read floats four at a time. */
enum { LEAST_ALIGNMENT = 16 };

/* Where in the arguments a value is, for messages. */
typedef struct place {
  ga_device *device;
  const struct place *outer;
  const char *name;
  int64_t number; /* From 1: of an argument, or of the struct that has this field. 0 if none. */
} place;

static ga_status pack(const place *at, const ga_c_type *type, ga_argument *value, char *bytes,
                      int64_t offset);

static void append_place(ga_text *text, const place *at) {
  if (at->outer) {
    append_place(text, at->outer);
    ga_text_printf(text, ", field %s", at->name);
    if (at->number > 0)
      ga_text_printf(text, " of element %lld", (long long)at->number);
  } else if (at->number > 0) {
    ga_text_printf(text, at->name ? "argument %lld (%s)" : "argument %lld", (long long)at->number,
                   at->name);
  } else {
    ga_text_printf(text, "the value for %s", at->name);
  }
}

__attribute__((format(printf, 2, 3))) static void complain(const place *at, const char *format,
                                                           ...) {
  char reason[1024];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(reason, sizeof reason, format, arguments);
  va_end(arguments);
  GA_LOCAL_TEXT ga_text where = {0};
  append_place(&where, at);
  ga_set_error_message("%s%s %s", where.failed ? "an argument" : where.data, at->outer ? "," : "",
                       reason);
}

#define refuse(at, ...) (complain(at, __VA_ARGS__), GA_INVALID)

static const char *class_of(const ga_argument *value) {
  switch (value->kind) {
  case GA_HOST_NUMBERS: return ga_type_class(value->type);
  case GA_DEVICE_NUMBERS: return "gpuArray";
  case GA_STRUCTS: return "struct";
  case GA_TEXTURE: return "gpuTexture";
  default: return value->data;
  }
}

static ga_status require_numbers(const place *at, const ga_argument *value) {
  if (value->kind != GA_HOST_NUMBERS && value->kind != GA_DEVICE_NUMBERS)
    return refuse(at, "must be numeric or logical, not of class %s", class_of(value));
  return GA_OK;
}

static ga_status refuse_complex(const place *at, ga_type wanted) {
  return refuse(at, "must be real; the type for complex data is %s",
                wanted == GA_SINGLE ? "float2" : "double2");
}

/* Only a conversion to a floating-point type may change a value. */
static ga_status convert(const place *at, ga_type from, const char *data, int64_t count, ga_type to,
                         char *bytes) {
  size_t from_size = ga_types[from].size;
  size_t to_size = ga_types[to].size;
  if (ga_type_is_complex(from) && !ga_type_is_complex(to))
    return refuse_complex(at, to);
  if (from == to && count > 0)
    memcpy(bytes, data, (size_t)count * to_size);
  for (size_t k = 0; from != to && k < (size_t)count; k++) {
    ga_scalar given = {{0, 0}};
    memcpy(&given, data + k * from_size, from_size);
    long double number = ga_scalar_real(from, given);
    ga_scalar converted = ga_scalar_make(to, number, ga_scalar_imag(from, given));
    if (!ga_type_is_float(to) && ga_scalar_real(to, converted) != number)
      return refuse(at, "has the value %.17Lg, which the parameter's type, %s, cannot hold", number,
                    ga_type_class(to));
    memcpy(bytes + k * to_size, &converted, to_size);
  }
  return GA_OK;
}

static ga_status pack_numbers(const place *at, ga_type type, const ga_argument *value,
                              char *bytes) {
  int64_t count = ga_shape_numel(value->shape);
  if (value->kind == GA_HOST_NUMBERS)
    return convert(at, value->type, value->data, count, type, bytes);
  GA_LOCAL_MEMORY char *copy = NULL;
  GA_TRY(ga_settle(value->array));
  GA_TRY(ga_host_allocate((size_t)count, ga_type_size(value->array->type), &copy));
  GA_TRY(ga_download(value->array, copy));
  return convert(at, value->array->type, copy, count, type, bytes);
}

static int field_number(const ga_argument *value, const char *name) {
  int k = 0;
  while (k < value->field_count && strcmp(value->field_names[k], name) != 0)
    k++;
  return k;
}

static ga_status check_fields(const place *at, const ga_c_type *type, const ga_argument *value) {
  if (value->kind != GA_STRUCTS)
    return refuse(at, "must be a struct with the fields of %s, not of class %s", type->name,
                  class_of(value));
  for (const ga_c_member *member = type->members; member; member = member->next)
    if (field_number(value, member->name) == value->field_count)
      return refuse(at, "lacks the field %s of %s", member->name, type->name);
  for (int k = 0; k < value->field_count && value->field_count > type->count; k++) {
    const ga_c_member *member = type->members;
    while (member && strcmp(member->name, value->field_names[k]) != 0)
      member = member->next;
    if (!member)
      return refuse(at, "has a field %s, which %s lacks", value->field_names[k], type->name);
  }
  return GA_OK;
}

static ga_status pack_structs(const place *at, const ga_c_type *type, ga_argument *value,
                              char *bytes, int64_t offset) {
  int64_t count = ga_shape_numel(value->shape);
  for (const ga_c_member *member = type->members; member; member = member->next) {
    int number = field_number(value, member->name);
    for (int64_t k = 0; k < count; k++) {
      place inner = {at->device, at, member->name, count > 1 ? k + 1 : 0};
      GA_TRY(pack(&inner, member->type, &value->fields[k * value->field_count + number], bytes,
                  offset + k * type->size + member->offset));
    }
  }
  return GA_OK;
}

static ga_status upload_structs(const place *at, const ga_c_type *type, ga_argument *value,
                                ga_array **result) {
  GA_TRY(check_fields(at, type, value));
  ga_shape shape = ga_matrix_shape(type->size, ga_shape_numel(value->shape));
  GA_LOCAL_MEMORY char *bytes = NULL;
  GA_TRY(ga_host_allocate((size_t)shape.dims[1], (size_t)type->size, &bytes));
  GA_TRY(pack_structs(at, type, value, bytes, 0));
  return ga_upload(at->device, GA_UINT8, &shape, bytes, result);
}

static ga_status upload_numbers(const place *at, ga_type type, const ga_argument *value,
                                ga_array **result) {
  if (value->type == type)
    return ga_upload(at->device, type, value->shape, value->data, result);
  GA_LOCAL_MEMORY char *bytes = NULL;
  GA_TRY(ga_host_allocate((size_t)ga_shape_numel(value->shape), ga_type_size(type), &bytes));
  GA_TRY(pack_numbers(at, type, value, bytes));
  return ga_upload(at->device, type, value->shape, bytes, result);
}

/* A real array will do for a complex one, as Octave drops imaginary parts that are zero. */
static ga_status match_array(const place *at, ga_type type, ga_array *array, ga_array **result) {
  if (ga_type_real(array->type) != ga_type_real(type))
    return refuse(at, "must be a gpuArray of %s, not of %s", ga_type_class(type),
                  ga_type_class(array->type));
  GA_TRY(ga_type_is_complex(type) ? ga_check_domain(array) : ga_settle(array));
  if (ga_is_complex(array) && !ga_type_is_complex(type))
    return refuse_complex(at, type);
  if (array->type != type)
    return ga_convert(array, type, result);
  *result = ga_retain(array);
  return GA_OK;
}

/* The value as an array that holds whole ELEMENTs. Bytes will do for any struct. */
static ga_status to_array(const place *at, const ga_c_type *element, ga_argument *value,
                          ga_array **result) {
  int64_t count = 1;
  const ga_c_type *inner = element ? ga_c_flatten(element, &count) : NULL;
  bool is_on_device = value->kind == GA_DEVICE_NUMBERS;
  if (!inner || inner->kind == GA_C_VOID) {
    GA_TRY(require_numbers(at, value));
    if (is_on_device)
      GA_TRY(ga_settle(value->array));
    GA_TRY(is_on_device ? match_array(at, value->array->type, value->array, result)
                        : upload_numbers(at, value->type, value, result));
  } else if (inner->kind == GA_C_NUMBER) {
    GA_TRY(require_numbers(at, value));
    GA_TRY(is_on_device ? match_array(at, inner->number, value->array, result)
                        : upload_numbers(at, inner->number, value, result));
  } else if (is_on_device && value->array->type == GA_UINT8) {
    count = inner->kind == GA_C_OPAQUE ? 1 : element->size;
    *result = ga_retain(value->array);
  } else if (inner->kind == GA_C_STRUCT) {
    GA_TRY(upload_structs(at, inner, value, result));
  } else if (inner->kind == GA_C_OPAQUE) {
    return refuse(at, "must be a gpuArray of uint8, as the layout of %s is not known: %s",
                  inner->name, inner->obstacle);
  } else {
    return refuse(at, "is for an array of pointers or textures, which cannot be passed");
  }
  if (count > 1 && ga_shape_numel(value->shape) % count != 0)
    return refuse(at, "must have a multiple of %lld elements", (long long)count);
  return GA_OK;
}

static ga_status copy_of(ga_array *array, ga_array **result) {
  GA_TRY(ga_node_allocate(array->device, array->type, ga_shape_of(array), result));
  (*result)->maybe_real = false;
  return ga_write(*result, &(*result)->view, array);
}

/* A view, so that the memory stays even if the array moves. */
static ga_status pin(ga_array *array, int64_t alignment, ga_array **result) {
  GA_TRY(ga_make_dense(array));
  if ((uintptr_t)ga_node_data(array) % (uintptr_t)ga_max(alignment, LEAST_ALIGNMENT) != 0)
    return copy_of(array, result);
  return ga_node_view(array, &array->view, result);
}

static ga_status point_to(const place *at, const ga_c_type *element, bool is_written,
                          ga_argument *value) {
  GA_LOCAL ga_array *array = NULL;
  GA_TRY(to_array(at, element, value, &array));
  if (array->device != at->device)
    return ga_fail(GA_CLOSED, "the data is not on the kernel's device");
  value->is_result = is_written;
  if (!is_written)
    return pin(array, element ? element->alignment : 1, &value->pointed_to);
  if (value->kind == GA_DEVICE_NUMBERS || array->kind != GA_NODE_DATA)
    return copy_of(array, &value->pointed_to);
  value->pointed_to = ga_take(&array);
  return GA_OK;
}

static ga_status pack_texture(const place *at, const ga_argument *value, char *bytes) {
  if (value->kind != GA_TEXTURE)
    return refuse(at, "must be a gpuTexture, not of class %s", class_of(value));
  unsigned long long object = 0;
  GA_TRY(ga_texture_object(value->texture, &object));
  memcpy(bytes, &object, sizeof object);
  return GA_OK;
}

static ga_status check_count(const place *at, const ga_argument *value, int64_t count) {
  if (ga_shape_numel(value->shape) == count)
    return GA_OK;
  if (count == 1)
    return refuse(at, "must be a scalar, not %s", ga_shape_format(value->shape).text);
  return refuse(at, "must have %lld elements, not %lld", (long long)count,
                (long long)ga_shape_numel(value->shape));
}

static ga_status pack(const place *at, const ga_c_type *type, ga_argument *value, char *bytes,
                      int64_t offset) {
  if (type->kind == GA_C_POINTER) {
    GA_TRY(point_to(at, type->element, type->lets_kernel_write, value));
    void *address = ga_node_data(value->pointed_to);
    memcpy(bytes + offset, &address, sizeof address);
    return GA_OK;
  }
  /* A mangled name calls a texture an unsigned long long. */
  bool may_be_texture = type->kind == GA_C_NUMBER && type->number == GA_UINT64;
  if (type->kind == GA_C_TEXTURE || (may_be_texture && value->kind == GA_TEXTURE))
    return pack_texture(at, value, bytes + offset);

  int64_t count = 0;
  const ga_c_type *inner = ga_c_flatten(type, &count);
  if (inner->kind == GA_C_STRUCT) {
    GA_TRY(check_fields(at, inner, value));
    GA_TRY(check_count(at, value, count));
    value->is_result = inner->lets_kernel_write;
    return pack_structs(at, inner, value, bytes, offset);
  }
  if (inner->kind != GA_C_NUMBER)
    return refuse(at, "is for an array of pointers or textures, which cannot be passed");
  GA_TRY(require_numbers(at, value));
  GA_TRY(check_count(at, value, count));
  value->is_packed = true;
  value->packed_type = inner->number;
  value->packed_offset = offset;
  return pack_numbers(at, inner->number, value, bytes + offset);
}

ga_status ga_pack_argument(ga_device *device, const ga_parameter *parameter, int number,
                           ga_argument *argument, char *bytes) {
  return pack(&(place){device, NULL, parameter->name, number + 1}, parameter->type, argument, bytes,
              0);
}

ga_status ga_place_elements(ga_device *device, const char *name, const ga_c_type *type,
                            ga_argument *argument) {
  const place at = {device, NULL, name, 0};
  int64_t count = 0;
  if (type && type->holds_addresses)
    return refuse(&at, "would hold pointers or textures, which must be passed as arguments");
  return point_to(&at, type ? ga_c_flatten(type, &count) : NULL, false, argument);
}

ga_status ga_describe_parameter(ga_arena *arena, const ga_c_type *type, const char **result) {
  int64_t count = 0;
  bool is_pointer = type->kind == GA_C_POINTER;
  const ga_c_type *inner = ga_c_flatten(is_pointer ? type->element : type, &count);
  bool is_number = inner->kind == GA_C_NUMBER;
  const char *name = inner->kind == GA_C_TEXTURE ? "texture" : inner->name;
  return ga_arena_printf(arena, result, "%s %s%s %s", type->lets_kernel_write ? "inout" : "in",
                         is_number ? ga_type_class(inner->number)
                         : name    ? name
                                   : "pointer",
                         is_number && ga_type_is_complex(inner->number) ? " complex" : "",
                         is_pointer || count > 1 ? "vector" : "scalar");
}
