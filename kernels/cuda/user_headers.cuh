/* Stands in for the host's and MATLAB's headers in a user's source, as NVRTC cannot read those. */
#ifndef GPUARRAY_USER_HEADERS
#define GPUARRAY_USER_HEADERS

typedef unsigned char uint8_t;
typedef unsigned short uint16_t;
typedef unsigned uint32_t;
typedef unsigned long long uint64_t, uintptr_t;
typedef long long intptr_t;

namespace std {
using ::int8_t, ::int16_t, ::int32_t, ::int64_t, ::intptr_t;
using ::uint8_t, ::uint16_t, ::uint32_t, ::uint64_t, ::uintptr_t;
} // namespace std

#define INT8_MIN SCHAR_MIN
#define INT8_MAX SCHAR_MAX
#define UINT8_MAX UCHAR_MAX
#define INT16_MIN SHRT_MIN
#define INT16_MAX SHRT_MAX
#define UINT16_MAX USHRT_MAX
#define INT32_MIN INT_MIN
#define INT32_MAX INT_MAX
#define UINT32_MAX UINT_MAX
#define INT64_MIN LLONG_MIN
#define INT64_MAX LLONG_MAX
#define UINT64_MAX ULLONG_MAX
#define SIZE_MAX ULONG_MAX
#define FLT_MIN 1.17549435082228750797e-38F
#define FLT_MAX 3.40282346638528859812e+38F
#define FLT_EPSILON 1.1920928955078125e-7F
#define DBL_MIN 2.22507385850720138309e-308
#define DBL_MAX 1.79769313486231570815e+308
#define DBL_EPSILON 2.220446049250313080847e-16
#define offsetof(type, member) ((size_t)__INTADDR__(&((type *)0)->member))

typedef signed char int8_T;
typedef unsigned char uint8_T, boolean_T;
typedef short int16_T;
typedef unsigned short uint16_T;
typedef int int32_T, int_T;
typedef unsigned uint32_T, uint_T;
typedef long int64_T, mwSignedIndex;
typedef unsigned long uint64_T, mwSize, mwIndex;
typedef float real32_T;
typedef double real64_T, real_T;
typedef bool mxLogical;

#endif
