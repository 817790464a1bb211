/* The files under kernels/, embedded at build time. */
#ifndef GA_SOURCES_H
#define GA_SOURCES_H

#include "base/text.h"

typedef struct {
  const char *path; /* Below kernels/. */
  const char *text;
} ga_source;

/* Ends with a NULL path. */
extern const ga_source ga_sources[];

/* Appends a file, with each line `#include "PATH"` replaced by that embedded file. */
ga_status ga_source_append(ga_text *text, const char *path);

#endif
