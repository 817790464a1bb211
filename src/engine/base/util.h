/* Integer helpers, hashing and intrusive lists. */
#ifndef GA_UTIL_H
#define GA_UTIL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define GA_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

static inline int64_t ga_min(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t ga_max(int64_t a, int64_t b) { return a > b ? a : b; }
static inline int64_t ga_clamp(int64_t x, int64_t low, int64_t high) {
  return ga_max(low, ga_min(x, high));
}
static inline int64_t ga_ceil_div(int64_t a, int64_t b) { return (a + b - 1) / b; }
static inline int ga_floor_log2(int64_t x) { return 63 - __builtin_clzll((uint64_t)x); }
static inline int ga_ceil_log2(int64_t x) { return x <= 1 ? 0 : ga_floor_log2(x - 1) + 1; }
static inline int64_t ga_floor_pow2(int64_t x) { return (int64_t)1 << ga_floor_log2(x); }
static inline int64_t ga_ceil_pow2(int64_t x) { return (int64_t)1 << ga_ceil_log2(x); }

static inline uint64_t ga_mix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
  return hash ^ (hash >> 29);
}

static inline uint64_t ga_hash(const void *data, size_t bytes) {
  const char *at = data;
  uint64_t hash = bytes;
  uint64_t word = 0;
  for (; bytes >= sizeof word; bytes -= sizeof word, at += sizeof word) {
    memcpy(&word, at, sizeof word);
    hash = ga_mix(hash, word);
  }
  word = 0;
  memcpy(&word, at, bytes);
  return ga_mix(hash, word);
}

/* Marks a pointer variable that is freed when it goes out of scope. */
static inline void ga_free_local(void *variable) { free(*(void **)variable); }
#define GA_LOCAL_MEMORY __attribute__((cleanup(ga_free_local)))

/* A circular list. A link that is in no list, like the head of an empty one, points to itself. */
typedef struct ga_link {
  struct ga_link *next, *previous;
} ga_link;

#define GA_OWNER(link, type, member) ((type *)(void *)((char *)(link)-offsetof(type, member)))
#define GA_EACH_LINK(link, head)                                                                   \
  for (ga_link * (link) = (head)->next; (link) != (head); (link) = (link)->next)

static inline void ga_link_init(ga_link *link) { link->next = link->previous = link; }
static inline bool ga_link_is_alone(const ga_link *link) { return link->next == link; }

static inline void ga_link_append(ga_link *head, ga_link *link) {
  link->next = head;
  link->previous = head->previous;
  head->previous->next = link;
  head->previous = link;
}

static inline void ga_link_remove(ga_link *link) {
  link->previous->next = link->next;
  link->next->previous = link->previous;
  ga_link_init(link);
}

#endif
