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

// In the orders of ga_distribution and ga_family.
host_generator of_distributions[] = {{"uniform", 1, {}}, {"normal", 1, {}}, {"exponential", 1, {}}};
host_generator of_families[] = {{"gamma", 1, {}}, {"poisson", 1e7, {}}};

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
  const std::string previous = octave::rand::distribution();
  octave::rand::distribution(source.distribution);
  const Array<double> numbers = octave::rand::vector(draws, source.parameter);
  octave::rand::distribution(previous);
  uint64_t key = 0;
  for (int k = 0; k < draws; k++) {
    uint64_t bits = 0;
    std::memcpy(&bits, numbers.data() + k, sizeof bits);
    key = scrambled(key ^ bits);
  }
  return key;
}

// A seed that follows from the state of `rand`, and leaves it as it is.
uint64_t peek_seed() {
  const uint32NDArray before = octave::rand::state("uniform");
  const double legacy_before = octave::rand::seed();
  const uint64_t key = draw_key(of_distributions[GA_UNIFORM]);
  const uint32NDArray after = octave::rand::state("uniform");
  if (std::equal(before.data(), before.data() + before.numel(), after.data()))
    octave::rand::seed(legacy_before);
  else
    octave::rand::state(before, "uniform");
  return scrambled(~key);
}

ga_generator *next_from(host_generator &source) {
  if (has_own_generator())
    return &own.generator;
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
  return next_from(of_distributions[distribution]);
}

ga_generator *generator_for(ga_family family) { return next_from(of_families[family]); }

bool has_own_generator() {
  return own.chosen == choice::none ? acts_like_matlab() : own.chosen == choice::own;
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
