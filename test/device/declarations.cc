// Compiles only if the declarations in GA_LIST agree with NVIDIA's headers.

// With this, cuda.h declares each function under the name that the driver exports.
#define __CUDA_API_VERSION_INTERNAL
#include <cublas_v2.h>
#include <cuda.h>
#include <cufftXt.h>
#include <cusolverDn.h>
#include <cusparse.h>
#include <nvrtc.h>

#include "../../src/engine/device/cuda/launch_descriptors.h"
#include "../../src/engine/device/cuda/user/texture_descriptors.h"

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

#define SAME_PLACE(ours, our_member, theirs, their_member)                                         \
  static_assert(sizeof(ours) == sizeof(theirs) &&                                                  \
                offsetof(ours, our_member) == offsetof(theirs, their_member))
SAME_PLACE(ga_array_descriptor, extents[2], CUDA_ARRAY3D_DESCRIPTOR, Depth);
SAME_PLACE(ga_array_descriptor, format, CUDA_ARRAY3D_DESCRIPTOR, Format);
SAME_PLACE(ga_array_descriptor, channels, CUDA_ARRAY3D_DESCRIPTOR, NumChannels);
SAME_PLACE(ga_copy_descriptor, from.memory_type, CUDA_MEMCPY3D, srcMemoryType);
SAME_PLACE(ga_copy_descriptor, from.device, CUDA_MEMCPY3D, srcDevice);
SAME_PLACE(ga_copy_descriptor, from.pitch, CUDA_MEMCPY3D, srcPitch);
SAME_PLACE(ga_copy_descriptor, from.height, CUDA_MEMCPY3D, srcHeight);
SAME_PLACE(ga_copy_descriptor, to.memory_type, CUDA_MEMCPY3D, dstMemoryType);
SAME_PLACE(ga_copy_descriptor, to.array, CUDA_MEMCPY3D, dstArray);
SAME_PLACE(ga_copy_descriptor, row_bytes, CUDA_MEMCPY3D, WidthInBytes);
SAME_PLACE(ga_copy_descriptor, pages, CUDA_MEMCPY3D, Depth);
SAME_PLACE(ga_kernel_node, shared_bytes, CUDA_KERNEL_NODE_PARAMS_v2, sharedMemBytes);
SAME_PLACE(ga_kernel_node, parameters, CUDA_KERNEL_NODE_PARAMS_v2, kernelParams);
SAME_PLACE(ga_launch_attribute, value, CUlaunchAttribute, value);
SAME_PLACE(ga_launch_configuration, stream, CUlaunchConfig, hStream);
SAME_PLACE(ga_launch_configuration, attribute_count, CUlaunchConfig, numAttrs);
SAME_PLACE(ga_resource_descriptor, array, CUDA_RESOURCE_DESC, res.array.hArray);
SAME_PLACE(ga_texture_descriptor, filter_mode, CUDA_TEXTURE_DESC, filterMode);
SAME_PLACE(ga_texture_descriptor, flags, CUDA_TEXTURE_DESC, flags);

#define TEXT_OF(name) #name
#define GA_FUNCTION(result, name, parameters)                                                      \
  static_assert(std::string_view(#name) == TEXT_OF(name), #name " stands for " TEXT_OF(name));     \
  static_assert(same_call<result parameters, decltype(name)>, #name " is declared differently");
#define GA_CONSTANT(name, value) static_assert((name) == (value), #name " has another value");
#include GA_LIST
