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
