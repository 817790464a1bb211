/* Finding NVIDIA's libraries, shown with a made-up one whose function says which copy it is. */
#include "device/cpu/system_cc.h"
#include "device/cuda/cuda.h"
#include "harness.h"
#include "scratch.h"

static ga_status put_library(const path *root, const char *name, const char *function, int mark) {
  GA_LOCAL_TEXT ga_text source = {0};
  GA_LOCAL_TEXT ga_text binary = {0};
  ga_text_printf(&source, "int %s(void) { return %d; }", function, mark);
  GA_TRY(ga_cpu_compile(NULL, &source, &binary));
  EXPECT(write_file(path_in(root->text, name).text, &binary));
  return GA_OK;
}

static int pretended_version;

static int pretend_version(int *version) {
  *version = pretended_version;
  return 0;
}

/* The mark of the copy that is chosen under a driver for this version of CUDA, or 0. */
static int chosen_mark(int driver_version) {
  static const char *const names[] = {"mark", NULL};
  int (*mark)(void) = NULL;
  ga_library library = {.title = "Example",
                        .remedy = "install it",
                        .files = {"libgaexample.so.13", "libgaexample.so.12"},
                        .names = names,
                        .table = &mark};
  int (*real_version)(int *) = ga_driver.cuDriverGetVersion;
  pretended_version = driver_version;
  ga_driver.cuDriverGetVersion = pretend_version;
  ga_status status = ga_library_open(&library);
  ga_driver.cuDriverGetVersion = real_version;
  return status == GA_OK && mark ? mark() : 0;
}

static bool message_has(const char *text) { return strstr(ga_error_message(), text) != NULL; }

TEST(library_is_found_in_each_layout) {
  (void)device;
  static const struct {
    const char *variable, *file;
  } layouts[] = {
      {"CUDA_HOME", "lib64/libgaexample.so.13"},
      {"CUDA_PATH", "targets/x86_64-linux/lib/libgaexample.so.12"},
      {"CONDA_PREFIX", "lib/libgaexample.so.12"},
      {"CONDA_PREFIX", "lib/python3.12/site-packages/nvidia/cu13/lib/libgaexample.so.13"},
      {"VIRTUAL_ENV", "lib/python3.9/site-packages/nvidia/example/lib/libgaexample.so.12"},
      {"HOME", ".local/lib/python3.11/site-packages/nvidia/cu13/lib/libgaexample.so.13"},
  };
  for (int k = 0; k < GA_COUNT(layouts); k++) {
    LOCAL_FOLDER(root);
    GA_TRY(put_library(&root, layouts[k].file, "mark", k + 1));
    setting changed = change_variable(layouts[k].variable, root.text);
    int mark = chosen_mark(13000);
    restore_variable(&changed);
    EXPECT(mark == k + 1);
  }
  EXPECT(chosen_mark(13000) == 0);
  EXPECT(message_has("Example (libgaexample.so.13) was not found; install it"));
  return GA_OK;
}

TEST(library_in_cuda_home_beats_a_newer_one) {
  (void)device;
  LOCAL_FOLDER(home);
  LOCAL_FOLDER(conda);
  LOCAL_VARIABLE(CUDA_HOME, home.text);
  LOCAL_VARIABLE(CONDA_PREFIX, conda.text);
  GA_TRY(put_library(&home, "lib/libgaexample.so.12", "mark", 12));
  GA_TRY(put_library(&conda, "lib/libgaexample.so.13", "mark", 13));
  EXPECT(chosen_mark(13000) == 12);
  return GA_OK;
}

TEST(library_is_no_newer_than_the_driver) {
  (void)device;
  LOCAL_FOLDER(home);
  LOCAL_VARIABLE(CUDA_HOME, home.text);
  GA_TRY(put_library(&home, "lib/libgaexample.so.13", "mark", 13));
  EXPECT(chosen_mark(12040) == 0);
  EXPECT(message_has("nothing newer than CUDA 12.4") && message_has("update the driver"));
  GA_TRY(put_library(&home, "lib/libgaexample.so.12", "mark", 12));
  EXPECT(chosen_mark(12040) == 12);
  EXPECT(chosen_mark(13010) == 13);
  return GA_OK;
}

TEST(library_that_will_not_do_is_explained_and_passed_over) {
  (void)device;
  LOCAL_FOLDER(home);
  LOCAL_VARIABLE(CUDA_HOME, home.text);
  GA_TRY(put_library(&home, "lib/libgaexample.so.13", "older_function", 1));
  EXPECT(chosen_mark(13000) == 0);
  EXPECT(message_has("is too old") && message_has("lacks mark; install it"));

  GA_LOCAL_TEXT ga_text damaged = {0};
  ga_text_printf(&damaged, "not a library");
  EXPECT(write_file(path_in(home.text, "lib64/libgaexample.so.13").text, &damaged));
  EXPECT(chosen_mark(13000) == 0);
  EXPECT(message_has("cannot be loaded") && message_has("lib64/libgaexample.so.13"));

  GA_TRY(put_library(&home, "lib/libgaexample.so.12", "mark", 12));
  EXPECT(chosen_mark(13000) == 12);
  return GA_OK;
}

TEST(library_explains_a_compiler_that_does_not_know_the_gpu) {
  (void)device;
  int version[2];
  GA_TRY(ga_toolkit_version(&version[0], &version[1]));
  GA_LOCAL_TEXT ga_text source = {0};
  GA_LOCAL_TEXT ga_text binary = {0};
  ga_text_printf(&source, "__global__ void nothing() {}");
  ga_device old = {.info.capability_major = 3};
  EXPECT(ga_cuda_compile(&old, &source, &binary) == GA_NO_DEVICE);
  EXPECT(message_has("capability 3.0; install CUDA 12"));
  ga_device future = {.info.capability_major = 90};
  EXPECT(ga_cuda_compile(&future, &source, &binary) == GA_NO_DEVICE);
  EXPECT(message_has("capability 90.0; install a newer CUDA"));
  return GA_OK;
}
