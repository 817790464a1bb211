// Conversions. from_S_T takes the widest type S of the source's kind.

//: complex
FN T make_T(R re, R im) {
  T z = {re, im};
  return z;
}
FN T from_c32_T(c32 z) { return make_T(z.re, z.im); }
FN T from_c64_T(c64 z) { return make_T((R)z.re, (R)z.im); }
FN T from_f32_T(f32 x) { return make_T(x, 0); }
FN T from_f64_T(f64 x) { return make_T((R)x, 0); }
FN T from_i64_T(i64 x) { return make_T((R)x, 0); }
FN T from_u64_T(u64 x) { return make_T((R)x, 0); }

//: float
FN T from_f32_T(f32 x) { return x; }
FN T from_f64_T(f64 x) { return (T)x; }
FN T from_i64_T(i64 x) { return (T)x; }
FN T from_u64_T(u64 x) { return (T)x; }

//: bool
FN T from_c32_T(c32 z) { return z.re != 0 || z.im != 0; }
FN T from_c64_T(c64 z) { return z.re != 0 || z.im != 0; }
FN T from_f32_T(f32 x) { return x != 0; }
FN T from_f64_T(f64 x) { return x != 0; }
FN T from_i64_T(i64 x) { return x != 0; }
FN T from_u64_T(u64 x) { return x != 0; }

//: integer
// Adding just under a half and truncating rounds as round does, without a call. What rounds to zero
// goes the way of NaN, as GCC 12 would give it a sign when it is made a float again.
FN T from_f32_T(f32 x) {
  return !(LIBM(fabsf)(x) >= 0.5F) ? 0
         : x >= (f32)MAX_T         ? MAX_T
         : x <= (f32)MIN_T         ? MIN_T
                                   : (T)(x + LIBM(copysignf)(0x1.fffffep-2F, x));
}
FN T from_f64_T(f64 x) {
  return !(LIBM(fabs)(x) >= 0.5) ? 0
         : x >= (f64)MAX_T       ? MAX_T
         : x <= (f64)MIN_T       ? MIN_T
                                 : (T)(x + LIBM(copysign)(0x1.fffffffffffffp-2, x));
}
FN T from_u64_T(u64 x) { return x > (u64)MAX_T ? MAX_T : (T)x; }

//: u64
FN T from_i64_T(i64 x) { return x < 0 ? 0 : x; }

//: integer
FN T from_i64_T(i64 x) { return x > (i64)MAX_T ? MAX_T : x < (i64)MIN_T ? MIN_T : (T)x; }
FN T saturate_T(W x) { return x > (W)MAX_T ? MAX_T : x < (W)MIN_T ? MIN_T : (T)x; }
