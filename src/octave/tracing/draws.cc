// The tracer's random numbers. A replay takes them from the generators before its kernels, in the
// statements' order, and gives them back if it fails.
#include "dispatch/arguments.h"
#include "tracing/tracer.h"
#include "value/value.h"

namespace gpuarray::freezing {

namespace {

// Any other word sets or reads a state, or is an error.
bool describes_result(const traced &word) {
  ga_type unused = GA_DOUBLE;
  return word.place < 0 && word.value.rows() == 1 &&
         (is_word(word.value, "like") || is_word(word.value, "gpuArray") ||
          type_of_class(word.value.string_value(), unused));
}

// A kernel's numbers are doubles. These two are positive, so that all replays know the same of
// them.
void append_halves(octave_value_list &list, uint64_t bits) {
  const auto positive = [](uint64_t half) { return ((half - 1) & UINT32_MAX) + 1; };
  const uint64_t low = positive(bits);
  list.append(ovl(static_cast<double>(positive((bits - low) >> 32)), static_cast<double>(low)));
}

} // namespace

traced_list tracer::draw(const std::string &name, traced_list args, const operation &run) {
  const random_source source = *random_source_of(name);
  bool is_for_device = false;
  for (std::size_t k = 0; k < args.size(); k++) {
    const bool is_prototype = k > 0 && is_word(args[k - 1].value, "like");
    if (!args[k].is_whole() || (args[k].value.is_string() ? !describes_result(args[k])
                                                          : is_gpu(args[k].value) != is_prototype))
      throw untraceable{"this call of " + name};
    is_for_device |= is_prototype || is_word(args[k].value, "gpuArray");
  }
  if (!is_for_device)
    return m_writer.draw(source, args, run);
  if (source > random_source::exponential)
    throw untraceable{"a call of " + name};

  const auto distribution = static_cast<ga_distribution>(source);
  const auto used = std::make_shared<int64_t>(0);
  const traced_list halves = m_writer.draw(source, {}, [distribution, used](const auto &) {
    ga_generator &generator = *generator_for(distribution);
    octave_value_list numbers;
    append_halves(numbers, generator.seed);
    append_halves(numbers, static_cast<uint64_t>(generator.counter));
    generator.counter = (generator.counter + *used) % GA_GENERATOR_PERIOD;
    return numbers;
  });
  const spare_generator spare;
  traced_list results = m_writer.compute_with_generator(halves, std::move(args), run);
  *used = spare.used();
  spare.charge_own_generator();
  return results;
}

} // namespace gpuarray::freezing
