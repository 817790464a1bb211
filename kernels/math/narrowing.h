// Products and quotients of arrays that the host may hold as real. An element without an imaginary
// part counts as real, so that its zero makes no NaN. Finite results are those of complex
// arithmetic.

//: complex
// In these, only the first operand may be real.
FN T narrowing_times_tr_T(T a, R b) {
  return make_T(a.re * b, a.im == 0 && !isfinite_R(b) ? 0 : a.im * b);
}

FN T narrowing_rdivide_tr_T(T a, R b) {
  return make_T(a.re / b, a.im == 0 && (b == 0 || b != b) ? 0 : a.im / b);
}

FN T narrowing_times_T(T a, T b) {
  T z = times_T(a, b);
  return a.im == 0 && !isfinite_T(z) ? times_rt_T(a.re, b) : z;
}

// Z is the plain product, and holds a NaN.
FN T mend_T(T a, T b, T z) {
  if (a.im == 0 || b.im == 0)
    return a.im == 0 ? narrowing_times_tr_T(b, a.re) : times_tr_T(a, b.re);
  return z.re != z.re && z.im != z.im ? product_of_directions_T(a, b) : z;
}

SLOW T mended_product_T(T a, T b, T z) { return mend_T(a, b, z); }
SLOW T mended_square_T(T a, T z) { return mend_T(a, a, z); }
FN b8 is_all_nan_T(T a) { return a.re != a.re && a.im != a.im; }

// Either may be real.
FN T narrowing_product_T(T a, T b) {
  T z = plain_product_T(a, b);
  return isnan_T(z) && !(is_all_nan_T(a) && is_all_nan_T(b)) ? mended_product_T(a, b, z) : z;
}

FN T narrowing_square_T(T a) {
  T z = plain_product_T(a, a);
  return isnan_T(z) && !is_all_nan_T(a) ? mended_square_T(a, z) : z;
}

FN T narrowing_cube_T(T a) { return narrowing_product_T(a, narrowing_square_T(a)); }
