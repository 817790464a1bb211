#include "declarations/prototype.h"

#include "base/util.h"
#include "declarations/parser.h"

static ga_parser parser_at(ga_arena *arena, const ga_token *at, ga_scope *scope) {
  ga_scope *global = scope;
  while (global->parent)
    global = global->parent;
  enum { LEAST_DESCENTS = 1 << 18, DESCENTS_PER_TOKEN = 64 };
  int64_t descents = LEAST_DESCENTS;
  for (const ga_token *token = at; token->kind != GA_END; token++)
    descents += DESCENTS_PER_TOKEN;
  return (ga_parser){
      .arena = arena, .at = at, .scope = scope, .global = global, .descents_left = descents};
}

ga_status ga_read_source(ga_arena *arena, const ga_source_unit *unit, ga_scope **result) {
  const ga_token *tokens = NULL;
  GA_TRY(ga_preprocess(arena, unit, &tokens));
  GA_TRY(ga_scope_create(arena, NULL, result));
  ga_parser parser = parser_at(arena, tokens, *result);
  return ga_read_declarations(&parser);
}

static ga_status read_parameter(ga_parser *parser, ga_parameter *parameter) {
  ga_declared declared;
  GA_TRY(ga_read_type(parser, &declared));
  if (declared.type->kind == GA_C_ARRAY && !declared.type->name)
    GA_TRY(ga_c_pointer(parser->arena, declared.type->element, declared.is_const, &declared.type));
  *parameter = (ga_parameter){declared.name, declared.type};
  if (ga_token_is(parser->at, "="))
    while (parser->at->kind != GA_END && !ga_token_is_among(parser->at, ", )"))
      parser->at = ga_skip_group(parser->at);
  return GA_OK;
}

static ga_status read_parameters(ga_parser *parser, ga_prototype *result) {
  GA_LOCAL_TEXT ga_text list = {0};
  if (ga_token_is(parser->at, "void") && (!*parser->at[1].text || ga_token_is(parser->at + 1, ")")))
    parser->at++;
  for (*result = (ga_prototype){0}; parser->at->kind != GA_END && !ga_token_is(parser->at, ")");) {
    ga_parameter parameter;
    ga_status status = result->count == 0 || ga_accept(&parser->at, ",")
                           ? read_parameter(parser, &parameter)
                           : ga_fail_at(parser->at);
    if (status != GA_OK)
      return ga_fail(status, "parameter %d of the prototype cannot be read: %s", result->count + 1,
                     ga_error_message());
    ga_text_append(&list, &parameter, sizeof parameter);
    result->count++;
  }
  GA_TRY(ga_text_status(&list));
  GA_TRY(ga_arena_allocate(parser->arena, list.length, &result->parameters));
  if (list.length > 0)
    memcpy(result->parameters, list.data, list.length);
  return GA_OK;
}

/* Where the list begins: after the definitions, and inside "void name (" if that is there. */
static const ga_token *start_of_list(const ga_token *at) {
  const ga_token *start = at;
  for (; at->kind != GA_END; at = ga_skip_group(at)) {
    if (ga_token_is(at, ";") && at[1].kind != GA_END)
      start = at + 1;
    else if (ga_token_is(at, "(") && at > start && at[-1].kind == GA_WORD &&
             !ga_is_attribute(at - 1) && !ga_token_is(at + 1, "*"))
      return at + 1;
  }
  return start + (ga_token_is(start, "(") && ga_skip_group(start)->kind == GA_END);
}

ga_status ga_parse_prototype(ga_arena *arena, ga_scope *source, const char *text,
                             ga_prototype *result) {
  const ga_token *tokens = NULL;
  ga_scope *scope = NULL;
  GA_TRY(ga_preprocess(arena, &(ga_source_unit){.text = text}, &tokens));
  GA_TRY(ga_scope_create(arena, source, &scope));
  const ga_token *list = start_of_list(tokens);
  ga_parser parser = parser_at(arena, tokens, scope);
  if (list > tokens)
    GA_TRY(ga_read_declarations(&parser));
  parser.at = list;
  return read_parameters(&parser, result);
}

/* The source's symbol for a name such as ns::add<float>, or NULL. */
static ga_status find_symbol(const ga_scope *scope, const char *name, const ga_symbol **result) {
  GA_LOCAL_ARENA ga_arena scratch = {0};
  const ga_token *at = NULL;
  GA_TRY(ga_tokenize(&scratch, name, &at));
  int64_t steps = 0;
  do {
    *result = ga_scope_find(scope, at->text, false, &steps);
    scope = *result ? (*result)->inner : NULL;
    at = ga_skip_group(at);
  } while (ga_accept(&at, "::"));
  return GA_OK;
}

/* An extern "C" name says nothing of its namespace. */
static const ga_symbol *find_anywhere(const ga_scope *scope, const char *name, int depth) {
  for (const ga_symbol *symbol = scope->symbols; symbol; symbol = symbol->next) {
    if (symbol->kind == GA_SYMBOL_KERNEL && strcmp(symbol->name, name) == 0)
      return symbol;
    if (!symbol->opens_namespace || symbol->owner != scope || depth >= GA_DEEPEST_NESTING)
      continue;
    const ga_symbol *found = find_anywhere(symbol->inner, name, depth + 1);
    if (found)
      return found;
  }
  return NULL;
}

static ga_status read_declared(ga_arena *arena, const ga_symbol *kernel, ga_prototype *result) {
  ga_parser parser = parser_at(arena, kernel->tokens, kernel->owner);
  return read_parameters(&parser, result);
}

static bool could_be(const ga_c_type *declared, const ga_c_type *compiled) {
  if (declared->kind == GA_C_TEXTURE)
    return compiled->kind == GA_C_NUMBER && compiled->number == GA_UINT64;
  return declared->kind == GA_C_OPAQUE || declared->kind == compiled->kind;
}

static bool could_declare(const ga_prototype *declared, const ga_prototype *compiled) {
  for (int k = 0; k < declared->count && k < compiled->count; k++)
    if (!could_be(declared->parameters[k].type, compiled->parameters[k].type))
      return false;
  return declared->count == compiled->count;
}

/* A mangled name has the exact types, but neither the names nor what is a texture. */
static ga_status add_names(ga_arena *arena, const ga_symbol *symbol, ga_prototype *prototype) {
  for (const ga_symbol *other = symbol; other; other = other->next) {
    if (other->kind != GA_SYMBOL_KERNEL || strcmp(other->name, symbol->name) != 0)
      continue;
    ga_prototype declared;
    ga_status status = read_declared(arena, other, &declared);
    GA_TRY(status == GA_INVALID ? GA_OK : status);
    if (status != GA_OK || !could_declare(&declared, prototype))
      continue;
    for (int k = 0; k < declared.count; k++) {
      prototype->parameters[k].name = declared.parameters[k].name;
      if (declared.parameters[k].type->kind == GA_C_TEXTURE)
        prototype->parameters[k].type = declared.parameters[k].type;
    }
    break;
  }
  return GA_OK;
}

static ga_status find_prototype(ga_arena *arena, const ga_ptx_symbol *kernel, ga_scope *source,
                                ga_prototype *result) {
  const ga_symbol *declared = NULL;
  if (kernel->parameters) {
    GA_TRY(ga_parse_prototype(arena, source, kernel->parameters, result));
    GA_TRY(find_symbol(source, kernel->name, &declared));
    return add_names(arena, declared, result);
  }
  declared = source ? find_anywhere(source, kernel->name, 0) : NULL;
  if (!declared)
    return ga_fail(GA_INVALID,
                   "no declaration of %s was found; give its .cu file, or a prototype such as "
                   "\"float *, const float *, int\"",
                   kernel->name);
  return read_declared(arena, declared, result);
}

static ga_status check_sizes(const ga_ptx_symbol *kernel, const ga_prototype *prototype) {
  if (prototype->count != kernel->size_count)
    return ga_fail(GA_INVALID, "the prototype has %d parameters, but the compiled %s has %d",
                   prototype->count, kernel->name, kernel->size_count);
  for (int k = 0; k < prototype->count; k++) {
    const ga_c_type *type = prototype->parameters[k].type;
    if (type->kind == GA_C_OPAQUE)
      return ga_fail(GA_INVALID, "parameter %d of %s is a %s, which cannot be passed: %s", k + 1,
                     kernel->name, type->name, type->obstacle);
    if (type->size != kernel->sizes[k])
      return ga_fail(GA_INVALID,
                     "parameter %d has %lld bytes in the prototype, but %lld in the compiled %s",
                     k + 1, (long long)type->size, (long long)kernel->sizes[k], kernel->name);
  }
  return GA_OK;
}

ga_status ga_prototype_of(ga_arena *arena, const ga_ptx_symbol *kernel, ga_scope *source,
                          const char *text, ga_prototype *result) {
  GA_TRY(text ? ga_parse_prototype(arena, source, text, result)
              : find_prototype(arena, kernel, source, result));
  return check_sizes(kernel, result);
}

ga_status ga_type_of_variable(const ga_ptx_symbol *variable, ga_scope *source,
                              const ga_c_type **result) {
  const ga_symbol *symbol = NULL;
  int64_t count = 0;
  GA_TRY(find_symbol(source, variable->name, &symbol));
  bool is_known = symbol && symbol->kind == GA_SYMBOL_VARIABLE &&
                  ga_c_flatten(symbol->type, &count)->kind != GA_C_OPAQUE;
  *result = is_known ? symbol->type : NULL;
  return GA_OK;
}
