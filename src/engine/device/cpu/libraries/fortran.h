/* Calling the process's BLAS and LAPACK, whose integers have 32 or 64 bits.
 *
 * A routine that is given a bad argument calls xerbla, which stops the process or, in Octave,
 * throws through our frames. So no size may be 0 or overflow, and the iterations need finite data.
 */
#ifndef GA_CPU_FORTRAN_H
#define GA_CPU_FORTRAN_H

#include "base/status.h"
#include "device/device.h"

typedef union {
  int32_t narrow;
  int64_t wide;
} ga_fortran_int;

enum { GA_FORTRAN_TYPES = 4 };

typedef struct {
#define GA_ROUTINE(name, real, complex, parameters)                                                \
  void(*name[GA_FORTRAN_TYPES]) parameters; /* NOLINT */
#include "device/cpu/libraries/fortran.def"
#undef GA_ROUTINE
  bool is_wide;
} ga_fortran_table;

extern ga_fortran_table ga_fortran;

/* Fills the table. GA_UNSUPPORTED if a routine is missing, or the integers cannot hold LARGEST. */
ga_status ga_fortran_open(int64_t largest);

/* Calls the routine for a floating-point type. */
#define GA_FORTRAN(name, type, ...) ga_fortran.name[(type)-GA_SINGLE](__VA_ARGS__)

/* These two read and write element K of an array of the library's integers. */
int64_t ga_fortran_get(const void *integers, int64_t k);
void *ga_fortran_put(void *integers, int64_t k, int64_t value); /* Gives INTEGERS. */

/* An integer argument. */
#define GA_INT(value) ga_fortran_put(&(ga_fortran_int){0}, 0, value)

static inline const char *ga_fortran_operation(ga_orientation orientation) {
  return orientation == GA_AS_STORED ? "N" : orientation == GA_TRANSPOSED ? "T" : "C";
}

#endif
