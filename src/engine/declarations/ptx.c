#include "declarations/ptx.h"

#include "base/util.h"

/* From the C++ run-time library. */
char *demangle(const char *symbol, char *buffer, size_t *length,
               int *status) __asm__("__cxa_demangle");

typedef enum { BY_SYMBOL, BY_FULL_NAME, BY_NAME, BY_TEMPLATE_NAME, BY_PART } matching;

bool ga_is_ptx(const char *text) {
  for (const char *at = ga_skip_byte_order_mark(text); at;) {
    at += strspn(at, " \t\r\n");
    if (at[0] != '/' || (at[1] != '/' && at[1] != '*'))
      return strncmp(at, ".version", strlen(".version")) == 0;
    const char *end = strstr(at + 2, at[1] == '/' ? "\n" : "*/");
    at = end ? end + (at[1] == '/' ? 1 : 2) : NULL;
  }
  return false;
}

static void remove_all(char *text, const char *part) {
  for (char *found; (found = strstr(text, part));)
    memmove(found, found + strlen(part), strlen(found + strlen(part)) + 1);
}

static ga_status name_symbol(ga_arena *arena, ga_ptx_symbol *symbol) {
  int status = 0;
  symbol->name = symbol->symbol;
  GA_LOCAL_MEMORY char *full =
      strncmp(symbol->symbol, "_Z", 2) == 0 ? demangle(symbol->symbol, NULL, NULL, &status) : NULL;
  if (!full || !*full)
    return GA_OK;
  remove_all(full, "(anonymous namespace)::");
  size_t end = strlen(full);
  if (end > 0 && full[end - 1] == ')') {
    full[--end] = '\0';
    for (int depth = 1; depth > 0 && end > 0;) {
      end--;
      depth += (full[end] == ')') - (full[end] == '(');
    }
    GA_TRY(ga_arena_printf(arena, &symbol->parameters, "%s", full + end + (full[end] != '\0')));
    full[end] = '\0';
  }
  return ga_arena_printf(arena, &symbol->name, "%s", full + (strncmp(full, "void ", 5) ? 0 : 5));
}

static bool is_directive(const ga_token *at, const char *words) {
  return ga_token_is(at, ".") && ga_token_is_among(at + 1, words);
}

/* Reads what follows .param or .const, as in ".align 8 .b8 name[24]". */
static const char *read_variable(const ga_token **place, int64_t *size) {
  const ga_token *at = *place;
  *size = 0;
  for (; at->kind == GA_NUMBER || (ga_token_is(at, ".") && at[1].kind != GA_END); at++) {
    const char *word = at->kind == GA_NUMBER ? "" : (++at)->text;
    if (*word && strchr("busf", *word) && word[1] >= '1' && word[1] <= '9')
      *size = ga_min(strtol(word + 1, NULL, 10), 128) / 8;
  }
  const char *name = at->kind == GA_WORD ? (at++)->text : NULL;
  if (ga_token_is(at, "["))
    *size *= ga_clamp(strtol(at[1].text, NULL, 0), 0, INT32_MAX);
  *place = at;
  return name;
}

static ga_status add_symbol(ga_arena *arena, const char *name, ga_ptx_symbol ***end) {
  GA_TRY(ga_arena_allocate(arena, sizeof ***end, *end));
  ga_ptx_symbol *symbol = **end;
  *end = &symbol->next;
  symbol->symbol = name;
  return name_symbol(arena, symbol);
}

static ga_status read_sizes(ga_arena *arena, const ga_token *at, const ga_token *end,
                            ga_ptx_symbol *kernel) {
  int64_t *sizes = NULL;
  GA_TRY(ga_arena_allocate(arena, (size_t)(end - at) * sizeof *sizes, &sizes));
  while (at < end) {
    bool is_parameter = is_directive(at, "param");
    at += is_parameter ? 2 : 1;
    if (is_parameter)
      read_variable(&at, &sizes[kernel->size_count++]);
  }
  kernel->sizes = sizes;
  return GA_OK;
}

ga_status ga_read_ptx(ga_arena *arena, const char *text, ga_ptx *result) {
  GA_LOCAL_ARENA ga_arena scratch = {0};
  const ga_token *at = NULL;
  GA_TRY(ga_tokenize(&scratch, text, &at));
  *result = (ga_ptx){0};
  ga_ptx_symbol **kernels = &result->kernels;
  ga_ptx_symbol **variables = &result->variables;
  while (at->kind != GA_END) {
    bool is_kernel = is_directive(at, "entry");
    if (!is_kernel && !is_directive(at, "const global")) {
      at = ga_skip_group(at);
      continue;
    }
    at += 2;
    int64_t size = 0;
    const char *name = read_variable(&at, &size);
    if (!name)
      continue;
    GA_TRY(ga_arena_printf(arena, &name, "%s", name));
    ga_ptx_symbol **added = kernels;
    GA_TRY(add_symbol(arena, name, is_kernel ? &kernels : &variables));
    if (is_kernel && ga_token_is(at, "("))
      GA_TRY(read_sizes(arena, at, ga_skip_group(at), *added));
  }
  return GA_OK;
}

/* Spaces do not count. */
static bool spells(const char *name, const char *wanted, bool without_arguments) {
  for (;; name++, wanted++) {
    name += strspn(name, " ");
    wanted += strspn(wanted, " ");
    if (!*wanted || *name != *wanted)
      return !*wanted && (!*name || (without_arguments && *name == '<'));
  }
}

static bool matches(const ga_ptx_symbol *symbol, const char *wanted, matching way) {
  if (way == BY_SYMBOL || way == BY_PART)
    return way == BY_PART ? strstr(symbol->symbol, wanted) != NULL
                          : strcmp(symbol->symbol, wanted) == 0;
  for (const char *name = symbol->name;; name += 2) {
    if (spells(name, wanted, way == BY_TEMPLATE_NAME))
      return true;
    name += strcspn(name, ":<");
    if (way == BY_FULL_NAME || strncmp(name, "::", 2) != 0)
      return false;
  }
}

static ga_status fail_to_choose(const ga_ptx_symbol *symbols, const char *kind, const char *wanted,
                                bool has_several) {
  if (!symbols)
    return ga_fail(GA_INVALID, "the code has no %s", kind);
  GA_LOCAL_TEXT ga_text list = {0};
  for (const ga_ptx_symbol *symbol = symbols; symbol; symbol = symbol->next)
    ga_text_printf(&list, symbol->name == symbol->symbol ? "\n  %s" : "\n  %s, or %s", symbol->name,
                   symbol->symbol);
  GA_TRY(ga_text_status(&list));
  if (!*wanted)
    return ga_fail(GA_INVALID, "name the %s that you want; the code has these:%s", kind, list.data);
  return ga_fail(GA_INVALID, "%s %s is called \"%s\"; the code has these:%s",
                 has_several ? "more than one" : "no", kind, wanted, list.data);
}

static ga_status choose(const ga_ptx_symbol *symbols, const char *kind, const char *wanted,
                        matching loosest, const ga_ptx_symbol **result) {
  int count = 0;
  for (matching way = BY_SYMBOL; way <= loosest && count == 0; way++) {
    for (const ga_ptx_symbol *symbol = symbols; symbol; symbol = symbol->next) {
      if (matches(symbol, wanted, way)) {
        *result = symbol;
        count++;
      }
    }
  }
  return count == 1 ? GA_OK : fail_to_choose(symbols, kind, wanted, count > 1);
}

ga_status ga_ptx_choose_kernel(const ga_ptx *ptx, const char *wanted,
                               const ga_ptx_symbol **result) {
  if (!ptx->kernels)
    return ga_fail(GA_INVALID, "the code has no __global__ function; a template needs an explicit "
                               "instantiation, or an entry such as \"name<float>\"");
  return choose(ptx->kernels, "kernel", wanted ? wanted : "", BY_PART, result);
}

ga_status ga_ptx_choose_variable(const ga_ptx *ptx, const char *wanted,
                                 const ga_ptx_symbol **result) {
  return choose(ptx->variables, "__constant__ variable", wanted, BY_TEMPLATE_NAME, result);
}
