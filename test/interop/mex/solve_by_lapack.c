/* For a 3x3 A and a column b: x, A * x, and then the pivots, the status, the place of b's largest
 * element, its squared norm, and A's singular values. */
#include "blas.h"
#include "lapack.h"
#include "mex.h"

void mexFunction(int result_count, mxArray *results[], int count, const mxArray *arguments[]) {
  (void)result_count;
  (void)count;
  ptrdiff_t order = 3, one = 1, room = 400, pivots[3], integers[24], status = -1;
  double unit = 1, zero = 0, work[400];
  const double *matrix = mxGetPr(arguments[0]), *side = mxGetPr(arguments[1]);
  double *x = mxGetPr(results[0] = mxDuplicateArray(arguments[1]));
  dgesv(&order, &one, mxGetPr(mxDuplicateArray(arguments[0])), &order, pivots, x, &order, &status);
  results[1] = mxCreateDoubleMatrix(3, 1, mxREAL);
  dgemm_("N", "N", &order, &one, &order, &unit, matrix, &order, x, &order, &zero,
         mxGetPr(results[1]), &order);
  double *facts = mxGetPr(results[2] = mxCreateDoubleMatrix(1, 9, mxREAL));
  for (int k = 0; k < 3; k++)
    facts[k] = (double)pivots[k];
  facts[3] = (double)status;
  facts[4] = (double)idamax(&order, side, &one);
  facts[5] = ddot(&order, side, &one, side, &one);
  dgesdd("N", &order, &order, mxGetPr(mxDuplicateArray(arguments[0])), &order, facts + 6, NULL,
         &one, NULL, &one, work, &room, integers, &status);
}
