/* Element types, by the names that generated code uses on every device. */
typedef unsigned char b8;
typedef signed char i8;
typedef short i16;
typedef int i32;
typedef long long i64;
typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned u32;
typedef unsigned long long u64;
typedef float f32;
typedef double f64;
typedef struct ALIGNED(8) {
  f32 re, im;
} c32;
typedef struct ALIGNED(16) {
  f64 re, im;
} c64;

#define MIN_b8 0
#define MAX_b8 1
#define MIN_i8 (-128)
#define MAX_i8 127
#define MIN_i16 (-32768)
#define MAX_i16 32767
#define MIN_i32 (-2147483647 - 1)
#define MAX_i32 2147483647
#define MIN_i64 (-9223372036854775807LL - 1)
#define MAX_i64 9223372036854775807LL
#define MIN_u8 0
#define MAX_u8 255
#define MIN_u16 0
#define MAX_u16 65535
#define MIN_u32 0U
#define MAX_u32 4294967295U
#define MIN_u64 0ULL
#define MAX_u64 18446744073709551615ULL
#define MAX_f32 3.40282346638528859812e+38F
#define MAX_f64 1.79769313486231570815e+308
#define TINY_f32 1.17549435082228750797e-38F
#define TINY_f64 2.22507385850720138309e-308
#define EPS_f32 1.1920928955078125e-7F
#define EPS_f64 2.220446049250313080847e-16
#define PI 3.14159265358979323846
#define SQRT_PI 1.77245385090551602730
#define LN2 0.69314718055994530942
#define LN10 2.30258509299404568402

/* Index counts elements and wraps around; Offset is its signed form. */
#if WIDE
typedef u64 Index;
typedef i64 Offset;
#else
typedef u32 Index;
typedef i32 Offset;
#endif
