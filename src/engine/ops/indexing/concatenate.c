/* Joining arrays. */
#include "ops/core/store.h"
#include "ops/indexing/copy_on_write.h"
#include "schedule/elementwise.h"
#include "schedule/narrowing.h"
#include "schedule/settle.h"

static bool agree_but_for(int dim, const ga_shape *a, const ga_shape *b) {
  for (int k = 0; k < ga_max(a->ndims, b->ndims); k++)
    if (k != dim && ga_extent(a, k) != ga_extent(b, k))
      return false;
  return true;
}

static bool is_1x0_or_0x1(const ga_shape *shape) { return shape->dims[0] + shape->dims[1] == 1; }

static ga_status join_shape(int dim, bool brackets, ga_shape *joined, const ga_shape *next) {
  if (agree_but_for(dim, joined, next))
    return ga_shape_set(joined, dim, ga_extent(joined, dim) + ga_extent(next, dim));
  bool lenient = brackets && joined->ndims == 2 && next->ndims == 2;
  if (ga_shape_is_0x0(next))
    return GA_OK;
  if (ga_shape_is_0x0(joined))
    *joined = *next;
  else if (lenient && is_1x0_or_0x1(joined))
    *joined = is_1x0_or_0x1(next) ? ga_matrix_shape(0, 0) : *next;
  else if (!lenient || !is_1x0_or_0x1(next))
    return ga_fail(GA_INVALID, "%s dimensions mismatch (%s vs %s)",
                   dim == 0   ? "vertical"
                   : dim == 1 ? "horizontal"
                              : "cat:",
                   ga_shape_format(joined).text, ga_shape_format(next).text);
  return GA_OK;
}

static ga_status joined_shape(int dim, bool brackets, int count, ga_array *const *pieces,
                              ga_shape *shape) {
  /* cat (3, [], [], A) is A, although cat (3, [], []) is 0x0x2. Of two pieces, both count. */
  int first = 0;
  while (dim > 1 && count > 2 && first < count && ga_shape_is_0x0(ga_shape_of(pieces[first])))
    first++;
  first = first == count ? 0 : first;
  *shape = *ga_shape_of(pieces[first]);
  for (int k = first + 1; k < count; k++)
    GA_TRY(join_shape(dim, brackets, shape, ga_shape_of(pieces[k])));
  return GA_OK;
}

static ga_status joined_type(int count, ga_array *const *pieces, ga_type *type) {
  *type = GA_BOOL;
  for (int k = 0; k < count; k++) {
    GA_TRY(ga_check_domain(pieces[k]));
    *type = ga_type_join(*type, pieces[k]->type);
  }
  for (int k = 0; k < count && ga_type_is_integer(*type); k++) {
    GA_TRY(ga_narrow(pieces[k]));
    if (ga_is_complex(pieces[k]))
      return ga_fail(GA_INVALID, "complex values cannot be concatenated with %s",
                     ga_type_class(*type));
  }
  return GA_OK;
}

/* Whether the pieces are like slices at even distances in one buffer, as those of num2cell are. */
static bool lie_in_a_row(int dim, int count, ga_array *const *pieces) {
  const ga_array *first = pieces[0];
  const ga_shape *shape = &first->view.shape;
  int64_t step = pieces[1]->view.offset - first->view.offset;
  if (dim >= shape->ndims || shape->dims[dim] != 1 || ga_is_complex(first) || ga_is_volatile(first))
    return false;
  for (int k = 0; k < count; k++) {
    const ga_array *piece = pieces[k];
    if (piece->kind != GA_NODE_DATA || piece->buffer != first->buffer ||
        piece->type != first->type || piece->view.jump_count > 0 ||
        piece->view.offset != first->view.offset + k * step ||
        !ga_shape_equal(&piece->view.shape, shape))
      return false;
    for (int other = 0; other < shape->ndims; other++)
      if (shape->dims[other] > 1 && piece->view.strides[other] != first->view.strides[other])
        return false;
  }
  return true;
}

static ga_status view_of_row(int dim, int count, ga_array *const *pieces, ga_array **result) {
  ga_view view;
  ga_view_copy(&view, &pieces[0]->view);
  view.shape.dims[dim] = count;
  view.strides[dim] = pieces[1]->view.offset - view.offset;
  GA_TRY(ga_node_view(pieces[0], &view, result));
  for (int k = 1; k < count; k++)
    (*result)->facts = ga_facts_join((*result)->facts, pieces[k]->facts);
  return GA_OK;
}

ga_status ga_concatenate(int dim, bool brackets, int count, ga_array *const *pieces,
                         ga_array **result) {
  if (dim < 0 || count < 1)
    return ga_fail(GA_INVALID, "cat: DIM must be a valid dimension");
  GA_TRY(ga_check_devices(count, pieces));
  ga_shape shape;
  ga_type type = GA_BOOL;
  GA_TRY(joined_shape(dim, brackets, count, pieces, &shape));
  GA_TRY(joined_type(count, pieces, &type));
  for (int k = 0; k < count; k++)
    if (ga_shape_equal(&shape, ga_shape_of(pieces[k])))
      return ga_convert(pieces[k], type, result);

  /* A few pieces are updates of a blank. Else each is evaluated straight into its place. */
  enum { MOST_DEFERRED_PIECES = 6 };
  if (count > MOST_DEFERRED_PIECES && lie_in_a_row(dim, count, pieces))
    return view_of_row(dim, count, pieces, result);
  bool defers = count <= MOST_DEFERRED_PIECES &&
                ga_may_defer_updates(pieces[0]->device, type, ga_shape_numel(&shape));
  GA_LOCAL ga_array *joined = NULL;
  GA_TRY(defers ? ga_constant(pieces[0]->device, type, &shape, &(ga_scalar){{0, 0}}, &joined)
                : ga_node_allocate(pieces[0]->device, type, &shape, &joined));
  ga_axis axis = ga_shape_axis(&shape, dim);
  int64_t filled = 0;
  for (int k = 0; k < count; k++) {
    if (pieces[k]->numel == 0)
      continue;
    int64_t length = ga_extent(ga_shape_of(pieces[k]), dim);
    ga_box box = {0};
    ga_box_extend(&box, axis.inner, 0, 1, axis.inner);
    ga_box_extend(&box, axis.length, filled, 1, length);
    ga_box_extend(&box, axis.outer, 0, 1, axis.outer);
    ga_view region;
    ga_box_view(&box, &region);
    ga_facts facts = ga_facts_convert(pieces[k]->facts, pieces[k]->type, type);
    facts = ga_facts_join(filled > 0 ? joined->facts : facts, facts);
    GA_LOCAL ga_array *piece = NULL;
    GA_TRY(ga_as_piece(pieces[k], &piece));
    GA_TRY(defers ? ga_defer_update(&joined, &box, piece) : ga_write(joined, &region, piece));
    joined->facts = facts;
    filled += length;
  }
  *result = ga_take(&joined);
  return GA_OK;
}
