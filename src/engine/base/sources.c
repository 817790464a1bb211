#include "base/sources.h"

#include <string.h>

static ga_status append_file(ga_text *text, const char *path, size_t path_length) {
  static const char directive[] = "\n#include \"";
  const ga_source *source = ga_sources;
  while (source->path &&
         (strlen(source->path) != path_length || memcmp(source->path, path, path_length) != 0))
    source++;
  if (!source->path)
    return ga_fail(GA_DEVICE_ERROR, "no kernel source %.*s", (int)path_length, path);

  const char *rest = source->text;
  for (const char *found = strstr(rest, directive); found; found = strstr(rest, directive)) {
    const char *included = found + strlen(directive);
    size_t length = strcspn(included, "\"");
    ga_text_append(text, rest, (size_t)(found - rest) + 1);
    GA_TRY(append_file(text, included, length));
    rest = included + length + 1;
  }
  ga_text_append(text, rest, strlen(rest));
  return ga_text_status(text);
}

ga_status ga_source_append(ga_text *text, const char *path) {
  return append_file(text, path, strlen(path));
}
