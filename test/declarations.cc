// Compiles only if the declarations in GA_LIST agree with NVIDIA's headers.

// With this, cuda.h declares each function under the name that the driver exports.
#define __CUDA_API_VERSION_INTERNAL
#include <cublas_v2.h>
#include <cuda.h>
#include <cufftXt.h>
#include <cusolverDn.h>
#include <cusparse.h>
#include <nvrtc.h>

#include <cstdint>
#include <string_view>
#include <type_traits>

// Ours use void * for handles and device addresses, and int for enumerations.
template <class Ours, class Theirs> constexpr bool same_value() {
  if constexpr (std::is_void_v<Ours> || std::is_void_v<Theirs>) {
    return std::is_void_v<Ours> && std::is_void_v<Theirs>;
  } else if constexpr (std::is_pointer_v<Ours> && std::is_pointer_v<Theirs>) {
    using our_target = std::remove_pointer_t<Ours>;
    using their_target = std::remove_pointer_t<Theirs>;
    if constexpr (std::is_void_v<our_target> || std::is_void_v<their_target> ||
                  std::is_function_v<their_target>)
      return true;
    else
      return same_value<our_target, their_target>();
  } else {
    return sizeof(Ours) == sizeof(Theirs) &&
           std::is_floating_point_v<Ours> == std::is_floating_point_v<Theirs> &&
           (std::is_pointer_v<Ours> || !std::is_pointer_v<Theirs>);
  }
}

template <class Ours, class Theirs> constexpr bool same_call = false;

template <class OurResult, class... Ours, class TheirResult, class... Theirs>
constexpr bool same_call<OurResult(Ours...), TheirResult(Theirs...)> = [] {
  if constexpr (sizeof...(Ours) == sizeof...(Theirs))
    return (same_value<OurResult, TheirResult>() && ... && same_value<Ours, Theirs>());
  else
    return false;
}();

static_assert(same_call<int(void **, size_t), CUresult(CUdeviceptr *, size_t)>);
static_assert(!same_call<int(void **), CUresult(CUdeviceptr *, size_t)>);
static_assert(!same_call<int(void **, int), CUresult(CUdeviceptr *, size_t)>);
static_assert(!same_call<int(int *, size_t), CUresult(CUdeviceptr *, size_t)>);
static_assert(!same_call<int(void **, double), CUresult(CUdeviceptr *, size_t)>);
static_assert(!same_call<void(void **, size_t), CUresult(CUdeviceptr *, size_t)>);

#define TEXT_OF(name) #name
#define GA_FUNCTION(result, name, parameters)                                                      \
  static_assert(std::string_view(#name) == TEXT_OF(name), #name " stands for " TEXT_OF(name));     \
  static_assert(same_call<result parameters, decltype(name)>, #name " is declared differently");
#define GA_CONSTANT(name, value) static_assert((name) == (value), #name " has another value");
#include GA_LIST
