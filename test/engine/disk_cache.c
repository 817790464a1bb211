/* The kernel cache on disk: whatever happens to it, a read gives the right binary or nothing. */
#include "codegen/disk_cache.h"
#include "harness.h"
#include "scratch.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { BINARY_BYTES = 50000, NOBODY = 65534 };

#define LOCAL_CACHE(folder)                                                                        \
  (void)device;                                                                                    \
  LOCAL_FOLDER(folder);                                                                            \
  LOCAL_VARIABLE(GPUARRAY_CACHE_MB, NULL);                                                         \
  LOCAL_VARIABLE(GPUARRAY_CACHE_DIR, (folder).text)

static void describe(int kernel, ga_text *recipe, ga_text *binary) {
  ga_text_printf(recipe, "recipe %d", kernel);
  ga_text_printf(binary, "%*d", BINARY_BYTES, kernel);
}

static void store(int kernel) {
  GA_LOCAL_TEXT ga_text recipe = {0};
  GA_LOCAL_TEXT ga_text binary = {0};
  describe(kernel, &recipe, &binary);
  ga_disk_cache_write(&recipe, &binary);
}

typedef enum { MISS, HIT, WRONG } outcome;

static outcome look_up(int kernel) {
  GA_LOCAL_TEXT ga_text recipe = {0};
  GA_LOCAL_TEXT ga_text expected = {0};
  GA_LOCAL_TEXT ga_text found = {0};
  describe(kernel, &recipe, &expected);
  if (!ga_disk_cache_read(&recipe, &found))
    return MISS;
  return found.length == expected.length && strcmp(found.data, expected.data) == 0 ? HIT : WRONG;
}

typedef struct {
  int count;
  int64_t bytes;
  path last;
} inventory;

static inventory files_in(const path *folder) {
  inventory files = {0};
  DIR *listing = opendir(folder->text);
  for (struct dirent *entry; listing && (entry = readdir(listing));) {
    path file = path_in(folder->text, entry->d_name);
    struct stat about;
    if (stat(file.text, &about) == 0 && S_ISREG(about.st_mode))
      files = (inventory){files.count + 1, files.bytes + about.st_size, file};
  }
  if (listing)
    closedir(listing);
  return files;
}

/* For what changes the whole process. BODY tells whether all was well. */
static pid_t start_child(bool (*body)(const path *), const path *folder) {
  pid_t child = fork();
  if (child == 0)
    _exit(!body(folder));
  return child;
}

static bool succeeded(pid_t child) {
  int status = -1;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static bool store_and_look_up_many(const path *folder) {
  (void)folder;
  for (int k = 0; k < 100; k++) {
    store(k % 10);
    if (look_up(k % 10) != HIT)
      return false;
  }
  return true;
}

TEST(diskcache_serves_eight_processes_at_once) {
  LOCAL_CACHE(folder);
  pid_t children[8];
  for (int k = 0; k < GA_COUNT(children); k++)
    children[k] = start_child(store_and_look_up_many, &folder);
  int successes = 0;
  for (int k = 0; k < GA_COUNT(children); k++)
    successes += succeeded(children[k]);
  EXPECT(successes == GA_COUNT(children));
  EXPECT(files_in(&folder).count == 10);
  return GA_OK;
}

TEST(diskcache_ignores_and_mends_a_damaged_file) {
  LOCAL_CACHE(folder);
  store(1);
  inventory file = files_in(&folder);
  const off_t places[] = {0, 7, 8, 16, 24, 32, 40, file.bytes / 2, file.bytes - 1, file.bytes + 1};
  for (int k = 0; k < GA_COUNT(places); k++) {
    EXPECT(look_up(1) == HIT);
    EXPECT(truncate(file.last.text, places[k]) == 0);
    EXPECT(look_up(1) == MISS);

    store(1);
    int descriptor = open(file.last.text, O_RDWR | O_CLOEXEC);
    char byte = 0;
    EXPECT(pread(descriptor, &byte, 1, places[k]) >= 0);
    byte ^= 1;
    EXPECT(pwrite(descriptor, &byte, 1, places[k]) == 1 && close(descriptor) == 0);
    EXPECT(look_up(1) == MISS);
    store(1);
  }
  return GA_OK;
}

TEST(diskcache_ignores_the_file_of_another_recipe) {
  LOCAL_CACHE(folder);
  store(1);
  path first = files_in(&folder).last;
  EXPECT(unlink(first.text) == 0);
  store(2);
  EXPECT(link(files_in(&folder).last.text, first.text) == 0);
  EXPECT(look_up(1) == MISS && look_up(2) == HIT);
  return GA_OK;
}

TEST(diskcache_ignores_what_others_could_write) {
  LOCAL_CACHE(folder);
  store(1);
  path file = files_in(&folder).last;
  const mode_t modes[] = {S_IRWXU | S_IWGRP, S_IRWXU | S_IWOTH};
  for (int k = 0; k < GA_COUNT(modes); k++) {
    EXPECT(chmod(file.text, modes[k]) == 0 && look_up(1) == MISS);
    EXPECT(chmod(file.text, S_IRWXU) == 0 && look_up(1) == HIT);
    EXPECT(chmod(folder.text, modes[k]) == 0 && look_up(1) == MISS);
    store(2);
    EXPECT(chmod(folder.text, S_IRWXU) == 0 && look_up(2) == MISS);
  }
  path elsewhere = path_in(folder.text, "elsewhere");
  EXPECT(rename(file.text, elsewhere.text) == 0 && symlink(elsewhere.text, file.text) == 0);
  EXPECT(look_up(1) == MISS);
  return GA_OK;
}

TEST(diskcache_ignores_what_others_own) {
  LOCAL_CACHE(folder);
  store(1);
  path file = files_in(&folder).last;
  if (geteuid() != 0 || chown(file.text, NOBODY, NOBODY) != 0)
    return ga_fail(GA_UNSUPPORTED, "only root can give a file away");
  EXPECT(look_up(1) == MISS);
  store(1);
  EXPECT(look_up(1) == HIT);
  EXPECT(chown(folder.text, NOBODY, NOBODY) == 0 && look_up(1) == MISS);
  return GA_OK;
}

static bool use_read_only(const path *folder) {
  /* Root may write anywhere. */
  if (geteuid() == 0 && (chown(folder->text, NOBODY, NOBODY) != 0 || setuid(NOBODY) != 0))
    return false;
  store(1);
  if (chmod(folder->text, S_IRUSR | S_IXUSR) != 0)
    return false;
  store(2);
  return look_up(1) == HIT && look_up(2) == MISS;
}

TEST(diskcache_reads_a_read_only_folder) {
  LOCAL_CACHE(folder);
  EXPECT(succeeded(start_child(use_read_only, &folder)));
  return GA_OK;
}

static bool use_full(const path *folder) {
  const struct rlimit room = {BINARY_BYTES / 2, BINARY_BYTES / 2};
  if (signal(SIGXFSZ, SIG_IGN) == SIG_ERR || setrlimit(RLIMIT_FSIZE, &room) != 0)
    return false;
  store(1);
  return look_up(1) == MISS && files_in(folder).count == 0;
}

TEST(diskcache_leaves_nothing_when_there_is_no_room) {
  LOCAL_CACHE(folder);
  EXPECT(succeeded(start_child(use_full, &folder)));
  return GA_OK;
}

TEST(diskcache_keeps_recent_files_within_its_limit) {
  LOCAL_CACHE(folder);
  EXPECT(setenv("GPUARRAY_CACHE_MB", "1", 1) == 0);
  GA_LOCAL_TEXT ga_text notes = {0};
  ga_text_printf(&notes, "the user's own file");
  path own = path_in(folder.text, "0123456789abcdef.kernel.notes");
  EXPECT(write_file(own.text, &notes));

  for (int k = 0; k < 60; k++) {
    store(k);
    EXPECT(look_up(0) == HIT);
    EXPECT(files_in(&folder).bytes <= 1 << 20);
    usleep(5000); /* The times of files are coarse. */
  }
  EXPECT(look_up(1) == MISS && look_up(50) == HIT && look_up(59) == HIT);

  EXPECT(setenv("GPUARRAY_CACHE_MB", "0", 1) == 0);
  store(60);
  EXPECT(files_in(&folder).count == 1 && access(own.text, F_OK) == 0);
  return GA_OK;
}
