#include "graph/node.h"

/* Under AddressSanitizer, spare nodes would hide a use after release. */
#ifdef __SANITIZE_ADDRESS__
#define KEEPS_SPARES false
#else
#define KEEPS_SPARES true
#endif

ga_device *ga_device_of(const ga_array *array) { return array->device; }
const ga_shape *ga_shape_of(const ga_array *array) { return &array->view.shape; }
int64_t ga_numel(const ga_array *array) { return array->numel; }
ga_type ga_type_of(const ga_array *array) { return array->type; }

ga_array *ga_retain(ga_array *array) {
  array->references++;
  return array;
}

/* Only slices or expressions may be left to keep the node's buffer alive. */
static void note_abandoned(const ga_array *node) {
  if (node->buffer && node->view.offset == 0 &&
      (size_t)ga_bytes_of(node) > node->buffer->memory.bytes / 2)
    node->device->churn += node->buffer->memory.bytes;
}

static void drop_inputs(ga_array *node) {
  if (node->census == node->device->census.mark)
    node->device->census.root = NULL;
  while (node->operand_count > 0) {
    ga_array *operand = node->operands[--node->operand_count];
    operand->uses--;
    ga_release(operand);
  }
  node->complex_operands = node->unsigned_operands = 0;
  node->weight = node->update_depth = 0;
  ga_link_remove(&node->reader);
  if (node->buffer && node->buffer->references > 1)
    note_abandoned(node);
  ga_buffer_release(node->buffer);
  node->buffer = NULL;
}

void ga_release(ga_array *array) {
  if (!array)
    return;
  if (--array->references > 0) {
    if (!ga_is_held(array))
      note_abandoned(array);
    return;
  }
  ga_device *device = array->device;
  drop_inputs(array);
  ga_link_remove(&array->deferred);
  if (KEEPS_SPARES && !device->closed) {
    array->operands[0] = device->spare_nodes;
    device->spare_nodes = array;
  } else {
    free(array);
  }
  ga_device_release(device);
}

void ga_node_free_spares(ga_device *device) {
  while (device->spare_nodes) {
    ga_array *spare = device->spare_nodes;
    device->spare_nodes = spare->operands[0];
    free(spare);
  }
}

static ga_array *take_spare(ga_device *device) {
  ga_array *node = device->spare_nodes;
  if (!node)
    return malloc(sizeof *node);
  device->spare_nodes = node->operands[0];
  return node;
}

static void bring_to_life(ga_array *node) {
  ga_link_init(&node->deferred);
  ga_link_init(&node->reader);
  node->device->references++;
  node->references = 1;
  if (ga_is_deferred(node))
    ga_link_append(&node->device->deferred, &node->deferred);
}

ga_status ga_node_copy(const ga_array *model, ga_array **result) {
  ga_array *node = take_spare(model->device);
  if (!node)
    return ga_fail_host_memory();
  memcpy(node, model, offsetof(ga_array, view));
  ga_view_copy(&node->view, &model->view);
  if (model->kind == GA_NODE_UPDATE || model->kind == GA_NODE_FUNCTION)
    memcpy(&node->box, &model->box, sizeof *node - offsetof(ga_array, box));
  node->uses = node->operand_count = 0;
  node->census = node->visit = 0;
  node->buffer = NULL;
  bring_to_life(node);
  *result = node;
  return GA_OK;
}

ga_status ga_node_create(ga_device *device, ga_node_kind kind, ga_type type, const ga_shape *shape,
                         ga_array **result) {
  GA_TRY(ga_device_check(device));
  GA_TRY(ga_shape_check_full(shape));
  ga_array *node = take_spare(device);
  if (!node)
    return ga_fail_host_memory();

  memset(node, 0, offsetof(ga_array, view));
  node->device = device;
  node->numel = ga_shape_numel(shape);
  node->kind = node->numel == 0 ? GA_NODE_CONSTANT : kind;
  node->type = type;
  node->maybe_real = ga_is_complex(node);
  node->facts = ga_facts_of_type(type);
  node->view.strides[0] = node->view.strides[1] = 0;
  ga_view_dense(shape, &node->view);
  ga_shape_trim(&node->view.shape);
  bring_to_life(node);
  *result = node;
  return GA_OK;
}

void ga_node_add_operand(ga_array *node, ga_array *operand) {
  if (node->numel == 0)
    return;
  node->complex_operands |= (unsigned)ga_is_complex(operand) << node->operand_count;
  node->unsigned_operands |= (unsigned)operand->facts.not_negative << node->operand_count;
  node->operands[node->operand_count++] = ga_retain(operand);
  operand->uses++;
  node->unchecked |= operand->unchecked;
  node->update_depth = (int)ga_max(node->update_depth, operand->update_depth);
}

void ga_node_read(ga_array *node, ga_buffer *buffer) {
  if (node->numel == 0)
    return;
  node->buffer = ga_buffer_retain(buffer);
  ga_link_append(&buffer->readers, &node->reader);
}

ga_status ga_node_allocate(ga_device *device, ga_type type, const ga_shape *shape,
                           ga_array **result) {
  GA_LOCAL ga_array *node = NULL;
  GA_LOCAL_BUFFER ga_buffer *buffer = NULL;
  GA_TRY(ga_node_create(device, GA_NODE_DATA, type, shape, &node));
  GA_TRY(ga_buffer_create(device, type, node->numel, &buffer));
  ga_node_read(node, buffer);
  *result = ga_take(&node);
  return GA_OK;
}

void ga_node_inherit(ga_array *node, const ga_array *source) {
  node->facts = ga_facts_of_selection(source->facts);
}

static void adopt_view(ga_array *node, const ga_view *view) {
  if (node->numel == 0)
    return;
  node->view.offset = view->offset;
  node->view.jump_count = node->kind == GA_NODE_CONSTANT ? 0 : view->jump_count;
  memcpy(node->view.jumps, view->jumps, (size_t)view->jump_count * sizeof view->jumps[0]);
  for (int k = 0; k < node->view.shape.ndims; k++)
    node->view.strides[k] = node->kind == GA_NODE_CONSTANT ? 0 : ga_view_stride(view, k);
}

ga_status ga_node_create_with_view(ga_device *device, ga_node_kind kind, ga_type type,
                                   const ga_view *view, ga_array **result) {
  GA_TRY(ga_node_create(device, kind, type, &view->shape, result));
  adopt_view(*result, view);
  return GA_OK;
}

ga_status ga_node_places(ga_device *device, const ga_view *view, ga_array **result) {
  return ga_node_create_with_view(device, GA_NODE_PLACES, GA_INT64, view, result);
}

ga_status ga_node_view(const ga_array *source, const ga_view *view, ga_array **result) {
  ga_array *node = NULL;
  GA_TRY(ga_node_create_with_view(source->device, source->kind, source->type, view, &node));
  if (node->numel > 0)
    node->value = source->value;
  if (source->buffer)
    ga_node_read(node, source->buffer);
  ga_node_inherit(node, source);
  *result = node;
  return GA_OK;
}

ga_status ga_constant(ga_device *device, ga_type type, const ga_shape *shape, const void *value,
                      ga_array **result) {
  ga_array *node = NULL;
  GA_TRY(ga_node_create(device, GA_NODE_CONSTANT, type, shape, &node));
  if (node->numel > 0)
    memcpy(&node->value, value, ga_types[type].size);
  for (int k = 0; k < node->view.shape.ndims; k++)
    node->view.strides[k] = 0;
  node->maybe_real = false;
  node->facts = ga_facts_of_scalar(type, node->value);
  *result = node;
  return GA_OK;
}

ga_status ga_node_scalar(ga_device *device, ga_type type, long double value, ga_array **result) {
  ga_scalar scalar = ga_scalar_make(type, value, 0);
  ga_shape shape = ga_matrix_shape(1, 1);
  return ga_constant(device, type, &shape, &scalar, result);
}

ga_status ga_iota(ga_device *device, const ga_shape *shape, int64_t first, ga_array **result) {
  GA_TRY(ga_node_create(device, GA_NODE_PLACES, GA_INT64, shape, result));
  (*result)->view.offset = first;
  (*result)->facts = ga_facts_of_whole((double)first, (double)(first + (*result)->numel - 1));
  return GA_OK;
}

void ga_node_become_data(ga_array *node, ga_buffer *buffer, const ga_view *view) {
  ga_buffer_retain(buffer);
  ga_view_copy(&node->view, view);
  drop_inputs(node);
  ga_link_remove(&node->deferred);
  node->kind = GA_NODE_DATA;
  node->unchecked = false;
  ga_node_read(node, buffer);
  ga_buffer_release(buffer);
}

void ga_node_become_alias(ga_array *node, ga_array *other) {
  drop_inputs(node);
  node->kind = GA_NODE_ALIAS;
  node->type = other->type;
  node->maybe_real = ga_is_complex(other);
  node->unchecked = false;
  node->weight = other->weight + 1;
  ga_node_inherit(node, other);
  ga_node_add_operand(node, other);
}

ga_status ga_check_devices(int count, ga_array *const *arrays) {
  for (int k = 0; k < count; k++) {
    GA_TRY(ga_device_check(arrays[k]->device));
    if (arrays[k]->device != arrays[0]->device)
      return ga_fail(GA_DEVICE_ERROR, "the arrays are on different devices");
  }
  return GA_OK;
}
