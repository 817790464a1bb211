/* C++ source text as tokens, and the memory that everything read from it lives in. */
#ifndef GA_TOKENS_H
#define GA_TOKENS_H

#include "base/text.h"

/* Start from {0}. Its size is bounded, and with it the work that any text can cause. */
typedef struct {
  struct ga_arena_block *blocks;
  size_t total_bytes;
} ga_arena;

/* Points the pointer at VARIABLE to zeroed memory. */
ga_status ga_arena_allocate(ga_arena *arena, size_t bytes, void *variable);
ga_status ga_arena_printf(ga_arena *arena, const char **result, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void ga_arena_free(ga_arena *arena);

#define GA_LOCAL_ARENA __attribute__((cleanup(ga_arena_free)))

typedef enum { GA_END, GA_WORD, GA_NUMBER, GA_QUOTED, GA_SIGN } ga_token_kind;

/* Each > is a token of its own, as it may close a template's arguments. */
typedef struct {
  const char *text;
  ga_token_kind kind;
  bool starts_line, follows_space;
  uint8_t packing; /* What #pragma pack has set, or 0. */
} ga_token;

/* The result ends with a token of the kind GA_END, whose text is empty. */
ga_status ga_tokenize(ga_arena *arena, const char *text, const ga_token **result);

/* Moves the tokens that were appended to LIST into the arena, and ends them. */
ga_status ga_keep_tokens(ga_arena *arena, const ga_text *list, const ga_token **result);

bool ga_token_is(const ga_token *token, const char *text);

/* WORDS are separated by single spaces. */
bool ga_token_is_among(const ga_token *token, const char *words);

/* Steps over the token if it is TEXT. */
bool ga_accept(const ga_token **at, const char *text);

/* The token after this one, or after the bracket that closes it. Stays at the end. */
const ga_token *ga_skip_group(const ga_token *at);

const char *ga_skip_byte_order_mark(const char *text);

#endif
