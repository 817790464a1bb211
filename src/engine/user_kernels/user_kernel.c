/* A user's kernel on its device. */
#include "base/clock.h"
#include "graph/node.h"
#include "upkeep/profile.h"
#include "user_kernels/kernel_arguments.h"
#include "user_kernels/texture.h"
#include "user_kernels/user_program.h"

struct ga_user_kernel {
  ga_user_kernel_info info;
  ga_launch_geometry geometry;
  ga_user_program program;
  ga_module module;
  void **values; /* Room for each parameter's. */
};

static ga_status prepare_parameters(ga_user_kernel *kernel) {
  ga_arena *arena = &kernel->program.arena;
  const ga_prototype *prototype = &kernel->program.prototype;
  const char **descriptions = NULL;
  GA_TRY(ga_arena_allocate(arena, (size_t)prototype->count * sizeof *descriptions, &descriptions));
  GA_TRY(ga_arena_allocate(arena, (size_t)prototype->count * sizeof(void *), &kernel->values));
  for (int k = 0; k < prototype->count; k++) {
    const ga_c_type *type = prototype->parameters[k].type;
    GA_TRY(ga_describe_parameter(arena, type, &descriptions[k]));
    GA_TRY(ga_arena_allocate(arena, (size_t)type->size, &kernel->values[k]));
    kernel->info.result_count += type->lets_kernel_write;
  }
  kernel->info.parameter_count = prototype->count;
  kernel->info.parameter_descriptions = descriptions;
  return GA_OK;
}

static ga_status build(ga_user_kernel *kernel, const ga_user_code *code) {
  ga_device *device = kernel->info.device;
  GA_LOCAL_TEXT ga_text image = {0};
  device->stats.compiles += !code->ptx;
  double start = ga_clock_seconds();
  GA_TRY(ga_build_user_program(&device->info, code, &kernel->program, &image));
  if (!code->ptx)
    GA_TRY(ga_profile_note_compile(device, start));
  kernel->info.entry_point = kernel->program.entry->symbol;
  GA_TRY(ga_cuda_load_module(device, image.data, kernel->info.entry_point, &kernel->module));
  kernel->info.most_threads = kernel->module.most_threads;
  return prepare_parameters(kernel);
}

ga_status ga_user_kernel_create(ga_device *device, const ga_user_code *code,
                                ga_user_kernel **result) {
  GA_TRY(ga_device_check(device));
  if (!device->info.is_gpu)
    return ga_fail(GA_NO_DEVICE, "a CUDA kernel needs an NVIDIA GPU, but gpuArrays are on the cpu "
                                 "device; arrayfun compiles Octave functions for either");
  ga_user_kernel *kernel = NULL;
  GA_TRY(ga_host_allocate(1, sizeof *kernel, &kernel));
  kernel->info.device = device;
  device->references++;
  kernel->geometry = (ga_launch_geometry){{1, 1, 1}, {1, 1, 1}, 0};
  ga_status status = build(kernel, code);
  if (status == GA_OK)
    *result = kernel;
  else
    ga_user_kernel_free(kernel);
  return status;
}

void ga_user_kernel_free(ga_user_kernel *kernel) {
  if (!kernel)
    return;
  ga_device_drop(kernel->info.device, &kernel->module.resource);
  ga_device_release(kernel->info.device);
  ga_arena_free(&kernel->program.arena);
  free(kernel);
}

const ga_user_kernel_info *ga_user_kernel_describe(const ga_user_kernel *kernel) {
  return &kernel->info;
}

const ga_launch_geometry *ga_user_kernel_geometry(const ga_user_kernel *kernel) {
  return &kernel->geometry;
}

static ga_status check_extents(const char *name, const int64_t extents[3], const int most[3]) {
  for (int k = 0; k < 3; k++)
    if (extents[k] < 1 || extents[k] > most[k])
      return ga_fail(GA_INVALID, "%s must be from [1 1 1] to [%d %d %d]", name, most[0], most[1],
                     most[2]);
  return GA_OK;
}

ga_status ga_user_kernel_set_geometry(ga_user_kernel *kernel, const ga_launch_geometry *geometry) {
  const ga_device_info *limits = &kernel->info.device->info;
  GA_TRY(check_extents("ThreadBlockSize", geometry->block, limits->block_extents));
  GA_TRY(check_extents("GridSize", geometry->grid, limits->grid_extents));
  int64_t threads = geometry->block[0] * geometry->block[1] * geometry->block[2];
  if (threads > kernel->info.most_threads)
    return ga_fail(GA_INVALID, "ThreadBlockSize makes %lld threads, but MaxThreadsPerBlock is %d",
                   (long long)threads, kernel->info.most_threads);
  if (geometry->shared_bytes < 0 || geometry->shared_bytes > kernel->module.most_shared_bytes)
    return ga_fail(GA_INVALID, "SharedMemorySize must be from 0 to %d",
                   kernel->module.most_shared_bytes);
  kernel->geometry = *geometry;
  return GA_OK;
}

ga_status ga_user_kernel_launch(ga_user_kernel *kernel, int count, ga_argument *arguments) {
  ga_device *device = kernel->info.device;
  const ga_prototype *prototype = &kernel->program.prototype;
  GA_TRY(ga_device_check(device));
  if (count != prototype->count)
    return ga_fail(GA_INVALID, "%s takes %d argument%s, not %d", kernel->program.entry->name,
                   prototype->count, prototype->count == 1 ? "" : "s", count);
  for (int k = 0; k < count; k++)
    GA_TRY(
        ga_pack_argument(device, &prototype->parameters[k], k, &arguments[k], kernel->values[k]));
  GA_TRY(ga_device_flush(device));
  int row = 0;
  GA_TRY(ga_profile_begin_launch(device, kernel->program.entry->name, &row));
  return ga_profile_end_launch(
      device, row,
      ga_cuda_launch_module(device, &kernel->module, &kernel->geometry, kernel->values));
}

ga_status ga_user_kernel_set_constant(ga_user_kernel *kernel, const char *name,
                                      ga_argument *value) {
  ga_device *device = kernel->info.device;
  const ga_ptx_symbol *variable = NULL;
  const ga_c_type *type = NULL;
  GA_TRY(ga_device_check(device));
  GA_TRY(ga_ptx_choose_variable(&kernel->program.ptx, name, &variable));
  if (value->kind == GA_TEXTURE)
    return ga_texture_bind(value->texture, &kernel->module, variable->symbol, name);
  GA_TRY(ga_type_of_variable(variable, kernel->program.source, &type));
  GA_TRY(ga_place_elements(device, name, type, value));
  GA_TRY(ga_device_flush(device));
  return ga_cuda_set_variable(device, &kernel->module, variable->symbol,
                              ga_node_data(value->pointed_to),
                              (size_t)ga_bytes_of(value->pointed_to));
}
