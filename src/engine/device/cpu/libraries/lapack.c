/* Factorisations, by the routines that Octave itself chooses. */
#include "base/interrupt.h"
#include "device/cpu/libraries/fortran.h"
#include "device/cpu/libraries/libraries.h"
#include "device/cpu/optimiser.h"

#include <float.h>

static ga_status lu(const ga_factoring *job, ga_fortran_int *info) {
  int64_t count = ga_min(job->rows, job->columns);
  int64_t page_bytes = job->rows * job->columns * ga_types[job->type].size;
  GA_LOCAL_MEMORY void *pivots = NULL;
  GA_TRY(ga_host_allocate((size_t)count, sizeof(ga_fortran_int), &pivots));
  for (int64_t page = 0; page < job->pages; page++) {
    GA_FORTRAN(getrf, job->type, GA_INT(job->rows), GA_INT(job->columns),
               (char *)job->matrix + page * page_bytes, GA_INT(job->rows), pivots,
               job->method == GA_FACTOR_LU ? info : GA_INT(0));
    for (int64_t k = 0; k < count; k++) {
      /* Whatever a library makes of a column of NaN, a substitution needs rows that exist. */
      int64_t pivot = ga_clamp(ga_fortran_get(pivots, k), 1, job->rows);
      if (job->method == GA_FACTOR_LU)
        ((int64_t *)job->values)[k] = pivot;
      else
        ((int32_t *)job->values)[page * count + k] = (int32_t)pivot;
    }
    GA_TRY(ga_check_interrupt());
  }
  return GA_OK;
}

/* Each of these routines is run twice: with a length of -1 it only puts the best length in DATA. */
typedef struct {
  void *data;
  ga_fortran_int length;
  void *reals; /* REALS_PER_COLUMN for each column. */
  ga_fortran_int *info;
} workspace;

enum { REALS_PER_COLUMN = 5 };

static void qr(const ga_factoring *job, const workspace *work) {
  GA_FORTRAN(geqrf, job->type, GA_INT(job->rows), GA_INT(job->columns), job->matrix,
             GA_INT(job->rows), job->values, work->data, &work->length, work->info);
}

static void form_q(const ga_factoring *job, const workspace *work) {
  GA_FORTRAN(orgqr, job->type, GA_INT(job->rows), GA_INT(job->columns), GA_INT(job->count),
             job->matrix, GA_INT(job->rows), job->values, work->data, &work->length, work->info);
}

static void svd(const ga_factoring *job, const workspace *work) {
  const char *left = !job->left ? "N" : job->count > job->columns ? "A" : "S";
  const char *right = job->right ? "S" : "N";
  const ga_fortran_int *rows = GA_INT(job->rows);
  const ga_fortran_int *columns = GA_INT(job->columns);
  if (ga_type_is_complex(job->type))
    GA_FORTRAN(complex_gesvd, job->type, left, right, rows, columns, job->matrix, rows, job->values,
               job->left, rows, job->right, columns, work->data, &work->length, work->reals,
               work->info, 1, 1);
  else
    GA_FORTRAN(real_gesvd, job->type, left, right, rows, columns, job->matrix, rows, job->values,
               job->left, rows, job->right, columns, work->data, &work->length, work->info, 1, 1);
}

static void hermitian_eig(const ga_factoring *job, const workspace *work) {
  const char *vectors = job->count > 0 ? "V" : "N";
  const ga_fortran_int *order = GA_INT(job->rows);
  if (ga_type_is_complex(job->type))
    GA_FORTRAN(heev, job->type, vectors, "U", order, job->matrix, order, job->values, work->data,
               &work->length, work->reals, work->info, 1, 1);
  else
    GA_FORTRAN(syev, job->type, vectors, "U", order, job->matrix, order, job->values, work->data,
               &work->length, work->info, 1, 1);
}

static void general_eig(const ga_factoring *job, const workspace *work) {
  const char *vectors = job->right ? "V" : "N";
  const ga_fortran_int *order = GA_INT(job->rows);
  if (ga_type_is_complex(job->type)) {
    GA_FORTRAN(complex_geev, job->type, "N", vectors, order, job->matrix, order, job->values, NULL,
               order, job->right, order, work->data, &work->length, work->reals, work->info, 1, 1);
    return;
  }
  size_t size = ga_type_size(job->type);
  char *parts[] = {work->reals, (char *)work->reals + (size_t)job->rows * size};
  GA_FORTRAN(real_geev, job->type, "N", vectors, order, job->matrix, order, parts[0], parts[1],
             NULL, order, job->right, order, work->data, &work->length, work->info, 1, 1);
  for (size_t k = 0; k < 2 * (size_t)job->rows; k++)
    memcpy((char *)job->values + k * size, parts[k % 2] + k / 2 * size, size);
}

static ga_status run_with_workspace(const ga_factoring *job, ga_fortran_int *info) {
  static void (*const routines[])(const ga_factoring *,
                                  const workspace *) = {[GA_FACTOR_QR] = qr,
                                                        [GA_FACTOR_FORM_Q] = form_q,
                                                        [GA_FACTOR_SVD] = svd,
                                                        [GA_FACTOR_HERMITIAN_EIG] = hermitian_eig,
                                                        [GA_FACTOR_GENERAL_EIG] = general_eig};
  /* LAPACK reckons the length in its own integers: blocks of lines, and for the SVD two squares. */
  enum { LONGEST_BLOCK = 256 };
  int64_t lines = job->columns + (job->method == GA_FACTOR_SVD ? job->count : 0);
  int64_t squares = job->method == GA_FACTOR_SVD ? 2 * job->columns * job->columns : 0;
  GA_TRY(ga_fortran_open(job->rows + LONGEST_BLOCK * lines + squares));

  GA_LOCAL_MEMORY void *reals = NULL;
  GA_LOCAL_MEMORY void *data = NULL;
  GA_TRY(ga_host_allocate((size_t)job->columns, REALS_PER_COLUMN * sizeof(double), &reals));
  ga_scalar best = {{0, 0}};
  workspace work = {.data = &best, .reals = reals, .info = info};
  ga_fortran_put(&work.length, 0, -1);
  routines[job->method](job, &work);
  /* In single precision the length may have been rounded down. */
  int64_t length = (int64_t)(ga_scalar_real(job->type, best) * (1 + FLT_EPSILON)) + 1;
  GA_TRY(ga_fortran_open(length));
  GA_TRY(ga_host_allocate((size_t)length, ga_type_size(job->type), &data));
  work.data = data;
  ga_fortran_put(&work.length, 0, length);
  routines[job->method](job, &work);
  return GA_OK;
}

ga_status ga_cpu_factor(ga_device *device, const ga_factoring *job, int *info) {
  GA_PAUSE_COMPILERS_FOR((double)job->rows * (double)job->columns *
                         (double)ga_min(job->rows, job->columns));
  (void)device;
  GA_TRY(ga_fortran_open(ga_max(job->rows, job->columns)));
  ga_fortran_int *code = GA_INT(0);
  if (job->method == GA_FACTOR_LU || job->method == GA_FACTOR_LU_PAGES)
    GA_TRY(lu(job, code));
  else if (job->method == GA_FACTOR_CHOLESKY)
    GA_FORTRAN(potrf, job->type, "L", GA_INT(job->rows), job->matrix, GA_INT(job->rows), code, 1);
  else
    GA_TRY(run_with_workspace(job, code));
  *info = (int)ga_fortran_get(code, 0);
  return ga_check_interrupt();
}
