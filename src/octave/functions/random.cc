// Random arrays, from one generator that is apart from the host's.
#include "functions/creation.h"

#include <octave/error.h>
#include <octave/uint64NDArray.h>

namespace gpuarray {

namespace {

ga_generator generator = {0, 0};

octave_value_list distributed(const call &c, ga_distribution distribution) {
  const request asked(c);
  const ga_shape shape = size_arguments(asked.numbers);
  return wrap(make(ga_random, device(), &generator, distribution, asked.type, &shape));
}

octave_value_list randi(const call &c) {
  const request asked(c);
  const octave_value_list &args = asked.numbers;
  require(!args.empty() && args(0).isnumeric() && (args(0).numel() == 1 || args(0).numel() == 2),
          "the bounds are not one or two numbers");
  const std::vector<int64_t> bounds = whole_numbers(args(0));
  const ga_shape shape = size_arguments(args.slice(1, args.length() - 1));
  return wrap(make(ga_random_integers, device(), &generator, bounds.size() == 2 ? bounds[0] : 1,
                   bounds.back(), asked.type, &shape));
}

octave_value_list randperm(const call &c) {
  const request asked(c);
  const octave_value_list &args = asked.numbers;
  require(args.length() == 1 || args.length() == 2, "it takes one or two counts");
  return wrap(make(ga_random_permutation, device(), &generator, whole_number(args(0)),
                   whole_number(args(args.length() - 1)), ga_type_real(asked.type)));
}

void add_random(native_table &table) {
  table["rand"] = [](const call &c) { return distributed(c, GA_UNIFORM); };
  table["randn"] = [](const call &c) { return distributed(c, GA_NORMAL); };
  table["rande"] = [](const call &c) { return distributed(c, GA_EXPONENTIAL); };
  table["randi"] = randi;
  table["randperm"] = randperm;
}

const family registered(add_random);

} // namespace

ga_generator &random_generator() { return generator; }

octave_value_list generator_state(const call &c) {
  uint64NDArray state(dim_vector(1, 2));
  state(0) = generator.seed;
  state(1) = generator.counter;
  if (!c.args.empty()) {
    if (!c.args(0).is_uint64_type() || c.args(0).numel() != 2)
      error("gpurng: the state must be one that gpurng returned");
    const uint64NDArray wanted = c.args(0).uint64_array_value();
    generator = {wanted(0).value(), static_cast<int64_t>(wanted(1).value() % GA_GENERATOR_PERIOD)};
  }
  return ovl(state);
}

} // namespace gpuarray
