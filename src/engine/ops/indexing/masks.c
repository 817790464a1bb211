#include "graph/build.h"
#include "ops/indexing/interface.h"
#include "schedule/elementwise.h"

bool ga_may_select_later(const ga_array *array, const ga_array *mask) {
  return mask->type == GA_BOOL && mask->numel == array->numel && array->numel > 1 &&
         mask->device == array->device && !ga_is_volatile(array) && !ga_is_volatile(mask) &&
         ga_has_ample_room(array->device, ga_bytes_of(array));
}

bool ga_is_same_mask(ga_array *first, ga_array *second) { return ga_are_same(first, second); }

ga_status ga_fill_unselected(ga_array *array, ga_array *mask, double number, ga_array **result) {
  GA_LOCAL ga_array *condition = NULL;
  GA_LOCAL ga_array *filling = NULL;
  GA_TRY(ga_reshape(mask, ga_shape_of(array), &condition));
  GA_TRY(ga_node_scalar(array->device, ga_type_real(array->type), number, &filling));
  return GA_APPLY(merge, result, condition, array, filling);
}
