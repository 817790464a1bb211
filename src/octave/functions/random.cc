// Random arrays.
#include "functions/creation.h"
#include "random/generator.h"

namespace gpuarray {

namespace {

octave_value_list distributed(const call &c, ga_distribution distribution) {
  const request asked(c);
  const ga_shape shape = size_arguments(asked.numbers);
  return wrap(
      make(ga_random, device(), generator_for(distribution), distribution, asked.type, &shape));
}

octave_value_list randi(const call &c) {
  const request asked(c);
  const octave_value_list &args = asked.numbers;
  require(!args.empty() && args(0).isnumeric() && (args(0).numel() == 1 || args(0).numel() == 2),
          "the bounds are not one or two numbers");
  const std::vector<int64_t> bounds = whole_numbers(args(0));
  const ga_shape shape = size_arguments(args.slice(1, args.length() - 1));
  return wrap(make(ga_random_integers, device(), generator_for(GA_UNIFORM),
                   bounds.size() == 2 ? bounds[0] : 1, bounds.back(), asked.type, &shape));
}

octave_value_list randperm(const call &c) {
  const request asked(c);
  const octave_value_list &args = asked.numbers;
  require(args.length() == 1 || args.length() == 2, "it takes one or two counts");
  return wrap(make(ga_random_permutation, device(), generator_for(GA_UNIFORM),
                   whole_number(args(0)), whole_number(args(args.length() - 1)),
                   ga_type_real(asked.type)));
}

// A parameter on the device asks for the result there, as the word "gpuArray" does.
octave_value_list from_family(const call &c, ga_family family) {
  octave_value_list args = c.args;
  const octave_idx_type last = args.length() - 1;
  if (is_gpu(args(0)) && !is_word(args(last), "gpuArray") &&
      !(last > 0 && is_word(args(last - 1), "like")))
    args.append(octave_value("gpuArray"));
  const request asked({c.name, args, c.nargout, c.original});
  const octave_value_list &numbers = asked.numbers;
  require(!numbers.empty() && !numbers(0).is_string(), "the parameter is not a number");
  const array parameters = to_array(numbers(0));
  const ga_shape shape = numbers.length() == 1
                             ? *ga_shape_of(parameters)
                             : size_arguments(numbers.slice(1, numbers.length() - 1));
  return wrap(make(ga_random_from_family, generator_for(family), family, parameters,
                   ga_type_real(asked.type), &shape));
}

void add_random(native_table &table) {
  table["rand"] = [](const call &c) { return distributed(c, GA_UNIFORM); };
  table["randn"] = [](const call &c) { return distributed(c, GA_NORMAL); };
  table["rande"] = [](const call &c) { return distributed(c, GA_EXPONENTIAL); };
  table["randg"] = [](const call &c) { return from_family(c, GA_GAMMA); };
  table["randp"] = [](const call &c) { return from_family(c, GA_POISSON); };
  table["randi"] = randi;
  table["randperm"] = randperm;
}

const family registered(add_random);

} // namespace

} // namespace gpuarray
