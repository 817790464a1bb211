// Random numbers, as functions of a counter and a key.

//: i64
// Philox4x32-10 (Salmon et al., "Parallel random numbers: as easy as 1, 2, 3", 2011). Each 64-bit
// value holds two of its words, the first in the low half. The compiler shares the rounds between
// the two halves of the result.
FN T philox_T(T counter_low, T counter_high, T key, int wants_high) {
  u32 a = (u32)counter_low, b = (u32)((u64)counter_low >> 32);
  u32 c = (u32)counter_high, d = (u32)((u64)counter_high >> 32);
  u32 key_ab = (u32)key, key_cd = (u32)((u64)key >> 32);
  UNROLLED
  for (int pass = 0; pass < 10; pass++) {
    u64 left = (u64)a * 0xD2511F53U, right = (u64)c * 0xCD9E8D57U;
    a = (u32)(right >> 32) ^ b ^ key_ab;
    b = (u32)right;
    c = (u32)(left >> 32) ^ d ^ key_cd;
    d = (u32)left;
    key_ab += 0x9E3779B9U;
    key_cd += 0xBB67AE85U;
  }
  return (T)(wants_high ? (u64)d << 32 | c : (u64)b << 32 | a);
}
HEAVY T philox_low_T(T low, T high, T key) { return philox_T(low, high, key, 0); }
HEAVY T philox_high_T(T low, T high, T key) { return philox_T(low, high, key, 1); }

// The 128 bits as a fraction, times COUNT, rounded down. The bias is below 2^-74.
FN T random_below_T(T low, T high, T count) {
  u64 carried = high_product_u64(low, count);
  return high_product_u64(high, count) + ((u64)high * count + carried < carried);
}

FN u32 scramble_T(u64 x) {
  x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9ULL;
  return (x ^ x >> 27) * 0x94D049BB133111EBULL >> 32;
}

// Where the permutation of 0 to COUNT - 1 that KEY stands for sends POSITION: a Feistel network on
// the next power of two, applied until the value is in range. Narrower halves would mix too slowly.
SLOW T shuffled_T(T position, T count, T key) {
  int bits = 64 - leading_zeros((count - 1) | 255), half = bits / 2;
  u32 low_mask = (1U << half) - 1, high_mask = (1U << (bits - half)) - 1;
  u32 low = position & low_mask, high = position >> half;
  do {
    u64 round_key = key;
    for (int pass = 0; pass < 8; pass++) {
      low = (low + scramble_T((round_key += 0x9E3779B97F4A7C15ULL) ^ high)) & low_mask;
      high = (high + scramble_T((round_key += 0x9E3779B97F4A7C15ULL) ^ low)) & high_mask;
    }
    position = (T)high << half | low;
  } while (position >= count);
  return position;
}

// The midpoints of equal parts, so that neither end of (0, WIDTH) is reached.
//: f32
FN T uniform_ti_T(T width, i64 bits) { return ((u32)((u64)bits >> 40) | 1) * 0x1p-24F * width; }

//: f64
FN T uniform_ti_T(T width, i64 bits) { return (i64)((u64)bits >> 11 | 1) * 0x1p-53 * width; }

//: float
// All the bits go into the logarithm, as they decide how far the tail reaches.
HEAVY T exponential_ti_T(T mean, i64 bits) {
  return mean * fabs_M(log_M((T)(i64)((u64)bits >> 1 | 1) * (T)0x1p-63));
}

// By the method of Box and Muller.
HEAVY T normal_tii_T(T deviation, i64 low, i64 high) {
  return deviation * sqrt_M(exponential_ti_T(2, low)) * cos_M(uniform_ti_T((T)PI, high));
}

// These two try until a candidate is accepted. Each try has its own high half of Philox's counter.
//: f64
// Marsaglia and Tsang, "A simple method for generating gamma variables", 2000. A shape below 1 is
// raised by 1, and a power of a uniform number makes up for that.
SLOW T random_gamma_tii_T(T shape, i64 counter, i64 key) {
  if (!(shape > 0 && isfinite_T(shape)))
    return with_bits_f64(0x7FF8000000000000ULL);
  T centre = shape + (shape < 1) - 1.0 / 3, spread = 1 / sqrt_M(9 * centre);
  for (i64 pass = 0;; pass += 2) {
    T x = normal_tii_T(1, philox_low_i64(counter, pass, key), philox_high_i64(counter, pass, key));
    T step = spread * x, growth = step * (3 + step * (3 + step));
    T limit = -exponential_ti_T(1, philox_low_i64(counter, pass + 1, key));
    if (step <= -1 || limit >= x * x / 2 + centre * (3 * log1p_M(step) - growth))
      continue;
    T value = centre * (1 + step) * (1 + step) * (1 + step);
    if (shape >= 1)
      return value;
    return value * exp_M(-exponential_ti_T(1, philox_high_i64(counter, pass + 1, key)) / shape);
  }
}

// Small means invert the distribution. The others follow Hoermann, "The transformed rejection
// method for generating Poisson random variables", 1993, until its test loses too many digits and
// the distribution is as good as normal.
SLOW T random_poisson_tii_T(T mean, i64 counter, i64 key) {
  if (!(mean >= 0 && isfinite_T(mean)))
    return with_bits_f64(0x7FF8000000000000ULL);
  T root = sqrt_M(mean), b = 0.931 + 2.53 * root, a = -0.059 + 0.02483 * b;
  for (i64 pass = 0;; pass++) {
    i64 low = philox_low_i64(counter, pass, key), high = philox_high_i64(counter, pass, key);
    T u = uniform_ti_T(1, low) - 0.5, v = uniform_ti_T(1, high), count = 0;
    if (mean > 1e10)
      return floor_M(mean + normal_tii_T(root, low, high) + 0.5);
    if (mean < 10) {
      for (T chance = exp_M(-mean); chance > 0; chance *= mean / ++count)
        if ((v -= chance) <= 0)
          return count;
      continue;
    }
    T edge = 0.5 - fabs_M(u);
    count = floor_M((2 * a / edge + b) * u + mean + 0.43);
    if (edge >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2))
      return count;
    if (count < 0 || (edge < 0.013 && v > edge))
      continue;
    T height = v * (1.1239 + 1.1328 / (b - 3.4)) / (a / (edge * edge) + b);
    if (log_M(height) <= count * log_M(mean) - mean - lgamma_M(count + 1))
      return count;
  }
}
