/* Products and substitutions. */
#include "base/interrupt.h"
#include "device/cpu/libraries/fortran.h"
#include "device/cpu/libraries/libraries.h"
#include "device/cpu/optimiser.h"

static const void *page_of(const ga_matrix *matrix, ga_type type, int64_t page) {
  return (const char *)matrix->data + page * matrix->page_stride * ga_types[type].size;
}

/* RESULT is MATRIX, which has ROWS as it is oriented, times a vector whose elements lie STEP apart.
 */
static void multiply_vector(const ga_product *product, const ga_matrix *matrix, int64_t rows,
                            const void *vector, int64_t step) {
  ga_scalar one = ga_scalar_make(product->type, 1, 0);
  bool is_turned = matrix->orientation != GA_AS_STORED;
  /* Some libraries let a NaN in the result's memory survive a factor of zero. */
  memset(product->result, 0, (size_t)rows * ga_type_size(product->type));
  GA_FORTRAN(gemv, product->type, ga_fortran_operation(matrix->orientation),
             GA_INT(is_turned ? product->depth : rows), GA_INT(is_turned ? rows : product->depth),
             &one, matrix->data, GA_INT(matrix->leading), vector, GA_INT(step), &one,
             product->result, GA_INT(1), 1);
}

static void multiply_page(const ga_product *product) {
  const ga_matrix *left = &product->left;
  const ga_matrix *right = &product->right;
  bool is_right_plain = right->orientation != GA_CONJUGATE_TRANSPOSED;
  if (product->columns == 1 && is_right_plain) {
    multiply_vector(product, left, product->rows, right->data,
                    right->orientation == GA_AS_STORED ? 1 : right->leading);
  } else if (product->rows == 1 && is_right_plain && left->orientation != GA_CONJUGATE_TRANSPOSED) {
    ga_matrix turned = *right;
    turned.orientation = right->orientation == GA_AS_STORED ? GA_TRANSPOSED : GA_AS_STORED;
    multiply_vector(product, &turned, product->columns, left->data,
                    left->orientation == GA_AS_STORED ? left->leading : 1);
  } else {
    ga_scalar one = ga_scalar_make(product->type, 1, 0);
    ga_scalar zero = ga_scalar_make(product->type, 0, 0);
    GA_FORTRAN(gemm, product->type, ga_fortran_operation(left->orientation),
               ga_fortran_operation(right->orientation), GA_INT(product->rows),
               GA_INT(product->columns), GA_INT(product->depth), &one, left->data,
               GA_INT(left->leading), right->data, GA_INT(right->leading), &zero, product->result,
               GA_INT(product->rows), 1, 1);
  }
}

ga_status ga_cpu_multiply(ga_device *device, const ga_product *product) {
  (void)device;
  GA_TRY(ga_fortran_open(ga_max(ga_max(ga_max(product->rows, product->columns), product->depth),
                                ga_max(product->left.leading, product->right.leading))));
  GA_PAUSE_COMPILERS_FOR((double)product->rows * (double)product->columns * (double)product->depth);
  int64_t page_bytes = product->rows * product->columns * ga_types[product->type].size;
  for (int64_t page = 0; page < product->pages; page++) {
    ga_product one = *product;
    one.left.data = page_of(&product->left, product->type, page);
    one.right.data = page_of(&product->right, product->type, page);
    one.result = (char *)product->result + page * page_bytes;
    multiply_page(&one);
    GA_TRY(ga_check_interrupt());
  }
  return GA_OK;
}

static void solve_triangle(const ga_substitution *job) {
  ga_scalar one = ga_scalar_make(job->type, 1, 0);
  GA_FORTRAN(trsm, job->type, "L", job->method == GA_BY_UPPER ? "U" : "L",
             ga_fortran_operation(job->factors.orientation),
             job->method == GA_BY_UNIT_LOWER ? "U" : "N", GA_INT(job->order), GA_INT(job->columns),
             &one, job->factors.data, GA_INT(job->factors.leading), job->sides, GA_INT(job->order),
             1, 1, 1, 1);
}

static ga_status solve_by_lu(const ga_substitution *job) {
  GA_LOCAL_MEMORY void *pivots = NULL;
  GA_TRY(ga_host_allocate((size_t)job->order, sizeof(ga_fortran_int), &pivots));
  int64_t page_bytes = job->order * job->columns * ga_types[job->type].size;
  for (int64_t page = 0; page < job->pages; page++) {
    for (int64_t k = 0; k < job->order; k++)
      ga_fortran_put(pivots, k,
                     job->method == GA_BY_LU
                         ? ((const int64_t *)job->pivots)[k]
                         : ((const int32_t *)job->pivots)[page * job->order + k]);
    GA_FORTRAN(getrs, job->type, ga_fortran_operation(job->factors.orientation), GA_INT(job->order),
               GA_INT(job->columns), page_of(&job->factors, job->type, page),
               GA_INT(job->factors.leading), pivots, (char *)job->sides + page * page_bytes,
               GA_INT(job->order), GA_INT(0), 1);
    GA_TRY(ga_check_interrupt());
  }
  return GA_OK;
}

ga_status ga_cpu_substitute(ga_device *device, const ga_substitution *job) {
  (void)device;
  GA_TRY(ga_fortran_open(ga_max(job->factors.leading, job->columns)));
  GA_PAUSE_COMPILERS_FOR((double)job->order * (double)job->order * (double)job->columns);
  if (job->method == GA_BY_LU || job->method == GA_BY_LU_PAGES)
    return solve_by_lu(job);
  solve_triangle(job);
  return ga_check_interrupt();
}
