/* Source text to machine code, through NVRTC. */
#include "device/cuda/nvrtc.h"

#include "base/signal_guard.h"

#include <stdio.h>

ga_nvrtc_table ga_nvrtc;

static const char *const names[] = {
#define GA_FUNCTION GA_AS_NAME
#include "device/cuda/nvrtc.def"
#undef GA_FUNCTION
    NULL};

static ga_library library = {.title = "NVRTC",
                             .remedy = "install the CUDA toolkit 12 or 13, or set CUDA_HOME",
                             .files = {"libnvrtc.so.13", "libnvrtc.so.12"},
                             .names = names,
                             .table = &ga_nvrtc};

/* No contraction: fusing operations must not change a bit of their result. */
static const char *const options[] = {"--std=c++17", "--fmad=false", "--device-int128", "-w"};

ga_status ga_nvrtc_open(void) { return ga_library_open(&library); }

ga_status ga_nvrtc_status(int result, const char *call) {
  if (result == 0)
    return GA_OK;
  return ga_fail(GA_DEVICE_ERROR, "%s failed: %s", call, ga_nvrtc.nvrtcGetErrorString(result));
}

typedef struct {
  void *program;
  int count, result;
  const char *const *options;
} compilation;

static void compile(void *context) {
  compilation *job = context;
  job->result = ga_nvrtc.nvrtcCompileProgram(job->program, job->count, job->options);
}

/* While it starts up, NVRTC installs a handler of its own, in which Ctrl-C ends the process. */
int ga_nvrtc_compile(void *program, int count, const char *const *all_options) {
  compilation job = {.program = program, .count = count, .options = all_options};
  ga_run_keeping_signal_handlers(compile, &job);
  return job.result;
}

ga_status ga_nvrtc_fetch(void *program, int (*get_size)(void *, size_t *),
                         int (*get)(void *, char *), ga_text *text) {
  size_t bytes = 0;
  GA_TRY(ga_nvrtc_status(get_size(program, &bytes), "measuring NVRTC's output"));
  char *room = ga_text_extend(text, bytes);
  GA_TRY(ga_text_status(text));
  return bytes ? ga_nvrtc_status(get(program, room), "fetching NVRTC's output") : GA_OK;
}

static int architecture(const ga_device *device) {
  return 10 * device->info.capability_major + device->info.capability_minor;
}

ga_status ga_toolkit_version(int *major, int *minor) {
  GA_TRY(ga_nvrtc_open());
  return GA_NVRTC(nvrtcVersion, major, minor);
}

static ga_status fail_for_architecture(const ga_device *device) {
  enum { OLDEST_FOR_CUDA_13 = 75 };
  int major = 0;
  int minor = 0;
  GA_TRY(ga_toolkit_version(&major, &minor));
  return ga_fail(
      GA_NO_DEVICE,
      "NVRTC %d.%d cannot compile for this GPU, of compute capability %d.%d; install %s, "
      "and name its folder in CUDA_HOME",
      major, minor, device->info.capability_major, device->info.capability_minor,
      architecture(device) < OLDEST_FOR_CUDA_13 ? "CUDA 12, which needs at least 5.0"
                                                : "a newer CUDA");
}

static ga_status check_architecture(const ga_device *device) {
  int count = 0;
  GA_LOCAL_MEMORY int *supported = NULL;
  GA_TRY(GA_NVRTC(nvrtcGetNumSupportedArchs, &count));
  GA_TRY(ga_host_allocate((size_t)count, sizeof *supported, &supported));
  GA_TRY(GA_NVRTC(nvrtcGetSupportedArchs, supported));
  for (int k = 0; k < count; k++)
    if (supported[k] == architecture(device))
      return GA_OK;
  return fail_for_architecture(device);
}

ga_status ga_cuda_identify_compiler(ga_device *device, ga_text *identity) {
  int major = 0;
  int minor = 0;
  GA_TRY(ga_toolkit_version(&major, &minor));
  GA_TRY(check_architecture(device));
  ga_text_printf(identity, "nvrtc %d.%d sm_%d", major, minor, architecture(device));
  for (int k = 0; k < GA_COUNT(options); k++)
    ga_text_printf(identity, " %s", options[k]);
  return ga_text_status(identity);
}

static ga_status fail_with_log(void *program) {
  GA_LOCAL_TEXT ga_text log = {0};
  GA_TRY(GA_NVRTC_FETCH(ProgramLog, program, &log));
  return ga_fail(GA_DEVICE_ERROR, "NVRTC could not compile a kernel:\n%s", log.data);
}

static ga_status build(const ga_device *device, void *program, ga_text *binary) {
  char target[32];
  (void)snprintf(target, sizeof target, "--gpu-architecture=sm_%d", architecture(device));
  const char *all[1 + GA_COUNT(options)] = {target};
  memcpy(all + 1, options, sizeof options);
  int result = ga_nvrtc_compile(program, GA_COUNT(all), all);
  if (result == NVRTC_ERROR_INVALID_OPTION)
    return fail_for_architecture(device);
  if (result != 0)
    return fail_with_log(program);
  return GA_NVRTC_FETCH(CUBIN, program, binary);
}

ga_status ga_cuda_compile(ga_device *device, const ga_text *source, ga_text *binary) {
  GA_TRY(ga_nvrtc_open());
  void *program = NULL;
  GA_TRY(GA_NVRTC(nvrtcCreateProgram, &program, source->data, "kernel.cu", 0, NULL, NULL));
  ga_status built = build(device, program, binary);
  int destroyed = ga_nvrtc.nvrtcDestroyProgram(&program);
  return built != GA_OK ? built : ga_nvrtc_status(destroyed, "nvrtcDestroyProgram");
}
