#include "codegen/disk_cache.h"

#include "base/settings.h"
#include "base/util.h"
#include "gpuarray.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MEGABYTE = 1 << 20, DEFAULT_MEGABYTES = 256, HASH_DIGITS = 16 };

/* A file is this header, the recipe, and the binary. */
typedef struct {
  char magic[8];
  uint64_t recipe_bytes, binary_bytes, binary_hash;
} header;

typedef struct {
  char text[64];
} file_name;

static header header_for(const ga_text *recipe, const char *binary, size_t binary_bytes) {
  return (header){"gpuarr1", recipe->length, binary_bytes, ga_hash(binary, binary_bytes)};
}

static file_name name_for(const ga_text *recipe) {
  file_name name;
  (void)snprintf(name.text, sizeof name.text, "%016llx.kernel",
                 (unsigned long long)ga_hash(recipe->data, recipe->length));
  return name;
}

/* What is read here gets executed, so nobody else may have been able to write it. */
static int keep_if_private(int descriptor) {
  struct stat about;
  if (descriptor < 0)
    return -1;
  if (fstat(descriptor, &about) == 0 && about.st_uid == geteuid() &&
      !(about.st_mode & (S_IWGRP | S_IWOTH)))
    return descriptor;
  close(descriptor);
  return -1;
}

static void make_folders(char *path) {
  for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    (void)mkdir(path, S_IRWXU);
    *slash = '/';
  }
}

/* The path ends with a slash, or is empty if there is no place for a cache. */
static ga_status find_folder(ga_text *path) {
  static const struct {
    const char *variable, *below;
  } places[] = {
      {"GPUARRAY_CACHE_DIR", ""}, {"XDG_CACHE_HOME", "/gpuarray"}, {"HOME", "/.cache/gpuarray"}};
  for (int k = 0; k < GA_COUNT(places) && path->length == 0; k++) {
    GA_TRY(ga_setting_path(places[k].variable, path));
    if (path->length > 0)
      ga_text_printf(path, "%s/", places[k].below);
  }
  return ga_text_status(path);
}

static ga_status find_limit(double *bytes) {
  *bytes = (double)DEFAULT_MEGABYTES * MEGABYTE;
  return ga_setting_size("GPUARRAY_CACHE_MB", (ga_size_rule){.unit = MEGABYTE}, bytes);
}

ga_status ga_disk_cache_check_settings(void) {
  GA_LOCAL_TEXT ga_text path = {0};
  double limit = 0;
  GA_TRY(find_folder(&path));
  return find_limit(&limit);
}

static int open_folder(bool create) {
  GA_LOCAL_TEXT ga_text path = {0};
  if (find_folder(&path) != GA_OK || path.length == 0)
    return -1;
  if (create)
    make_folders(path.data);
  return keep_if_private(open(path.data, O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

bool ga_disk_cache_is_usable(void) {
  int folder = open_folder(true);
  if (folder < 0)
    return false;
  bool is_writable = faccessat(folder, ".", W_OK, 0) == 0;
  close(folder);
  return is_writable;
}

static bool read_file(const char *name, ga_text *content) {
  int folder = open_folder(false);
  if (folder < 0)
    return false;
  int file = keep_if_private(openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  close(folder);
  if (file < 0)
    return false;
  bool complete = ga_text_read(content, file);
  (void)futimens(file, NULL); /* The least recently used files are removed first. */
  close(file);
  return complete;
}

bool ga_disk_cache_read(const ga_text *recipe, ga_text *binary) {
  GA_LOCAL_TEXT ga_text content = {0};
  size_t start = sizeof(header) + recipe->length;
  if (!read_file(name_for(recipe).text, &content) || content.length <= start)
    return false;
  header expected = header_for(recipe, content.data + start, content.length - start);
  if (memcmp(content.data, &expected, sizeof expected) != 0 ||
      memcmp(content.data + sizeof expected, recipe->data, recipe->length) != 0)
    return false;
  ga_text_append(binary, content.data + start, content.length - start);
  return !binary->failed;
}

typedef struct {
  struct timespec used;
  int64_t bytes;
  file_name name;
} stored_file;

static int newest_first(const void *left, const void *right) {
  struct timespec a = ((const stored_file *)left)->used;
  struct timespec b = ((const stored_file *)right)->used;
  if (a.tv_sec != b.tv_sec)
    return a.tv_sec < b.tv_sec ? 1 : -1;
  return (a.tv_nsec < b.tv_nsec) - (a.tv_nsec > b.tv_nsec);
}

/* A kernel, or a draft of one. The folder may hold the user's files too. */
static bool is_ours(const char *name) {
  if (strspn(name, "0123456789abcdef") != HASH_DIGITS || strlen(name) >= sizeof(file_name) ||
      strncmp(name + HASH_DIGITS, ".kernel", strlen(".kernel")) != 0)
    return false;
  const char *rest = name + HASH_DIGITS + strlen(".kernel");
  return strspn(rest, ".0123456789") == strlen(rest);
}

static void list_files(int folder, ga_text *files) {
  struct dirent **entries = NULL;
  int count = scandirat(folder, ".", &entries, NULL, NULL);
  for (int k = 0; k < count; k++) {
    const char *name = entries[k]->d_name;
    struct stat about;
    if (is_ours(name) && fstatat(folder, name, &about, AT_SYMLINK_NOFOLLOW) == 0) {
      stored_file file = {.used = about.st_mtim, .bytes = about.st_size};
      memcpy(file.name.text, name, strlen(name) + 1);
      ga_text_append(files, &file, sizeof file);
    }
    free(entries[k]);
  }
  free(entries);
}

static void shrink(int folder, double room) {
  GA_LOCAL_TEXT ga_text list = {0};
  list_files(folder, &list);
  if (list.failed || list.length == 0)
    return;
  stored_file *files = (void *)list.data;
  size_t count = list.length / sizeof *files;
  qsort(files, count, sizeof *files, newest_first);
  for (size_t k = 0; k < count; k++) {
    room -= (double)files[k].bytes;
    if (room < 0)
      (void)unlinkat(folder, files[k].name.text, 0);
  }
}

/* Listing a large folder takes a while, so each listing leaves room for many more files. */
static void keep_within_limit(int folder, size_t added) {
  static double spare;
  double limit = 0;
  if (find_limit(&limit) != GA_OK)
    return;
  spare -= (double)added;
  if (spare >= 0 && spare <= limit / 8)
    return;
  spare = limit / 8;
  shrink(folder, limit - spare);
}

void ga_disk_cache_write(const ga_text *recipe, const ga_text *binary) {
  GA_LOCAL_TEXT ga_text content = {0};
  header start = header_for(recipe, binary->data, binary->length);
  ga_text_append(&content, &start, sizeof start);
  ga_text_append(&content, recipe->data, recipe->length);
  ga_text_append(&content, binary->data, binary->length);
  int folder = content.failed ? -1 : open_folder(true);
  if (folder < 0)
    return;

  /* Renaming a finished file keeps other processes from ever seeing a partial one. */
  file_name name = name_for(recipe);
  char draft[sizeof name.text + 32];
  (void)snprintf(draft, sizeof draft, "%s.%ld", name.text, (long)getpid());
  (void)unlinkat(folder, draft, 0); /* Left by a killed process with the same number. */
  int file = openat(folder, draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file >= 0) {
    bool written = ga_text_write(&content, file);
    if (close(file) != 0 || !written || renameat(folder, draft, folder, name.text) != 0)
      (void)unlinkat(folder, draft, 0);
  }
  keep_within_limit(folder, content.length);
  close(folder);
}
