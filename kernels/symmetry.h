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

FN void make_symmetric(const Params *p, T *data, Index i) {
  Index mirror = mirror_of(p, i);
  if (mirror > i)
    return;
  T value = data[mirror];
  value.im = mirror == i ? 0 : -value.im;
  data[i] = value;
}

FN b8 is_found(const Params *p, const T *data, Index i) {
  T own = data[i];
  if (VARIANT == GA_FIND_IMAGINARY)
    return own.im != 0;
  T other = data[mirror_of(p, i)];
  return own.re != other.re || own.im != -other.im;
}

KERNEL_OVER(worker, p->workers) {
  T *data = (T *)p->data;
  volatile b8 *flag = p->flag;
  if (VARIANT == GA_MAKE_SYMMETRIC) {
    for (Index i = *flag ? p->count : worker; i < (Index)p->count; i += p->workers)
      make_symmetric(p, data, i);
  } else if (worker == 0 || data[0].im == 0) { /* Else the first worker's find is enough. */
    for (Index i = worker; i < (Index)p->count && !*flag; i += p->workers)
      if (is_found(p, data, i))
        *flag = 1;
  }
}
