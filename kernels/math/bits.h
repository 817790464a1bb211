// Operations on the bits of whole numbers, and on those of a float's representation.

//: bool integer
FN T bitand_T(T a, T b) { return a & b; }
FN T bitor_T(T a, T b) { return a | b; }
FN T bitxor_T(T a, T b) { return a ^ b; }

//: integer
FN T bitshift_tr_T(T a, f64 count) {
  if (count >= 0)
    return count >= 8 * sizeof(T) - (MIN_T < 0) ? 0 : (T)((u64)a << (int)count);
  return count <= -8.0 * sizeof(T) ? -(a < 0) : a >> (int)-count;
}

//: float
FN T bitand_T(T a, T b) { return (T)(from_f64_u64(a) & from_f64_u64(b)); }
FN T bitor_T(T a, T b) { return (T)(from_f64_u64(a) | from_f64_u64(b)); }
FN T bitxor_T(T a, T b) { return (T)(from_f64_u64(a) ^ from_f64_u64(b)); }

// Shifts the magnitude, and keeps as many bits as the mantissa has.
FN T bitshift_tr_T(T a, f64 count) {
  u64 bits = fabs_M(a) < (T)0x1p63 ? (u64)fabs_M(a) : 1ULL << 63;
  i64 shifted = bitshift_tr_u64(bits, count) & ((u64)(2 / EPS_T) - 1);
  return (T)(a < 0 ? -shifted : shifted);
}

// The spacing of floats at x.
HEAVY T eps_T(T x) {
  if (!isfinite_T(x))
    return NOT_A_NUMBER;
  return fabs_M(x) < TINY_T ? TINY_T * EPS_T : ldexp_M(EPS_T / 2, (int)binary_exponent_T(x));
}

// x is binary_fraction (x) * 2 ^ binary_exponent (x).
FN T binary_fraction_T(T x) {
  int exponent;
  return frexp_M(x, &exponent);
}

FN T binary_exponent_T(T x) {
  int exponent = 0;
  frexp_M(x, &exponent);
  return isfinite_T(x) ? exponent : 0;
}

//: f64
FN T bitshift_T(T a, T count) { return bitshift_tr_T(a, count); }

// Octave's missing value is one particular NaN.
FN b8 isna_T(T x) {
  union {
    T value;
    u64 bits;
  } both = {x};
  return both.bits == 0x7FF840F440000000ULL;
}

//: f32
FN b8 isna_T(T x) {
  union {
    T value;
    u32 bits;
  } both = {x};
  return both.bits == 0x7FC207A2U;
}

//: complex
FN b8 isna_T(T z) { return isna_R(z.re) || isna_R(z.im); }

//: integer
FN b8 isna_T(T x) { return 0; }
