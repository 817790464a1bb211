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

/* An element, its mirror image, and the lines along the first dimension that they lie in. */
typedef struct {
  Index own, mirror, own_line, mirror_line;
} Pair;

FN Pair pair_of(const Params *p, Index i) {
  const Index length = p->lengths[0], mirror = mirror_of(p, i);
  Pair pair = {i, mirror, i / length, mirror / length};
  return pair;
}

#if COMPLEX
#define REAL_PART(z) (z).re
#define IMAGINARY_PART(z) (z).im

/* Where an element and its image are both in the half, the earlier one serves for both. */
FN void unfold(const Params *p, T *data, Pair at, b8 is_real) {
  const Index length = p->lengths[0], kept = length / 2 + 1;
  const Index own = at.own - at.own_line * length, mirror = at.mirror - at.mirror_line * length;
  const b8 is_own = own < kept && (mirror >= kept || at.own <= at.mirror);
  T value =
      ((const T *)p->half)[is_own ? at.own_line * kept + own : at.mirror_line * kept + mirror];
  value.im = is_real || at.mirror == at.own ? 0 : is_own ? value.im : -value.im;
  data[at.own] = value;
}

FN void make_symmetric(T *data, Pair at) {
  if (at.mirror > at.own)
    return;
  T value = data[at.mirror];
  value.im = at.mirror == at.own ? 0 : -value.im;
  data[at.own] = value;
}

#else
#define REAL_PART(x) (x)
#define IMAGINARY_PART(x) 0
#define unfold(p, data, at, is_real)
#define make_symmetric(data, at)
#endif

FN b8 is_found(const T *data, Pair at) {
  const T own = data[at.own], other = data[at.mirror];
  return REAL_PART(own) != REAL_PART(other) || IMAGINARY_PART(own) != -IMAGINARY_PART(other);
}

#ifdef KERNEL_OVER_RANGE
/* On the cpu device the workers are the elements. Along a run of them, images are neighbours too.
 */
KERNEL_OVER_RANGE(begin, end) {
  const Params own = *p;
  const Index inner = own.inner, period = inner > 1 ? inner : own.lengths[0];
  const b8 finds = VARIANT == GA_FIND_ASYMMETRY;
  T *data = (T *)own.data;
  for (Index count; begin < end; begin += count) {
    const b8 is_up = SHARED_READ((b8 *)own.flag);
    if (is_up && VARIANT != GA_UNFOLD)
      return;
    const Index position = (Index)begin % period;
    count = inner == 1 && position == 0 ? 1 : LESSER(LESSER(period - position, end - begin), 4096);
    Pair at = pair_of(&own, begin);
    /* The images of these come earlier, and have their own turn. */
    if (finds && at.mirror < at.own)
      continue;
    b8 found = 0;
    for (Index k = 0; k<count; k++, at.own++, at.mirror += inner> 1 ? 1 : -1) {
      if (finds)
        found |= is_found(data, at);
      else if (VARIANT == GA_UNFOLD)
        unfold(&own, data, at, !is_up);
      else
        make_symmetric(data, at);
    }
    if (found)
      SHARED_WRITE((b8 *)own.flag, 1);
  }
}
#else
/* General data shows what it is in its first elements, and then one worker's find is enough. */
FN b8 is_plain_to_see(const Params *p, const T *data) {
  const Index beside = p->inner, below = p->inner * (p->lengths[0] + 1);
  return is_found(data, pair_of(p, 0)) || is_found(data, pair_of(p, beside)) ||
         (below < (Index)p->count && is_found(data, pair_of(p, below)));
}

KERNEL_OVER(worker, p->workers) {
  T *data = (T *)p->data;
  volatile b8 *flag = p->flag;
  if (VARIANT == GA_UNFOLD) {
    unfold(p, data, pair_of(p, worker), !*p->flag);
  } else if (VARIANT == GA_MAKE_SYMMETRIC) {
    for (Index i = *flag ? p->count : worker; i < (Index)p->count; i += p->workers)
      make_symmetric(data, pair_of(p, i));
  } else if (is_plain_to_see(p, data)) {
    if (worker == 0)
      *flag = 1;
  } else {
    /* All workers read the one flag, so they do that seldom. */
    for (Index i = worker, done = 1; i < (Index)p->count; i += p->workers, done++) {
      const b8 has_found = is_found(data, pair_of(p, i));
      if ((has_found || done % 8 == 0) && *flag)
        return;
      if (has_found)
        *flag = 1;
    }
  }
}
#endif
