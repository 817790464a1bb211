/* Only Octave 11 reaches these rows, and a machine with a GPU may have no Octave 11. */
#include "harness.h"
#include "ops/core/compose.h"
#include "schedule/elementwise.h"

#include <complex.h>

enum { PAIRS = 6 };

static ga_status expect_choice(const ga_op *op, ga_array *const *operands,
                               const double complex *wanted) {
  GA_LOCAL ga_array *chosen = NULL;
  GA_LOCAL ga_array *doubles = NULL;
  double complex found[PAIRS];
  GA_TRY(ga_apply(op, operands, &chosen));
  GA_TRY(ga_convert(chosen, GA_COMPLEX_DOUBLE, &doubles));
  GA_TRY(ga_download(doubles, found));
  for (int k = 0; k < PAIRS; k++)
    EXPECT(found[k] == wanted[k] && !signbit(cimag(found[k])) == !signbit(cimag(wanted[k])));
  return GA_OK;
}

TEST(extremes_of_one_magnitude_go_by_angle) {
  const ga_shape shape = ga_matrix_shape(PAIRS, 1);
  const double complex below_cut = CMPLX(-2, -0.0);
  const double complex lesser[PAIRS] = {1, CMPLX(4, 3), CMPLX(0, -1), below_cut, CMPLX(0, 2), 7};
  const double complex greater[PAIRS] = {-3, CMPLX(3, 4), 1, -2, CMPLX(0, 2), 7};
  /* A number is preferred to NaN on either side. */
  const double complex given[2][PAIRS] = {{1, CMPLX(3, 4), CMPLX(0, -1), -2, NAN, 7},
                                          {-3, CMPLX(4, 3), 1, below_cut, CMPLX(0, 2), NAN}};
  for (int is_single = 0; is_single < 2; is_single++) {
    GA_LOCAL ga_array *first = NULL;
    GA_LOCAL ga_array *second = NULL;
    GA_TRY(ga_upload(device, GA_COMPLEX_DOUBLE, &shape, given[0], &first));
    GA_TRY(ga_upload(device, GA_COMPLEX_DOUBLE, &shape, given[1], &second));
    if (is_single)
      GA_TRY(ga_update_class(&first, GA_COMPLEX_SINGLE));
    GA_TRY(expect_choice(GA_ROW(ordered_max), (ga_array *[]){first, second}, greater));
    GA_TRY(expect_choice(GA_ROW(ordered_min), (ga_array *[]){first, second}, lesser));
  }
  return GA_OK;
}
