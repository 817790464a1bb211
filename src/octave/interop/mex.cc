// gpuarray_mex.h, and the parts of gpu/mxGPUArray.h that look inside an mxArray. Those headers are
// not included, as mex.h hides that class.
#include "engine/interop/interface.h"
#include "interop/mex_call.h"
#include "interop/old_libraries.h"
#include "interop/sharing.h"
#include "sparse/sparse_value.h"

#include <octave/interpreter.h>
#include <octave/mxarray.h>
#include <octave/ov-mex-fcn.h>
#include <octave/pt-eval.h>

#include "interop/mex_services.h"

#include <dlfcn.h>
#include <pthread.h>

namespace gpuarray {

namespace {

// From Octave 10 on these are in a library that only MEX files load.
template <typename Function> Function *mex_function(const char *name) {
  void *found = dlsym(RTLD_DEFAULT, name);
  if (!found)
    error("gpuarray: %s is not loaded; this interface is for MEX files", name);
  return reinterpret_cast<Function *>(found);
}

mxArray *call_from_mex(const char *name, const mxArray *argument) {
  using call_type = int(int, mxArray **, int, const mxArray **, const char *);
  mxArray *result = nullptr;
  if (mex_function<call_type>("mexCallMATLAB")(1, &result, argument ? 1 : 0, &argument, name) != 0)
    error("gpuarray: the call of %s failed", name);
  return result;
}

// Only what a call returns becomes an mxArray that Octave frees in time.
octave_value *handed_over = nullptr;

const pthread_t octaves_thread = pthread_self();

mxArray *hand_over(octave_value value) {
  const octave::unwind_protect_var<octave_value *> meanwhile(handed_over, &value);
  return call_from_mex("__gpu_handed_over__", nullptr);
}

// Asking any other kind of mxArray for its value can take its memory away.
octave_value gpu_array_in(const mxArray *value) {
  const octave_value held =
      value && value->is_octave_value() ? value->as_octave_value() : octave_value();
  return is_gpu(held) ? held : octave_value();
}

const octave_mex_function *running_mex_function() {
  return dynamic_cast<const octave_mex_function *>(
      octave::interpreter::the_interpreter()->get_evaluator().current_function());
}

bool caller_declares(const char *symbol) {
  return running_mex_function() && address_in(running_mex_function()->get_shlib(), symbol);
}

ga_device *device_for_caller() {
  if (running_mex_function() && ga_keeps_outdated_code(running_mex_function()->mex_fcn_ptr()))
    error_with_id("gpuarray:mex:outdated",
                  "%s: the MEX file has been built again, but its old code stays loaded for the "
                  "deleters of some gpuArrays; clear those and the function, or build with mexcuda",
                  running_function().c_str());
  if (!ga_device_describe(device())->is_gpu && !caller_declares("ga_mex_accepts_cpu_device"))
    error_with_id("parallel:gpu:device:Unavailable",
                  "%s: this MEX file needs a GPU, but gpuArrays are on the cpu device",
                  running_function().c_str());
  return device();
}

// What is handed over lasts until the call ends.
mex_call *running_mex_call() {
  if (!running_mex_function() || mex_call::current())
    return mex_call::current();
  const auto fresh = std::make_shared<mex_call>();
  hand_over(octave_value(new keeping_number(nullptr, fresh)));
  return fresh.get();
}

} // namespace

// A MEX file that asks for host data gets a copy.
mxArray *gpu_value::as_mxArray(bool interleaved) const {
  const octave_value known =
      mex_call::current() ? mex_call::current()->host_copy_of(*this) : octave_value();
  return (known.is_defined() ? known : host_copy()).as_mxArray(interleaved);
}

const void *gpu_value::mex_get_data() const {
  mex_call *running = running_mex_call();
  if (!running)
    return nullptr;
  if (running->host_copy_of(*this).is_undefined())
    running->lend_on_host(*this, host_copy());
  return running->host_copy_of(*this).get_rep().mex_get_data();
}

const octave_idx_type *gpu_value::mex_get_ir() const {
  return issparse() && mex_get_data() ? mex_call::current()->host_copy_of(*this).mex_get_ir()
                                      : nullptr;
}

const octave_idx_type *gpu_value::mex_get_jc() const {
  return issparse() && mex_get_data() ? mex_call::current()->host_copy_of(*this).mex_get_jc()
                                      : nullptr;
}

void install_mex_interface(octave::interpreter &interpreter) {
  add_internal(interpreter, "__gpu_handed_over__",
               [](const call &) { return handed_over ? ovl(*handed_over) : ovl(); });
  add_internal(interpreter, "__gpu_retire_mex__", [](const call &c) {
    return ovl(c.args.length() == 1 && retire_old_library(c.args(0).string_value()));
  });
}

extern "C" {

void ga_mex_fail(const char *message) {
  error_with_id("parallel:gpu:array:InvalidInput", "%s: %s", running_function().c_str(), message);
}

void ga_mex_check(ga_status status) {
  if (status == GA_INVALID || status == GA_UNSUPPORTED)
    ga_mex_fail(ga_error_message());
  check(status);
}

ga_device *ga_mex_device() { return device_for_caller(); }

ga_array *ga_mex_array(const mxArray *value) {
  device_for_caller();
  if (!value)
    ga_mex_fail("the mxArray is null");
  octave_value held = gpu_array_in(value);
  if (held.is_undefined()) {
    mxArray *uploaded = call_from_mex("gpuArray", value);
    held = gpu_array_in(uploaded);
    mex_function<void(mxArray *)>("mxDestroyArray")(uploaded);
  }
  if (held.is_undefined())
    ga_mex_fail("the value must be a numeric or logical array");
  if (held.issparse())
    ga_mex_fail("the array is sparse, but a full one is needed");
  return ga_retain(as_gpu(held).data());
}

mxArray *ga_mex_value(ga_array *taken) {
  array data;
  *data.slot() = taken;
  const octave_value result = window_on(data);
  if (mex_call::current())
    mex_call::current()->note_result(result);
  return hand_over(result);
}

ga_array *ga_mex_input(const mxArray *value) {
  ga_release(ga_mex_array(value)); // For its errors.
  const gpu_value &input = as_gpu(gpu_array_in(value));
  mex_call *running = caller_declares("ga_mex_only_reads_inputs") ? nullptr : running_mex_call();
  return ga_retain(running ? running->lend_on_device(input) : make(ga_lay_out, input.data()));
}

bool ga_mex_watch_kept(ga_array *kept) {
  mex_call *running = caller_declares("ga_mex_only_reads_inputs") ? nullptr : running_mex_call();
  return running && running->lend_kept(kept);
}

mxArray *ga_mex_gathered(ga_array *data) { return hand_over(download(data)); }

mxArray *ga_mex_duplicate(const mxArray *value) {
  const octave_value held = gpu_array_in(value);
  if (held.is_undefined() ||
      (mex_call::current() && mex_call::current()->host_copy_of(as_gpu(held)).is_defined()))
    return mex_function<mxArray *(const mxArray *)>("mxDuplicateArray")(value);
  return hand_over(held.issparse() ? held : wrap(copy_of(as_gpu(held).data())));
}

bool ga_mex_is_sparse(const mxArray *value) { return value && value->is_sparse(); }

ga_sparse *ga_mex_sparse(const mxArray *value) {
  device_for_caller();
  const octave_value held = gpu_array_in(value);
  return ga_sparse_retain(
      to_sparse(held.is_defined() ? held : gpu_array_in(call_from_mex("gpuArray", value))).get());
}

mxArray *ga_mex_sparse_value(ga_sparse *matrix, bool is_for_host) {
  const octave_value value = wrap(sparse(ga_sparse_retain(matrix), ga_sparse_release));
  return hand_over(is_for_host ? to_host(value) : value);
}

// A write to a gpuArray needs no preparation. Assigning to a host array makes its data its own.
void ga_mex_unshare(mxArray *value) {
  constexpr octave_idx_type references_of_one_variable = 4; // With the call's two, and this one.
  if (!value->is_octave_value() || gpu_array_in(value).is_defined())
    return;
  const octave_value held = value->as_octave_value();
  if (held.get_count() > references_of_one_variable || !can_upload(held) || held.is_range())
    ga_mex_fail("mxUnshareArray cannot part this host array from its copies; pass a gpuArray, or a "
                "variable that has been assigned to, as by x(1) = x(1)");
  if (held.numel() > 1)
    held.internal_rep()->subsasgn("(", {ovl(1)}, held.fast_elem_extract(0));
}

void ga_mex_before_reset() {
  ga_mex_end_loans();
  if (device_if_open())
    close_device(ga_device_describe(device())->index);
}

// The end of the call selects the package's GPU again.
void ga_mex_before_selecting() {
  if (pthread_equal(pthread_self(), octaves_thread) && device_if_open())
    running_mex_call();
}

void *ga_mex_allocate(size_t bytes) { return mex_function<void *(size_t)>("mxMalloc")(bytes); }

int mxInitGPU() {
  try {
    device_for_caller();
    return 0;
  } catch (const octave::execution_exception &failure) {
    octave::interpreter::the_interpreter()->recover_from_exception();
    warning_with_id("parallel:gpu:device:Unavailable", "%s", failure.message().c_str());
    return 1;
  }
}

int mxIsGPUArray(const mxArray *value) { return gpu_array_in(value).is_defined(); }

int mxGPUIsValidGPUData(const mxArray *value) {
  const octave_value held = gpu_array_in(value);
  return held.is_defined() && as_gpu(held).has_data();
}

} // extern "C"

} // namespace gpuarray
