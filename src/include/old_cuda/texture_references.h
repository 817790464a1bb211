/* Texture references over texture objects. A reference is a __device__ variable: kernels read what
 * it is bound to there, and the host keeps the settings in its own copy of the variable. Both begin
 * as zeros. */
#ifndef GPUARRAY_OLD_CUDA_TEXTURE_REFERENCES_H
#define GPUARRAY_OLD_CUDA_TEXTURE_REFERENCES_H

#pragma GCC system_header

/* These say that the host uses a __device__ variable, and that a parameter cannot be one. */
#pragma nv_diag_suppress 1835, 20091, 20092, 20094

struct ga_texture_binding {
  cudaTextureObject_t object;
  const void *elements; /* Plain memory for tex1Dfetch, which then needs no object. */
  size_t count;
};

#ifdef __CUDACC_RTC__
#ifndef cudaTextureType1D
#define cudaTextureType1D 0x01
#define cudaTextureType2D 0x02
#define cudaTextureType3D 0x03
#define cudaTextureType1DLayered 0xF1
#define cudaTextureType2DLayered 0xF2
#define cudaReadModeElementType 0
#define cudaReadModeNormalizedFloat 1
#endif
struct textureReference {
  ga_texture_binding binding;
};
#else
#include "texture_binding.h"
#endif

template <typename T> struct ga_texel {
  enum { is_float = 0 };
  typedef float normalized;
};
#define GA_TEXEL(T, IS_FLOAT, NORMALIZED)                                                          \
  template <> struct ga_texel<T> {                                                                 \
    enum { is_float = IS_FLOAT };                                                                  \
    typedef NORMALIZED normalized;                                                                 \
  };
#define GA_TEXELS(name, IS_FLOAT)                                                                  \
  GA_TEXEL(name##1, IS_FLOAT, float1)                                                              \
  GA_TEXEL(name##2, IS_FLOAT, float2) GA_TEXEL(name##4, IS_FLOAT, float4)
GA_TEXEL(float, 1, float)
GA_TEXELS(float, 1)
GA_TEXELS(char, 0)
GA_TEXELS(uchar, 0)
GA_TEXELS(short, 0)
GA_TEXELS(ushort, 0)

template <typename T, int MODE> struct ga_fetched { typedef T type; };
template <typename T> struct ga_fetched<T, cudaReadModeNormalizedFloat> {
  typedef typename ga_texel<T>::normalized type;
};

/* Its size tells its type to setConstantMemory, which checks a gpuTexture against that. */
template <typename T, int TYPE = cudaTextureType1D, int MODE = cudaReadModeElementType>
struct ga_texture_reference : textureReference {
  enum { code = (TYPE <= 3 ? TYPE : 0) + 4 * MODE + 8 * ga_texel<T>::is_float + 16 * sizeof(T) };
  char padding[1024 + 8 * code - sizeof(textureReference)];
};

#define GA_FETCHED typename ga_fetched<T, MODE>::type
#define GA_FETCH(name, TYPE, parameters, ...)                                                      \
  template <typename T, int MODE>                                                                  \
  __device__ inline GA_FETCHED name(const ga_texture_reference<T, TYPE, MODE> &reference,          \
                                    GA_UNPACK parameters) {                                        \
    return name<GA_FETCHED>(reference.binding.object, __VA_ARGS__);                                \
  }
#define GA_UNPACK(...) __VA_ARGS__
GA_FETCH(tex1D, cudaTextureType1D, (float x), x)
GA_FETCH(tex2D, cudaTextureType2D, (float x, float y), x, y)
GA_FETCH(tex3D, cudaTextureType3D, (float x, float y, float z), x, y, z)
GA_FETCH(tex1DLayered, cudaTextureType1DLayered, (float x, int layer), x, layer)
GA_FETCH(tex2DLayered, cudaTextureType2DLayered, (float x, float y, int layer), x, y, layer)

template <typename T, int MODE>
__device__ inline GA_FETCHED
tex1Dfetch(const ga_texture_reference<T, cudaTextureType1D, MODE> &reference, int position) {
  const GA_FETCHED *elements = (const GA_FETCHED *)reference.binding.elements;
  if (!elements)
    return tex1Dfetch<GA_FETCHED>(reference.binding.object, position);
  const GA_FETCHED zero = {};
  return position >= 0 && (size_t)position < reference.binding.count ? elements[position] : zero;
}

#define texture __device__ ga_texture_reference

#endif
