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

// With a double, the host computes in a 64-bit mantissa and rounds that to an integer.
SLOW T round_twice_T(b8 negative, unsigned __int128 mantissa, int exponent) {
  int excess = mantissa >> 64 ? 64 - leading_zeros(mantissa >> 64) : 0;
  if (excess > 0) {
    mantissa += ((unsigned __int128)1 << (excess - 1)) - 1 + (mantissa >> excess & 1);
    mantissa >>= excess;
    exponent += excess;
  }
  if (mantissa == 0 || exponent < -66)
    return 0;
  if (exponent < 0)
    mantissa = ((mantissa >> (-exponent - 1)) + 1) >> 1;
  else
    mantissa = exponent > 63 ? MAX_u64 : mantissa << exponent;
  return with_sign_T(negative, mantissa >> 64 ? MAX_u64 : (u64)mantissa);
}

SLOW T extended_sum_T(__int128 a, f64 b) {
  if (!(LIBM(fabs)(b) < 0x1p66))
    return from_f64_T(b);
  int exponent;
  unsigned __int128 scaled = mantissa_f64(b, &exponent);
  exponent += 60;
  scaled = exponent >= 0 ? scaled << exponent : exponent > -64 ? scaled >> -exponent : 0;
  __int128 sum = a * ((__int128)1 << 60) + (b < 0 ? -(__int128)scaled : (__int128)scaled);
  return round_twice_T(sum < 0, sum < 0 ? -sum : sum, -60);
}

SLOW T extended_quotient_T(b8 negative, u64 above, u64 below, int exponent) {
  exponent += leading_zeros(below) - leading_zeros(above) - 72;
  below <<= leading_zeros(below);
  unsigned __int128 scaled = (unsigned __int128)(above << leading_zeros(above)) << 64;
  unsigned __int128 rest = scaled % below << 8;
  return round_twice_T(negative, scaled / below << 8 | rest / below | (rest % below != 0),
                       exponent);
}

FN T plus_tr_T(T a, f64 b) { return extended_sum_T(a, b); }
FN T minus_rt_T(f64 a, T b) { return extended_sum_T(-(__int128)b, a); }

HEAVY T times_tr_T(T a, f64 b) {
  if (!isfinite_f64(b))
    return from_f64_T((f64)a * b);
  int exponent;
  unsigned __int128 product = (unsigned __int128)magnitude_T(a) * mantissa_f64(b, &exponent);
  return round_twice_T((a < 0) != (b < 0), product, exponent);
}

HEAVY T rdivide_tr_T(T a, f64 b) {
  if (!isfinite_f64(b) || a == 0 || b == 0)
    return from_f64_T((f64)a / b);
  int exponent;
  u64 below = mantissa_f64(b, &exponent);
  return extended_quotient_T((a < 0) != (b < 0), magnitude_T(a), below, -exponent);
}

HEAVY T rdivide_rt_T(f64 a, T b) {
  if (!isfinite_f64(a) || a == 0 || b == 0)
    return from_f64_T(a / (f64)b);
  int exponent;
  u64 above = mantissa_f64(a, &exponent);
  return extended_quotient_T((a < 0) != (b < 0), above, magnitude_T(b), exponent);
}

//: f64
// |x| is the result times 2^exponent.
FN u64 mantissa_T(T x, int *exponent) {
  T fraction = frexp_M(fabs_M(x), exponent);
  *exponent -= 53;
  return (u64)(fraction * 0x1p53);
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
// Address arithmetic, which cannot overflow.
FN T multiply_add_T(T a, T b, T c) { return a * b + c; }
FN T wrapping_plus_T(T a, T b) { return (u64)a + b; }
