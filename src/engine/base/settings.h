/* Environment variables, as people type them. Blanks, a byte order mark and quotes around a value
 * are dropped, and an empty one counts as unset. A failure names the variable. */
#ifndef GA_SETTINGS_H
#define GA_SETTINGS_H

#include "base/text.h"

/* These three append to an empty VALUE, which stays empty if the variable is unset. */
ga_status ga_setting_text(const char *name, ga_text *value);

/* A leading ~ or ~user stands for a home folder. */
ga_status ga_setting_path(const char *name, ga_text *value);

/* A program and its arguments, each followed by a NUL. Quotes and backslashes protect blanks, and
 * the path of an existing file needs neither. No shell is involved. */
ga_status ga_setting_command(const char *name, ga_text *value);

typedef struct {
  double unit;  /* The bytes that a bare 1 stands for. */
  double whole; /* The bytes that 100% stands for, or 0 to refuse shares. */
  double least;
} ga_size_rule;

/* Such as 500M, 1.5 GB or 2Gi, all in powers of 1024. Leaves BYTES alone if it is unset. */
ga_status ga_setting_size(const char *name, ga_size_rule rule, double *bytes);

#endif
