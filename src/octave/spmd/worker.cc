#include "spmd/worker.h"

#include "value/signals.h"
#include "value/value.h"

#include <octave/error.h>

#include <cmath>

namespace gpuarray {

namespace {

bool is_whole(const octave_value &value) {
  return value.isnumeric() && value.isreal() && value.numel() == 1 &&
         std::trunc(value.double_value()) == value.double_value();
}

// A thread's objects are destroyed just before the exit handlers run, and the last of those to be
// added runs first.
struct membership {
  ~membership() { ga_spmd_leave_at_exit(); }
};

} // namespace

ga_spmd_place join_job(const call &c) {
  static bool has_joined = false;
  const ga_spmd_place place = ga_spmd_locate();
  if (place.workers == 1)
    return place;
  watch_signals();
  check_for(c, ga_spmd_join(has_joined ? 0 : gpu_count()));
  if (!std::exchange(has_joined, true)) {
    static thread_local const membership until_exit;
    // When one fails the launcher ends the rest, which would all write the same file at once.
    call_function("sigterm_dumps_octave_core", ovl(false), 0);
    if (device_if_open())
      check_for(c, ga_spmd_share_memory(device()));
  }
  return place;
}

void check_for(const call &c, ga_status status) {
  if (status == GA_INTERRUPTED)
    raise(status);
  if (status != GA_OK)
    error_with_id(status == GA_INVALID ? "parallel:spmd:Mismatch" : "parallel:spmd:Unavailable",
                  "%s: %s", c.name.c_str(), ga_error_message());
}

parcel pack_for(const call &c, const octave_value &value) {
  try {
    return pack(value);
  } catch (const octave::execution_exception &failure) {
    error_with_id(failure.identifier().c_str(), "%s: %s", c.name.c_str(),
                  failure.message().c_str());
  }
}

void or_end_job(const call &c, const std::function<void()> &work) {
  std::string reason;
  try {
    return work();
  } catch (const octave::execution_exception &failure) {
    reason = failure.message();
  } catch (const octave::interrupt_exception &) {
    reason = "interrupted";
  } catch (const std::bad_alloc &) {
    reason = "out of host memory";
  }
  ga_spmd_abort((c.name + ": " + reason).c_str());
}

octave_value take_message(const call &c, ga_spmd_address from) {
  octave_value value;
  or_end_job(c, [&] {
    ga_message *message = nullptr;
    check(ga_spmd_receive(from, &message));
    value = unpack(parcel(message));
  });
  return value;
}

void check_count(const call &c, int least, int most) {
  if (c.args.length() < least || c.args.length() > most)
    error_with_id("Octave:invalid-fun-call", "Invalid call to %s; see \"help %s\"", c.name.c_str(),
                  c.name.c_str());
}

int whole_argument(const call &c, const octave_value &value, const char *what, int least,
                   int most) {
  if (!is_whole(value) || value.double_value() < least || value.double_value() > most)
    error_with_id("parallel:spmd:InvalidArgument", "%s: %s must be a whole number from %d to %d",
                  c.name.c_str(), what, least, most);
  return static_cast<int>(value.double_value());
}

int worker_argument(const call &c, const octave_value &value, const char *what) {
  const int workers = ga_spmd_locate().workers;
  if (is_whole(value) && (value.double_value() < 1 || value.double_value() > workers))
    error_with_id("parallel:spmd:InvalidArgument", "%s: %s is worker %g, but the job has %s",
                  c.name.c_str(), what, value.double_value(),
                  workers == 1 ? "only worker 1"
                               : ("the workers 1 to " + std::to_string(workers)).c_str());
  return whole_argument(c, value, what, 1, workers) - 1;
}

} // namespace gpuarray
