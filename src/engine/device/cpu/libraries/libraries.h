/* The cpu device's products, factorisations and transforms. BLAS, LAPACK and FFTW are those that
 * the process has loaded already, as Octave has; without them the entries are GA_UNSUPPORTED. */
#ifndef GA_CPU_LIBRARIES_H
#define GA_CPU_LIBRARIES_H

#include "device/device.h"

ga_status ga_cpu_multiply(ga_device *device, const ga_product *product);
ga_status ga_cpu_factor(ga_device *device, const ga_factoring *job, int *info);
ga_status ga_cpu_substitute(ga_device *device, const ga_substitution *job);

/* Keeps its plans in the device's state. */
ga_status ga_cpu_transform(ga_device *device, const ga_transform *transform, bool inverse,
                           const void *from, void *to);
void ga_cpu_close_fft(ga_device *device);

ga_status ga_cpu_multiply_mixed(ga_device *device, const ga_mixed_product *job);
ga_status ga_cpu_multiply_sparse(ga_device *device, ga_sparse_product *job);

#endif
