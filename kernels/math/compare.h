// Comparisons, logic and selection.

//: complex
FN b8 eq_T(T a, T b) { return a.re == b.re && a.im == b.im; }
FN b8 ne_T(T a, T b) { return !eq_T(a, b); }

// Complex numbers are ordered by magnitude, then by an angle in (-pi, pi].
FN R ordering_angle_T(T z) {
  R angle = atan2_M(z.im, z.re);
  return angle == -(R)PI ? (R)PI : angle;
}
HEAVY f64 order_T(T a, T b) {
  f64 by_size = order_R(abs_T(a), abs_T(b));
  return by_size == 0 ? order_R(ordering_angle_T(a), ordering_angle_T(b)) : by_size;
}
FN f64 order_tr_T(T a, R b) { return order_T(a, make_T(fabs_M(b), 0)); }
FN f64 order_rt_T(R a, T b) { return -order_tr_T(b, a); }

//: i64
FN f64 order_tu_T(T a, u64 b) { return a < 0 ? -1 : order_u64(a, b); }

//: i64 u64
FN f64 order_tr_T(T a, f64 b) {
  if ((f64)a != b)
    return order_f64((f64)a, b);
  return b == (f64)MAX_T ? -1 : order_T(a, (T)b);
}

//: any
// The sign of a - b, or NaN if they have no order.
FN f64 order_T(T a, T b) { return a < b ? -1 : a > b ? 1 : a == b ? 0 : NOT_A_NUMBER; }
FN b8 eq_T(T a, T b) { return a == b; }
FN b8 ne_T(T a, T b) { return a != b; }
FN b8 lt_T(T a, T b) { return a < b; }
FN b8 le_T(T a, T b) { return a <= b; }
FN b8 gt_T(T a, T b) { return a > b; }
FN b8 ge_T(T a, T b) { return a >= b; }
FN T merge_btt_T(b8 condition, T a, T b) { return condition ? a : b; }

//: bool
FN T logical_T(T a) { return a; }
FN T not_T(T a) { return !a; }
FN T and_T(T a, T b) { return a & b; }
FN T or_T(T a, T b) { return a | b; }
FN T xor_T(T a, T b) { return a ^ b; }

//: float
FN T max_T(T a, T b) { return b != b || a >= b ? a : b; }
FN T min_T(T a, T b) { return b != b || a <= b ? a : b; }
FN b8 is_true_T(T a) { return a < 0 || a > 0; }
FN b8 is_bad_subscript_T(T a, T limit) { return !((a >= 1) & (a <= limit) & (a == trunc_M(a))); }

//: complex
FN T max_T(T a, T b) { return abs_T(a) >= abs_T(b) || isnan_T(a) ? a : b; }
FN T min_T(T a, T b) { return abs_T(a) <= abs_T(b) || isnan_T(a) ? a : b; }
FN b8 is_true_T(T a) { return (a.re != 0 || a.im != 0) && !isnan_T(a); }
FN b8 has_imag_T(T a) { return a.im != 0; }

// The angle tells equal magnitudes apart. Unlike in comparisons, -pi is less than pi.
FN f64 extreme_order_T(T a, T b) {
  f64 by_size = order_R(abs_T(a), abs_T(b));
  return by_size == 0 ? order_R(atan2_M(a.im, a.re), atan2_M(b.im, b.re)) : by_size;
}

//: float
FN f64 extreme_order_T(T a, T b) { return order_T(a, b); }

//: float complex
FN T ordered_max_T(T a, T b) {
  return isnan_T(b) || (!isnan_T(a) && extreme_order_T(a, b) >= 0) ? a : b;
}
FN T ordered_min_T(T a, T b) {
  return isnan_T(b) || (!isnan_T(a) && extreme_order_T(a, b) <= 0) ? a : b;
}

//: bool integer
FN T max_T(T a, T b) { return a >= b ? a : b; }
FN T min_T(T a, T b) { return a <= b ? a : b; }
FN b8 is_true_T(T a) { return a != 0; }
