#include "declarations/preprocess.h"

#include "base/util.h"
#include "declarations/constant.h"
#include "declarations/macros.h"
#include "declarations/nesting.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_PUSHES = 32, DEEPEST_HEADER = 64 };

typedef struct file_identity {
  struct file_identity *next;
  dev_t device;
  ino_t inode;
} file_identity;

typedef struct {
  const ga_source_unit *unit;
  ga_macros macros;
  ga_text *list;
  file_identity *included_once;
  int header_depth, pushes;
  uint8_t packing, pushed[MOST_PUSHES];
} preprocessor;

/* Of the DEPTH conditionals that are open, the outer ACTIVE are in a branch that is taken. */
typedef struct {
  const char *path;
  int64_t depth, active;
  bool has_taken_branch; /* The outermost of the others has had one. */
} file_state;

static ga_status read_text(preprocessor *state, const char *text, const char *path);

/* What is left of names after expansion counts as 0. */
static ga_status read_zero(void *context, int64_t *value) {
  const ga_token **at = context;
  if ((*at)->kind != GA_WORD)
    return ga_fail_at(*at);
  if (ga_token_is(++*at, "("))
    *at = ga_skip_group(*at);
  *value = 0;
  return GA_OK;
}

static ga_status evaluate(preprocessor *state, const ga_token *at, const ga_token *end,
                          bool *holds) {
  GA_LOCAL_TEXT ga_text list = {0};
  const ga_token *plain = at;
  for (; at + 1 < end; at++) {
    if (!ga_token_is(at, "defined"))
      continue;
    GA_TRY(ga_expand_macros(&state->macros, plain, at, &list));
    bool has_parentheses = at + 3 < end && ga_token_is(at + 1, "(");
    bool is_defined = ga_is_macro(&state->macros, at[1 + has_parentheses].text);
    ga_token answer = {.text = is_defined ? "1" : "0", .kind = GA_NUMBER};
    ga_text_append(&list, &answer, sizeof answer);
    at += has_parentheses ? 3 : 1;
    plain = at + 1;
  }
  GA_TRY(ga_expand_macros(&state->macros, plain, end, &list));
  GA_TRY(ga_keep_tokens(state->macros.arena, &list, &at));
  GA_TRY(ga_check_nesting(at));
  int64_t value = 0;
  ga_constant_reader reader = {&at, read_zero, &at, &state->macros.depth};
  ga_status status = ga_read_constant(&reader, false, &value);
  *holds = status == GA_OK && value != 0;
  return status == GA_INVALID ? GA_OK : status;
}

static ga_status read_conditional(preprocessor *state, file_state *file, const ga_token *name,
                                  const ga_token *end) {
  bool was_active = file->active == file->depth;
  if (*name->text == 'i') {
    file->depth++;
    file->has_taken_branch &= !was_active;
  } else if (file->depth == 0) {
    return GA_OK;
  } else if (was_active) {
    file->active--;
    file->has_taken_branch = true;
  }
  if (ga_token_is(name, "endif")) {
    file->depth--;
    return GA_OK;
  }
  if (file->active + 1 < file->depth || file->has_taken_branch)
    return GA_OK;
  bool holds = true;
  if (ga_token_is_among(name, "if elif"))
    GA_TRY(evaluate(state, name + 1, end, &holds));
  else if (!ga_token_is(name, "else"))
    holds = ga_is_macro(&state->macros, name[1].text) == ga_token_is(name, "ifdef");
  file->active += holds;
  return GA_OK;
}

static bool was_included_once(const preprocessor *state, const struct stat *about) {
  for (const file_identity *file = state->included_once; file; file = file->next)
    if (file->device == about->st_dev && file->inode == about->st_ino)
      return true;
  return false;
}

static ga_status note_header(preprocessor *state, const char *name, const char *path,
                             const char *text) {
  ga_header **place = state->unit->headers;
  for (; *place; place = &(*place)->next)
    if (strcmp((*place)->name, name) == 0)
      return GA_OK;
  ga_arena *arena = state->macros.arena;
  GA_TRY(ga_arena_allocate(arena, sizeof **place, place));
  GA_TRY(ga_arena_printf(arena, &(*place)->name, "%s", name));
  GA_TRY(ga_arena_printf(arena, &(*place)->path, "%s", path));
  return ga_arena_printf(arena, &(*place)->text, "%s", text);
}

static ga_status try_header(preprocessor *state, const char *folder, int folder_length,
                            const char *name, bool *found) {
  const char *path = name;
  if (*name != '/' && folder_length > 0)
    GA_TRY(ga_arena_printf(state->macros.arena, &path, "%.*s/%s", folder_length, folder, name));
  struct stat about;
  *found = stat(path, &about) == 0 && S_ISREG(about.st_mode);
  if (!*found || was_included_once(state, &about))
    return GA_OK;
  if (state->header_depth >= DEEPEST_HEADER)
    return ga_fail_nesting();
  GA_LOCAL_TEXT ga_text text = {0};
  int file = open(path, O_RDONLY | O_CLOEXEC);
  bool is_read = file >= 0 && ga_text_read(&text, file);
  if (file >= 0)
    close(file);
  if (!is_read)
    return ga_fail(GA_INVALID, "the header %s cannot be read", path);
  if (state->unit->headers)
    GA_TRY(note_header(state, name, path, text.data));
  state->header_depth++;
  ga_status status = read_text(state, text.data, path);
  state->header_depth--;
  return status;
}

static ga_status include(preprocessor *state, const char *includer, const ga_token *at,
                         const ga_token *end) {
  GA_LOCAL_TEXT ga_text list = {0};
  GA_LOCAL_TEXT ga_text name = {0};
  GA_TRY(ga_expand_macros(&state->macros, at, end, &list));
  GA_TRY(ga_keep_tokens(state->macros.arena, &list, &at));
  for (; at->kind != GA_END; at++)
    ga_text_printf(&name, "%s", at->text);
  if (name.length < 3 || !includer)
    return ga_text_status(&name);
  name.data[name.length - 1] = '\0';

  bool found = false;
  const char *slash = strrchr(includer, '/');
  if (name.data[0] == '"')
    GA_TRY(try_header(state, includer, slash ? (int)ga_max(slash - includer, 1) : 0, name.data + 1,
                      &found));
  for (int k = 0; k < state->unit->option_count && !found; k++) {
    const char *option = state->unit->options[k];
    if (strncmp(option, "-I", 2) == 0)
      GA_TRY(try_header(state, option + 2, (int)strlen(option + 2), name.data + 1, &found));
  }
  return GA_OK;
}

static ga_status read_pragma(preprocessor *state, const char *path, const ga_token *at,
                             const ga_token *end) {
  struct stat about;
  if (ga_token_is(at, "once") && path && stat(path, &about) == 0) {
    file_identity *file = NULL;
    GA_TRY(ga_arena_allocate(state->macros.arena, sizeof *file, &file));
    *file = (file_identity){state->included_once, about.st_dev, about.st_ino};
    state->included_once = file;
  }
  if (!ga_token_is(at, "pack"))
    return GA_OK;
  GA_LOCAL_TEXT ga_text list = {0};
  GA_TRY(ga_expand_macros(&state->macros, at, end, &list));
  GA_TRY(ga_keep_tokens(state->macros.arena, &list, &at));
  for (; at->kind != GA_END; at++) {
    if (ga_token_is(at, "push") && state->pushes < MOST_PUSHES)
      state->pushed[state->pushes++] = state->packing;
    else if (ga_token_is(at, "pop") && state->pushes > 0)
      state->packing = state->pushed[--state->pushes];
    else if (at->kind == GA_NUMBER || (ga_token_is(at, "(") && ga_token_is(at + 1, ")")))
      state->packing = (uint8_t)strtol(at->text, NULL, 0);
  }
  return GA_OK;
}

static ga_status read_directive(preprocessor *state, file_state *file, const ga_token *name,
                                const ga_token *end) {
  if (name < end && ga_token_is_among(name, "if ifdef ifndef elif else endif"))
    return read_conditional(state, file, name, end);
  if (name + 1 >= end || file->active < file->depth)
    return GA_OK;
  if (ga_token_is(name, "define"))
    return ga_define_macro(&state->macros, name + 1, end);
  if (ga_token_is(name, "include"))
    return include(state, file->path, name + 1, end);
  if (ga_token_is(name, "pragma"))
    return read_pragma(state, file->path, name + 1, end);
  if (ga_token_is(name, "undef"))
    ga_undefine_macro(&state->macros, name[1].text);
  return GA_OK;
}

static ga_status read_code(preprocessor *state, const ga_token *at, const ga_token *end) {
  size_t first = state->list->length / sizeof *at;
  GA_TRY(ga_expand_macros(&state->macros, at, end, state->list));
  ga_token *tokens = (void *)state->list->data;
  for (size_t k = first; k < state->list->length / sizeof *at; k++)
    tokens[k].packing = state->packing;
  return GA_OK;
}

static bool starts_directive(const ga_token *at) { return at->starts_line && ga_token_is(at, "#"); }

static ga_status read_text(preprocessor *state, const char *text, const char *path) {
  file_state file = {.path = path};
  const ga_token *at = NULL;
  GA_TRY(ga_tokenize(state->macros.arena, text, &at));
  for (const ga_token *end = at; at->kind != GA_END; at = end) {
    do
      end++;
    while (starts_directive(at) ? !end->starts_line
                                : end->kind != GA_END && !starts_directive(end));
    if (starts_directive(at))
      GA_TRY(read_directive(state, &file, at + 1, end));
    else if (file.active == file.depth)
      GA_TRY(read_code(state, at, end));
  }
  return GA_OK;
}

static ga_status read_option(preprocessor *state, const char *option) {
  const char *line = "";
  const char *equals = strchrnul(option, '=');
  if (strncmp(option, "-U", 2) == 0)
    ga_undefine_macro(&state->macros, option + 2);
  else if (strncmp(option, "-D", 2) == 0)
    GA_TRY(ga_arena_printf(state->macros.arena, &line, "#define %.*s %s",
                           (int)(equals - option - 2), option + 2, *equals ? equals + 1 : "1"));
  return read_text(state, line, NULL);
}

ga_status ga_preprocess(ga_arena *arena, const ga_source_unit *unit, const ga_token **result) {
  GA_LOCAL_TEXT ga_text list = {0};
  preprocessor state = {.unit = unit, .macros = {.arena = arena}, .list = &list};
  if (unit->predefined)
    GA_TRY(read_text(&state, unit->predefined, NULL));
  for (int k = 0; k < unit->option_count; k++)
    GA_TRY(read_option(&state, unit->options[k]));
  GA_TRY(read_text(&state, unit->text, unit->path));
  GA_TRY(ga_keep_tokens(arena, &list, result));
  return ga_check_nesting(*result);
}
