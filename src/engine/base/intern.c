#include "base/intern.h"

#include "base/util.h"

#include <pthread.h>

static ga_interned *find_or_add(ga_intern_table *table, const ga_text *text) {
  uint64_t hash = ga_hash(text->data, text->length);
  ga_interned **bucket = &table->buckets[hash % GA_COUNT(table->buckets)];
  for (ga_interned *known = *bucket; known; known = known->next)
    if (known->hash == hash && known->length == text->length &&
        memcmp(known->bytes, text->data, text->length) == 0)
      return known;

  ga_interned *fresh = malloc(sizeof *fresh + text->length + 1);
  if (fresh) {
    *fresh = (ga_interned){.next = *bucket, .hash = hash, .length = text->length};
    memcpy(fresh->bytes, text->data, text->length + 1);
    *bucket = fresh;
  }
  return fresh;
}

ga_status ga_intern(ga_intern_table *table, const ga_text *text, ga_interned **result) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  GA_TRY(ga_text_status(text));
  pthread_mutex_lock(&lock);
  *result = find_or_add(table, text);
  pthread_mutex_unlock(&lock);
  return *result ? GA_OK : ga_fail_host_memory();
}
