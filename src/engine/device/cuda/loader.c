#include "device/cuda/loader.h"

#include "base/settings.h"
#include "device/cuda/cuda.h"

#include <dlfcn.h>
#include <glob.h>

enum { NEWEST_CUDA = 13000 };

/* In order of preference: the value of a variable followed by a pattern, or the loader's path. */
static const struct {
  const char *variable, *pattern;
} roots[] = {
    {"CUDA_HOME", ""},           {"CUDA_PATH", ""},   {"VIRTUAL_ENV", ""},
    {"CONDA_PREFIX", ""},        {NULL, NULL},        {NULL, "/usr/local/cuda"},
    {NULL, "/usr/local/cuda-*"}, {NULL, "/opt/cuda"}, {"HOME", "/.local"},
    {NULL, "/usr/local"},
};

/* Below a root: a toolkit or conda's packages, and then NVIDIA's wheels. */
static const char folders[] = "{lib64,lib,targets/*/lib,lib*/python3*/*-packages/nvidia/*/lib}";

typedef struct {
  ga_library *library;
  ga_text obstacle; /* Why the first file that was found would not do. */
} search;

static void append_quoted(ga_text *pattern, const char *text, size_t length) {
  for (size_t k = 0; k < length; k++)
    ga_text_printf(pattern, "%s%c", strchr("\\*?[]{},", text[k]) ? "\\" : "", text[k]);
}

static void match(const ga_text *pattern, glob_t *matches) {
  if (!pattern->failed)
    (void)glob(pattern->data, GLOB_BRACE, NULL, matches);
}

#define LOCAL_MATCHES __attribute__((cleanup(globfree)))

/* NVRTC opens its built-ins by name alone, which finds them only if they are loaded already. */
static void open_builtins_beside(const char *path) {
  const char *slash = strrchr(path, '/');
  if (!slash || !strstr(slash, "libnvrtc"))
    return;
  GA_LOCAL_TEXT ga_text pattern = {0};
  append_quoted(&pattern, path, (size_t)(slash - path));
  ga_text_printf(&pattern, "/libnvrtc-builtins.so.*");
  LOCAL_MATCHES glob_t matches = {0};
  match(&pattern, &matches);
  for (size_t k = 0; k < matches.gl_pathc; k++)
    (void)dlopen(matches.gl_pathv[k], RTLD_NOW | RTLD_LOCAL);
}

static bool try_path(search *state, const char *path) {
  const ga_library *library = state->library;
  void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (!handle) {
    if (strchr(path, '/') && !state->obstacle.length)
      ga_text_printf(&state->obstacle, "cannot be loaded (%s)", dlerror());
    return false;
  }
  for (int k = 0; library->names[k]; k++) {
    if (dlsym(handle, library->names[k]))
      continue;
    if (!state->obstacle.length)
      ga_text_printf(&state->obstacle, "is too old, as %s lacks %s", path, library->names[k]);
    dlclose(handle);
    return false;
  }
  for (int k = 0; library->names[k]; k++) {
    void *function = dlsym(handle, library->names[k]);
    memcpy((void **)library->table + k, &function, sizeof function);
  }
  open_builtins_beside(path);
  return true;
}

static bool try_root(search *state, int root, const char *file) {
  if (!roots[root].pattern)
    return try_path(state, file);
  GA_LOCAL_TEXT ga_text pattern = {0};
  if (roots[root].variable) {
    GA_LOCAL_TEXT ga_text value = {0};
    if (ga_setting_path(roots[root].variable, &value) != GA_OK || value.length == 0)
      return false;
    append_quoted(&pattern, value.data, value.length);
  }
  ga_text_printf(&pattern, "%s/%s/%s", roots[root].pattern, folders, file);
  LOCAL_MATCHES glob_t matches = {0};
  match(&pattern, &matches);
  for (size_t k = 0; k < matches.gl_pathc; k++)
    if (try_path(state, matches.gl_pathv[k]))
      return true;
  return false;
}

/* The newest CUDA that the driver runs. Compiling alone needs no driver, and so has no bound. */
static int driver_version(void) {
  int version = 0;
  if (!ga_driver.cuDriverGetVersion || ga_driver.cuDriverGetVersion(&version) != 0)
    return NEWEST_CUDA;
  return version;
}

static ga_status find(search *state) {
  ga_library *library = state->library;
  int version = driver_version();
  int first = library->files[1] && version < NEWEST_CUDA;
  for (int root = 0; root < GA_COUNT(roots); root++)
    for (int k = first; k < GA_COUNT(library->files) && library->files[k]; k++)
      if (try_root(state, root, library->files[k]))
        return GA_OK;

  if (state->obstacle.length)
    return ga_fail(GA_NO_DEVICE, "%s %s; %s", library->title, state->obstacle.data,
                   library->remedy);
  if (first)
    return ga_fail(GA_NO_DEVICE,
                   "%s for CUDA 12 (%s) was not found, and the driver runs nothing newer than "
                   "CUDA %d.%d; install CUDA 12's libraries, or update the driver",
                   library->title, library->files[first], version / 1000, version % 1000 / 10);
  return ga_fail(GA_NO_DEVICE, "%s (%s) was not found; %s", library->title, library->files[0],
                 library->remedy);
}

ga_status ga_library_open(ga_library *library) {
  if (library->is_open)
    return GA_OK;
  search state = {.library = library};
  ga_status status = find(&state);
  ga_text_free(&state.obstacle);
  library->is_open = status == GA_OK;
  return status;
}
