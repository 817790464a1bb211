#include "interop/mex_call.h"

#include "sparse/sparse_value.h"

#include <octave/error.h>
#include <octave/interpreter.h>
#include <octave/pt-eval.h>
#include <octave/stack-frame.h>

#include <algorithm>
#include <exception>
#include <string_view>

namespace gpuarray {

namespace {

const char *const lost_write = "gpuarray:mex:lost-write";

// The list of arguments, the mxArray, and the record of the input.
constexpr octave_idx_type references_of_a_call = 3;

// Searching a larger variable on every call could cost more than a backup.
constexpr int64_t most_values_for_a_quick_search = 256;

std::vector<mex_call *> open_calls;

frame running_frame() {
  return octave::interpreter::the_interpreter()->get_evaluator().get_current_stack_frame();
}

std::size_t hash_of(const octave_value &host) {
  const auto *bytes = static_cast<const char *>(host.get_rep().mex_get_data());
  const std::size_t count = host.issparse() ? host.nnz() : host.numel();
  const std::size_t size = !host.issparse()   ? ga_type_size(type_of_host(host))
                           : host.islogical() ? sizeof(bool)
                           : host.iscomplex() ? sizeof(Complex)
                                              : sizeof(double);
  return std::hash<std::string_view>()({bytes, count * size});
}

// A call ends inside a destructor, which cannot throw. CHECK runs as soon as Octave looks for
// signals, which is before the next statement at the latest.
void after_the_call(std::function<void()> check) {
  static auto *const checks = new std::vector<std::function<void()>>;
  static void (*next_hook)() = nullptr;
  auto run_checks = [] {
    octave_signal_hook = next_hook;
    const std::vector<std::function<void()>> due = std::exchange(*checks, {});
    if (octave_signal_hook)
      octave_signal_hook();
    for (const std::function<void()> &one : due)
      one();
  };
  if (checks->empty())
    next_hook = std::exchange(octave_signal_hook, +run_checks);
  checks->push_back(std::move(check));
  octave_signal_caught = true;
}

// Raises the error if VALUE, which lacks the write, then has more than so many holders.
void complain_if_held(const octave_value &value, octave_idx_type most, const std::string &message) {
  after_the_call([=] {
    if (value.get_count() - 1 > most)
      error_with_id(lost_write, "%s", message.c_str());
  });
}

void replace_data(const octave_value &value, array data) {
  const_cast<gpu_value &>(as_gpu(value)).set_data(std::move(data));
}

} // namespace

mex_call::mex_call() : m_frame(running_frame()) { open_calls.push_back(this); }

mex_call::~mex_call() {
  open_calls.erase(std::find(open_calls.begin(), open_calls.end(), this));
  if (device_if_open())
    ga_device_select(device());
  for (const input &given : m_inputs) {
    try {
      if (given.backup && exists(given.backup))
        end_device_loan(given);
      if (given.host_copy.is_defined() && hash_of(given.host_copy) != given.host_hash)
        deliver(given, given.host_copy.issparse() ? wrap(to_sparse(given.host_copy))
                                                  : wrap(upload(given.host_copy)));
    } catch (...) {
      after_the_call([failure = std::current_exception()] { std::rethrow_exception(failure); });
    }
  }
}

mex_call *mex_call::current() {
  const bool is_open = !open_calls.empty() && open_calls.back()->m_frame == running_frame();
  return is_open ? open_calls.back() : nullptr;
}

mex_call::input &mex_call::input_for(const gpu_value &value) {
  for (input &given : m_inputs)
    if (given.value.internal_rep() == &value)
      return given;
  input &fresh = m_inputs.emplace_back();
  fresh.value = octave_value(const_cast<gpu_value *>(&value), true);
  fresh.holders = std::max<octave_idx_type>(fresh.value.get_count() - references_of_a_call, 0);
  return fresh;
}

// Whether the value is a temporary, or one variable's alone. What is in a cell or a struct is
// counted once, however many copies of that there are.
bool mex_call::is_unshared(const input &given, int64_t most_values) const {
  const auto holders =
      given.holders <= 1 ? passed_holders(m_frame, given.value, most_values) : std::nullopt;
  if (!holders || holders->size() != static_cast<std::size_t>(given.holders))
    return false;
  return holders->empty() || (holders->front().kinds.empty() && holders->front().is_exact);
}

array mex_call::lend_on_device(const gpu_value &value) {
  input &given = input_for(value);
  if (given.lent)
    return given.lent;
  // A diagonal or permutation matrix lends only a full copy of itself.
  const bool is_own = !value.is_diag_matrix() && !value.is_perm_matrix() &&
                      is_unshared(given, most_values_for_a_quick_search);
  array lent = make(ga_lay_out, value.data());
  // A write to one input must not show in another.
  for (const input &other : m_inputs)
    if (other.backup && ga_shares_memory(other.lent, lent))
      replace_data(given.value, lent = copy_of(lent));
  if (ga_needs_backup(lent, is_own && lent == value.data()))
    given.backup = copy_of(lent);
  given.lent = std::move(lent);
  return given.lent;
}

bool mex_call::lend_kept(ga_array *kept) {
  for (const input &given : m_inputs)
    if (given.lent && ga_shares_memory(given.lent, kept))
      return false;
  if (!ga_is_seen_elsewhere(kept))
    return false;
  input given;
  given.lent = retained(kept);
  given.backup = copy_of(given.lent);
  m_inputs.push_back(given);
  return true;
}

void mex_call::lend_on_host(const gpu_value &value, const octave_value &copy) {
  input &given = input_for(value);
  given.host_copy = copy.is_diag_matrix() || copy.is_perm_matrix() ? copy.full_value() : copy;
  given.host_hash = hash_of(given.host_copy);
}

octave_value mex_call::host_copy_of(const gpu_value &value) const {
  for (const input &given : m_inputs)
    if (given.value.internal_rep() == &value)
      return given.host_copy;
  return {};
}

void mex_call::end_device_loan(const input &given) {
  array changed;
  try {
    bool differs = false;
    perform(ga_differs, given.lent, given.backup, &differs);
    if (!differs)
      return;
    changed = copy_of(given.lent);
    for (const octave_value &result : m_results)
      if (ga_shares_memory(as_gpu(result).data(), given.lent))
        replace_data(result, as_gpu(result).data() == given.lent ? changed
                                                                 : copy_of(as_gpu(result).data()));
  } catch (...) {
    (void)ga_restore(given.lent, given.backup); // The first failure is the one to report.
    throw;
  }
  perform(ga_restore, given.lent, given.backup);
  deliver(given, wrap(changed));
}

void mex_call::deliver(const input &given, const octave_value &changed) const {
  const std::string name = m_frame->function()->name();
  if (given.value.is_undefined())
    error_with_id(lost_write,
                  "%s: wrote to a gpuArray from an earlier call, which a variable still shares, so "
                  "the write was undone; keep a copy, from mxGPUCopyFromMxArray",
                  name.c_str());
  const std::vector<holder> holders =
      passed_holders(m_frame, given.value).value_or(std::vector<holder>());
  const bool is_alone = is_unshared(given, INT64_MAX) ||
                        (given.holders == 1 && holders.empty() && passes_handle_object(m_frame));
  if (is_alone && !changed.issparse()) {
    replace_data(given.value, as_gpu(changed).data());
    return;
  }
  // What came inside a cell or a struct was not in the list of arguments.
  const bool is_nested = !holders.empty() && !holders.front().kinds.empty();
  const octave_idx_type transient = given.value.get_count() - given.holders - is_nested;
  if (assign_to_passed(m_frame, given.value, changed))
    complain_if_held(given.value, given.value.get_count() - transient,
                     name + ": wrote to a gpuArray that other variables share, and returned the "
                            "input itself, which lacks the write; return mxDuplicateArray of it");
  else
    complain_if_held(given.value, 0,
                     name + ": wrote to a gpuArray that is shared, and which variable was meant "
                            "cannot be told, so the write was undone; pass a variable that has a "
                            "value of its own, as after x = gpuArray (x)");
}

} // namespace gpuarray
