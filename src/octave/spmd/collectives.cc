// What all workers call together. An error in any of them is an error in all, so none is left
// waiting even if it is caught.
#include "spmd/functions.h"
#include "spmd/worker.h"
#include "value/value.h"

#include <octave/oct.h>

#include <octave/Cell.h>
#include <octave/interpreter.h>

#include <climits>

namespace gpuarray {

namespace {

enum trait { is_on_device, is_complex };
constexpr int everyone = -1;

// PREPARE reads the arguments, and describes the call in words that must be the same everywhere.
void agree(const call &c, const std::function<std::string()> &prepare, bool *traits = nullptr) {
  if (join_job(c).workers == 1) {
    prepare();
    return;
  }
  bool unused[GA_SPMD_TRAITS] = {};
  const auto announce = [&](const std::string &deed) {
    const ga_status status = ga_spmd_agree(deed.c_str(), traits ? traits : unused);
    if (status != GA_INVALID)
      or_end_job(c, [&] { check(status); });
    return status;
  };
  std::string deed;
  try {
    deed = "calls " + prepare();
  } catch (const octave::execution_exception &failure) {
    announce("failed with \"" + failure.message() + "\"");
    throw;
  }
  check_for(c, announce(deed));
}

int destination_argument(const call &c, int position) {
  return position < c.args.length() ? worker_argument(c, c.args(position), "DESTINATION")
                                    : everyone;
}

std::string words_for(int destination) {
  return destination == everyone ? "" : " for worker " + std::to_string(destination + 1);
}

bool is_for_this_worker(int destination) {
  return destination == everyone || destination == ga_spmd_locate().worker;
}

std::string element_class(const octave_value &value) {
  return is_gpu(value) ? ga_type_class(as_gpu(value).type()) : value.class_name();
}

// The root gives its MESSAGE, and gets nothing.
octave_value broadcast(int root, const parcel &message) {
  ga_message *travelling = message.get();
  check(ga_spmd_broadcast(root, &travelling));
  return message ? octave_value() : unpack(parcel(travelling));
}

using combiner = std::function<octave_value(const octave_value &, const octave_value &)>;

// A partial result, or the first error on the way to it.
class outcome {
public:
  explicit outcome(octave_value value) : m_value(std::move(value)) {}

  static outcome from_parts(const octave_value &parts) {
    const Cell cell = parts.cell_value();
    outcome result(cell(0));
    result.m_identifier = cell(1).string_value();
    result.m_failure = cell(2).string_value();
    return result;
  }

  void absorb(const outcome &later, const combiner &combine) {
    if (m_failure.empty() && !later.m_failure.empty())
      *this = later;
    attempt([&] { m_value = combine(m_value, later.m_value); });
  }

  parcel packed() {
    parcel message;
    attempt([&] { message = pack(parts(m_value)); });
    return message ? std::move(message) : packed_without_value();
  }

  parcel packed_without_value() const { return pack(parts(Matrix())); }

  const octave_value &value(const call &c) const {
    if (!m_failure.empty())
      error_with_id(m_identifier.c_str(), "%s: %s", c.name.c_str(), m_failure.c_str());
    return m_value;
  }

private:
  octave_value parts(const octave_value &value) const {
    return Cell(ovl(value, m_identifier, m_failure));
  }

  void attempt(const std::function<void()> &work) {
    try {
      if (m_failure.empty())
        work();
    } catch (const octave::execution_exception &failure) {
      octave::interpreter::the_interpreter()->recover_from_exception();
      m_identifier = failure.identifier();
      m_failure = failure.message().empty() ? "unspecified error" : failure.message();
    }
  }

  octave_value m_value;
  std::string m_identifier, m_failure;
};

void send_part(parcel message, int worker) {
  check(ga_spmd_send(message.release(), 1, &worker, GA_SPMD_COLLECTIVE_TAG));
  check(ga_spmd_finish_send());
}

outcome receive_part(const call &c, int worker) {
  ga_spmd_address from = {worker, GA_SPMD_COLLECTIVE_TAG};
  check(ga_spmd_await(&from));
  return outcome::from_parts(take_message(c, from));
}

// Neighbours combine their parts, in order, until worker 0 has the whole.
void combine_in_tree(const call &c, outcome &part, const combiner &combine) {
  const ga_spmd_place place = ga_spmd_locate();
  for (int step = 1; step < place.workers; step *= 2) {
    if (place.worker & step)
      return send_part(part.packed(), place.worker - step);
    if (place.worker + step < place.workers)
      part.absorb(receive_part(c, place.worker + step), combine);
  }
}

// Those who do not get the value still learn of an error.
void hand_out(const call &c, outcome &whole, int destination) {
  if (ga_spmd_locate().worker == 0) {
    parcel message = destination == 0 ? nullptr : whole.packed();
    broadcast(0, destination == everyone ? std::move(message) : whole.packed_without_value());
    if (destination > 0)
      send_part(std::move(message), destination);
    return;
  }
  whole = outcome::from_parts(broadcast(0, nullptr));
  if (destination == ga_spmd_locate().worker)
    whole = receive_part(c, 0);
}

octave_value reduce(const call &c, const octave_value &value, int destination,
                    const combiner &combine) {
  outcome result(value);
  if (ga_spmd_locate().workers > 1)
    or_end_job(c, [&] {
      combine_in_tree(c, result, combine);
      hand_out(c, result, destination);
    });
  const octave_value &whole = result.value(c);
  return is_for_this_worker(destination) ? whole : octave_value(Matrix());
}

template <typename Host> octave_value sum_on_host(const octave_value &value, ga_type type) {
  Host total = octave_value_extract<Host>(value);
  check(ga_spmd_sum(type, total.numel(), total.fortran_vec()));
  return total;
}

// MPI's own sum, for which all workers need the same type.
octave_value sum_floats(const octave_value &value, const bool *traits) {
  const bool is_single = value.is_single_type();
  if (traits[is_on_device]) {
    const array terms = to_array(
        traits[is_complex] && !value.iscomplex() ? call_function("complex", ovl(value))(0) : value);
    array total;
    check(ga_spmd_sum_array(terms, total.slot()));
    // A cast lets imaginary parts that cancel disappear.
    return wrap(make(ga_cast, total, ga_type_of(total)));
  }
  if (traits[is_complex])
    return is_single ? sum_on_host<FloatComplexNDArray>(value, GA_COMPLEX_SINGLE)
                     : sum_on_host<ComplexNDArray>(value, GA_COMPLEX_DOUBLE);
  return is_single ? sum_on_host<FloatNDArray>(value, GA_SINGLE)
                   : sum_on_host<NDArray>(value, GA_DOUBLE);
}

} // namespace

octave_value_list spmd_barrier(const call &c) {
  agree(c, [&] {
    check_count(c, 0, 0);
    return "spmdBarrier";
  });
  return {};
}

octave_value_list spmd_broadcast(const call &c) {
  const ga_spmd_place place = ga_spmd_locate();
  int source = 0;
  parcel message;
  agree(c, [&] {
    check_count(c, 1, 2);
    source = worker_argument(c, c.args(0), "SOURCE");
    if (source == place.worker && c.args.length() < 2)
      error_with_id("parallel:spmd:InvalidArgument",
                    "%s: worker %d is the SOURCE, but gives no value", c.name.c_str(), source + 1);
    if (source == place.worker && place.workers > 1)
      message = pack_for(c, c.args(1));
    return "spmdBroadcast from worker " + std::to_string(source + 1);
  });
  octave_value value;
  if (place.workers > 1)
    or_end_job(c, [&] { value = broadcast(source, message); });
  return ovl(source == place.worker ? c.args(1) : value);
}

octave_value_list spmd_plus(const call &c) {
  int destination = everyone;
  bool traits[GA_SPMD_TRAITS] = {};
  const auto prepare = [&] {
    check_count(c, 1, 2);
    const octave_value &value = c.args(0);
    destination = destination_argument(c, 1);
    if (!value.isnumeric() && !value.islogical() && !value.is_string())
      error_with_id("parallel:spmd:InvalidArgument", "%s: A must be an array of numbers, not a %s",
                    c.name.c_str(), value.class_name().c_str());
    traits[is_on_device] = is_gpu(value);
    traits[is_complex] = value.iscomplex();
    if (is_gpu(value) && !value.issparse())
      perform(ga_evaluate, as_gpu(value).data());
    return "spmdPlus" + words_for(destination) + " with a " + value.dims().str() +
           (value.issparse() ? " sparse " : " ") + element_class(value);
  };
  agree(c, prepare, traits);
  const octave_value &value = c.args(0);
  if (ga_spmd_locate().workers == 1 || !value.isfloat() || value.issparse())
    return ovl(reduce(c, value, destination, [](const octave_value &a, const octave_value &b) {
      return octave::binary_op(octave_value::op_add, a, b);
    }));
  octave_value total;
  or_end_job(c, [&] { total = sum_floats(value, traits); });
  return ovl(is_for_this_worker(destination) ? total : octave_value(Matrix()));
}

octave_value_list spmd_reduce(const call &c) {
  int destination = everyone;
  agree(c, [&] {
    check_count(c, 2, 3);
    if (!c.args(0).is_function_handle())
      error_with_id("parallel:spmd:InvalidArgument", "%s: FCN must be a function handle",
                    c.name.c_str());
    destination = destination_argument(c, 2);
    return "spmdReduce" + words_for(destination);
  });
  return ovl(reduce(c, c.args(1), destination, [&](const octave_value &a, const octave_value &b) {
    const octave_value_list results = call_function("feval", ovl(c.args(0), a, b));
    if (results.empty() || results(0).is_undefined())
      error("FCN returned no value");
    return results(0);
  }));
}

octave_value_list spmd_cat(const call &c) {
  int dim = 2;
  int destination = everyone;
  agree(c, [&] {
    check_count(c, 1, 3);
    if (c.args.length() > 1)
      dim = whole_argument(c, c.args(1), "DIM", 1, INT_MAX);
    destination = destination_argument(c, 2);
    return "spmdCat along dimension " + std::to_string(dim) + words_for(destination);
  });
  return ovl(reduce(c, c.args(0), destination, [&](const octave_value &a, const octave_value &b) {
    // A worker that has nothing to add may give [].
    if (a.dims().zero_by_zero() || b.dims().zero_by_zero())
      return a.dims().zero_by_zero() ? b : a;
    if (element_class(a) != element_class(b))
      error_with_id("parallel:spmd:Mismatch", "the workers' classes differ (%s and %s)",
                    element_class(a).c_str(), element_class(b).c_str());
    if (dim_vector joined = a.dims(); !joined.concat(b.dims(), dim - 1))
      error_with_id("parallel:spmd:Mismatch",
                    "the workers' sizes do not fit together along dimension %d (%s and %s)", dim,
                    a.dims().str().c_str(), b.dims().str().c_str());
    return call_function("cat", ovl(dim, a, b))(0);
  }));
}

} // namespace gpuarray
