/* Structs whose layouts are compared with the compiler's: all that the kernel takes. */
#include <stdint.h>

#define SIDE (1 << 1)
const int rows = SIDE * 2 - 1;
enum Mode { SLOW, FAST = 4, MODES };
enum class Small : unsigned char { a, b };

typedef struct Padded Padded;
struct Padded {
  char tag;
  double weight;
  short count, spare[rows];
  bool flag;
};

typedef struct {
  float3 position;
  float4 colour;
  char c;
  float2 z;
  uchar3 rgb;
  double2 w;
  short2 pair;
  dim3 extent;
  double3 velocity;
} Vectors;

struct __align__(32) Aligned {
  int8_t first;
  alignas(8) char second;
  char third __attribute__((aligned(4)));
  alignas(double) char fourth[sizeof(int) > 2 ? 3 : 5];
};

struct __attribute__((packed)) Packed {
  char first;
  int second;
};

#pragma pack(push, 2)
struct Squeezed {
  char first;
  double second;
};
#pragma pack(pop)

namespace geometry {
template <typename T, int Count = 3> struct Point {
  static constexpr int rank = Count;
  T along[rank];
  __device__ T operator[](int k) const { return along[k]; }
};

class Shape {
public:
  using Corner = Point<short>;
  struct Flags {
    bool hidden;
    Small size;
  } flags;
  __device__ Shape() : sides{0}, mode(SLOW) {}
  __device__ int area() const { return sides > 2 ? sides * sides : 0; }
  static int made;
  Corner corners[2][MODES];
  unsigned long sides = 3;
  Mode mode;
  Point<Point<double, 1>, 2> bounds;
};
} // namespace geometry

using namespace geometry;

struct Linked {
  char first;
  const float *in, scale;
  Linked *next;
  cudaTextureObject_t texture;
  struct Padded inner[2];
};

__align__(16) struct Preceded { char first; };

struct Empty {};

extern "C" __global__ void takes_all(Padded, Vectors, Aligned, Packed, Squeezed, Shape, Linked,
                                     Empty, Preceded) {}
