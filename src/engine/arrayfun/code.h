/* Walking a function's syntax. */
#ifndef GA_CODE_H
#define GA_CODE_H

#include "arrayfun/interface.h"

/* The texts follow the nodes. */
struct ga_code {
  ga_syntax root;
};

static inline const char *ga_text_of(const ga_code *code, const ga_syntax *node) {
  return (const char *)(&code->root + code->root.size) + node->text;
}

/* A node's first child is node + 1. This gives its next sibling, or the end of its parent. */
static inline const ga_syntax *ga_after(const ga_syntax *node) { return node + node->size; }

#define GA_EACH_CHILD(child, node)                                                                 \
  for (const ga_syntax *(child) = (node) + 1; (child) < ga_after(node); (child) = ga_after(child))

int ga_child_count(const ga_syntax *node);

#endif
