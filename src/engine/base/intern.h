/* One lasting copy of each run of bytes, so that equal ones can be compared by address. */
#ifndef GA_INTERN_H
#define GA_INTERN_H

#include "base/text.h"

typedef struct ga_interned {
  struct ga_interned *next;
  uint64_t hash;
  size_t length;
  void *_Atomic value; /* The caller's; NULL at first. */
  char bytes[];        /* Followed by a NUL. */
} ga_interned;

/* Starts as zeros. Any thread may use it. */
typedef struct {
  ga_interned *buckets[1024];
} ga_intern_table;

ga_status ga_intern(ga_intern_table *table, const ga_text *text, ga_interned **result);

#endif
