// Remainders and common divisors.

//: float
// With a divisor that is not whole, the host takes a quotient within rounding of whole as exact.
FN b8 divides_nearly_T(T quotient, T divisor) {
  T nearest = floor_M(quotient + (T)0.5);
  return floor_M(divisor) != divisor && fabs_M((quotient - nearest) / nearest) < EPS_T;
}

HEAVY T mod_T(T x, T y) {
  T quotient = x / y, rest = divides_nearly_T(quotient, y) ? 0 : x - y * floor_M(quotient);
  return y == 0 ? x : x == y ? rest : copysign_M(rest, y);
}

HEAVY T rem_T(T x, T y) {
  T quotient = x / y, rest = divides_nearly_T(quotient, y) ? 0 : x - y * trunc_M(quotient);
  return y == 0 ? NOT_A_NUMBER : x == y ? rest : copysign_M(rest, x);
}

FN b8 is_not_whole_T(T x) { return isinf_T(x) || x != trunc_M(x); }
FN T exact_rem_T(T x, T y) { return fmod_M(x, y); }

//: integer
// Dividing the least integer by -1 would trap.
FN T rem_T(T x, T y) { return y == 0 || (MIN_T < 0 && y == (T)-1) ? 0 : x % y; }

FN T mod_T(T x, T y) {
  T rest = rem_T(x, y);
  return y == 0 ? x : rest != 0 && (rest < 0) != (y < 0) ? rest + y : rest;
}

FN T exact_rem_T(T x, T y) { return x % y; }

//: integer float
HEAVY T gcd_T(T a, T b) {
  a = abs_T(a);
  for (b = abs_T(b); b > 0;) {
    T rest = exact_rem_T(a, b);
    a = b;
    b = rest;
  }
  return a;
}
