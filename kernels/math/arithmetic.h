// The arithmetic operators on floats and complex numbers.

//: f64
// Multiplies the sum *high + *low by another such sum, to twice the usual precision.
FN void multiply_pairs_T(T *high, T *low, T other_high, T other_low) {
  T product = *high * other_high;
  T rest = fma_M(*high, other_high, -product) + (*high * other_low + *low * other_high);
  *high = product + rest;
  *low = rest - (*high - product);
}

// CUDA's pow misses even 2^11 and 9^0.5 by an ulp, and scripts count on such powers being exact.
HEAVY T power_T(T a, T b) {
  if (b == trunc_M(b) && fabs_M(b) < 2048) {
    if (a == 2)
      return ldexp_M(1.0, (int)b);
    T high = 1, low = 0, base_high = a, base_low = 0;
    for (int bits = (int)fabs_M(b); bits != 0; bits /= 2) {
      if (bits % 2)
        multiply_pairs_T(&high, &low, base_high, base_low);
      multiply_pairs_T(&base_high, &base_low, base_high, base_low);
    }
    if (fabs_M(high) > 1e-290 && fabs_M(high) < 1e290) {
      if (b >= 0)
        return high;
      T inverse = 1 / high;
      return fma_M(inverse, fma_M(-high, inverse, 1.0) - low * inverse, inverse);
    }
  }
  return b == 0.5 && a > 0 ? sqrt_M(a) : pow_M(a, b);
}

//: float
FN T uplus_T(T a) { return a; }
FN T plain_zeros_T(T a) { return a; }
FN T uminus_T(T a) { return -a; }
FN T plus_T(T a, T b) { return a + b; }
FN T minus_T(T a, T b) { return a - b; }
FN T times_T(T a, T b) { return a * b; }
FN T rdivide_T(T a, T b) { return a / b; }
HEAVY T power_T(T a, T b) { return pow_M(a, b); }
FN b8 is_int32_T(T x) { return x == trunc_M(x) && x >= (T)-0x1p31 && x < (T)0x1p31; }
FN b8 power_outside_T(T a, T b) { return a < 0 && !is_int32_T(b); }
FN T square_T(T a) { return a * a; }
FN T own_product_T(T a) { return a * a; }
FN T cube_T(T a) { return a * a * a; }
FN T reciprocal_T(T a) { return 1 / a; }

// 1 for an infinity and 0 for anything else, with the sign kept.
FN T infinity_as_one_T(T x) { return copysign_M((T)isinf_T(x), x); }
FN T nan_as_zero_T(T x) { return x != x ? copysign_M((T)0, x) : x; }

//: complex
FN T uplus_T(T a) { return a; }
FN T plain_zeros_T(T a) { return a; }
FN T uminus_T(T a) { return make_T(-a.re, -a.im); }
FN T plus_T(T a, T b) { return make_T(a.re + b.re, a.im + b.im); }
FN T plus_tr_T(T a, R b) { return make_T(a.re + b, a.im); }
FN T plus_rt_T(R a, T b) { return make_T(a + b.re, b.im); }
FN T minus_T(T a, T b) { return make_T(a.re - b.re, a.im - b.im); }
FN T minus_tr_T(T a, R b) { return make_T(a.re - b, a.im); }
FN T minus_rt_T(R a, T b) { return make_T(a - b.re, -b.im); }
FN T times_tr_T(T a, R b) { return make_T(a.re * b, a.im * b); }
FN T times_rt_T(R a, T b) { return make_T(a * b.re, a * b.im); }
FN T rdivide_tr_T(T a, R b) { return make_T(a.re / b, a.im / b); }
FN T rdivide_rt_T(R a, T b) { return rdivide_T(make_T(a, 0), b); }

FN T plain_product_T(T a, T b) {
  return make_T(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);
}

FN T direction_T(T z) {
  if (isinf_T(z))
    return make_T(infinity_as_one_R(z.re), infinity_as_one_R(z.im));
  return make_T(nan_as_zero_R(z.re), nan_as_zero_R(z.im));
}

// As in C99, a product that comes out as two NaNs is infinite if a factor or a term was.
FN T product_of_directions_T(T a, T b) {
  b8 infinite = isinf_T(a) || isinf_T(b) || isinf_R(a.re * b.re) || isinf_R(a.im * b.im) ||
                isinf_R(a.re * b.im) || isinf_R(a.im * b.re);
  if (!infinite)
    return plain_product_T(a, b);
  return times_tr_T(plain_product_T(direction_T(a), direction_T(b)), INF);
}

SLOW T recovered_product_T(T a, T b) { return product_of_directions_T(a, b); }

FN b8 is_all_nan_T(T a) { return a.re != a.re && a.im != a.im; }

FN T times_T(T a, T b) {
  T z = plain_product_T(a, b);
  return is_all_nan_T(z) && !(is_all_nan_T(a) && is_all_nan_T(b)) ? recovered_product_T(a, b) : z;
}

SLOW T recovered_quotient_T(T a, T b, T z) {
  if (b.re == 0 && b.im == 0 && (a.re == a.re || a.im == a.im))
    return times_tr_T(a, copysign_M((R)INF, b.re));
  if (isinf_T(a) && isfinite_T(b))
    return times_tr_T(plain_product_T(direction_T(a), conj_T(b)), INF);
  if (isinf_T(b) && isfinite_T(a))
    return times_tr_T(plain_product_T(a, conj_T(direction_T(b))), 0);
  return z;
}

//: c32
FN T plain_quotient_T(T a, T b) {
  f64 norm = (f64)b.re * b.re + (f64)b.im * b.im;
  c64 z = plain_product_c64(from_c32_c64(a), from_c32_c64(conj_T(b)));
  return make_T((R)(z.re / norm), (R)(z.im / norm));
}

//: c64
// Smith's method, scaled away from both ends of the range.
FN T plain_quotient_T(T a, T b) {
  R largest = fmax_M(fabs_M(b.re), fabs_M(b.im));
  R scale = largest >= MAX_R / 2 ? 0.5 : largest < EPS_R ? 1 / EPS_R : 1;
  a = times_tr_T(a, scale);
  b = times_tr_T(b, scale);
  if (fabs_M(b.re) < fabs_M(b.im)) {
    a = make_T(a.im, -a.re);
    b = make_T(b.im, -b.re);
  }
  R ratio = b.im / b.re, norm = b.im * ratio + b.re;
  if (fabs_M(ratio) > TINY_R)
    return make_T((a.im * ratio + a.re) / norm, (a.im - a.re * ratio) / norm);
  return make_T((a.re + b.im * (a.im / b.re)) / norm, (a.im - b.im * (a.re / b.re)) / norm);
}

//: complex
HEAVY T rdivide_T(T a, T b) {
  T z = plain_quotient_T(a, b);
  return is_all_nan_T(z) ? recovered_quotient_T(a, b, z) : z;
}

// An iteration that has overflowed stays at Inf + NaN i, so that case is quick.
FN T square_of_no_angle_T(T a) { return make_T(isinf_R(a.re * a.re) ? INF : NOT_A_NUMBER, a.im); }

SLOW T recovered_own_product_T(T a) { return product_of_directions_T(a, a); }

FN T own_product_T(T a) {
  T z = plain_product_T(a, a);
  return !is_all_nan_T(z) ? z : a.im != a.im ? square_of_no_angle_T(a) : recovered_own_product_T(a);
}

// The host multiplies an even power into 1 + 0i, which shows in zeros and infinities.
SLOW T recovered_square_T(T a) { return times_T(make_T(1, 0), own_product_T(a)); }

FN T square_T(T a) {
  T z = plain_product_T(make_T(1, 0), plain_product_T(a, a));
  return !is_all_nan_T(z) ? z : a.im != a.im ? square_of_no_angle_T(a) : recovered_square_T(a);
}

FN T cube_T(T a) { return times_T(a, own_product_T(a)); }
FN T reciprocal_T(T a) { return rdivide_rt_T(1, a); }

FN T polar_T(R radius, R angle) { return make_T(radius * cos_M(angle), radius * sin_M(angle)); }

FN T whole_power_T(T a, i32 exponent) {
  u32 bits = exponent < 0 ? -(u32)exponent : exponent;
  T z = bits % 2 ? a : make_T(1, 0);
  while (bits /= 2) {
    a = times_T(a, a);
    if (bits % 2)
      z = times_T(z, a);
  }
  return exponent < 0 ? reciprocal_T(z) : z;
}

HEAVY T power_tr_T(T a, R b) {
  if (is_int32_R(b))
    return whole_power_T(a, (i32)b);
  if (a.im == 0 && a.re > 0)
    return make_T(power_R(a.re, b), 0);
  T logarithm = log_T(a);
  return polar_T(exp_M(b * logarithm.re), b * logarithm.im);
}

HEAVY T power_rt_T(R a, T b) {
  return a > 0 ? polar_T(pow_M(a, b.re), b.im * log_M(a)) : power_T(make_T(a, 0), b);
}

HEAVY T power_T(T a, T b) { return exp_T(times_T(b, log_T(a))); }
