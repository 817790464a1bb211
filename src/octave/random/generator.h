// Where the device's random numbers come from. Until gpurng is called, each draw takes its key from
// the host's generator of that distribution. From then on the device has a generator of its own.
#ifndef GPUARRAY_OCTAVE_GENERATOR_H
#define GPUARRAY_OCTAVE_GENERATOR_H

#include "dispatch/overload.h"
#include "engine/ops/create/interface.h"

#include <octave/uint32NDArray.h>

#include <optional>
#include <string>
#include <vector>

namespace gpuarray {

// Each is good for one draw.
ga_generator *generator_for(ga_distribution distribution);
ga_generator *generator_for(ga_family family);

bool has_own_generator();

// The host's generators. The first three are in the order of ga_distribution.
enum class random_source { uniform, normal, exponential, gamma, poisson };

std::optional<random_source> random_source_of(const std::string &function);

// The states of some of the host's generators, and of the device's own.
class generator_states {
public:
  void save(random_source source); // Unless that has been saved.
  void restore() const;

private:
  struct host_state {
    random_source source;
    uint32NDArray state;
    double legacy_seed;
  };

  std::vector<host_state> m_saved;
  int64_t m_own_counter = 0;
};

// While one of these lives, the device's draws leave the generators alone. They are for a
// recording, which has its numbers from elsewhere.
class spare_generator {
public:
  spare_generator();
  spare_generator(const spare_generator &) = delete;
  ~spare_generator();

  int64_t used() const { return m_generator.counter; }
  void charge_own_generator() const;

private:
  ga_generator m_generator = {0, 0};
};

// With no argument, returns the seed, the stream and the counter as uint64. Sets them to an
// argument of that form; with the argument "host", follows the host's generators again.
octave_value_list generator_state(const call &c);

// Given a state, the name of a function and its arguments, returns the function's result and the
// state after it. The device's generator stays as it is.
octave_value_list draw_from_state(const call &c);

} // namespace gpuarray

#endif
