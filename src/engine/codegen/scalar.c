#include "codegen/scalar.h"

#include "base/sources.h"
#include "base/util.h"

#include <ctype.h>
#include <pthread.h>

typedef struct {
  const char *start;
  size_t length;
} slice;

typedef struct {
  slice stem; /* The name without its _T. */
  slice text;
  unsigned types;
} definition;

enum { MOST_DEFINITIONS = 2048 };

static definition definitions[MOST_DEFINITIONS];
static int definition_count;

typedef struct {
  ga_text *output;
  uint16_t copied[MOST_DEFINITIONS]; /* A bit for each type. */
} copier;

static bool same(slice a, slice b) {
  return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

static bool is_word(slice word, const char *text) {
  return same(word, (slice){text, strlen(text)});
}
static bool starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}
static bool is_word_character(char c) { return c == '_' || (c > 0 && isalnum(c)); }

/* The next identifier or number in [*at, end), skipping comments; empty at the end. */
static slice next_word(const char **at, const char *end) {
  const char *start = *at;
  while (start < end && !is_word_character(*start))
    start += starts_with(start, "//") ? strcspn(start, "\n") : 1;
  start = start < end ? start : end;
  for (*at = start; *at < end && is_word_character(**at);)
    ++*at;
  return (slice){start, (size_t)(*at - start)};
}

/* Splits at the last underscore; the suffix is empty if there is none. */
static slice split_suffix(slice word, slice *stem) {
  const char *mark = memrchr(word.start, '_', word.length);
  *stem = (slice){word.start, mark ? (size_t)(mark - word.start) : word.length};
  return mark ? (slice){mark + 1, word.length - stem->length - 1} : (slice){word.start, 0};
}

static unsigned types_named(const char *at, const char *end) {
  static const struct {
    const char *word;
    unsigned kinds;
  } groups[] = {
      {"bool", GA_KIND_BOOL},       {"signed", GA_KIND_SIGNED}, {"unsigned", GA_KIND_UNSIGNED},
      {"integer", GA_KIND_INTEGER}, {"float", GA_KIND_FLOAT},   {"complex", GA_KIND_COMPLEX},
      {"any", GA_KIND_ANY}};
  unsigned types = 0;
  for (slice word = next_word(&at, end); word.length > 0; word = next_word(&at, end)) {
    unsigned kinds = 0;
    for (int k = 0; k < GA_COUNT(groups); k++)
      kinds |= is_word(word, groups[k].word) ? groups[k].kinds : 0;
    for (int type = 0; type < GA_TYPE_COUNT; type++)
      if (ga_type_has_kind(type, kinds) || is_word(word, ga_types[type].code))
        types |= 1U << type;
  }
  return types;
}

static void index_file(const char *text) {
  unsigned types = 0;
  definition *open = NULL;
  for (const char *line = text, *end; *line; line = end) {
    end = line + strcspn(line, "\n") + 1;
    if (starts_with(line, "//"))
      open = NULL;
    if (starts_with(line, "//:"))
      types = types_named(line + 3, end);
    bool begins =
        starts_with(line, "FN ") || starts_with(line, "HEAVY ") || starts_with(line, "SLOW ");
    if (begins && definition_count < MOST_DEFINITIONS) {
      const char *parenthesis = line + strcspn(line, "(");
      const char *name = parenthesis;
      while (is_word_character(name[-1]))
        name--;
      open = &definitions[definition_count++];
      *open = (definition){.text = {line, 0}, .types = types};
      split_suffix((slice){name, (size_t)(parenthesis - name)}, &open->stem);
    }
    if (open)
      open->text.length = (size_t)(end - open->text.start);
  }
}

static void index_sources(void) {
  for (const ga_source *source = ga_sources; source->path; source++)
    if (starts_with(source->path, "math/"))
      index_file(source->text);
}

static void specialise_word(slice word, ga_type type, ga_text *text) {
  const char *own = ga_types[type].code;
  const char *real = ga_types[ga_type_real(type)].code;
  slice stem;
  slice suffix = split_suffix(word, &stem);
  int stem_length = (int)stem.length;
  if (is_word(word, "T") || is_word(word, "R"))
    ga_text_printf(text, "%s", *word.start == 'T' ? own : real);
  else if (is_word(word, "W"))
    ga_text_printf(text, "%s", ga_type_size(type) < 4 ? "i32" : "i64");
  else if (is_word(suffix, "T") || is_word(suffix, "R"))
    ga_text_printf(text, "%.*s_%s", stem_length, stem.start, *suffix.start == 'T' ? own : real);
  else if (is_word(suffix, "M"))
    ga_text_printf(text, "LIBM(%.*s%s)", stem_length, stem.start,
                   ga_type_real(type) == GA_SINGLE ? "f" : "");
  else
    ga_text_append(text, word.start, word.length);
}

static void specialise(slice generic, ga_type type, ga_text *text) {
  const char *end = generic.start + generic.length;
  for (const char *at = generic.start; at < end;) {
    const char *gap = at;
    slice word = next_word(&at, end);
    ga_text_append(text, gap, (size_t)(word.start - gap));
    specialise_word(word, type, text);
  }
}

static ga_status copy_callees(copier *self, const ga_text *code);

/* A name that has no definition here is left for the compiler to find or to refuse. */
static ga_status copy_definition(copier *self, slice stem, ga_type type) {
  int found = 0;
  while (found < definition_count &&
         !((definitions[found].types >> type & 1) && same(definitions[found].stem, stem)))
    found++;
  if (found == definition_count || (self->copied[found] >> type & 1))
    return GA_OK;
  self->copied[found] |= (uint16_t)(1U << type);
  GA_LOCAL_TEXT ga_text text = {0};
  specialise(definitions[found].text, type, &text);
  GA_TRY(copy_callees(self, &text));
  ga_text_append(self->output, text.data, text.length);
  return GA_OK;
}

static ga_status copy_callees(copier *self, const ga_text *code) {
  GA_TRY(ga_text_status(code));
  for (const char *at = code->data, *end = at + code->length; at < end;) {
    slice stem;
    slice suffix = split_suffix(next_word(&at, end), &stem);
    for (int type = 0; type < GA_TYPE_COUNT && suffix.length > 0; type++)
      if (is_word(suffix, ga_types[type].code))
        GA_TRY(copy_definition(self, stem, type));
  }
  return GA_OK;
}

ga_status ga_scalar_math_for(const ga_text *code, ga_text *output) {
  static pthread_once_t indexed = PTHREAD_ONCE_INIT;
  pthread_once(&indexed, index_sources);
  copier self = {.output = output};
  GA_TRY(copy_callees(&self, code));
  return ga_text_status(output);
}

void ga_write_conversion_name(ga_text *text, ga_type to, ga_type from) {
  ga_type source = ga_type_is_float(from) ? from : from == GA_UINT64 ? GA_UINT64 : GA_INT64;
  ga_text_printf(text, "from_%s_%s", ga_types[source].code, ga_types[to].code);
}

static char operand_letter(ga_type type, ga_type work) {
  if (type == work)
    return 't';
  if (ga_type_is_float(type))
    return 'r';
  if (type == GA_BOOL)
    return 'b';
  return type == GA_UINT64 ? 'u' : 'i';
}

void ga_write_operation_name(ga_text *text, const ga_op *op, const char *suffix, ga_type work,
                             const uint8_t *types) {
  char letters[GA_MAX_OPERANDS + 2] = "_";
  bool mixed = op->rule == GA_RULE_SELECTION;
  for (int k = 0; k < op->arity; k++) {
    letters[k + 1] = operand_letter(types[k], work);
    mixed |= letters[k + 1] != 't';
  }
  if (op->rule == GA_RULE_SELECTION)
    letters[1] = 'b';
  ga_text_printf(text, "%s%s%s_%s", op->name, suffix, mixed ? letters : "", ga_types[work].code);
}
