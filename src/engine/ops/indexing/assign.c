/* Indexed assignment: Octave's rules for conformance and growth. */
#include "ops/indexing/copy_on_write.h"
#include "ops/indexing/interface.h"
#include "ops/indexing/masks.h"
#include "schedule/elementwise.h"
#include "schedule/narrowing.h"
#include "schedule/settle.h"

static ga_shape without_ones(const ga_shape *shape) {
  ga_shape chopped = {0};
  for (int k = 0; k < shape->ndims; k++)
    if (shape->dims[k] != 1)
      chopped.dims[chopped.ndims++] = shape->dims[k];
  return chopped;
}

static bool is_all_zero(const ga_shape *shape) {
  for (int k = 0; k < shape->ndims; k++)
    if (shape->dims[k] != 0)
      return false;
  return true;
}

/* A list or a mask is not one, even if it selects one position. */
static bool is_single_number(const ga_subscript *subscript, const ga_selection *selection) {
  return selection->count == 1 &&
         (subscript->kind == GA_RANGE ||
          (subscript->kind == GA_ARRAY && subscript->array->type != GA_BOOL));
}

/* In an array that has no extent yet, colons take theirs from the value. */
static void stretch_colons(const ga_subscript *subscripts, ga_selections *selections,
                           const ga_shape *value) {
  int open = 0;
  int colons = 0;
  for (int k = 0; k < selections->count; k++) {
    open += !is_single_number(&subscripts[k], &selections->along[k]);
    colons += selections->along[k].is_colon;
  }
  bool is_exact = open == value->ndims || (colons == selections->count && colons > 2);
  ga_shape source = is_exact ? *value : without_ones(value);
  for (int k = 0, next = 0; k < selections->count; k++) {
    ga_selection *along = &selections->along[k];
    if (along->is_colon)
      along->extent = along->count = ga_extent(&source, next++);
    else if (is_exact || selections->count == 2)
      next += !is_single_number(&subscripts[k], along);
  }
}

static ga_status fail_to_grow(void) {
  return ga_fail(
      GA_INVALID,
      "A(I) = X: unable to resize A -- the subscript is out of bound and A is not a vector");
}

/* The host turns a sparse mask into a list, which it never takes for a colon. */
static bool may_act_as_colon(const ga_subscript *subscript, const ga_selection *selection) {
  enum { SPARSE_MASK = 16 };
  return ga_selection_is_run(selection) ||
         (subscript->kind == GA_ARRAY && subscript->array->type == GA_BOOL &&
          selection->count > subscript->array->numel / SPARSE_MASK);
}

static ga_status grown_shape(const ga_array *target, const ga_subscript *subscripts,
                             const ga_selections *selections, ga_shape *grown) {
  const ga_shape *shape = ga_shape_of(target);
  *grown = ga_shape_fold(shape, selections->count);
  bool grows = false;
  bool is_replaced = is_all_zero(grown);
  for (int k = 0; k < selections->count; k++) {
    int64_t extent = ga_max(is_all_zero(shape) ? 0 : grown->dims[k], selections->along[k].extent);
    grows |= extent != grown->dims[k];
    is_replaced &= may_act_as_colon(&subscripts[k], &selections->along[k]) &&
                   extent == selections->along[k].count &&
                   (extent > 0 || selections->along[k].is_colon);
    grown->dims[k] = extent;
  }
  bool can_grow = selections->count > 1
                      ? selections->count >= shape->ndims || is_replaced
                      : shape->ndims == 2 && (shape->dims[0] <= 1 || shape->dims[1] == 1);
  if (grows && !can_grow)
    return fail_to_grow();
  if (!grows)
    *grown = *shape;
  else if (selections->count == 1 && shape->dims[0] <= 1)
    *grown = ga_matrix_shape(1, grown->dims[0]);
  ga_shape_trim(grown);
  return GA_OK;
}

static bool conforms(const ga_shape *selected, const ga_array *value) {
  if (value->numel == 1 || selected->ndims == 1)
    return value->numel == 1 || value->numel == selected->dims[0];
  ga_shape wanted = without_ones(selected);
  ga_shape given = without_ones(ga_shape_of(value));
  return ga_shape_equal(&wanted, &given);
}

static bool covers(const ga_selections *selections, int64_t numel) {
  ga_shape selected = ga_selected_shape(selections);
  return ga_is_box(selections) && ga_shape_numel(&selected) == numel;
}

static ga_status fill(const ga_shape *shape, ga_type type, ga_array *value, ga_array **result) {
  GA_LOCAL ga_array *converted = NULL;
  GA_TRY(ga_convert(value, type, &converted));
  return value->numel == 1 ? ga_broadcast(converted, shape, result)
                           : ga_reshape(converted, shape, result);
}

/* Under a mask, one value or one for each element is element-wise: it fuses, and needs no count. */
static ga_status merge_under_mask(ga_array **target, ga_type type, ga_array *mask, int dim,
                                  ga_array *value) {
  GA_LOCAL ga_array *condition = NULL;
  GA_LOCAL ga_array *converted = NULL;
  ga_array *merged = NULL;
  GA_TRY(ga_align_mask(mask, dim, *target, &condition));
  GA_TRY(value->numel == 1 ? ga_convert(value, type, &converted)
                           : fill(ga_shape_of(*target), type, value, &converted));
  GA_TRY(GA_APPLY(merge, &merged, condition, converted, *target));
  ga_replace(target, merged);
  return GA_OK;
}

static ga_status assign_under_mask(ga_array **target, ga_type type, int count,
                                   const ga_subscript *subscripts, ga_array *value) {
  if (count == 1)
    return merge_under_mask(target, type, subscripts->array, 0, value);
  ga_subscript all[GA_MAX_DIMS];
  int dim = ga_unmask(count, subscripts, all);
  GA_LOCAL ga_array *part = NULL;
  GA_TRY(ga_index(*target, count, all, &part));
  GA_TRY(merge_under_mask(&part, type, subscripts[dim].array, dim, value));
  return ga_assign(target, count, all, part);
}

static ga_status type_after(ga_array *target, ga_array *value, ga_type *type) {
  GA_TRY(ga_check_domain(target));
  GA_TRY(ga_type_is_float(target->type) ? ga_check_domain(value) : ga_settle(value));
  if (ga_is_complex(value) && !ga_type_is_float(target->type))
    return ga_fail(GA_INVALID, "a complex value cannot be assigned to a %s array",
                   ga_type_class(target->type));
  if (target->type == GA_BOOL)
    GA_TRY(ga_refuse_nan(value));
  *type = ga_is_complex(value) ? ga_type_complex(target->type) : target->type;
  return GA_OK;
}

/* That takes a pass over the target, which a loop of assignments to a large one pays only once. */
static bool needs_plain_zeros(const ga_array *target) {
  enum { FEW_ELEMENTS = 256 };
  return target->maybe_real && target->kind != GA_NODE_CONSTANT &&
         (target->numel <= FEW_ELEMENTS || !target->facts.is_assigned) &&
         ga_has_ample_room(target->device, ga_bytes_of(target));
}

static ga_status assign_selected(ga_array **target, ga_type type, const ga_shape *shape,
                                 const ga_selections *selections, ga_array *value) {
  ga_shape selected = ga_selected_shape(selections);
  GA_TRY(ga_shape_check(shape));
  GA_TRY(ga_shape_check(&selected));
  GA_LOCAL ga_array *changed = NULL;
  if (ga_shape_numel(&selected) > 0 && covers(selections, ga_shape_numel(shape))) {
    GA_TRY(fill(shape, type, value, &changed));
  } else {
    if (type != (*target)->type)
      GA_TRY(ga_convert(*target, type, &changed));
    else if (ga_is_complex(value) && needs_plain_zeros(*target))
      GA_TRY(ga_as_piece(*target, &changed));
    if (!ga_shape_equal(shape, ga_shape_of(*target))) {
      ga_array *grown = NULL;
      GA_TRY(ga_extend(changed ? changed : *target, shape, &grown));
      if (!grown)
        GA_TRY(ga_resize(changed ? changed : *target, shape, &grown));
      ga_replace(&changed, grown);
    }
    if (ga_shape_numel(&selected) > 0) {
      GA_LOCAL ga_array *piece = NULL;
      bool is_assigned = ga_is_complex(value) || (*target)->facts.is_assigned;
      GA_TRY(ga_as_piece(value, &piece));
      GA_TRY(ga_update(changed ? &changed : target, selections, piece));
      (changed ? changed : *target)->facts.is_assigned = is_assigned;
    }
  }
  if (changed)
    ga_replace(target, ga_take(&changed));
  return GA_OK;
}

ga_status ga_assign(ga_array **target, int count, const ga_subscript *subscripts, ga_array *value) {
  GA_TRY(ga_check_devices(2, (ga_array *[]){*target, value}));
  GA_TRY(ga_check_ndims(count));
  if (count == 0)
    return ga_fail(GA_INVALID, "invalid empty index in indexed assignment");
  /* If the value is the target, this reference keeps it from being changed in place. */
  GA_LOCAL ga_array *source = ga_retain(value);
  ga_type type = GA_BOOL;
  GA_TRY(type_after(*target, source, &type));
  ga_shape part;
  if (source->numel == 1 &&
      (count == 1 ? ga_is_mask_of(subscripts, *target)
                  : ga_masked_dimension(*target, count, subscripts, &part) >= 0))
    return assign_under_mask(target, type, count, subscripts, source);

  const ga_shape *shape = ga_shape_of(*target);
  ga_shape lengths = ga_shape_fold(shape, count);
  GA_LOCAL_SELECTIONS(selections);
  GA_TRY(ga_select(source->device, &lengths, subscripts,
                   source->numel == 1 ? GA_TO_FILL : GA_TO_WRITE, &selections));
  if (count > 1 && is_all_zero(shape))
    stretch_colons(subscripts, &selections, ga_shape_of(source));
  ga_shape selected = ga_selected_shape(&selections);
  if (!conforms(&selected, source)) {
    ga_shape given = without_ones(ga_shape_of(source));
    bool is_empty =
        count == 2 ? ga_extent(&given, 0) * ga_extent(&given, 1) == 0 : source->numel == 0;
    if (count > 1 && is_empty && ga_shape_numel(&selected) == 0)
      return GA_OK;
    ga_shape_trim(&selected);
    return ga_fail_nonconformant("=", &selected, ga_shape_of(source));
  }
  ga_shape grown;
  GA_TRY(grown_shape(*target, subscripts, &selections, &grown));
  return assign_selected(target, type, &grown, &selections, source);
}

ga_status ga_assign_selected(ga_array **target, int count, const ga_subscript *subscripts,
                             ga_array *values) {
  GA_TRY(ga_check_devices(2, (ga_array *[]){*target, values}));
  ga_type type = GA_BOOL;
  GA_TRY(type_after(*target, values, &type));
  return assign_under_mask(target, type, count, subscripts, values);
}

ga_status ga_resize(ga_array *array, const ga_shape *shape, ga_array **result) {
  GA_TRY(ga_check_domain(array));
  GA_LOCAL ga_array *resized = NULL;
  GA_LOCAL ga_array *common = NULL;
  GA_TRY(ga_constant(array->device, array->type, shape, &(ga_scalar){{0, 0}}, &resized));
  ga_selections corner = {.count = (int)ga_max(shape->ndims, ga_shape_of(array)->ndims)};
  for (int k = 0; k < corner.count; k++)
    ga_select_range(0, 1, ga_min(ga_extent(shape, k), ga_extent(ga_shape_of(array), k)),
                    &corner.along[k]);
  ga_shape kept = ga_selected_shape(&corner);
  if (ga_shape_numel(&kept) == array->numel)
    common = ga_retain(array);
  else
    GA_TRY(ga_read_selected(array, &corner, &kept, &common));
  if (common->numel == resized->numel)
    return ga_reshape(common, shape, result);
  if (common->numel > 0)
    GA_TRY(ga_update(&resized, &corner, common));
  resized->maybe_real = ga_is_complex(resized);
  *result = ga_take(&resized);
  return GA_OK;
}
