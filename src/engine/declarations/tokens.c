#include "declarations/tokens.h"

#include "base/util.h"

#include <stdarg.h>
#include <stdio.h>

enum { BLOCK_BYTES = 1 << 14, MOST_MEGABYTES = 512 };

struct ga_arena_block {
  struct ga_arena_block *next;
  size_t used, capacity;
  _Alignas(8) char bytes[];
};

ga_status ga_arena_allocate(ga_arena *arena, size_t bytes, void *variable) {
  bytes = (bytes + 7) / 8 * 8;
  struct ga_arena_block *block = arena->blocks;
  if (!block || block->capacity - block->used < bytes) {
    size_t capacity = bytes > BLOCK_BYTES ? bytes : BLOCK_BYTES;
    if (arena->total_bytes + capacity > (size_t)MOST_MEGABYTES << 20)
      return ga_fail(GA_TOO_LARGE, "reading the source takes more than %d MB", MOST_MEGABYTES);
    GA_TRY(ga_host_allocate(1, sizeof *block + capacity, &block));
    block->next = arena->blocks;
    block->capacity = capacity;
    arena->blocks = block;
    arena->total_bytes += capacity;
  }
  *(void **)variable = block->bytes + block->used;
  block->used += bytes;
  return GA_OK;
}

ga_status ga_arena_printf(ga_arena *arena, const char **result, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t bytes = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  va_end(arguments);
  char *text = NULL;
  GA_TRY(ga_arena_allocate(arena, bytes, &text));
  va_start(arguments, format);
  (void)vsnprintf(text, bytes, format, arguments);
  va_end(arguments);
  *result = text;
  return GA_OK;
}

void ga_arena_free(ga_arena *arena) {
  for (struct ga_arena_block *block = arena->blocks, *next; block; block = next) {
    next = block->next;
    free(block);
  }
  *arena = (ga_arena){0};
}

const char *ga_skip_byte_order_mark(const char *text) {
  return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
}

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static bool is_in_word(char c) {
  return is_digit(c) || ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_' || c == '$' || (c & 128);
}

static void join_continued_lines(char *text) {
  char *to = text;
  for (const char *from = text; *from; from++) {
    size_t blanks = *from == '\\' ? strspn(from + 1, " \t\r") : 0;
    if (*from == '\\' && from[1 + blanks] == '\n')
      from += 1 + blanks;
    else
      *to++ = *from;
  }
  *to = '\0';
}

static const char *skip_space(const char *at, ga_token *next) {
  for (;; next->follows_space = true) {
    if (at[0] == '/' && at[1] == '/') {
      at += strcspn(at, "\n");
    } else if (at[0] == '/' && at[1] == '*') {
      const char *end = strstr(at + 2, "*/");
      at = end ? end + 2 : at + strlen(at);
    } else if (*at && strchr(" \t\r\n\f\v", *at)) {
      next->starts_line |= *at++ == '\n';
    } else {
      return at;
    }
  }
}

/* A quotation that is never closed, as in skipped text, ends with its line. */
static const char *end_of_quoted(const char *at) {
  char quote = *at++;
  while (*at && *at != quote && *at != '\n')
    at += at[0] == '\\' && at[1] ? 2 : 1;
  return at + (*at == quote);
}

static const char *end_of_token(const char *at, ga_token_kind *kind) {
  static const char *const long_signs[] = {
      "::", "##", "...", "<<", "<=", ">=", "==", "!=", "&&", "||", "->"};
  if (is_in_word(*at)) {
    *kind = is_digit(*at) ? GA_NUMBER : GA_WORD;
    while (is_in_word(*at) || (*kind == GA_NUMBER && (*at == '.' || *at == '\'')))
      at++;
    return at;
  }
  *kind = *at == '"' || *at == '\'' ? GA_QUOTED : GA_SIGN;
  if (*kind == GA_QUOTED)
    return end_of_quoted(at);
  for (int k = 0; k < GA_COUNT(long_signs); k++)
    if (strncmp(at, long_signs[k], strlen(long_signs[k])) == 0)
      return at + strlen(long_signs[k]);
  return at + 1;
}

ga_status ga_keep_tokens(ga_arena *arena, const ga_text *list, const ga_token **result) {
  GA_TRY(ga_text_status(list));
  ga_token *tokens = NULL;
  GA_TRY(ga_arena_allocate(arena, list->length + sizeof *tokens, &tokens));
  if (list->length > 0)
    memcpy(tokens, list->data, list->length);
  tokens[list->length / sizeof *tokens] = (ga_token){.text = "", .starts_line = true};
  *result = tokens;
  return GA_OK;
}

ga_status ga_tokenize(ga_arena *arena, const char *text, const ga_token **result) {
  GA_LOCAL_TEXT ga_text joined = {0};
  text = ga_skip_byte_order_mark(text);
  ga_text_append(&joined, text, strlen(text));
  GA_TRY(ga_text_status(&joined));
  join_continued_lines(joined.data);
  GA_LOCAL_TEXT ga_text list = {0};
  for (const char *at = joined.data;;) {
    ga_token token = {.starts_line = at == joined.data};
    const char *start = skip_space(at, &token);
    if (!*start)
      return ga_keep_tokens(arena, &list, result);
    at = end_of_token(start, &token.kind);
    char *copy = NULL;
    GA_TRY(ga_arena_allocate(arena, (size_t)(at - start) + 1, &copy));
    token.text = memcpy(copy, start, (size_t)(at - start));
    ga_text_append(&list, &token, sizeof token);
  }
}

bool ga_token_is(const ga_token *token, const char *text) { return strcmp(token->text, text) == 0; }

bool ga_token_is_among(const ga_token *token, const char *words) {
  size_t length = strlen(token->text);
  for (const char *word = words; *word; word += *word == ' ') {
    size_t own_length = strcspn(word, " ");
    if (own_length == length && memcmp(word, token->text, length) == 0)
      return true;
    word += own_length;
  }
  return false;
}

bool ga_accept(const ga_token **at, const char *text) {
  bool is_there = ga_token_is(*at, text);
  *at += is_there;
  return is_there;
}

const ga_token *ga_skip_group(const ga_token *at) {
  int64_t depth = 0;
  for (; at->kind != GA_END; at++) {
    if (at->kind == GA_SIGN)
      depth += (strchr("([{", *at->text) != NULL) - (strchr(")]}", *at->text) != NULL);
    if (depth <= 0)
      return at + 1;
  }
  return at;
}
