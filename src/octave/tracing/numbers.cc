#include "tracing/numbers.h"

// This brings mod and rem, whose own header has another name from Octave 11 on.
#include <octave/oct.h>

#include <cmath>

namespace gpuarray::freezing {

namespace {

#define GPUARRAY_OF_TWO(name, expression)                                                          \
  {                                                                                                \
    name, 2, [](double a, double b) -> double { return expression; }                               \
  }
#define GPUARRAY_OF_ONE(name, expression)                                                          \
  {                                                                                                \
    name, 1, [](double a, double /*b*/) -> double { return expression; }                           \
  }

const struct {
  const char *name;
  std::size_t count;
  number_operation run;
} operations[] = {
    GPUARRAY_OF_TWO("plus", a + b),
    GPUARRAY_OF_TWO("minus", a - b),
    GPUARRAY_OF_TWO("times", a *b),
    GPUARRAY_OF_TWO("mtimes", a *b),
    GPUARRAY_OF_TWO("rdivide", a / b),
    GPUARRAY_OF_TWO("mrdivide", a / b),
    GPUARRAY_OF_TWO("eq", a == b),
    GPUARRAY_OF_TWO("ne", a != b),
    GPUARRAY_OF_TWO("lt", a < b),
    GPUARRAY_OF_TWO("le", a <= b),
    GPUARRAY_OF_TWO("gt", a > b),
    GPUARRAY_OF_TWO("ge", a >= b),
    GPUARRAY_OF_TWO("mod", octave::math::mod(a, b)),
    GPUARRAY_OF_TWO("rem", octave::math::rem(a, b)),
    GPUARRAY_OF_ONE("real", a),
    GPUARRAY_OF_ONE("double", a),
    GPUARRAY_OF_ONE("abs", std::abs(a)),
    GPUARRAY_OF_ONE("floor", std::floor(a)),
    GPUARRAY_OF_ONE("ceil", std::ceil(a)),
    GPUARRAY_OF_ONE("sqrt", std::sqrt(a)),
    GPUARRAY_OF_ONE("exp", std::exp(a)),
    GPUARRAY_OF_ONE("sin", std::sin(a)),
    GPUARRAY_OF_ONE("cos", std::cos(a)),
};

#undef GPUARRAY_OF_TWO
#undef GPUARRAY_OF_ONE

} // namespace

number_operation number_operation_for(const std::string &name, std::size_t count) {
  for (const auto &each : operations)
    if (each.name == name && each.count == count)
      return each.run;
  return nullptr;
}

} // namespace gpuarray::freezing
