// Ranges, subscripts and shortcuts, for compiled functions.

//: f64
FN T with_bits_T(u64 bits) {
  union {
    u64 bits;
    T value;
  } both = {bits};
  return both.value;
}

// A subscript as an offset from 0, or else beyond every extent. Adding the constant leaves a whole
// number in the low bits, which is faster on a GPU than converting.
FN u64 offset_of_T(T subscript) {
  union {
    T value;
    u64 bits;
  } shifted = {subscript + 0x1.8p52};
  return shifted.value - 0x1.8p52 == subscript ? shifted.bits - 0x4338000000000001ULL : MAX_u64;
}

// Bounds for a counter, which is within 2^30. NaN gives the lowest or the highest.
FN i32 lower_floor_T(T x) {
  x = x > -0x1p30 ? x : -0x1p30;
  return (i32)floor_M(x < 0x1p30 ? x : 0x1p30);
}
FN i32 upper_floor_T(T x) { return lower_floor_T(x < 0x1p30 ? x : 0x1p30); }
FN i32 lower_ceiling_T(T x) { return -upper_floor_T(-x); }
FN i32 upper_ceiling_T(T x) { return -lower_floor_T(-x); }

//: complex
SLOW R rare_abs_T(T z) { return abs_T(z); }

// A number that compares with LIMIT as abs (z) does.
FN R abs_beside_T(T z, R limit) {
  R norm = z.re * z.re + z.im * z.im;
  if (norm < limit * limit * (1 - 16 * EPS_R))
    return 0;
  return norm > limit * limit * (1 + 16 * EPS_R) ? INF : rare_abs_T(z);
}

SLOW T rare_own_product_T(T z) { return z.im == 0 ? make_T(z.re * z.re, 0) : own_product_T(z); }
SLOW T rare_square_T(T z) { return z.im == 0 ? make_T(z.re * z.re, 0) : square_T(z); }

// z * z and z ^ 2 of a number that is real if its imaginary part is zero. One test finds both that
// case and the NaNs that may stand for infinities.
FN T times_as_narrowed_T(T z) {
  T square = plain_product_T(z, z);
  return fabs_M(square.im) > 0 ? square : rare_own_product_T(z);
}

FN T power_as_narrowed_T(T z) {
  T square = plain_product_T(z, z);
  return fabs_M(square.im) > 0 && isfinite_T(square) ? square : rare_square_T(z);
}

//: f32
FN u64 offset_of_T(T subscript) { return offset_of_f64(subscript); }

//: complex
FN u64 offset_of_T(T subscript) { return subscript.im == 0 ? offset_of_R(subscript.re) : MAX_u64; }

//: bool integer
FN u64 offset_of_T(T subscript) { return (u64)subscript - 1; }

//: integer
FN b8 is_plain_bound_T(f64 x) {
  return x == LIBM(trunc)(x) && LIBM(fabs)(x) < 0x1p48 && x >= (f64)MIN_T && x <= (f64)MAX_T;
}

FN b8 is_plain_range_T(f64 first, f64 step, f64 limit) {
  return is_plain_bound_T(first) && is_plain_bound_T(LIBM(fabs)(step)) && is_plain_bound_T(limit);
}

//: float
FN b8 is_plain_range_T(T first, T step, T limit) {
  return isfinite_T(first) && isfinite_T(step) && limit == limit;
}

FN b8 is_near_T(T a, T b) { return fabs_M(a - b) < fmax_M(fabs_M(a), fabs_M(b)) * (3 * EPS_T); }

// An element that passes the limit only by rounding belongs to the range.
FN i64 range_count_T(T first, T step, T limit) {
  if (step == 0 || (step > 0 ? limit < first : limit > first))
    return 0;
  if (step > 0 ? first + step > limit : first + step < limit)
    return 1;
  T quotient = (limit - first + step) / step;
  if (!(quotient < (T)0x1p62))
    return MAX_i64;
  T above = floor_M(quotient) + 1;
  T count = above - quotient <= fmin_M(3 * EPS_T * above, (T)0.5) ? above : above - 1;
  if (!is_near_T(first + (count - 1) * step, limit)) {
    if (is_near_T(first + (count - 2) * step, limit))
      count--;
    else if (is_near_T(first + count * step, limit))
      count++;
  }
  return (i64)count;
}

// RANGE gets the first value, the step, the last value and the number of steps taken.
FN i64 start_range_T(T *range, T first, T step, T limit) {
  i64 count = range_count_T(first, step, limit);
  T last = first + (T)(count - 1) * step;
  if (step > 0 ? last >= limit : last <= limit)
    last = first == trunc_M(first) && step == trunc_M(step) ? round_M(limit) : limit;
  range[0] = first;
  range[1] = step;
  range[2] = last;
  range[3] = 0;
  return count;
}

// LEFT still counts the element before.
FN T next_in_range_T(T *range, i64 left) {
  range[3] += 1;
  return left == 2 ? range[2] : range[0] + range[3] * range[1];
}
