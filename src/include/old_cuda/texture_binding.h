/* The host's side of texture_references.h. */
#ifndef GPUARRAY_OLD_CUDA_TEXTURE_BINDING_H
#define GPUARRAY_OLD_CUDA_TEXTURE_BINDING_H

#pragma GCC system_header

#include <limits.h>

struct textureReference;
inline cudaError_t ga_update_texture(textureReference &reference);

/* A setting also takes effect when it is changed after binding. */
template <typename T, int DEFAULT = 0> struct ga_texture_setting {
  int difference;
  textureReference *bound;

  operator T() const { return T(difference ^ DEFAULT); }
  T operator=(T value) {
    difference = int(value) ^ DEFAULT;
    if (bound)
      ga_update_texture(*bound); /* A failure is left for cudaGetLastError. */
    return value;
  }
};

struct textureReference {
  ga_texture_binding binding;
  ga_texture_setting<int> normalized;
  ga_texture_setting<cudaTextureFilterMode> filterMode;
  ga_texture_setting<cudaTextureAddressMode, cudaAddressModeClamp> addressMode[3];
  cudaChannelFormatDesc channelDesc;
  cudaResourceDesc resource;
  cudaTextureReadMode read_mode;
};

/* The old object is read from the device, where a reset has cleared it. */
inline cudaError_t ga_replace_binding(textureReference &reference, ga_texture_binding fresh) {
  ga_texture_binding old = {};
  cudaError_t status = cudaMemcpyFromSymbol(&old, (const void *)&reference, sizeof old);
  if (status == cudaSuccess && old.object)
    status = cudaDeviceSynchronize();
  if (status == cudaSuccess && old.object)
    status = cudaDestroyTextureObject(old.object);
  if (status == cudaSuccess)
    status = cudaMemcpyToSymbol((const void *)&reference, &fresh, sizeof fresh);
  return status == cudaSuccess ? cudaStreamSynchronize(0) : status;
}

inline cudaError_t ga_update_texture(textureReference &reference) {
  cudaTextureDesc sampling = {};
  for (int k = 0; k < 3; k++)
    sampling.addressMode[k] = reference.addressMode[k];
  sampling.readMode = reference.read_mode;
  if (reference.resource.resType != cudaResourceTypeLinear) {
    sampling.filterMode = reference.filterMode;
    sampling.normalizedCoords = reference.normalized;
  }
  ga_texture_binding fresh = {};
  cudaError_t status = cudaCreateTextureObject(&fresh.object, &reference.resource, &sampling, NULL);
  return status == cudaSuccess ? ga_replace_binding(reference, fresh) : status;
}

inline textureReference &ga_note_bound(const textureReference &given, bool has_object) {
  textureReference &reference = const_cast<textureReference &>(given);
  textureReference *bound = has_object ? &reference : NULL;
  reference.normalized.bound = reference.filterMode.bound = bound;
  for (int k = 0; k < 3; k++)
    reference.addressMode[k].bound = bound;
  return reference;
}

inline cudaError_t ga_bind_texture(const textureReference &given, const cudaResourceDesc &resource,
                                   int read_mode) {
  textureReference &reference = ga_note_bound(given, true);
  reference.resource = resource;
  reference.read_mode = cudaTextureReadMode(read_mode);
  return ga_update_texture(reference);
}

template <typename T, int TYPE, int MODE> struct ga_texture_reference;
#define GA_BINDS template <typename T, int TYPE, int MODE> inline cudaError_t
#define GA_REFERENCE const ga_texture_reference<T, TYPE, MODE>

GA_BINDS cudaBindTexture(size_t *offset, GA_REFERENCE &reference, const void *data,
                         const cudaChannelFormatDesc &format, size_t bytes = UINT_MAX) {
  if (offset)
    *offset = 0;
  if (MODE == cudaReadModeElementType) {
    ga_texture_binding plain = {0, data, bytes / sizeof(T)};
    return ga_replace_binding(ga_note_bound(reference, false), plain);
  }
  const size_t most_bytes = sizeof(T) << 27;
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear.devPtr = const_cast<void *>(data);
  resource.res.linear.desc = format;
  resource.res.linear.sizeInBytes = bytes == UINT_MAX ? most_bytes : bytes;
  return ga_bind_texture(reference, resource, MODE);
}

GA_BINDS cudaBindTexture2D(size_t *offset, GA_REFERENCE &reference, const void *data,
                           const cudaChannelFormatDesc &format, size_t width, size_t height,
                           size_t pitch) {
  if (offset)
    *offset = 0;
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D.devPtr = const_cast<void *>(data);
  resource.res.pitch2D.desc = format;
  resource.res.pitch2D.width = width;
  resource.res.pitch2D.height = height;
  resource.res.pitch2D.pitchInBytes = pitch;
  return ga_bind_texture(reference, resource, MODE);
}

GA_BINDS cudaBindTextureToArray(GA_REFERENCE &reference, cudaArray_const_t array) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = const_cast<cudaArray_t>(array);
  return ga_bind_texture(reference, resource, MODE);
}

GA_BINDS cudaUnbindTexture(GA_REFERENCE &reference) {
  return ga_replace_binding(ga_note_bound(reference, false), ga_texture_binding());
}

/* The forms without a format, and those with pointers. */
GA_BINDS cudaBindTexture(size_t *offset, GA_REFERENCE &reference, const void *data,
                         size_t bytes = UINT_MAX) {
  return cudaBindTexture(offset, reference, data, cudaCreateChannelDesc<T>(), bytes);
}
GA_BINDS cudaBindTexture(size_t *offset, GA_REFERENCE *reference, const void *data,
                         const cudaChannelFormatDesc *format, size_t bytes = UINT_MAX) {
  return cudaBindTexture(offset, *reference, data, *format, bytes);
}
GA_BINDS cudaBindTexture2D(size_t *offset, GA_REFERENCE &reference, const void *data, size_t width,
                           size_t height, size_t pitch) {
  return cudaBindTexture2D(offset, reference, data, cudaCreateChannelDesc<T>(), width, height,
                           pitch);
}
GA_BINDS cudaBindTexture2D(size_t *offset, GA_REFERENCE *reference, const void *data,
                           const cudaChannelFormatDesc *format, size_t width, size_t height,
                           size_t pitch) {
  return cudaBindTexture2D(offset, *reference, data, *format, width, height, pitch);
}
GA_BINDS cudaBindTextureToArray(GA_REFERENCE &reference, cudaArray_const_t array,
                                const cudaChannelFormatDesc &) {
  return cudaBindTextureToArray(reference, array);
}
GA_BINDS cudaBindTextureToArray(GA_REFERENCE *reference, cudaArray_const_t array,
                                const cudaChannelFormatDesc *) {
  return cudaBindTextureToArray(*reference, array);
}
GA_BINDS cudaUnbindTexture(GA_REFERENCE *reference) { return cudaUnbindTexture(*reference); }

#endif
