// The identities of reductions and scans, and the combinations that only they use.

//: complex
FN T zero_T(void) { return make_T(0, 0); }
FN T negative_zero_T(void) { return make_T(-(R)0, -(R)0); }
FN T one_T(void) { return make_T(1, 0); }
FN T lowest_T(void) { return make_T(NOT_A_NUMBER, 0); }
FN T highest_T(void) { return lowest_T(); }
FN b8 is_above_T(T a, T b) { return !isnan_T(a) && (isnan_T(b) || order_T(a, b) > 0); }
FN b8 is_below_T(T a, T b) { return !isnan_T(a) && (isnan_T(b) || order_T(a, b) < 0); }

// Multiplying an infinity by the identity would leave a NaN in it.
FN T product_T(T a, T b) { return eq_T(a, one_T()) ? b : eq_T(b, one_T()) ? a : times_T(a, b); }

//: float
// NaN loses to everything.
FN T lowest_T(void) { return NOT_A_NUMBER; }
FN T highest_T(void) { return NOT_A_NUMBER; }

//: any
FN T zero_T(void) { return 0; }
FN T negative_zero_T(void) { return -(T)0; }
FN T one_T(void) { return 1; }
FN T lowest_T(void) { return MIN_T; }
FN T highest_T(void) { return MAX_T; }
FN b8 is_above_T(T a, T b) { return a == a && !(a <= b); }
FN b8 is_below_T(T a, T b) { return a == a && !(a >= b); }
FN T product_T(T a, T b) { return times_T(a, b); }
