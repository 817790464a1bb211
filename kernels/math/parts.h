// Parts of numbers, rounding and classification.

//: float
FN T abs_T(T x) { return fabs_M(x); }
FN T real_T(T x) { return x; }
FN T imag_T(T x) { return 0; }
FN T conj_T(T x) { return x; }
FN T floor_T(T x) { return floor_M(x); }
FN T ceil_T(T x) { return ceil_M(x); }
FN T fix_T(T x) { return trunc_M(x); }
FN T round_T(T x) { return round_M(x); }
FN T roundb_T(T x) { return rint_M(x); }
FN T sign_T(T x) { return x > 0 ? 1 : x < 0 ? -1 : x == 0 ? 0 : NOT_A_NUMBER; }
FN b8 signbit_T(T x) { return copysign_M((T)1, x) < 0; }
FN T arg_T(T x) { return signbit_T(x) ? (T)PI : 0; }
FN b8 isnan_T(T x) { return x != x; }
FN b8 isinf_T(T x) { return fabs_M(x) > MAX_T; }
FN b8 isfinite_T(T x) { return fabs_M(x) <= MAX_T; }

//: f32
FN c32 complex_T(T re, T im) { return make_c32(re, im); }

//: f64
FN c64 complex_T(T re, T im) { return make_c64(re, im); }

//: complex
HEAVY R abs_T(T z) { return hypot_R(z.re, z.im); }
FN R real_T(T z) { return z.re; }
FN R imag_T(T z) { return z.im; }
FN T conj_T(T z) { return make_T(z.re, -z.im); }
FN T floor_T(T z) { return make_T(floor_M(z.re), floor_M(z.im)); }
FN T ceil_T(T z) { return make_T(ceil_M(z.re), ceil_M(z.im)); }
FN T fix_T(T z) { return make_T(fix_R(z.re), fix_R(z.im)); }
FN T round_T(T z) { return make_T(round_R(z.re), round_R(z.im)); }
FN T roundb_T(T z) { return make_T(roundb_R(z.re), roundb_R(z.im)); }
HEAVY T sign_T(T z) { return z.re == 0 && z.im == 0 ? make_T(0, 0) : rdivide_tr_T(z, abs_T(z)); }
HEAVY R arg_T(T z) { return atan2_M(z.im, z.re); }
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
FN T fix_T(T x) { return x; }
FN T round_T(T x) { return x; }
FN T sign_T(T x) { return (x > 0) - (x < 0); }
FN b8 isnan_T(T x) { return 0; }
FN b8 isinf_T(T x) { return 0; }
FN b8 isfinite_T(T x) { return 1; }

//: f64
// A query on an inner point of a grid lies in two cells. Gives the one that bisecting the cells
// meets first, as interpn does. Points and cells count from 1.
FN T bisected_cell_tbt_T(T point, b8 is_on_it, T points) {
  if (!is_on_it)
    return point;
  i64 low = 1, high = (i64)points, cell = (low + high) / 2;
  for (; cell != (i64)point && cell + 1 != (i64)point; cell = (low + high) / 2) {
    high = cell > (i64)point ? cell : high;
    low = cell > (i64)point ? low : cell;
  }
  return (T)cell;
}
