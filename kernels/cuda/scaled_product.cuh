/* The state of a floating-point product, in place of fused/reducer.h.
 *
 * The host multiplies from left to right, and its product stays infinite or zero once it has left
 * the range. Here a stretch of factors has a scaled product, which never leaves the range, and the
 * largest and the smallest size of its running product. Those say which values would overflow or
 * vanish on entering the stretch. Once they are a whole range apart every value has met one fate or
 * the other, and they move no further, so the first fate stands.
 */

/* A magnitude: its binary exponent, and below that its fraction. Its upper word is a rough size. */
typedef i64 Size;

#define FRACTION_BITS 48
#define FRACTION ((1LL << FRACTION_BITS) - 1)
#define BITS_OF_ONE 0x3ff0000000000000LL
#define ROUGH_OCTAVE (1 << (FRACTION_BITS - 32))

struct State {
  Value scaled;
  Size largest;
  i32 smallest; /* Rough, as the host's own product is where it is about to vanish. */
  i32 exponent;
};

FN f32 magnitude(f32 x) { return fabsf(x); }
FN f64 magnitude(f64 x) { return fabs(x); }
FN f32 magnitude(c32 z) { return fmaxf(fabsf(z.re), fabsf(z.im)); }
FN f64 magnitude(c64 z) { return fmax(fabs(z.re), fabs(z.im)); }

FN f32 shifted(f32 x, int octaves) { return ldexpf(x, octaves); }
FN f64 shifted(f64 x, int octaves) { return ldexp(x, octaves); }
FN c32 shifted(c32 z, int octaves) { return {ldexpf(z.re, octaves), ldexpf(z.im, octaves)}; }
FN c64 shifted(c64 z, int octaves) { return {ldexp(z.re, octaves), ldexp(z.im, octaves)}; }

typedef decltype(magnitude(Value())) Real;

#define IS_SINGLE (sizeof(Real) == 4)
/* The least rough sizes that overflow, and that do not vanish. */
#define OVERFLOWS ((IS_SINGLE ? 128 : 1024) * ROUGH_OCTAVE)
#define SURVIVES ((IS_SINGLE ? -150 : -1075) * ROUGH_OCTAVE + 1)
#define RANGE (OVERFLOWS - SURVIVES)
#define FAR_OCTAVES 4096 /* Beyond any range. */

/* A part that is zero stays so, unless the whole number is zero and meets an infinity. */
FN Real multiplied(Real x, Real factor) { return x * factor; }

template <typename Complex> FN Complex multiplied(Complex z, Real factor) {
  const bool keeps_zeros = factor != 0 && magnitude(z) != 0;
  return {keeps_zeros && z.re == 0 ? z.re : z.re * factor,
          keeps_zeros && z.im == 0 ? z.im : z.im * factor};
}

FN i32 rough(Size size) { return size >> 32; }
FN Size size_of(f64 normal) { return (__double_as_longlong(normal) - BITS_OF_ONE) >> 4; }
FN f64 fraction_of(Size size) { return __longlong_as_double(BITS_OF_ONE | (size & FRACTION) << 4); }

FN Size size_of_product(Size a, Size b) {
  return (a & ~FRACTION) + (b & ~FRACTION) + size_of(fraction_of(a) * fraction_of(b));
}

FN i32 rough_size_of_product(i32 a, i32 b) {
  const i32 one = 0x3f800000, fraction = ROUGH_OCTAVE - 1, spare_bits = 55 - FRACTION_BITS;
  const f32 product = __int_as_float(one | (a & fraction) << spare_bits) *
                      __int_as_float(one | (b & fraction) << spare_bits);
  return (a & ~fraction) + (b & ~fraction) + ((__float_as_int(product) - one) >> spare_bits);
}

FN Size size_of(State state) {
  return size_of(magnitude(state.scaled)) + state.exponent * (FRACTION + 1);
}

FN State normalised(State state) {
  int octaves = 0;
  frexp(magnitude(state.scaled), &octaves);
  state.scaled = shifted(state.scaled, -octaves);
  state.exponent = min(max(state.exponent + octaves, -FAR_OCTAVES), FAR_OCTAVES);
  return state;
}

/* The same after a merge, which at most halves a real number that was normalised. */
FN State renormalised(State state) {
  if (sizeof(Value) > sizeof(Real))
    return normalised(state);
  const bool is_small = magnitude(state.scaled) < (Real)0.5;
  state.scaled = multiplied(state.scaled, is_small ? (Real)2 : (Real)1);
  state.exponent = min(max(state.exponent - is_small, -FAR_OCTAVES), FAR_OCTAVES);
  return state;
}

FN State none(void) { return {IDENTITY(), 0, 0, 0}; }

FN State lift(Value value, Index position) {
  State state = normalised({value, 0, 0, 0});
  const Size size = magnitude(value) == 0     ? -RANGE * (1LL << 32)
                    : isinf(magnitude(value)) ? RANGE * (1LL << 32)
                                              : size_of(state);
  state.largest = max(size, 0LL);
  state.smallest = min(rough(size), 0);
  return state;
}

FN State merge(State a, State b) {
  const Size entering = size_of(a);
  const Size largest = size_of_product(entering, b.largest);
  const i32 smallest = rough_size_of_product(rough(entering), b.smallest);
  return renormalised({COMBINE(a.scaled, b.scaled),
                       max(a.largest, min(largest, (a.smallest + RANGE + 1) * (1LL << 32) - 1)),
                       min(a.smallest, max(smallest, rough(a.largest) - RANGE)),
                       a.exponent + b.exponent});
}

/* What the host makes of these factors, starting from 1. */
FN Value value_of(State state) {
  if (rough(state.largest) >= OVERFLOWS || state.smallest < SURVIVES)
    return multiplied(state.scaled, state.smallest < SURVIVES ? (Real)0 : (Real)INF);
  return shifted(state.scaled, state.exponent);
}

/* Plain multiplication serves unless that leaves the normal numbers. */
template <typename Factors> FN State product_of(const Factors &factors, u32 count) {
  Value product = IDENTITY();
  Real largest = 1, smallest = 1;
  _Pragma("unroll 4") for (u32 k = 0; k < count; k++) {
    product = COMBINE(product, factors[k]);
    largest = fmax(largest, magnitude(product));
    smallest = fmin(smallest, magnitude(product));
  }
  if (!isinf(largest) && smallest >= (IS_SINGLE ? TINY_f32 : TINY_f64))
    return normalised({product, size_of(largest), rough(size_of(smallest)), 0});
  State state = none();
  ROLLED
  for (u32 k = 0; k < count; k++)
    state = merge(state, lift(factors[k], k));
  return state;
}
