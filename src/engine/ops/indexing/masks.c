#include "ops/indexing/masks.h"

#include "graph/build.h"
#include "ops/indexing/interface.h"
#include "schedule/elementwise.h"
#include "schedule/evaluate.h"

static bool can_wait(const ga_array *array, const ga_array *mask) {
  return mask->type == GA_BOOL && mask->numel > 1 && mask->device == array->device &&
         !ga_is_volatile(array) && !ga_is_volatile(mask) &&
         ga_has_ample_room(array->device, ga_bytes_of(array));
}

bool ga_may_select_later(const ga_array *array, const ga_array *mask) {
  return mask->numel == array->numel && can_wait(array, mask);
}

bool ga_may_select_lines_later(const ga_device *device, const ga_shape *shape) {
  enum { MOST_ON_A_GPU = 1 << 20, MOST_ON_THE_HOST = 1 << 15 };
  double elements = 1;
  for (int k = 0; k < shape->ndims; k++)
    elements *= (double)shape->dims[k];
  return elements > 0 && elements <= (device->info.is_gpu ? MOST_ON_A_GPU : MOST_ON_THE_HOST);
}

static bool is_range_within(const ga_subscript *subscript, int64_t length) {
  if (subscript->kind != GA_RANGE)
    return false;
  int64_t last = subscript->first + (ga_shape_numel(&subscript->shape) - 1) * subscript->step;
  return ga_min(subscript->first, last) >= 0 && ga_max(subscript->first, last) < length;
}

int ga_masked_dimension(const ga_array *array, int count, const ga_subscript *subscripts,
                        ga_shape *part) {
  /* The host may hold a part of a complex array as real. */
  if (count < 2 || count > GA_MAX_DIMS || array->unchecked || ga_is_complex(array))
    return -1;
  int dim = -1;
  *part = ga_shape_fold(ga_shape_of(array), count);
  for (int k = 0; k < count; k++) {
    const ga_subscript *own = &subscripts[k];
    if (own->kind == GA_ARRAY && dim < 0 && own->array->numel == part->dims[k] &&
        can_wait(array, own->array))
      dim = k;
    else if (is_range_within(own, part->dims[k]))
      part->dims[k] = ga_shape_numel(&own->shape);
    else if (own->kind != GA_COLON)
      return -1;
  }
  if (dim < 0)
    return -1;
  ga_shape_trim(part);
  return ga_may_select_lines_later(array->device, part) ? dim : -1;
}

int ga_unmask(int count, const ga_subscript *subscripts, ga_subscript *result) {
  int dim = -1;
  for (int k = 0; k < count; k++) {
    dim = subscripts[k].kind == GA_ARRAY ? k : dim;
    result[k] = dim == k ? (ga_subscript){.kind = GA_COLON} : subscripts[k];
  }
  return dim;
}

ga_status ga_index_unmasked(ga_array *array, int count, const ga_subscript *subscripts,
                            ga_array **result) {
  ga_subscript all[GA_MAX_DIMS];
  ga_unmask(count, subscripts, all);
  return ga_index(array, count, all, result);
}

ga_status ga_selects_several(ga_array *mask, bool *result) {
  GA_LOCAL ga_array *count = NULL;
  GA_LOCAL ga_array *few = NULL;
  bool are_few = false;
  GA_TRY(ga_nnz(mask, &count));
  GA_TRY(ga_apply_number(GA_ROW(lt), count, 2, &few));
  GA_TRY(ga_probe(few, NULL, &are_few));
  *result = !are_few;
  return GA_OK;
}

bool ga_is_same_mask(ga_array *first, ga_array *second) { return ga_are_same(first, second); }

ga_status ga_align_mask(ga_array *mask, int dim, const ga_array *array, ga_array **result) {
  if (mask->numel == array->numel)
    return ga_reshape(mask, ga_shape_of(array), result);
  ga_shape line = ga_matrix_shape(1, 1);
  GA_TRY(ga_shape_set(&line, dim, mask->numel));
  return ga_reshape(mask, &line, result);
}

ga_status ga_fill_unselected(ga_array *array, ga_array *mask, int dim, double number,
                             ga_array **result) {
  GA_LOCAL ga_array *condition = NULL;
  GA_LOCAL ga_array *filling = NULL;
  GA_TRY(ga_align_mask(mask, dim, array, &condition));
  GA_TRY(ga_node_scalar(array->device, ga_type_real(array->type), number, &filling));
  return GA_APPLY(merge, result, condition, array, filling);
}
