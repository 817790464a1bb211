// Octave only notes SIGTERM and its kin, and acts between statements. So here they also count as
// Ctrl-C, which ends the engine's waits and loops.
#include "value/signals.h"

#include "value/engine_calls.h"

#include <octave/interpreter.h>
#include <octave/load-save.h>

#include <pthread.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <future>
#include <thread>

namespace gpuarray {

namespace {

// Octave writes the variables to a file as it ends. The device has this long to finish them.
constexpr std::chrono::seconds grace(2);

enum class request { none, arriving, arrived };
std::atomic<request> request_to_end(request::none);

void (*octaves_handlers[NSIG])(int);
void (*octaves_hook)();

// This may run on any thread.
void note_request(int signal) {
  request_to_end = request::arriving;
  octave_interrupt_state = 1;
  octaves_handlers[signal](signal);
  request_to_end = request::arrived;
}

void finish_or_abandon_device() {
  std::promise<void> finished;
  std::thread timer([done = finished.get_future()] {
    if (done.wait_for(grace) == std::future_status::timeout)
      octave_interrupt_state = 1;
  });
  const bool saves_variables =
      octave::interpreter::the_interpreter()->get_load_save_system().crash_dumps_octave_core();
  const ga_status status = (saves_variables ? ga_device_finish : ga_device_wait)(device());
  finished.set_value();
  timer.join();
  if (status != GA_OK)
    abandon_device();
}

void respond_to_signals() {
  while (request_to_end == request::arriving)
    std::this_thread::yield();
  if (request_to_end.exchange(request::none) == request::arrived) {
    octave_interrupt_state = 0;
    if (device_if_open())
      finish_or_abandon_device();
    octave_interrupt_state = 0;
  }
  if (octaves_hook)
    octaves_hook();
}

} // namespace

void watch_signals() {
  static bool is_watching = false;
  if (std::exchange(is_watching, true))
    return;
  // An int, which newer versions of Octave wrap in std::atomic.
  static_assert(sizeof octave_interrupt_state == sizeof(int));
  ga_watch_interrupts(reinterpret_cast<const volatile int *>(&octave_interrupt_state));
  octaves_hook = std::exchange(octave_signal_hook, respond_to_signals);
  for (const int signal : {SIGTERM, SIGHUP, SIGQUIT}) {
    struct sigaction action = {};
    if (sigaction(signal, nullptr, &action) != 0 || (action.sa_flags & SA_SIGINFO) != 0 ||
        action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN)
      continue;
    octaves_handlers[signal] = std::exchange(action.sa_handler, note_request);
    sigaction(signal, &action, nullptr);
    // Otherwise it goes to a thread of Octave's that waits for it, and no handler runs.
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal);
    pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  }
}

} // namespace gpuarray
