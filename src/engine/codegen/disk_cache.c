#include "codegen/disk_cache.h"

#include "base/util.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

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

static int open_folder(bool create) {
  static const struct {
    const char *variable, *below;
  } places[] = {
      {"GPUARRAY_CACHE_DIR", ""}, {"XDG_CACHE_HOME", "/gpuarray"}, {"HOME", "/.cache/gpuarray"}};
  for (int k = 0; k < GA_COUNT(places); k++) {
    const char *root = getenv(places[k].variable);
    if (!root || !*root)
      continue;
    GA_LOCAL_TEXT ga_text path = {0};
    ga_text_printf(&path, "%s%s/", root, places[k].below);
    if (path.failed)
      return -1;
    if (create)
      make_folders(path.data);
    return keep_if_private(open(path.data, O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  }
  return -1;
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
  int file = openat(folder, draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file >= 0) {
    bool written = ga_text_write(&content, file);
    if (close(file) != 0 || !written || renameat(folder, draft, folder, name.text) != 0)
      (void)unlinkat(folder, draft, 0);
  }
  close(folder);
}
