#include "device/cuda/library.h"

#include "base/text.h"
#include "base/util.h"

#include <dlfcn.h>

static void *open_in_toolkit(const char *root, const char *file) {
  static const char *const folders[] = {"lib64", "lib"};
  void *handle = NULL;
  for (int k = 0; k < GA_COUNT(folders) && root && *root && !handle; k++) {
    GA_LOCAL_TEXT ga_text path = {0};
    ga_text_printf(&path, "%s/%s/%s", root, folders[k], file);
    handle = path.failed ? NULL : dlopen(path.data, RTLD_NOW | RTLD_LOCAL);
  }
  return handle;
}

static void *open_file(const char *file) {
  void *handle = open_in_toolkit(getenv("CUDA_HOME"), file);
  if (!handle)
    handle = dlopen(file, RTLD_NOW | RTLD_LOCAL);
  return handle ? handle : open_in_toolkit("/usr/local/cuda", file);
}

ga_status ga_library_open(ga_library *library) {
  if (library->is_open)
    return GA_OK;
  void *handle = NULL;
  for (int k = 0; k < GA_COUNT(library->files) && library->files[k] && !handle; k++)
    handle = open_file(library->files[k]);
  if (!handle)
    return ga_fail(GA_NO_DEVICE, "%s (%s) was not found; %s", library->title, library->files[0],
                   library->remedy);

  for (int k = 0; library->names[k]; k++) {
    void *function = dlsym(handle, library->names[k]);
    if (!function) {
      dlclose(handle);
      return ga_fail(GA_NO_DEVICE, "%s is too old, as it lacks %s; %s", library->title,
                     library->names[k], library->remedy);
    }
    memcpy((void **)library->table + k, &function, sizeof function);
  }
  library->is_open = true;
  return GA_OK;
}
