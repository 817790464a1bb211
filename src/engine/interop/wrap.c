/* Arrays in memory that other code provides. */
#include "array/foreign.h"
#include "graph/node.h"
#include "interop/interface.h"

/* Offsets stand for addresses wherever the engine asks whether an access is aligned. */
enum { BUFFER_ALIGNMENT = 16 };

/* The bytes from a layout's lowest element to its highest. */
typedef struct {
  char *start;
  size_t bytes;
} extent;

void ga_dense_layout(void *data, ga_type type, const ga_shape *shape, ga_layout *layout) {
  *layout = (ga_layout){.data = data, .type = type, .shape.ndims = shape->ndims};
  uint64_t stride = 1;
  for (int k = 0; k < shape->ndims && k < GA_MAX_DIMS; k++) {
    layout->shape.dims[k] = shape->dims[k];
    layout->strides[k] = (int64_t)stride;
    stride *= (uint64_t)shape->dims[k];
  }
}

static ga_status measure(const ga_layout *layout, extent *result) {
  int64_t size = ga_types[layout->type].size;
  uintptr_t address = (uintptr_t)layout->data;
  if (address == 0)
    return ga_fail(GA_INVALID, "the pointer is null");
  if (address % (uintptr_t)size != 0)
    return ga_fail(GA_INVALID, "the address %p is not a multiple of the element's size, %d",
                   layout->data, (int)size);
  int64_t reach[2] = {0, size}; /* Below and above the first element. */
  bool overflows = false;
  for (int k = 0; k < layout->shape.ndims; k++) {
    int64_t bytes = 0;
    overflows |=
        __builtin_mul_overflow((layout->shape.dims[k] - 1) * size, layout->strides[k], &bytes);
    overflows |= __builtin_add_overflow(reach[bytes > 0], bytes, &reach[bytes > 0]);
  }
  uintptr_t end = 0;
  if (overflows || __builtin_add_overflow(address, reach[0], &end) ||
      __builtin_add_overflow(address, reach[1], &end))
    return ga_fail(GA_INVALID, "the strides reach beyond all memory");
  *result = (extent){(char *)layout->data + reach[0], (size_t)reach[1] - (size_t)reach[0]};
  return GA_OK;
}

/* The node has no buffer yet. */
static ga_status begin(ga_device *device, const ga_layout *layout, ga_array **node, extent *span) {
  if ((unsigned)layout->type >= GA_TYPE_COUNT)
    return ga_fail(GA_INVALID, "there is no element type number %d", (int)layout->type);
  GA_TRY(ga_node_create(device, GA_NODE_DATA, layout->type, &layout->shape, node));
  (*node)->maybe_real = false;
  if ((*node)->numel == 0)
    return GA_OK;
  for (int k = 0; k < layout->shape.ndims; k++)
    if (layout->shape.dims[k] > 1)
      (*node)->view.strides[k] = layout->strides[k];
  return measure(layout, span);
}

static void place(ga_array *node, ga_buffer *buffer, const char *data) {
  if (node->numel > 0)
    node->view.offset = (data - (char *)buffer->memory.pointer) / ga_types[node->type].size;
  ga_node_read(node, buffer);
}

/* False if no two elements can be at one place: each stride steps over all the smaller ones. */
static bool may_overlap(const ga_view *view) {
  for (int k = 0; k < view->shape.ndims; k++) {
    int64_t reach = 0;
    for (int other = 0; other < view->shape.ndims; other++)
      if (other != k && llabs(view->strides[other]) <= llabs(view->strides[k]))
        reach += (view->shape.dims[other] - 1) * llabs(view->strides[other]);
    if (view->shape.dims[k] > 1 && llabs(view->strides[k]) <= reach)
      return true;
  }
  return false;
}

/* An empty array reads no buffer, so its deleter is called at once. */
static ga_status wrap(ga_device *device, const ga_layout *layout, bool is_owned, ga_deleter deleter,
                      void *context, ga_array **result) {
  GA_LOCAL ga_array *node = NULL;
  GA_LOCAL_BUFFER ga_buffer *buffer = NULL;
  extent span = {NULL, 0};
  GA_TRY(begin(device, layout, &node, &span));
  GA_TRY(ga_device_expose(device));
  if (span.bytes > 0)
    GA_TRY(device->backend->sharing->check(device, span.start, span.bytes));
  size_t lead = (uintptr_t)span.start % BUFFER_ALIGNMENT;
  GA_TRY(ga_buffer_wrap(device, lead ? span.start - lead : span.start, lead + span.bytes, deleter,
                        context, &buffer));
  buffer->foreign_writers = !is_owned;
  buffer->is_read_only = !is_owned || may_overlap(&node->view);
  place(node, buffer, layout->data);
  *result = ga_take(&node);
  return GA_OK;
}

ga_status ga_wrap_owned(ga_device *device, const ga_layout *layout, ga_deleter deleter,
                        void *context, ga_array **result) {
  return wrap(device, layout, true, deleter, context, result);
}

ga_status ga_wrap_borrowed(ga_device *device, const ga_layout *layout, ga_deleter release,
                           void *context, ga_array **result) {
  return wrap(device, layout, false, release, context, result);
}

static bool lies_in(extent span, const ga_buffer *buffer) {
  uintptr_t lead = (uintptr_t)span.start - (uintptr_t)buffer->memory.pointer;
  return lead <= buffer->memory.bytes && span.bytes <= buffer->memory.bytes - lead;
}

ga_status ga_wrap_view(ga_array *base, const ga_layout *layout, ga_array **result) {
  GA_LOCAL ga_array *node = NULL;
  extent span = {NULL, 0};
  GA_TRY(begin(base->device, layout, &node, &span));
  if (layout->type == GA_BOOL && base->type != GA_BOOL)
    return ga_fail(GA_INVALID, "only a logical array has a logical view");
  if (node->numel > 0) {
    if (base->kind != GA_NODE_DATA || !lies_in(span, base->buffer))
      return ga_fail(GA_INVALID, "the view does not lie within the memory of its base");
    base->buffer->is_read_only |= may_overlap(&node->view);
    place(node, base->buffer, layout->data);
  }
  *result = ga_take(&node);
  return GA_OK;
}

bool ga_shows_foreign_writes(const ga_array *array) {
  return array->kind == GA_NODE_DATA && ga_is_volatile(array);
}

ga_status ga_alias(ga_array *array, ga_array **result) {
  GA_TRY(ga_node_view(array, &array->view, result));
  (*result)->maybe_real = array->maybe_real;
  return GA_OK;
}

bool ga_keeps_outdated_code(const void *code) { return ga_foreign_code_is_outdated(code); }
