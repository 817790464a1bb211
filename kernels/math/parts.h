// Parts of numbers, rounding and classification.

//: float
FN T abs_T(T x) { return fabs_M(x); }
FN T real_T(T x) { return x; }
FN T imag_T(T x) { return 0; }
FN T conj_T(T x) { return x; }
FN T floor_T(T x) { return floor_M(x); }
FN T ceil_T(T x) { return ceil_M(x); }
FN b8 isnan_T(T x) { return x != x; }
FN b8 isinf_T(T x) { return fabs_M(x) > MAX_T; }
FN b8 isfinite_T(T x) { return fabs_M(x) <= MAX_T; }

//: f32
FN c32 complex_T(T re, T im) { return make_c32(re, im); }

//: f64
FN c64 complex_T(T re, T im) { return make_c64(re, im); }

//: complex
HEAVY R abs_T(T z) { return hypot_M(z.re, z.im); }
FN R real_T(T z) { return z.re; }
FN R imag_T(T z) { return z.im; }
FN T conj_T(T z) { return make_T(z.re, -z.im); }
FN T floor_T(T z) { return make_T(floor_M(z.re), floor_M(z.im)); }
FN T ceil_T(T z) { return make_T(ceil_M(z.re), ceil_M(z.im)); }
FN b8 isnan_T(T z) { return z.re != z.re || z.im != z.im; }
FN b8 isinf_T(T z) { return isinf_R(z.re) || isinf_R(z.im); }
FN b8 isfinite_T(T z) { return isfinite_R(z.re) && isfinite_R(z.im); }

//: integer
FN T abs_T(T x) { return x < 0 ? uminus_T(x) : x; }
FN T real_T(T x) { return x; }
FN T imag_T(T x) { return 0; }
FN T conj_T(T x) { return x; }
FN T floor_T(T x) { return x; }
FN T ceil_T(T x) { return x; }
FN b8 isnan_T(T x) { return 0; }
FN b8 isinf_T(T x) { return 0; }
FN b8 isfinite_T(T x) { return 1; }
