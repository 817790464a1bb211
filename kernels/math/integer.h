// The arithmetic operators on integers, which round and saturate.

//: i64
FN u64 magnitude_T(T a) { return a < 0 ? -(u64)a : a; }
FN T with_sign_T(b8 negative, u64 magnitude) {
  if (negative)
    return magnitude > (u64)MAX_T ? MIN_T : -(T)magnitude;
  return from_u64_T(magnitude);
}
FN T plus_T(T a, T b) {
  T sum = (u64)a + b;
  return ((sum ^ a) & (sum ^ b)) < 0 ? (a < 0 ? MIN_T : MAX_T) : sum;
}
FN T minus_T(T a, T b) {
  T difference = (u64)a - b;
  return ((a ^ b) & (difference ^ a)) < 0 ? (a < 0 ? MIN_T : MAX_T) : difference;
}

//: u64
FN u64 magnitude_T(T a) { return a; }
FN T with_sign_T(b8 negative, u64 magnitude) { return negative ? 0 : magnitude; }
FN T plus_T(T a, T b) { return a + b < a ? MAX_T : a + b; }
FN T minus_T(T a, T b) { return a > b ? a - b : 0; }

//: i64 u64
FN T times_T(T a, T b) {
  u64 x = magnitude_T(a), y = magnitude_T(b);
  return with_sign_T((a < 0) != (b < 0), high_product_u64(x, y) ? MAX_u64 : x * y);
}

HEAVY T rdivide_T(T a, T b) {
  u64 x = magnitude_T(a), y = magnitude_T(b);
  if (y == 0)
    return with_sign_T(a < 0, x ? MAX_u64 : 0);
  return with_sign_T((a < 0) != (b < 0), x / y + (x % y >= y - x % y));
}

// With a double, these follow an Octave that is built without long double, as Debian's is. A term
// is rounded first, a factor keeps 52 bits, and a quotient is the product with the reciprocal.
FN b8 holds_T(f64 x) { return x == LIBM(trunc)(x) && x >= (f64)MIN_T && x < (f64)MAX_T; }

HEAVY T times_tr_T(T a, f64 b) {
  if (holds_T(b))
    return times_T(a, (T)b);
  if (!(LIBM(fabs)(b) < 0x1p64))
    return from_f64_T((f64)a * b);
  if (LIBM(fabs)(b) >= 0x1p52)
    return with_sign_T((a < 0) != (b < 0), times_u64(magnitude_T(a), (u64)LIBM(fabs)(b)));
  int exponent;
  u64 mantissa = (u64)(LIBM(frexp)(LIBM(fabs)(b), &exponent) * 0x1p52);
  unsigned __int128 product = (unsigned __int128)magnitude_T(a) * mantissa;
  product = exponent < -64 ? 0 : ((product << 1 >> (52 - exponent)) + 1) >> 1;
  return with_sign_T((a < 0) != (b < 0), product >> 64 ? MAX_u64 : (u64)product);
}

HEAVY T rdivide_tr_T(T a, f64 b) { return holds_T(b) ? rdivide_T(a, (T)b) : times_tr_T(a, 1 / b); }

//: i64
FN T plus_tr_T(T a, f64 b) {
  T half = from_f64_T(b / 2);
  return LIBM(fabs)(b) < 0x1p63 ? plus_T(a, from_f64_T(b)) : plus_T(plus_T(a, half), half);
}
FN T minus_rt_T(f64 a, T b) { return b == MIN_T ? from_f64_T(a + 0x1p63) : plus_tr_T(-b, a); }

//: u64
FN T plus_tr_T(T a, f64 b) { return b < 0 ? minus_T(a, from_f64_T(-b)) : plus_T(a, from_f64_T(b)); }
FN T minus_rt_T(f64 a, T b) {
  if (a < 0x1p64)
    return minus_T(from_f64_T(a), b);
  return b == 0 ? MAX_T : plus_T(from_f64_T(a - 0x1p64), 0 - b);
}

//: unsigned
FN T times_T(T a, T b) { return from_u64_T((u64)a * b); }

//: integer
FN T uplus_T(T a) { return a; }
FN T uminus_T(T a) { return minus_T(0, a); }
FN T plus_T(T a, T b) { return saturate_T((W)a + b); }
FN T minus_T(T a, T b) { return saturate_T((W)a - b); }
FN T times_T(T a, T b) { return saturate_T((W)a * b); }
FN T rdivide_T(T a, T b) { return from_f64_T((f64)a / b); }
FN T plus_tr_T(T a, f64 b) { return from_f64_T(a + b); }
FN T plus_rt_T(f64 a, T b) { return plus_tr_T(b, a); }
FN T minus_tr_T(T a, f64 b) { return plus_tr_T(a, -b); }
FN T minus_rt_T(f64 a, T b) { return from_f64_T(a - b); }
FN T times_tr_T(T a, f64 b) { return from_f64_T(a * b); }
FN T times_rt_T(f64 a, T b) { return times_tr_T(b, a); }
FN T rdivide_tr_T(T a, f64 b) { return from_f64_T(a / b); }
FN T rdivide_rt_T(f64 a, T b) { return from_f64_T(a / b); }

HEAVY T power_T(T a, T b) {
  if (b == 0 || a == 1)
    return 1;
  if (b < 0)
    return a != (T)-1 ? 0 : b % 2 ? a : 1;
  T result = a;
  for (b -= 1; b != 0; b /= 2, a = times_T(a, a))
    if (b % 2)
      result = times_T(result, a);
  return result;
}

HEAVY T power_tr_T(T a, f64 b) {
  if (b >= 0 && b < 8 * sizeof(T) - (MIN_T < 0) && b == LIBM(trunc)(b))
    return power_T(a, (T)b);
  return from_f64_T(power_f64((f64)a, b));
}

FN T power_rt_T(f64 a, T b) { return from_f64_T(power_f64(a, (f64)b)); }

//: i64
// For addresses and keys, which need no saturating.
FN T multiply_add_T(T a, T b, T c) { return (T)((u64)a * b + c); }

//: i32 i64
FN T wrapping_plus_T(T a, T b) { return (T)((u64)a + b); }
