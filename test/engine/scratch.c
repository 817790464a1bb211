#include "scratch.h"

#include "base/util.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

path path_in(const char *folder, const char *name) {
  path joined;
  if (snprintf(joined.text, sizeof joined.text, "%s/%s", folder, name) >= PATH_MAX)
    abort();
  return joined;
}

bool write_file(const char *name, const ga_text *content) {
  path folders = path_in("", name);
  for (char *slash = strchr(folders.text, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    (void)mkdir(folders.text, S_IRWXU);
    *slash = '/';
  }
  int file = open(name, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file < 0)
    return false;
  bool written = ga_text_write(content, file);
  return close(file) == 0 && written;
}

static void set_variable(const char *name, const char *value) {
  if ((value ? setenv(name, value, 1) : unsetenv(name)) != 0)
    abort();
}

setting change_variable(const char *name, const char *value) {
  const char *previous = getenv(name);
  setting changed = {name, previous ? strdup(previous) : NULL};
  set_variable(name, value);
  return changed;
}

void restore_variable(setting *changed) {
  set_variable(changed->name, changed->previous);
  free(changed->previous);
}

path make_folder(void) {
  const char *parent = getenv("TMPDIR");
  path folder = path_in(parent && *parent == '/' ? parent : "/tmp", "ga [test] {a,b} *'; XXXXXX");
  if (!mkdtemp(folder.text))
    abort();
  return folder;
}

static int remove_entry(const char *name, const struct stat *about, int kind, struct FTW *place) {
  (void)about;
  (void)kind;
  (void)place;
  return remove(name);
}

void remove_folder(path *folder) {
  (void)chmod(folder->text, S_IRWXU);
  (void)nftw(folder->text, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}
