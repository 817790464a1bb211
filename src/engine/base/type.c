#include "base/type.h"

#include <math.h>
#include <string.h>

const ga_type_row ga_types[GA_TYPE_COUNT] = {
    [GA_BOOL] = {"logical", "b8", 1, GA_KIND_BOOL, GA_BOOL},
    [GA_INT8] = {"int8", "i8", 1, GA_KIND_SIGNED, GA_INT8},
    [GA_INT16] = {"int16", "i16", 2, GA_KIND_SIGNED, GA_INT16},
    [GA_INT32] = {"int32", "i32", 4, GA_KIND_SIGNED, GA_INT32},
    [GA_INT64] = {"int64", "i64", 8, GA_KIND_SIGNED, GA_INT64},
    [GA_UINT8] = {"uint8", "u8", 1, GA_KIND_UNSIGNED, GA_UINT8},
    [GA_UINT16] = {"uint16", "u16", 2, GA_KIND_UNSIGNED, GA_UINT16},
    [GA_UINT32] = {"uint32", "u32", 4, GA_KIND_UNSIGNED, GA_UINT32},
    [GA_UINT64] = {"uint64", "u64", 8, GA_KIND_UNSIGNED, GA_UINT64},
    [GA_SINGLE] = {"single", "f32", 4, GA_KIND_FLOAT, GA_SINGLE},
    [GA_DOUBLE] = {"double", "f64", 8, GA_KIND_FLOAT, GA_DOUBLE},
    [GA_COMPLEX_SINGLE] = {"single", "c32", 8, GA_KIND_COMPLEX, GA_SINGLE},
    [GA_COMPLEX_DOUBLE] = {"double", "c64", 16, GA_KIND_COMPLEX, GA_DOUBLE},
};

size_t ga_type_size(ga_type type) { return ga_types[type].size; }
const char *ga_type_class(ga_type type) { return ga_types[type].class_name; }
bool ga_type_is_integer(ga_type type) { return ga_type_has_kind(type, GA_KIND_INTEGER); }
bool ga_type_is_complex(ga_type type) { return ga_type_has_kind(type, GA_KIND_COMPLEX); }
ga_type ga_type_real(ga_type type) { return (ga_type)ga_types[type].real; }

bool ga_type_is_float(ga_type type) {
  return ga_type_has_kind(type, GA_KIND_FLOAT | GA_KIND_COMPLEX);
}

ga_type ga_type_complex(ga_type type) {
  return ga_type_real(type) == GA_SINGLE ? GA_COMPLEX_SINGLE : GA_COMPLEX_DOUBLE;
}

ga_type ga_type_join(ga_type first, ga_type second) {
  if (first == second || ga_type_is_integer(first))
    return first;
  if (ga_type_is_integer(second))
    return second;
  bool single = ga_type_real(first) == GA_SINGLE || ga_type_real(second) == GA_SINGLE;
  ga_type real = single ? GA_SINGLE : GA_DOUBLE;
  return ga_type_is_complex(first) || ga_type_is_complex(second) ? ga_type_complex(real) : real;
}

long double ga_scalar_real(ga_type type, ga_scalar value) {
  switch (ga_type_real(type)) {
  case GA_DOUBLE: return value.f64[0];
  case GA_SINGLE: return value.f32[0];
  case GA_INT8: return value.i8;
  case GA_INT16: return value.i16;
  case GA_INT32: return value.i32;
  case GA_INT64: return value.i64;
  default: return value.u64;
  }
}

double ga_scalar_imag(ga_type type, ga_scalar value) {
  return ga_type_real(type) == GA_SINGLE ? value.f32[1] : value.f64[1];
}

static uint64_t saturated_bits(ga_type type, long double real) {
  bool is_signed = ga_type_has_kind(type, GA_KIND_SIGNED);
  long double limit = ldexpl(1, 8 * ga_types[type].size - is_signed);
  long double whole = isnan(real) ? 0 : roundl(real);
  whole = fminl(fmaxl(whole, is_signed ? -limit : 0), limit - 1);
  return is_signed ? (uint64_t)(int64_t)whole : (uint64_t)whole;
}

ga_scalar ga_scalar_make(ga_type type, long double real, double imag) {
  ga_scalar value = {{0, 0}};
  if (type == GA_BOOL) {
    value.u8 = real != 0 || imag != 0;
  } else if (ga_type_is_integer(type)) {
    uint64_t bits = saturated_bits(type, real);
    memcpy(&value, &bits, ga_types[type].size);
  } else if (ga_type_real(type) == GA_SINGLE) {
    value.f32[0] = (float)real;
    value.f32[1] = type == GA_SINGLE ? 0 : (float)imag;
  } else {
    value.f64[0] = (double)real;
    value.f64[1] = type == GA_DOUBLE ? 0 : imag;
  }
  return value;
}

ga_scalar ga_scalar_convert(ga_type to, ga_type from, ga_scalar value) {
  if (to == from)
    return value;
  return ga_scalar_make(to, ga_scalar_real(from, value), ga_scalar_imag(from, value));
}
