/* Source text to machine code, through NVRTC. */
#include "device/cuda/cuda.h"

#include <stdio.h>

static struct {
#define GA_FUNCTION GA_AS_POINTER
#include "device/cuda/nvrtc.def"
#undef GA_FUNCTION
} nvrtc;

static const char *const names[] = {
#define GA_FUNCTION GA_AS_NAME
#include "device/cuda/nvrtc.def"
#undef GA_FUNCTION
    NULL};

static ga_library library = {.title = "NVRTC",
                             .remedy = "install the CUDA toolkit 12 or 13, or set CUDA_HOME",
                             .files = {"libnvrtc.so.13", "libnvrtc.so.12"},
                             .names = names,
                             .table = &nvrtc};

/* No contraction: fusing operations must not change a bit of their result. */
static const char *const options[] = {"--std=c++17", "--fmad=false", "--device-int128", "-w"};

static ga_status check(int result, const char *call) {
  if (result == 0)
    return GA_OK;
  return ga_fail(GA_DEVICE_ERROR, "%s failed: %s", call, nvrtc.nvrtcGetErrorString(result));
}

#define NVRTC(name, ...) check(nvrtc.name(__VA_ARGS__), #name)

static int architecture(const ga_device *device) {
  return 10 * device->info.capability_major + device->info.capability_minor;
}

ga_status ga_toolkit_version(int *major, int *minor) {
  GA_TRY(ga_library_open(&library));
  return NVRTC(nvrtcVersion, major, minor);
}

ga_status ga_cuda_identify_compiler(ga_device *device, ga_text *identity) {
  int major = 0;
  int minor = 0;
  GA_TRY(ga_toolkit_version(&major, &minor));
  ga_text_printf(identity, "nvrtc %d.%d sm_%d", major, minor, architecture(device));
  for (int k = 0; k < GA_COUNT(options); k++)
    ga_text_printf(identity, " %s", options[k]);
  return ga_text_status(identity);
}

static ga_status fail_with_log(void *program) {
  size_t bytes = 0;
  GA_TRY(NVRTC(nvrtcGetProgramLogSize, program, &bytes));
  GA_LOCAL_TEXT ga_text log = {0};
  char *room = ga_text_extend(&log, bytes);
  GA_TRY(ga_text_status(&log));
  GA_TRY(NVRTC(nvrtcGetProgramLog, program, room));
  return ga_fail(GA_DEVICE_ERROR, "NVRTC could not compile a kernel:\n%s", room);
}

static ga_status build(const ga_device *device, void *program, ga_text *binary) {
  char target[32];
  (void)snprintf(target, sizeof target, "--gpu-architecture=sm_%d", architecture(device));
  const char *all[1 + GA_COUNT(options)] = {target};
  memcpy(all + 1, options, sizeof options);
  if (nvrtc.nvrtcCompileProgram(program, GA_COUNT(all), all) != 0)
    return fail_with_log(program);

  size_t bytes = 0;
  GA_TRY(NVRTC(nvrtcGetCUBINSize, program, &bytes));
  char *room = ga_text_extend(binary, bytes);
  GA_TRY(ga_text_status(binary));
  return NVRTC(nvrtcGetCUBIN, program, room);
}

ga_status ga_cuda_compile(ga_device *device, const ga_text *source, ga_text *binary) {
  GA_TRY(ga_library_open(&library));
  void *program = NULL;
  GA_TRY(NVRTC(nvrtcCreateProgram, &program, source->data, "kernel.cu", 0, NULL, NULL));
  ga_status built = build(device, program, binary);
  int destroyed = nvrtc.nvrtcDestroyProgram(&program);
  return built != GA_OK ? built : check(destroyed, "nvrtcDestroyProgram");
}
