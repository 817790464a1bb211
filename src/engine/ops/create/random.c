/* Random arrays. An element depends on the seed and its own counter alone, so it is the same on
 * every device, however often and in whichever kernel it is computed. */
#include "array/tape.h"
#include "ops/core/formula.h"
#include "ops/create/interface.h"

#include <math.h>

typedef struct {
  ga_array *low, *high;
} random_bits;

static ga_array *joined(ga_formula *f, ga_array *const *halves) {
  return GA_TERM(f, multiply_add, ga_converted_term(f, GA_INT64, halves[0]),
                 ga_number_term(f, GA_INT64, 0x1p32L), ga_converted_term(f, GA_INT64, halves[1]));
}

/* 128 bits for each element. The high half of Philox's counter tells the parts of a complex number
 * apart. */
static random_bits draw(ga_formula *f, const ga_generator *generator, ga_shape shape, int part) {
  ga_array *const *lent = f->device->tape ? f->device->tape->generator : NULL;
  ga_array *counter = ga_counting_term(f, shape, generator->counter);
  if (lent)
    counter = GA_TERM(f, wrapping_plus, counter, joined(f, lent + 2));
  ga_array *stream = ga_number_term(f, GA_INT64, part);
  ga_array *key = lent ? joined(f, lent) : ga_number_term(f, GA_INT64, (int64_t)generator->seed);
  return (random_bits){GA_TERM(f, philox_low, counter, stream, key),
                       GA_TERM(f, philox_high, counter, stream, key)};
}

static void advance(ga_generator *generator, int64_t used) {
  generator->counter = (generator->counter + used) % GA_GENERATOR_PERIOD;
}

static ga_status conclude_draw(const ga_formula *f, ga_array *term, int64_t used,
                               ga_generator *generator, ga_array **result) {
  GA_TRY(ga_conclude(f, term, result));
  (*result)->facts.not_nan = true;
  advance(generator, used);
  return GA_OK;
}

static ga_array *distributed(ga_formula *f, ga_distribution distribution, ga_type type,
                             random_bits bits) {
  if (distribution == GA_NORMAL) {
    double deviation = ga_type_is_complex(type) ? sqrt(0.5) : 1;
    return GA_TERM(f, normal, ga_number_term(f, ga_type_real(type), deviation), bits.low,
                   bits.high);
  }
  return ga_term(f, distribution == GA_UNIFORM ? GA_ROW(uniform) : GA_ROW(exponential),
                 (ga_array *[]){ga_number_term(f, ga_type_real(type), 1), bits.low});
}

ga_status ga_random(ga_device *device, ga_generator *generator, ga_distribution distribution,
                    ga_type type, const ga_shape *shape, ga_array **result) {
  if (!ga_type_is_float(type))
    return ga_fail(GA_INVALID, "random numbers must be single or double, not %s",
                   ga_type_class(type));
  GA_TRY(ga_shape_check(shape));
  GA_LOCAL_FORMULA(f, device);
  ga_array *values = distributed(f, distribution, type, draw(f, generator, *shape, 0));
  if (ga_type_is_complex(type))
    values = GA_TERM(f, complex, values,
                     distributed(f, distribution, type, draw(f, generator, *shape, 1)));
  return conclude_draw(f, values, ga_shape_numel(shape), generator, result);
}

ga_status ga_random_from_family(ga_generator *generator, ga_family family, ga_array *parameters,
                                ga_type type, const ga_shape *shape, ga_array **result) {
  if (type != GA_SINGLE && type != GA_DOUBLE)
    return ga_fail(GA_INVALID, "these random numbers must be real single or double");
  GA_TRY(ga_shape_check(shape));
  GA_TRY(ga_settle(parameters));
  if (ga_is_complex(parameters))
    return ga_fail(GA_UNSUPPORTED, "the parameters are complex");
  if (parameters->numel != 1 && !ga_shape_equal(ga_shape_of(parameters), shape))
    return ga_fail(GA_INVALID, "mismatch in argument size");
  GA_LOCAL_FORMULA(f, parameters->device);
  ga_array *values = ga_term(f, family == GA_GAMMA ? GA_ROW(random_gamma) : GA_ROW(random_poisson),
                             (ga_array *[]){ga_converted_term(f, GA_DOUBLE, parameters),
                                            ga_counting_term(f, *shape, generator->counter),
                                            ga_number_term(f, GA_INT64, (int64_t)generator->seed)});
  GA_TRY(ga_conclude(f, ga_converted_term(f, type, values), result));
  advance(generator, ga_shape_numel(shape));
  return GA_OK;
}

/* OFFSETS, from 0, as numbers from LEAST to MOST. */
static ga_array *counted_from(ga_formula *f, ga_type type, int64_t least, int64_t most,
                              ga_array *offsets) {
  ga_array *whole = GA_TERM(f, multiply_add, offsets, ga_number_term(f, GA_INT64, 1),
                            ga_number_term(f, GA_INT64, least));
  ga_array *numbers = ga_converted_term(f, type, whole);
  if (numbers)
    numbers->facts = ga_facts_of_whole((double)least, (double)most);
  return numbers;
}

static bool holds_every_integer(ga_type type, int64_t least, int64_t most) {
  int64_t limit = (int64_t)1 << (ga_type_real(type) == GA_SINGLE ? 24 : 53);
  return type != GA_BOOL && least >= -limit && most <= limit &&
         ga_scalar_real(type, ga_scalar_make(type, least, 0)) == least &&
         ga_scalar_real(type, ga_scalar_make(type, most, 0)) == most;
}

ga_status ga_random_integers(ga_device *device, ga_generator *generator, int64_t least,
                             int64_t most, ga_type type, const ga_shape *shape, ga_array **result) {
  if (least > most)
    return ga_fail(GA_INVALID, "randi: require IMIN <= IMAX");
  if (!holds_every_integer(type, least, most))
    return ga_fail(GA_UNSUPPORTED, "randi: the bounds exceed the class %s", ga_type_class(type));
  GA_TRY(ga_shape_check(shape));
  GA_LOCAL_FORMULA(f, device);
  ga_array *count = ga_number_term(f, GA_INT64, most - least + 1);
  ga_array *parts[2] = {NULL, NULL};
  for (int part = 0; part <= ga_type_is_complex(type); part++) {
    random_bits bits = draw(f, generator, *shape, part);
    parts[part] =
        counted_from(f, type, least, most, GA_TERM(f, random_below, bits.low, bits.high, count));
  }
  return conclude_draw(f, parts[1] ? ga_term(f, GA_ROW(complex), parts) : parts[0],
                       ga_shape_numel(shape), generator, result);
}

ga_status ga_random_permutation(ga_device *device, ga_generator *generator, int64_t most,
                                int64_t count, ga_type type, ga_array **result) {
  if (count < 0 || count > most)
    return ga_fail(GA_INVALID, "randperm: M must be from 0 to N");
  if (ga_type_is_complex(type) || !holds_every_integer(type, 1, most))
    return ga_fail(GA_INVALID, "randperm: N exceeds the class %s", ga_type_class(type));
  GA_LOCAL_FORMULA(f, device);
  ga_array *places =
      GA_TERM(f, shuffled, ga_counting_term(f, ga_matrix_shape(1, count), 0),
              ga_number_term(f, GA_INT64, most), draw(f, generator, ga_matrix_shape(1, 1), 0).low);
  GA_TRY(conclude_draw(f, counted_from(f, type, 1, most, places), 1, generator, result));
  (*result)->repetition = GA_DISTINCT;
  return GA_OK;
}
