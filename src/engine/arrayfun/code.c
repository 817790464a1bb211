#include "arrayfun/code.h"

#include "base/intern.h"

ga_status ga_code_find(const ga_syntax *nodes, const char *texts, size_t text_bytes,
                       const ga_code **result) {
  static ga_intern_table known;
  GA_LOCAL_TEXT ga_text whole = {0};
  ga_text_append(&whole, nodes, (size_t)nodes->size * sizeof *nodes);
  ga_text_append(&whole, texts, text_bytes);
  ga_interned *found = NULL;
  GA_TRY(ga_intern(&known, &whole, &found));
  *result = (const void *)found->bytes;
  return GA_OK;
}

int ga_child_count(const ga_syntax *node) {
  int count = 0;
  GA_EACH_CHILD(child, node)
  count++;
  return count;
}
