/* What the generated part of a fused kernel is written with.
 *
 * Elements are numbered in column-major order and handled in groups of LANES, each of which starts
 * at a multiple of LANES. The generated part gives the skeleton
 *
 *   Loaded fetch (p, i)         the loads of the group that starts at element i;
 *   Values evaluate (p, i, &in) its arithmetic and stores, giving .value[lane] and .keep[lane].
 */
#include "geometry.h"
#include "types.h"

typedef union {
  void *pointer;
  b8 as_b8;
  i8 as_i8;
  i16 as_i16;
  i32 as_i32;
  i64 as_i64;
  u8 as_u8;
  u16 as_u16;
  u32 as_u32;
  u64 as_u64;
  f32 as_f32;
  f64 as_f64;
  c32 as_c32;
} Slot;

typedef struct {
  ga_geometry g;
  Slot a[SLOTS];
} Params;

/* Division by a run-time constant, as a multiplication: the slots hold the divisor, its scaled
 * reciprocal and a shift. */
FN Index quotient(Index i, const Slot *divisor) {
#if WIDE
  return high_product_u64(i, divisor[1].as_u64) >> divisor[2].as_i32;
#else
  return high_product_u32(i, divisor[1].as_u32) >> divisor[2].as_i32;
#endif
}

FN Index modulo(Index i, const Slot *divisor) {
  return i - quotient(i, divisor) * (Index)divisor[0].as_u64;
}

/* Only the last group of a RAGGED kernel lacks some lanes. */
#define HAS_LANE(lane) (!RAGGED || i + (lane) < (Index)p->g.count)
#define EACH_LANE(lane)                                                                            \
  UNROLLED                                                                                         \
  for (int lane = 0; lane < LANES; lane++)                                                         \
    if (lane == 0 || HAS_LANE(lane))

#define DEFINE_PACK(T)                                                                             \
  typedef struct ALIGNED(LANES * sizeof(T) < 16 ? LANES * sizeof(T) : 16) {                        \
    T at[LANES];                                                                                   \
  } Pack_##T

#define ELEMENT(T, slot, place, lane) ((T *)p->a[slot].pointer)[(Offset)place(p, i, lane)]
#define LOAD_LANES(pack, T, slot, place)                                                           \
  EACH_LANE (lane)                                                                                 \
  pack.at[lane] = ELEMENT(T, slot, place, lane)
#define STORE_LANES(pack, T, slot, place)                                                          \
  EACH_LANE (lane)                                                                                 \
  ELEMENT(T, slot, place, lane) = pack.at[lane]

#define LOAD_PACKED(pack, T, slot, place)                                                          \
  if (HAS_LANE(LANES - 1))                                                                         \
    pack = *(const Pack_##T *)&ELEMENT(T, slot, place, 0);                                         \
  else                                                                                             \
    LOAD_LANES(pack, T, slot, place)

#define STORE_PACKED(pack, T, slot, place)                                                         \
  if (HAS_LANE(LANES - 1))                                                                         \
    *(Pack_##T *)&ELEMENT(T, slot, place, 0) = pack;                                               \
  else                                                                                             \
    STORE_LANES(pack, T, slot, place)

#define PUT(place, value) (*(place) = (value))

/* Reading first spares the flag's cache line a write from every thread. */
FN void raise_flag(const Params *p, int flag) {
  if (!p->g.flags[flag])
    p->g.flags[flag] = 1;
}
