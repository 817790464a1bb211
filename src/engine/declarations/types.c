/* Reading types: specifiers, names, templates' instances and declarators. */
#include "declarations/parser.h"

#include "base/type.h"
#include "base/util.h"

enum { MOST_STEPS = 1 << 28, MOST_TEMPLATE_ARGUMENTS = 16, MOST_ALIGNMENT = 1 << 16 };

static const char fundamental_words[] =
    "void bool char short int long signed unsigned float double";
static const char qualifier_words[] = "const constexpr volatile restrict __restrict __restrict__";
static const char other_words[] =
    "typedef static extern inline register mutable typename __global__ __device__ __host__ "
    "__constant__ __shared__ __managed__ __grid_constant__ __forceinline__ __noinline__";

ga_status ga_descend(ga_parser *parser, ga_parser_step step, void *context) {
  if (parser->depth >= GA_DEEPEST_NESTING)
    return ga_fail_nesting();
  if (++parser->steps > MOST_STEPS || --parser->descents_left < 0)
    return ga_fail(GA_TOO_LARGE, "the source has too many declarations");
  parser->depth++;
  ga_status status = step(parser, context);
  parser->depth--;
  return status;
}

bool ga_is_attribute(const ga_token *token) {
  return ga_token_is_among(token, "__attribute__ alignas __align__ __builtin_align__ __declspec "
                                  "__launch_bounds__ __cluster_dims__ __maxnreg__") &&
         ga_token_is(token + 1, "(");
}

const ga_token *ga_skip_angles(const ga_token *at) {
  int64_t depth = 0;
  do {
    depth += ga_token_is(at, "<") - ga_token_is(at, ">");
    at = ga_skip_group(at);
  } while (depth > 0 && at->kind != GA_END && !ga_token_is_among(at, "; {"));
  return at;
}

static ga_status expect(ga_parser *parser, const char *text) {
  return ga_accept(&parser->at, text) ? GA_OK : ga_fail_at(parser->at);
}

static ga_status measure_type(ga_parser *parser, bool wants_size, int64_t *value) {
  ga_declared measured;
  int64_t count = 0;
  GA_TRY(ga_read_type(parser, &measured));
  if (ga_c_flatten(measured.type, &count)->kind == GA_C_OPAQUE)
    return ga_fail(GA_INVALID, "it depends on the size of a type that is not known");
  *value = wants_size ? measured.type->size : measured.type->alignment;
  return GA_OK;
}

static ga_status read_named_value(void *context, int64_t *value) {
  ga_parser *parser = context;
  if (ga_token_is_among(parser->at, "sizeof alignof __alignof__")) {
    bool wants_size = ga_token_is(parser->at++, "sizeof");
    GA_TRY(expect(parser, "("));
    GA_TRY(measure_type(parser, wants_size, value));
    return expect(parser, ")");
  }
  ga_symbol symbol;
  GA_TRY(ga_read_name(parser, &symbol));
  if (symbol.kind != GA_SYMBOL_CONSTANT)
    return ga_fail(GA_INVALID, "the value of %s is not known", symbol.name);
  *value = symbol.value;
  return GA_OK;
}

ga_status ga_read_value(ga_parser *parser, bool is_template_argument, int64_t *value) {
  ga_constant_reader reader = {&parser->at, read_named_value, parser, &parser->depth};
  return ga_read_constant(&reader, is_template_argument, value);
}

/* Begins inside the parentheses. */
static ga_status read_alignment(ga_parser *parser, ga_c_attributes *attributes) {
  const ga_token *start = parser->at;
  int64_t alignment = 0;
  ga_status status = ga_read_value(parser, false, &alignment);
  if (status == GA_INVALID) {
    parser->at = start;
    status = measure_type(parser, false, &alignment);
  }
  GA_TRY(status);
  if (alignment < 0 || alignment > MOST_ALIGNMENT)
    return ga_fail(GA_INVALID, "its alignment is out of range");
  attributes->alignment = ga_max(attributes->alignment, alignment);
  return GA_OK;
}

ga_status ga_read_attributes(ga_parser *parser, ga_c_attributes *attributes) {
  for (;;) {
    bool is_bracketed = ga_token_is(parser->at, "[") && ga_token_is(parser->at + 1, "[");
    if (!is_bracketed && !ga_is_attribute(parser->at))
      return GA_OK;
    const ga_token *end = ga_skip_group(parser->at + !is_bracketed);
    parser->steps += end - parser->at;
    while (parser->at < end) {
      const ga_token *word = parser->at++;
      attributes->is_packed |= ga_token_is_among(word, "packed __packed__");
      if (ga_token_is_among(word, "vector_size __vector_size__ mode no_unique_address"))
        return ga_fail_at(word);
      if (!ga_token_is_among(word, "alignas __align__ __builtin_align__ aligned __aligned__"))
        continue;
      if (ga_accept(&parser->at, "("))
        GA_TRY(read_alignment(parser, attributes));
      else
        attributes->alignment = ga_max(attributes->alignment, 16);
    }
  }
}

static ga_status read_template_argument(ga_parser *parser, ga_symbol *argument) {
  /* A demangled name gives a value's type too, as in (bool)1. */
  if (ga_token_is(parser->at, "(") && ga_skip_group(parser->at)->kind == GA_NUMBER)
    parser->at = ga_skip_group(parser->at);
  const ga_token *start = parser->at;
  ga_declared declared;
  ga_status status = ga_read_type(parser, &declared);
  if (status == GA_OK) {
    *argument =
        (ga_symbol){.kind = GA_SYMBOL_TYPE, .type = declared.type, .is_const = declared.is_const};
    argument->inner = declared.inner;
  }
  if (status != GA_INVALID)
    return status;
  parser->at = start;
  *argument = (ga_symbol){.kind = GA_SYMBOL_CONSTANT};
  return ga_read_value(parser, true, &argument->value);
}

typedef struct {
  int count;
  ga_symbol arguments[MOST_TEMPLATE_ARGUMENTS];
} instance;

/* Begins at the template's parameters, in a scope of its own. */
static ga_status read_instance(ga_parser *parser, const instance *wanted, ga_symbol *result) {
  for (int k = 0; k == 0 || ga_accept(&parser->at, ","); k++) {
    while (parser->at->kind == GA_WORD || ga_token_is(parser->at, "::"))
      parser->at++;
    const char *name = parser->at[-1].text;
    bool has_default = ga_accept(&parser->at, "=");
    ga_symbol bound = {0};
    if (has_default)
      GA_TRY(read_template_argument(parser, &bound));
    if (k < wanted->count)
      bound = wanted->arguments[k];
    else if (!has_default)
      return ga_fail(GA_INVALID, "it lacks a template argument");
    bound.name = name;
    GA_TRY(ga_scope_add(parser->arena, parser->scope, bound));
  }
  GA_TRY(expect(parser, ">"));
  ga_declared declared = {0};
  GA_TRY(ga_read_tagged_type(parser, &declared));
  *result = (ga_symbol){.name = result->name, .kind = GA_SYMBOL_TYPE, .type = declared.type};
  result->inner = declared.inner;
  return GA_OK;
}

static ga_status instantiate(ga_parser *parser, ga_symbol *pattern, const instance *wanted,
                             ga_symbol *result) {
  if (!pattern->tokens || pattern->is_being_instantiated)
    return ga_fail(GA_INVALID, "it is a template that is specialised or refers to itself");
  const ga_token *at = parser->at;
  ga_scope *scope = parser->scope;
  GA_TRY(ga_scope_create(parser->arena, pattern->owner, &parser->scope));
  parser->at = pattern->tokens;
  pattern->is_being_instantiated = true;
  ga_status status = read_instance(parser, wanted, result);
  pattern->is_being_instantiated = false;
  parser->at = at;
  parser->scope = scope;
  return status;
}

/* Those of Thrust and libcu++ are aligned as a whole, and the standard library's as its parts. */
static ga_status make_complex(ga_parser *parser, const ga_token *first, const instance *wanted,
                              ga_symbol *result) {
  const ga_c_type *part = wanted->arguments[0].type;
  if (strcmp(result->name, "complex") != 0 || !part || part->kind != GA_C_NUMBER ||
      !ga_type_has_kind(part->number, GA_KIND_FLOAT))
    return ga_fail(GA_INVALID, "its definition was not found");
  GA_TRY(ga_c_number(parser->arena, ga_type_complex(part->number), &result->type));
  if (ga_token_is(first, "std"))
    result->type->alignment = part->alignment;
  return GA_OK;
}

static ga_status apply_template(ga_parser *parser, const ga_token *first, ga_symbol *pattern,
                                ga_symbol *result) {
  GA_LOCAL_MEMORY instance *wanted = NULL;
  GA_TRY(ga_host_allocate(1, sizeof *wanted, &wanted));
  while (!ga_token_is(++parser->at, ">") && wanted->count < MOST_TEMPLATE_ARGUMENTS) {
    GA_TRY(read_template_argument(parser, &wanted->arguments[wanted->count++]));
    if (!ga_token_is(parser->at, ","))
      break;
  }
  GA_TRY(expect(parser, ">"));
  return pattern ? instantiate(parser, pattern, wanted, result)
                 : make_complex(parser, first, wanted, result);
}

static ga_status read_template_use(ga_parser *parser, const ga_token *first, ga_symbol *pattern,
                                   ga_symbol *result) {
  const ga_token *end = ga_skip_angles(parser->at);
  parser->steps += end - parser->at;
  ga_status status = apply_template(parser, first, pattern, result);
  parser->at = end;
  if (status != GA_INVALID)
    return status;
  const char *obstacle = NULL;
  GA_TRY(ga_arena_printf(parser->arena, &obstacle, "%s", ga_error_message()));
  *result = (ga_symbol){.name = result->name, .kind = GA_SYMBOL_TYPE};
  return ga_c_opaque(parser->arena, result->name, obstacle, &result->type);
}

static ga_status read_name(ga_parser *parser, void *context) {
  ga_symbol *result = context;
  bool is_qualified = ga_accept(&parser->at, "::");
  const ga_scope *scope = is_qualified ? parser->global : parser->scope;
  for (const ga_token *first = parser->at;; is_qualified = true) {
    if (parser->at->kind != GA_WORD)
      return ga_fail_at(parser->at);
    const char *name = (parser->at++)->text;
    ga_symbol *found = ga_scope_find(scope, name, !is_qualified, &parser->steps);
    *result = found ? *found : (ga_symbol){.name = name, .kind = GA_SYMBOL_TYPE};
    if (!found)
      GA_TRY(ga_c_builtin(parser->arena, name, &result->type));
    if (ga_token_is(parser->at, "<") && (!found || found->kind == GA_SYMBOL_TEMPLATE))
      GA_TRY(read_template_use(parser, first, found, result));
    if (!ga_accept(&parser->at, "::"))
      return GA_OK;
    scope = result->inner;
  }
}

ga_status ga_read_name(ga_parser *parser, ga_symbol *result) {
  return ga_descend(parser, read_name, result);
}

/* The fundamental words from FIRST up to END, in any order. */
static ga_status make_fundamental(ga_arena *arena, const ga_token *first, const ga_token *end,
                                  ga_c_type **result) {
  ga_type number = GA_INT32;
  const char *whole_name = NULL;
  bool is_unsigned = false;
  for (const ga_token *at = first; at < end; at = ga_skip_group(at)) {
    is_unsigned |= ga_token_is(at, "unsigned");
    if (ga_token_is_among(at, "void bool float double"))
      whole_name = at->text;
    else if (ga_token_is_among(at, "char short long"))
      number = *at->text == 'c' ? GA_INT8 : *at->text == 's' ? GA_INT16 : GA_INT64;
  }
  if (whole_name)
    return ga_c_builtin(arena, number == GA_INT64 ? "long double" : whole_name, result);
  return ga_c_number(arena, is_unsigned ? number + GA_UINT8 - GA_INT8 : number, result);
}

static ga_status read_type_name(ga_parser *parser, ga_declared *result) {
  if (ga_token_is_among(parser->at, "struct class union enum"))
    return ga_read_tagged_type(parser, result);
  ga_symbol symbol;
  GA_TRY(ga_read_name(parser, &symbol));
  if (symbol.kind != GA_SYMBOL_TYPE)
    return ga_fail(GA_INVALID, "%s is not a type", symbol.name);
  result->type = symbol.type;
  result->inner = symbol.inner;
  result->is_const |= symbol.is_const;
  return GA_OK;
}

static ga_status read_specifiers(ga_parser *parser, void *context) {
  ga_declared *result = context;
  const ga_token *fundamental = NULL;
  *result = (ga_declared){0};
  for (;;) {
    GA_TRY(ga_read_attributes(parser, &result->attributes));
    const ga_token *at = parser->at;
    result->is_const |= ga_token_is_among(at, "const constexpr");
    result->is_typedef |= ga_token_is(at, "typedef");
    result->is_static |= ga_token_is(at, "static");
    if (ga_token_is_among(at, qualifier_words) || ga_token_is_among(at, other_words) ||
        at->kind == GA_QUOTED) {
      parser->at++;
    } else if (result->type) {
      return GA_OK;
    } else if (ga_token_is_among(at, fundamental_words)) {
      fundamental = fundamental ? fundamental : at;
      parser->at++;
    } else if (fundamental) {
      return make_fundamental(parser->arena, fundamental, at, &result->type);
    } else {
      GA_TRY(read_type_name(parser, result));
    }
  }
}

ga_status ga_read_specifiers(ga_parser *parser, ga_declared *result) {
  return ga_descend(parser, read_specifiers, result);
}

static ga_status read_extents(ga_parser *parser, void *context) {
  ga_declared *declared = context;
  if (ga_token_is(parser->at, "("))
    return ga_fail(GA_INVALID, "a function cannot be passed");
  if (!ga_accept(&parser->at, "["))
    return GA_OK;
  int64_t count = 0;
  while (ga_token_is_among(parser->at, qualifier_words))
    parser->at++;
  if (!ga_token_is(parser->at, "]"))
    GA_TRY(ga_read_value(parser, false, &count));
  GA_TRY(expect(parser, "]"));
  GA_TRY(ga_descend(parser, read_extents, declared));
  return ga_c_array(parser->arena, declared->type, count, &declared->type);
}

static ga_status read_declarator(ga_parser *parser, void *context) {
  ga_declared *declared = context;
  for (;; parser->at++) {
    GA_TRY(ga_read_attributes(parser, &declared->attributes));
    if (ga_token_is(parser->at, "*")) {
      GA_TRY(ga_c_pointer(parser->arena, declared->type, declared->is_const, &declared->type));
      declared->is_const = false;
    } else if (ga_token_is_among(parser->at, "& &&")) {
      GA_TRY(ga_c_opaque(parser->arena, "reference", "it has no value", &declared->type));
    } else if (ga_token_is_among(parser->at, qualifier_words)) {
      declared->is_const |= ga_token_is(parser->at, "const");
    } else {
      break;
    }
  }
  /* In (*name)[3], what follows the parentheses applies first. */
  const ga_token *start = parser->at;
  bool is_nested = ga_token_is(start, "(");
  if (is_nested) {
    parser->at = ga_skip_group(start);
    parser->steps += parser->at - start;
  } else if (parser->at->kind == GA_WORD) {
    declared->name = (parser->at++)->text;
  }
  GA_TRY(ga_descend(parser, read_extents, declared));
  GA_TRY(ga_read_attributes(parser, &declared->attributes));
  if (!is_nested)
    return GA_OK;
  const ga_token *end = parser->at;
  parser->at = start + 1;
  GA_TRY(ga_read_declarator(parser, declared));
  GA_TRY(expect(parser, ")"));
  parser->at = end;
  return GA_OK;
}

ga_status ga_read_declarator(ga_parser *parser, ga_declared *declared) {
  return ga_descend(parser, read_declarator, declared);
}

ga_status ga_read_type(ga_parser *parser, ga_declared *result) {
  GA_TRY(ga_read_specifiers(parser, result));
  return ga_read_declarator(parser, result);
}
