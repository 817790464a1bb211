/* Samples a texture of T in RANK dimensions, at coordinates of the type Coordinate. The results are
 * PARTS numbers of the type Out each. With HARDWARE, the texture unit filters inside the array. */

/* Where a coordinate falls along one dimension: between two elements, or -1 for the border. */
typedef struct {
  i64 lower, upper;
  Coordinate fraction;
} Cell;

FN i64 addressed(i64 position, i64 extent) {
  if (position >= 0 && position < extent)
    return position;
  if (CLAMP || BORDER)
    return BORDER ? -1 : position < 0 ? 0 : extent - 1;
  i64 period = MIRROR ? 2 * extent : extent;
  position = (position % period + period) % period;
  return position < extent ? position : period - 1 - position;
}

/* False if the coordinate names no place. */
FN b8 locate(Coordinate x, i64 extent, Cell *cell) {
  if (x != x || (!CLAMP && !BORDER && x - x != 0))
    return 0;
  if (x < -1e15F || x > 1e15F)
    x = CLAMP || BORDER ? (x < 0 ? -1e15F : 1e15F) : LIBM(fmod)((f64)x, 2.0 * extent);
  i64 below = (i64)x;
  below -= (Coordinate)below > x;
  cell->fraction = x - (Coordinate)below;
  cell->lower = addressed(below - 1 + (!LINEAR && cell->fraction >= 0.5F), extent);
  cell->upper = addressed(below, extent);
  /* One element is not blended with itself, which would round. */
  if (cell->upper == cell->lower)
    cell->fraction = 0;
  return 1;
}

/* Bit k of CORNER chooses the upper element along dimension k. */
FN Out element(const Params *p, const Cell *cells, int corner, int part) {
  i64 offset = 0;
  UNROLLED
  for (int k = RANK - 1; k >= 0; k--) {
    i64 position = corner >> k & 1 ? cells[k].upper : cells[k].lower;
    if (BORDER && position < 0)
      return 0;
    offset = offset * p->extents[k] + position;
  }
  return ((const T *)p->data)[offset * PARTS + part];
}

/* An element of weight zero does not count, even if it is not finite. */
FN Out blend(const Params *p, const Cell *cells, int part) {
  Out values[1 << RANK];
  UNROLLED
  for (int corner = 0; corner < 1 << RANK; corner++)
    values[corner] = element(p, cells, corner, part);
  UNROLLED
  for (int k = 0; k < RANK; k++) {
    Out weight = (Out)cells[k].fraction;
    UNROLLED
    for (int pair = 0; pair < 1 << (RANK - 1 - k); pair++) {
      Out lower = values[2 * pair], upper = values[2 * pair + 1];
      values[pair] = weight == 0 ? lower : (1 - weight) * lower + weight * upper;
    }
  }
  return values[0];
}

#if HARDWARE
FN b8 filter_in_hardware(const Params *p, const Cell *cells, f32 *result) {
  f32 at[3];
  b8 is_inside = 1, is_between = 0;
  UNROLLED
  for (int k = 0; k < RANK; k++) {
    is_inside &=
        cells[k].lower >= 0 && (cells[k].fraction == 0 || cells[k].upper == cells[k].lower + 1);
    is_between |= cells[k].fraction != 0;
    at[k] = (f32)cells[k].lower + ((f32)cells[k].fraction + 0.5F);
  }
  if (!is_inside || !is_between)
    return 0;
  *(TEXEL *)result = RANK == 1   ? tex1D<TEXEL>(p->object, at[0])
                     : RANK == 2 ? tex2D<TEXEL>(p->object, at[0], at[1])
                                 : tex3D<TEXEL>(p->object, at[0], at[1], at[2]);
  return 1;
}
#endif

KERNEL_OVER(item, p->count) {
  Out *result = (Out *)p->result + item * PARTS;
  Cell cells[RANK];
  b8 has_place = 1;
  UNROLLED
  for (int k = 0; k < RANK; k++)
    has_place &= locate(((const Coordinate *)p->coordinates[k])[item * p->steps[k]], p->extents[k],
                        &cells[k]);
#if HARDWARE
  if (has_place && filter_in_hardware(p, cells, result))
    return;
#endif
  UNROLLED
  for (int part = 0; part < PARTS; part++)
    result[part] = !has_place ? (part == 0 ? NOWHERE : 0)
                   : LINEAR   ? blend(p, cells, part)
                              : element(p, cells, 0, part);
}
