#include "ops/linalg/mixed_product.h"

#include "ops/core/compose.h"

/* A complex product makes NaN of an infinity in either factor. It is kept only where it spares the
 * copy of a larger factor that is surely complex, and no infinity has shown. */
bool ga_multiplies_parts(const ga_array *left, const ga_array *right) {
  if (ga_is_complex(left) == ga_is_complex(right))
    return false;
  const ga_array *whole = ga_is_complex(left) ? left : right;
  const ga_array *real = ga_is_complex(left) ? right : left;
  return whole->maybe_real || whole->numel <= 4 * real->numel || left->facts.shows_nonfinite ||
         right->facts.shows_nonfinite;
}

ga_status ga_multiply_parts(ga_array *left, ga_array *right, ga_array **result) {
  int dim = ga_is_complex(left) ? 0 : 1;
  ga_array *whole = dim == 0 ? left : right;
  int64_t length = ga_shape_of(whole)->dims[dim];
  GA_LOCAL ga_array *real = NULL;
  GA_LOCAL ga_array *imag = NULL;
  GA_LOCAL ga_array *parts = NULL;
  GA_LOCAL ga_array *products = NULL;
  GA_TRY(GA_APPLY(real, &real, whole));
  GA_TRY(GA_APPLY(imag, &imag, whole));
  GA_TRY(ga_concatenate(dim, false, 2, (ga_array *[]){real, imag}, &parts));
  ga_replace(&real, NULL);
  ga_replace(&imag, NULL);
  GA_TRY(ga_page_matmul(dim == 0 ? parts : left, dim == 0 ? right : parts, &products));
  GA_TRY(ga_slice_along(products, dim, 0, 1, length, &real));
  GA_TRY(ga_slice_along(products, dim, length, 1, length, &imag));
  GA_TRY(GA_APPLY(complex, result, real, imag));
  (*result)->maybe_real = true;
  return GA_OK;
}
