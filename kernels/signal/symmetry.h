/* The ga_symmetry_task VARIANT, for mirror images in RANK dimensions. Every worker stops once the
 * flag is up, so general complex data is not read through. */
FN Index mirror_of(const Params *p, Index i) {
  Index stride = p->inner, rest = i / stride, mirror = i;
  UNROLLED
  for (int k = 0; k < RANK; k++) {
    Index length = p->lengths[k], position = rest % length;
    if (position != 0)
      mirror += (length - 2 * position) * stride;
    rest /= length;
    stride *= length;
  }
  return mirror;
}

#if COMPLEX
#define REAL_PART(z) (z).re
#define IMAGINARY_PART(z) (z).im

/* Where an element and its image are both in the half, the earlier one serves for both. */
FN void unfold(const Params *p, T *data, Index i, b8 is_real) {
  const Index length = p->lengths[0], kept = length / 2 + 1, mirror = mirror_of(p, i);

  const b8 is_own = i % length < kept && (mirror % length >= kept || i <= mirror);
  const Index source = is_own ? i : mirror;
  T value = ((const T *)p->half)[source / length * kept + source % length];
  value.im = is_real || mirror == i ? 0 : is_own ? value.im : -value.im;
  data[i] = value;
}

FN void make_symmetric(const Params *p, T *data, Index i) {
  Index mirror = mirror_of(p, i);
  if (mirror > i)
    return;
  T value = data[mirror];
  value.im = mirror == i ? 0 : -value.im;
  data[i] = value;
}

#else
#define REAL_PART(x) (x)
#define IMAGINARY_PART(x) 0
#define unfold(p, data, i, is_real)
#define make_symmetric(p, data, i)
#endif

FN b8 is_found(const Params *p, const T *data, Index i) {
  T own = data[i];
  if (VARIANT == GA_FIND_IMAGINARY)
    return IMAGINARY_PART(own) != 0;
  T other = data[mirror_of(p, i)];
  return REAL_PART(own) != REAL_PART(other) || IMAGINARY_PART(own) != -IMAGINARY_PART(other);
}

KERNEL_OVER(worker, p->workers) {
  T *data = (T *)p->data;
  volatile b8 *flag = p->flag;
  if (VARIANT == GA_UNFOLD) {
    unfold(p, data, worker, !*p->flag);
  } else if (VARIANT == GA_MAKE_SYMMETRIC) {
    for (Index i = *flag ? p->count : worker; i < (Index)p->count; i += p->workers)
      make_symmetric(p, data, i);
  } else if (worker == 0 ||
             IMAGINARY_PART(data[0]) == 0) { /* Else the first worker's find is enough. */
    for (Index i = worker; i < (Index)p->count && !*flag; i += p->workers)
      if (is_found(p, data, i))
        *flag = 1;
  }
}
