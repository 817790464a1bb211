// Roots, exponentials and logarithms.

//: float
FN T sqrt_T(T x) { return sqrt_M(x); }
FN b8 sqrt_outside_T(T x) { return x < 0; }
HEAVY T exp_T(T x) { return exp_M(x); }
HEAVY T log_T(T x) { return log_M(x); }
FN b8 log_outside_T(T x) { return x < 0; }
HEAVY T tanh_T(T x) { return tanh_M(x); }
HEAVY T erfc_T(T x) { return erfc_M(x); }

//: complex
HEAVY T sqrt_T(T z) {
  if (isinf_R(z.im))
    return make_T(INF, z.im);
  if (z.im == 0)
    return z.re < 0 ? make_T(0, copysign_M(sqrt_M(-z.re), z.im))
                    : make_T(fabs_M(sqrt_M(z.re)), z.im);
  R large = sqrt_M(abs_T(z) / 2 + fabs_M(z.re) / 2), small = fabs_M(z.im) / (2 * large);
  return z.re < 0 ? make_T(small, copysign_M(large, z.im)) : make_T(large, copysign_M(small, z.im));
}

HEAVY T exp_T(T z) { return z.im == 0 ? make_T(exp_M(z.re), z.im) : polar_T(exp_M(z.re), z.im); }
HEAVY T log_T(T z) { return make_T(log_M(abs_T(z)), atan2_M(z.im, z.re)); }
