/* Any bytes as a file of the kernel cache, and any change to a good one. A read gives the binary
 * that was written, or nothing. */
#include "base/util.h"
#include "codegen/disk_cache.h"

#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <unistd.h>

static ga_text recipe, binary, good_file;
static glob_t found;

static void require(bool condition) {
  if (!condition)
    abort();
}

/* In the current folder, which test/fuzz/run makes and removes. */
static void write_good_file(void) {
  require(setenv("GPUARRAY_CACHE_DIR", "cache", 1) == 0);
  ga_text_printf(&recipe, "a compiler\nand its source");
  ga_text_printf(&binary, "what the compiler made of it, some words long");
  ga_disk_cache_write(&recipe, &binary);
  require(glob("cache/*.kernel", 0, NULL, &found) == 0);
  int file = open(found.gl_pathv[0], O_RDONLY | O_CLOEXEC);
  require(file >= 0 && ga_text_read(&good_file, file) && close(file) == 0);
}

static bool same(const ga_text *a, const ga_text *b) {
  return a->length == b->length && memcmp(a->data, b->data, a->length) == 0;
}

static void check_reading(const ga_text *content) {
  int file = open(found.gl_pathv[0], O_WRONLY | O_CLOEXEC);
  require(file >= 0 && ga_text_write(content, file));
  require(ftruncate(file, (off_t)content->length) == 0 && close(file) == 0);
  GA_LOCAL_TEXT ga_text read = {0};
  bool is_hit = ga_disk_cache_read(&recipe, &read);
  require(is_hit == same(content, &good_file) && (!is_hit || same(&read, &binary)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (!good_file.length)
    write_good_file();
  GA_LOCAL_TEXT ga_text content = {0};
  ga_text_append(&content, data, size);
  check_reading(&content);

  /* The first byte sets the length, and each pair after it changes one place. */
  content.length = 0;
  ga_text_append(&content, good_file.data, good_file.length);
  ga_text_append(&content, data, size);
  for (size_t k = 1; k + 1 < size; k += 2)
    ((uint8_t *)content.data)[data[k] % content.length] ^= data[k + 1];
  content.length = (size_t)ga_min((int64_t)content.length, size > 0 ? data[0] : UINT8_MAX);
  check_reading(&content);
  return 0;
}
