#include "random/generator.h"

#include "dispatch/compatibility.h"
#include "engine/spmd/interface.h"

#include <octave/error.h>
#include <octave/oct-rand.h>
#include <octave/uint64NDArray.h>
#include <octave/unwind-prot.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string>

namespace gpuarray {

namespace {

enum class choice { none, own, host };

struct {
  choice chosen = choice::none;
  uint64_t seed = 0, stream = 0;
  ga_generator generator = {0, 0};
} own;

struct host_generator {
  const char *distribution;
  double parameter; // Wide enough for every number to carry many bits.
  ga_generator latest;
};

// In the order of random_source.
host_generator host_generators[] = {{"uniform", 1, {}},
                                    {"normal", 1, {}},
                                    {"exponential", 1, {}},
                                    {"gamma", 1, {}},
                                    {"poisson", 1e7, {}}};

ga_generator *spare = nullptr;

host_generator &generator_of(random_source source) {
  return host_generators[static_cast<int>(source)];
}

// Octave's functions for numbers and seeds apply to its present distribution.
template <typename Run> auto with_distribution(const char *distribution, Run run) {
  const std::string previous = octave::rand::distribution();
  const octave::unwind_action back([&] { octave::rand::distribution(previous); });
  octave::rand::distribution(distribution);
  return run();
}

uint64_t bits_of(double number) {
  uint64_t bits = 0;
  std::memcpy(&bits, &number, sizeof bits);
  return bits;
}

// One to one, and keeps 0.
uint64_t scrambled(uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

// The workers of a job differ in the high bits of their streams, so one seed serves them all.
uint64_t key_of_stream(uint64_t seed, uint64_t stream) {
  return seed ^ scrambled(stream ^ static_cast<uint64_t>(ga_spmd_locate().worker) << 40);
}

// The host's generator advances, as it would have for a host array. That is what lets its state,
// saved and restored, stand for the device's too.
uint64_t draw_key(const host_generator &source) {
  constexpr int draws = 6;
  const Array<double> numbers = with_distribution(
      source.distribution, [&] { return octave::rand::vector(draws, source.parameter); });
  uint64_t key = 0;
  for (int k = 0; k < draws; k++)
    key = scrambled(key ^ bits_of(numbers(k)));
  return key;
}

// A seed that follows from the state of `rand`, and leaves it as it is.
uint64_t peek_seed() {
  generator_states before;
  before.save(random_source::uniform);
  const uint64_t key = draw_key(generator_of(random_source::uniform));
  before.restore();
  return scrambled(~key);
}

ga_generator *next_from(host_generator &source) {
  if (spare || has_own_generator())
    return spare ? spare : &own.generator;
  source.latest = {key_of_stream(draw_key(source), 0), 0};
  return &source.latest;
}

// Philox gives independent numbers for different keys, and each stream of a seed has another.
void use_own(uint64_t seed, uint64_t stream, uint64_t counter) {
  own = {choice::own,
         seed,
         stream,
         {key_of_stream(seed, stream), static_cast<int64_t>(counter % GA_GENERATOR_PERIOD)}};
}

uint64NDArray own_state() {
  uint64NDArray state(dim_vector(1, 3));
  state(0) = own.seed;
  state(1) = own.stream;
  state(2) = own.generator.counter;
  return state;
}

void use_state(const octave_value &state) {
  if (!state.is_uint64_type() || state.numel() != 3)
    error("gpurng: the state must be one that gpurng returned");
  const uint64NDArray wanted = state.uint64_array_value();
  use_own(wanted(0).value(), wanted(1).value(), wanted(2).value());
}

} // namespace

ga_generator *generator_for(ga_distribution distribution) {
  return next_from(host_generators[distribution]);
}

ga_generator *generator_for(ga_family family) {
  return next_from(
      generator_of(family == GA_GAMMA ? random_source::gamma : random_source::poisson));
}

bool has_own_generator() {
  return own.chosen == choice::none ? acts_like_matlab() : own.chosen == choice::own;
}

std::optional<random_source> random_source_of(const std::string &function) {
  static const std::pair<const char *, random_source> functions[] = {
      {"rand", random_source::uniform},      {"randi", random_source::uniform},
      {"randperm", random_source::uniform},  {"randn", random_source::normal},
      {"rande", random_source::exponential}, {"randg", random_source::gamma},
      {"randp", random_source::poisson}};
  for (const auto &[name, source] : functions)
    if (function == name)
      return source;
  return {};
}

void generator_states::save(random_source source) {
  m_own_counter = m_saved.empty() ? own.generator.counter : m_own_counter;
  const auto is_same = [source](const host_state &each) { return each.source == source; };
  if (std::any_of(m_saved.begin(), m_saved.end(), is_same))
    return;
  const char *distribution = generator_of(source).distribution;
  m_saved.push_back({source, octave::rand::state(distribution),
                     with_distribution(distribution, [] { return octave::rand::seed(); })});
}

// Setting either kind of state also chooses that kind of generator, so only one that has moved is
// set.
void generator_states::restore() const {
  for (const host_state &saved : m_saved) {
    const char *distribution = generator_of(saved.source).distribution;
    const uint32NDArray now = octave::rand::state(distribution);
    if (!std::equal(now.data(), now.data() + now.numel(), saved.state.data()))
      octave::rand::state(saved.state, distribution);
    with_distribution(distribution, [&] {
      const double seed = octave::rand::seed();
      if (bits_of(seed) != bits_of(saved.legacy_seed))
        octave::rand::seed(saved.legacy_seed);
    });
    own.generator.counter = m_own_counter;
  }
}

spare_generator::spare_generator() { spare = &m_generator; }
spare_generator::~spare_generator() { spare = nullptr; }

void spare_generator::charge_own_generator() const {
  if (has_own_generator())
    own.generator.counter = (own.generator.counter + used()) % GA_GENERATOR_PERIOD;
}

octave_value_list generator_state(const call &c) {
  if (c.args.empty()) {
    if (!has_own_generator())
      use_own(peek_seed(), 0, 0);
    return ovl(own_state());
  }
  if (c.args(0).is_string()) {
    own.chosen = choice::host;
    return {};
  }
  use_state(c.args(0));
  return {};
}

octave_value_list draw_from_state(const call &c) {
  if (c.args.length() < 2)
    error("__gpu_draw_from__: needs a state and a function");
  const octave::unwind_protect_var<decltype(own)> restore(own);
  use_state(c.args(0));
  const octave_value drawn =
      call_function(c.args(1).string_value(), c.args.slice(2, c.args.length() - 2))(0);
  return ovl(drawn, own_state());
}

} // namespace gpuarray
