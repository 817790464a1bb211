/* A square matrix, factored in the way that the host would choose. */
#ifndef GA_FACTORED_SYSTEM_H
#define GA_FACTORED_SYSTEM_H

#include "ops/linalg/factor.h"

typedef enum { GA_UPPER, GA_LOWER, GA_POSITIVE_DEFINITE, GA_GENERAL } ga_system_kind;

/* The factors' info is not 0 if the matrix is exactly singular; nothing can then be solved. */
typedef struct {
  ga_system_kind kind;
  ga_factors factors;
  double norm;
} ga_system;

static inline void ga_system_release(ga_system *system) { ga_factors_release(&system->factors); }
#define GA_LOCAL_SYSTEM __attribute__((cleanup(ga_system_release)))

/* MATRIX has been accepted, and TYPE is complex if it is. */
ga_status ga_system_create(ga_array *matrix, ga_type type, ga_system *system);
ga_status ga_system_solve(const ga_system *system, bool adjoint, ga_array *sides,
                          ga_array **result);

/* Estimates the reciprocal condition number in the 1-norm. If a quick trial shows that it is far
 * above ENOUGH, that trial's value is given. */
ga_status ga_system_rcond(const ga_system *system, double enough, double *rcond);

#endif
