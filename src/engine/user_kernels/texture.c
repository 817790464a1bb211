/* A texture is an array, and a copy of it for the texture units that is made when they are first
 * needed. */
#include "user_kernels/texture.h"

#include "base/sources.h"
#include "codegen/cache.h"
#include "device/cuda/user/texture.h"
#include "ops/core/portable_kernel.h"
#include "schedule/elementwise.h"
#include "schedule/evaluate.h"
#include "texture/texture_parameters.h"

#include <stdio.h>

enum { COST = 32 };

struct ga_texture {
  ga_texture_info info;
  ga_type texel;
  ga_cuda_texture hardware;
  const ga_loan *loan; /* Keeps the array in place for a texture reference. */
};

typedef struct {
  int type, result_type, coordinate_type, rank, filter, address, uses_hardware;
} sampler;

static int least_rank(const ga_shape *shape) {
  return shape->ndims == 2 && (shape->dims[0] == 1 || shape->dims[1] == 1) ? 1 : shape->ndims;
}

static void get_extents(const ga_array *array, int rank, int64_t extents[3]) {
  for (int k = 0; k < 3; k++)
    extents[k] = rank > 1 ? ga_extent(ga_shape_of(array), k) : k == 0 ? array->numel : 1;
}

static ga_status check_array(const ga_array *array, int rank) {
  const ga_shape *shape = ga_shape_of(array);
  if (!ga_cuda_texel_type(array->type))
    return ga_fail(GA_INVALID, "a texture cannot hold %s values", ga_type_class(array->type));
  if (array->numel == 0 || shape->ndims > 3)
    return ga_fail(GA_INVALID,
                   "a texture has one to three dimensions and is not empty, unlike a "
                   "%s array",
                   ga_shape_format(shape).text);
  if (rank < least_rank(shape) || rank > 3)
    return ga_fail(GA_INVALID, "a %s array makes a texture of %d to 3 dimensions, not %d",
                   ga_shape_format(shape).text, least_rank(shape), rank);
  return GA_OK;
}

ga_status ga_texture_create(ga_array *array, ga_texture_options options, ga_texture **result) {
  options.rank = options.rank ? options.rank : least_rank(ga_shape_of(array));
  GA_TRY(check_array(array, options.rank));
  GA_TRY(ga_settle(array));
  GA_TRY(ga_make_dense(array));
  GA_LOCAL ga_array *values = ga_retain(array);
  GA_TRY(ga_snapshot(&values));
  ga_texture *texture = NULL;
  GA_TRY(ga_host_allocate(1, sizeof *texture, &texture));
  /* The hardware filters only floats, which hold narrow integers exactly. */
  bool is_linear = options.filter == GA_LINEAR;
  texture->texel = is_linear && ga_type_size(array->type) < 4 ? GA_SINGLE : array->type;
  texture->info =
      (ga_texture_info){.options = options,
                        .array = ga_take(&values),
                        .texel_type = ga_cuda_texel_type(texture->texel),
                        .is_normalized = options.address == GA_WRAP || options.address == GA_MIRROR,
                        .is_filtered = is_linear && ga_type_real(texture->texel) == GA_SINGLE};
  *result = texture;
  return GA_OK;
}

void ga_texture_free(ga_texture *texture) {
  if (!texture)
    return;
  ga_device_drop(texture->info.array->device, &texture->hardware.resource);
  ga_give_back(texture->loan);
  ga_release(texture->info.array);
  free(texture);
}

const ga_texture_info *ga_texture_describe(const ga_texture *texture) { return &texture->info; }

static ga_status prepare_hardware(ga_texture *texture) {
  ga_array *array = texture->info.array;
  ga_device *device = array->device;
  GA_TRY(ga_device_check(device));
  if (texture->hardware.object)
    return GA_OK;
  if (!device->info.is_gpu)
    return ga_fail(GA_NO_DEVICE, "a cudaTextureObject_t needs an NVIDIA GPU");
  int64_t extents[3];
  get_extents(array, texture->info.options.rank, extents);
  GA_TRY(ga_cuda_check_texture_size(device, texture->info.options.rank, extents));
  GA_LOCAL ga_array *texels = NULL;
  GA_TRY(ga_make_dense_as(array, texture->texel, &texels));
  GA_TRY(ga_device_flush(device));
  ga_status status = ga_cuda_create_texture(device, &texture->info, texture->texel, extents,
                                            ga_node_data(texels), &texture->hardware);
  if (status != GA_OK)
    ga_device_drop(device, &texture->hardware.resource);
  return status;
}

ga_status ga_texture_object(ga_texture *texture, unsigned long long *object) {
  GA_TRY(prepare_hardware(texture));
  *object = texture->hardware.object;
  return GA_OK;
}

ga_status ga_texture_bind(ga_texture *texture, const ga_module *module, const char *symbol,
                          const char *name) {
  const ga_texture_info *info = &texture->info;
  ga_array *array = info->array;
  size_t code = (size_t)info->options.rank + 8UL * (ga_type_real(texture->texel) == GA_SINGLE) +
                16 * ga_type_size(texture->texel);
  void *variable = NULL;
  size_t bytes = 0;
  GA_TRY(ga_device_check(array->device));
  GA_TRY(ga_cuda_find_variable(module, symbol, &variable, &bytes));
  if (bytes != 1024 + 8 * code)
    return ga_fail(GA_INVALID,
                   "for this gpuTexture, %s must be a texture<%s, %d, cudaReadModeElementType>",
                   name, info->texel_type, info->options.rank);
  struct {
    unsigned long long object;
    const void *elements;
    size_t count;
  } binding = {0, NULL, (size_t)array->numel};
  /* tex1Dfetch reads the array itself, which may be too long for the texture units. */
  if (info->options.rank == 1 && texture->texel == array->type) {
    if (!texture->loan)
      GA_TRY(ga_borrow(&array, GA_READ_CONTIGUOUS, &texture->loan));
    binding.elements = texture->loan->layout.data;
  }
  ga_status status = ga_texture_object(texture, &binding.object);
  GA_TRY(status == GA_INVALID && binding.elements ? GA_OK : status);
  return ga_device_upload(array->device, variable, &binding, sizeof binding);
}

static ga_status write_source(const ga_device *device, const void *key, ga_kernel_text *text) {
  const sampler *wanted = key;
  (void)snprintf(text->name, sizeof text->name, "ga_texture");
  ga_text_printf(
      &text->source,
      "#define KERNEL_NAME ga_texture\n#define Params ga_texture_parameters\n"
      "#define WIDE 1\n#define T %s\n#define Out %s\n#define Coordinate %s\n"
      "#define PARTS %d\n#define NOWHERE %s\n#define RANK %d\n#define LINEAR %d\n"
      "#define CLAMP %d\n#define MIRROR %d\n#define BORDER %d\n"
      "#define HARDWARE %d\n#define TEXEL %s\n",
      ga_types[ga_type_real(wanted->type)].code, ga_types[ga_type_real(wanted->result_type)].code,
      ga_types[wanted->coordinate_type].code, 1 + ga_type_is_complex(wanted->type),
      ga_type_is_float(wanted->result_type) ? "NOT_A_NUMBER" : "0", wanted->rank,
      wanted->filter == GA_LINEAR, wanted->address == GA_CLAMP, wanted->address == GA_MIRROR,
      wanted->address == GA_BORDER, wanted->uses_hardware, ga_cuda_texel_type(wanted->type));
  const char *const parts[] = {device->backend->prelude, "types.h", "texture/texture_parameters.h",
                               "texture/texture.h"};
  for (int k = 0; k < GA_COUNT(parts); k++)
    GA_TRY(ga_source_append(&text->source, parts[k]));
  return GA_OK;
}

/* TYPE is single if all the coordinates are, and otherwise double. */
static ga_status check_coordinates(const ga_texture *texture, int count,
                                   ga_array *const *coordinates, ga_shape *shape, ga_type *type) {
  ga_array *array = texture->info.array;
  if (count < least_rank(ga_shape_of(array)) || count > 3)
    return ga_fail(GA_INVALID, "a %s texture takes %d coordinates, not %d",
                   ga_shape_format(ga_shape_of(array)).text, texture->info.options.rank, count);
  *shape = ga_matrix_shape(1, 1);
  *type = GA_SINGLE;
  for (int k = 0; k < count; k++) {
    GA_TRY(ga_check_devices(2, (ga_array *[]){array, coordinates[k]}));
    GA_TRY(ga_settle(coordinates[k]));
    if (ga_is_complex(coordinates[k]) || coordinates[k]->type == GA_BOOL)
      return ga_fail(GA_INVALID, "coordinates must be real numbers");
    ga_shape so_far = *shape;
    if (!ga_shape_broadcast(&so_far, ga_shape_of(coordinates[k]), shape))
      return ga_fail_nonconformant("coordinates", &so_far, ga_shape_of(coordinates[k]));
    *type = coordinates[k]->type == GA_SINGLE ? *type : GA_DOUBLE;
  }
  return GA_OK;
}

static ga_status spread(ga_array *coordinate, ga_type type, const ga_array *output,
                        ga_array **result) {
  if (coordinate->numel == 1 || coordinate->numel == output->numel)
    return ga_make_dense_as(coordinate, type, result);
  GA_LOCAL ga_array *repeated = NULL;
  GA_TRY(ga_broadcast(coordinate, ga_shape_of(output), &repeated));
  return ga_make_dense_as(repeated, type, result);
}

static ga_status launch(ga_texture *texture, sampler *wanted, ga_array *const *coordinates,
                        ga_array *output) {
  ga_array *array = texture->info.array;
  ga_device *device = array->device;
  if (device->info.is_gpu && ga_type_real(array->type) == GA_SINGLE && texture->info.is_filtered &&
      wanted->rank == texture->info.options.rank) {
    ga_status status = prepare_hardware(texture);
    GA_TRY(status == GA_INVALID ? GA_OK : status);
    wanted->uses_hardware = status == GA_OK;
  }
  int64_t extents[3];
  get_extents(array, wanted->rank, extents);
  ga_texture_parameters parameters = {.data = ga_node_data(array),
                                      .result = ga_node_data(output),
                                      .count = output->numel,
                                      .object = texture->hardware.clamped_object};
  for (int k = 0; k < wanted->rank; k++) {
    parameters.coordinates[k] = ga_node_data(coordinates[k]);
    parameters.steps[k] = coordinates[k]->numel > 1;
    parameters.extents[k] = extents[k];
  }
  ga_kernel kernel;
  GA_TRY(ga_kernel_find(device, wanted, sizeof *wanted, write_source, &kernel));
  return ga_device_launch(device, &(ga_launch){kernel, ga_grid_over(device, output->numel, COST),
                                               &parameters, sizeof parameters});
}

static void release_three(ga_array *(*arrays)[3]) {
  for (int k = 0; k < 3; k++)
    ga_release((*arrays)[k]);
}

ga_status ga_texture_sample(ga_texture *texture, int count, ga_array *const *coordinates,
                            ga_array **result) {
  const ga_array *array = texture->info.array;
  ga_texture_options options = texture->info.options;
  ga_shape shape;
  ga_type coordinate_type = GA_DOUBLE;
  GA_TRY(check_coordinates(texture, count, coordinates, &shape, &coordinate_type));
  bool keeps_type = options.filter == GA_NEAREST || ga_type_is_float(array->type);
  GA_LOCAL ga_array *output = NULL;
  GA_TRY(ga_node_allocate(array->device, keeps_type ? array->type : GA_DOUBLE, &shape, &output));
  if (output->numel > 0) {
    __attribute__((cleanup(release_three))) ga_array *dense[3] = {NULL};
    for (int k = 0; k < count; k++)
      GA_TRY(spread(coordinates[k], coordinate_type, output, &dense[k]));
    sampler wanted = {array->type,     output->type, coordinate_type, count, options.filter,
                      options.address, false};
    GA_TRY(launch(texture, &wanted, dense, output));
  }
  *result = ga_take(&output);
  return GA_OK;
}
