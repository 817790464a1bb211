/* Temporary folders and environment variables, which last until the end of a block. */
#ifndef GA_TEST_SCRATCH_H
#define GA_TEST_SCRATCH_H

#include "base/text.h"

#include <limits.h>

typedef struct {
  char text[PATH_MAX];
} path;

path path_in(const char *folder, const char *name);

/* Creates the folders on the way. */
bool write_file(const char *name, const ga_text *content);

typedef struct {
  const char *name;
  char *previous;
} setting;

/* A NULL value unsets the variable. */
setting change_variable(const char *name, const char *value);
void restore_variable(setting *changed);
#define LOCAL_VARIABLE(name, value)                                                                \
  __attribute__((cleanup(restore_variable))) setting changed_##name = change_variable(#name, value)

/* Its name has spaces and the special characters of shells and patterns. */
path make_folder(void);
void remove_folder(path *folder);
#define LOCAL_FOLDER(name) __attribute__((cleanup(remove_folder))) path name = make_folder()

#endif
