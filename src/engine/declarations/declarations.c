/* Reading what declares names: namespaces, structs, enumerations, aliases, variables and kernels.
 * The bodies of functions are passed over. */
#include "declarations/parser.h"

#include "base/type.h"
#include "base/util.h"

/* The statement that begins at some token, as far as can be told without knowing any name. */
typedef struct {
  const ga_token *end;
  const ga_token *parameters; /* The ( of a function, or NULL. */
  bool is_kernel, is_virtual;
} statement;

static ga_status read_block(ga_parser *parser, void *owner);

static bool opens_parameters(const ga_token *first, const ga_token *at) {
  return at > first && ga_token_is(at, "(") && !ga_token_is(at - 1, ")") &&
         !ga_token_is_among(at + 1, "* &") && !ga_is_attribute(at - 1) &&
         !ga_token_is(at - 1, "decltype") &&
         (ga_is_attribute(ga_skip_group(at)) ||
          ga_token_is_among(ga_skip_group(at), "; { : = -> const noexcept override final throw"));
}

static statement survey(const ga_token *first) {
  statement found = {0};
  bool is_in_head = true;
  bool is_operator = false;
  const ga_token *at = first;
  while (at->kind != GA_END && !ga_token_is(at, "}") && !ga_accept(&at, ";")) {
    found.is_kernel |= ga_token_is(at, "__global__");
    found.is_virtual |= ga_token_is(at, "virtual");
    is_operator |= ga_token_is(at, "operator");
    if (!found.parameters && (is_operator || (is_in_head && opens_parameters(first, at))))
      found.parameters = at;
    is_in_head &= !ga_token_is_among(at, "= {");
    bool is_body = found.parameters && ga_token_is(at, "{");
    bool has_angles = is_in_head && !found.parameters && ga_token_is(at, "<");
    at = has_angles ? ga_skip_angles(at) : ga_skip_group(at);
    /* A constructor's initialisers may have braces too. */
    if (is_body && !ga_token_is_among(at, ", {"))
      break;
  }
  found.end = at;
  return found;
}

static ga_status add(ga_parser *parser, ga_symbol symbol) {
  return ga_scope_add(parser->arena, parser->scope, symbol);
}

static ga_symbol *find_here(ga_parser *parser, const char *name) {
  return ga_scope_find(parser->scope, name, false, &parser->steps);
}

/* Reads from the { at the parser's place to its }. */
static ga_status read_braces(ga_parser *parser, ga_scope *scope, ga_c_type *owner) {
  ga_scope *outer = parser->scope;
  const ga_token *outer_end = parser->block_end;
  const ga_token *end = parser->block_end = ga_skip_group(parser->at);
  parser->steps += end - parser->at++;
  parser->scope = scope;
  ga_status status = ga_descend(parser, read_block, owner);
  parser->scope = outer;
  parser->block_end = outer_end;
  parser->at = end;
  return status;
}

static ga_status note_obstacle(ga_parser *parser, ga_c_type *owner, ga_status status) {
  if (status != GA_INVALID)
    return status;
  if (!owner || owner->obstacle)
    return GA_OK;
  return ga_arena_printf(parser->arena, &owner->obstacle, "%s", ga_error_message());
}

static ga_status read_struct_body(ga_parser *parser, bool is_union, ga_c_attributes attributes,
                                  const ga_symbol *tag) {
  ga_c_type *type = tag->type;
  *type = (ga_c_type){.name = type->name, .alignment = 1};
  type->obstacle = is_union ? "it is a union" : *parser->at->text == ':' ? "it has a base" : NULL;
  while (parser->at->kind != GA_END && !ga_token_is(parser->at, "{"))
    parser->at++;
  if (parser->at->kind == GA_END)
    return ga_fail_at(parser->at);
  int packing = parser->at->packing;
  GA_TRY(read_braces(parser, tag->inner, type));
  GA_TRY(note_obstacle(parser, type, ga_read_attributes(parser, &attributes)));
  return type->obstacle ? GA_OK
                        : note_obstacle(parser, type, ga_c_lay_out(type, attributes, packing));
}

static ga_status read_enumerators(ga_parser *parser, bool is_scoped, ga_scope *inner,
                                  int64_t *largest) {
  for (int64_t value = 0; parser->at->kind == GA_WORD; value = (int64_t)((uint64_t)value + 1)) {
    ga_symbol constant = {.name = (parser->at++)->text, .kind = GA_SYMBOL_CONSTANT};
    if (ga_accept(&parser->at, "="))
      GA_TRY(ga_read_value(parser, false, &value));
    constant.value = value;
    *largest = ga_max(*largest, value < 0 ? ~value : value);
    GA_TRY(ga_scope_add(parser->arena, inner, constant));
    if (!is_scoped)
      GA_TRY(ga_scope_add(parser->arena, inner->parent, constant));
    if (!ga_accept(&parser->at, ","))
      break;
  }
  return GA_OK;
}

static ga_status read_enum_body(ga_parser *parser, bool is_scoped, const ga_symbol *tag) {
  ga_declared base = {0};
  if (ga_accept(&parser->at, ":"))
    GA_TRY(ga_read_specifiers(parser, &base));
  int64_t largest = 0;
  if (ga_token_is(parser->at, "{")) {
    const ga_token *end = ga_skip_group(parser->at++);
    ga_scope *outer = parser->scope;
    parser->scope = tag->inner;
    ga_status status = read_enumerators(parser, is_scoped, tag->inner, &largest);
    parser->scope = outer;
    parser->at = end;
    GA_TRY(status == GA_INVALID ? GA_OK : status);
  }
  ga_type fitting = largest > UINT32_MAX ? GA_INT64 : largest > INT32_MAX ? GA_UINT32 : GA_INT32;
  if (!base.type)
    GA_TRY(ga_c_number(parser->arena, fitting, &base.type));
  if (base.type->kind != GA_C_NUMBER)
    return ga_fail(GA_INVALID, "the base of an enumeration is not known");
  *tag->type = *base.type;
  return GA_OK;
}

/* A struct that is only declared gets its layout later, in place. */
static ga_status declare_tag(ga_parser *parser, const char *name, ga_symbol *tag) {
  static const char undefined[] = "it is declared but not defined";
  const ga_symbol *known = name ? find_here(parser, name) : NULL;
  if (known && known->kind == GA_SYMBOL_TYPE && known->inner &&
      known->type->obstacle == undefined) {
    *tag = *known;
    return GA_OK;
  }
  *tag = (ga_symbol){.name = name, .kind = GA_SYMBOL_TYPE};
  GA_TRY(ga_c_opaque(parser->arena, name ? name : "struct", undefined, &tag->type));
  GA_TRY(ga_scope_create(parser->arena, parser->scope, &tag->inner));
  return name ? add(parser, *tag) : GA_OK;
}

ga_status ga_read_tagged_type(ga_parser *parser, ga_declared *result) {
  const ga_token *keyword = parser->at;
  if (!ga_token_is_among(keyword, "struct class union enum"))
    return ga_fail_at(keyword);
  parser->at++;
  bool is_scoped = ga_accept(&parser->at, "class") || ga_accept(&parser->at, "struct");
  ga_c_attributes attributes = {0};
  GA_TRY(ga_read_attributes(parser, &attributes));
  const ga_token *start = parser->at;
  const char *name = start->kind == GA_WORD ? (parser->at++)->text : NULL;
  ga_accept(&parser->at, "final");

  ga_symbol tag = {0};
  if (ga_token_is_among(parser->at, "{ :")) {
    GA_TRY(declare_tag(parser, name, &tag));
    GA_TRY(ga_token_is(keyword, "enum")
               ? read_enum_body(parser, is_scoped, &tag)
               : read_struct_body(parser, ga_token_is(keyword, "union"), attributes, &tag));
  } else {
    parser->at = start;
    GA_TRY(ga_read_name(parser, &tag));
    if (tag.kind != GA_SYMBOL_TYPE)
      return ga_fail(GA_INVALID, "%s is not a type", tag.name);
    if (!tag.owner && tag.type->kind == GA_C_OPAQUE && parser->at == start + 1)
      GA_TRY(declare_tag(parser, name, &tag));
  }
  result->type = tag.type;
  result->inner = tag.inner;
  return GA_OK;
}

static ga_status add_alias(ga_parser *parser, const char *name, const ga_declared *declared) {
  ga_c_type *type = declared->type;
  if (type->kind == GA_C_STRUCT && strcmp(type->name, "struct") == 0)
    type->name = name;
  if (declared->attributes.alignment > 0)
    GA_TRY(ga_c_opaque(parser->arena, name, "it is an alias with an alignment", &type));
  return add(parser, (ga_symbol){.name = name,
                                 .kind = GA_SYMBOL_TYPE,
                                 .type = type,
                                 .is_const = declared->is_const,
                                 .inner = declared->inner});
}

static ga_status add_variable(ga_parser *parser, const ga_declared *declared) {
  ga_symbol symbol = {.name = declared->name, .kind = GA_SYMBOL_VARIABLE, .type = declared->type};
  const ga_token *start = parser->at;
  if (declared->is_const && declared->type->kind == GA_C_NUMBER &&
      !ga_type_is_float(declared->type->number) && ga_token_is_among(start, "= {")) {
    parser->at++;
    ga_status status = ga_read_value(parser, false, &symbol.value);
    GA_TRY(status == GA_INVALID ? GA_OK : status);
    if (status == GA_OK && ga_token_is_among(parser->at, ", ; }"))
      symbol.kind = GA_SYMBOL_CONSTANT;
    parser->at = start;
  }
  return add(parser, symbol);
}

/* Aliases, variables, or members of OWNER. */
static ga_status read_objects(ga_parser *parser, ga_c_type *owner, const ga_token *end) {
  ga_declared shared;
  GA_TRY(ga_read_specifiers(parser, &shared));
  if (ga_token_is(parser->at, ";") && shared.type->name && strcmp(shared.type->name, "struct") == 0)
    return ga_fail(GA_INVALID, "it has an anonymous member");
  for (bool has_more = !ga_token_is(parser->at, ";"); has_more;) {
    ga_declared declared = shared;
    GA_TRY(ga_read_declarator(parser, &declared));
    if (ga_token_is(parser->at, ":"))
      return ga_fail(GA_INVALID, "it has a bit-field");
    if (!declared.name || !ga_token_is_among(parser->at, ", ; = {"))
      return ga_fail_at(parser->at);
    if (declared.is_typedef)
      GA_TRY(add_alias(parser, declared.name, &declared));
    else if (owner && !declared.is_static)
      GA_TRY(
          ga_c_add_member(parser->arena, owner, declared.name, declared.type, declared.attributes));
    else
      GA_TRY(add_variable(parser, &declared));
    while (parser->at < end && !ga_token_is(parser->at, ","))
      parser->at = ga_skip_group(parser->at);
    has_more = parser->at < end && ga_accept(&parser->at, ",");
  }
  return GA_OK;
}

static ga_status read_using(ga_parser *parser) {
  ga_symbol symbol;
  if (ga_accept(&parser->at, "namespace")) {
    GA_TRY(ga_read_name(parser, &symbol));
    return symbol.inner
               ? add(parser, (ga_symbol){.kind = GA_SYMBOL_USED_NAMESPACE, .inner = symbol.inner})
               : GA_OK;
  }
  if (parser->at->kind != GA_WORD || !ga_token_is(parser->at + 1, "=")) {
    GA_TRY(ga_read_name(parser, &symbol));
    return symbol.owner ? add(parser, symbol) : GA_OK;
  }
  const char *name = parser->at->text;
  parser->at += 2;
  ga_declared declared;
  GA_TRY(ga_read_type(parser, &declared));
  return add_alias(parser, name, &declared);
}

/* A struct's template is read anew for each use. */
static ga_status read_template(ga_parser *parser) {
  const ga_token *parameters = parser->at + 1;
  const ga_token *at = ga_skip_angles(parser->at);
  if (!ga_token_is(parser->at, "<") || !(ga_accept(&at, "struct") || ga_accept(&at, "class")))
    return GA_OK;
  while (ga_is_attribute(at))
    at = ga_skip_group(at + 1);
  if (at->kind != GA_WORD || ga_token_is(at + 1, ";"))
    return GA_OK;
  return add(parser, (ga_symbol){.name = at->text,
                                 .kind = GA_SYMBOL_TEMPLATE,
                                 .tokens = ga_token_is(at + 1, "<") ? NULL : parameters});
}

/* The names in an anonymous or inline namespace count as its parent's. */
static ga_status read_namespace(ga_parser *parser, bool is_inline) {
  ga_scope *scope = parser->scope;
  for (int count = 0; parser->at->kind == GA_WORD; ga_accept(&parser->at, "::")) {
    const char *name = (parser->at++)->text;
    if (++count > GA_DEEPEST_NESTING)
      return ga_fail_nesting();
    const ga_symbol *known = ga_scope_find(scope, name, false, &parser->steps);
    ga_symbol fresh = {.name = name, .kind = GA_SYMBOL_NAMESPACE, .inner = scope};
    if (known && known->kind == GA_SYMBOL_NAMESPACE)
      fresh.inner = known->inner;
    else if (!is_inline)
      GA_TRY(ga_scope_create(parser->arena, scope, &fresh.inner));
    if (ga_accept(&parser->at, "=")) {
      ga_symbol other;
      GA_TRY(ga_read_name(parser, &other));
      fresh.inner = other.inner;
      return other.inner ? add(parser, fresh) : GA_OK;
    }
    fresh.opens_namespace = fresh.inner != scope && (!known || known->inner != fresh.inner);
    GA_TRY(ga_scope_add(parser->arena, scope, fresh));
    scope = fresh.inner;
  }
  return ga_token_is(parser->at, "{") ? read_braces(parser, scope, NULL) : GA_OK;
}

static ga_status read_statement(ga_parser *parser, ga_c_type *owner, statement found) {
  if (found.is_virtual)
    return ga_fail(GA_INVALID, "it has a virtual function");
  if (ga_token_is_among(parser->at, "; friend static_assert"))
    return GA_OK;
  if (found.parameters) {
    if (!ga_token_is(found.parameters, "("))
      return GA_OK;
    const ga_token *name = found.parameters - 1;
    /* With no type before it, this is a constructor, or a macro that may declare members. */
    if (owner && name == parser->at && !ga_token_is(name, owner->name))
      return ga_fail(GA_INVALID, "the macro %s is not known", name->text);
    if (!found.is_kernel || name->kind != GA_WORD)
      return GA_OK;
    return add(parser,
               (ga_symbol){.name = name->text, .kind = GA_SYMBOL_KERNEL, .tokens = name + 2});
  }
  if (ga_accept(&parser->at, "template"))
    return read_template(parser);
  if (ga_accept(&parser->at, "using"))
    return read_using(parser);
  return read_objects(parser, owner, found.end);
}

static ga_status read_declaration(ga_parser *parser, void *owner) {
  const ga_token *at = parser->at;
  bool is_inline = ga_accept(&at, "inline");
  if (ga_accept(&at, "namespace")) {
    parser->at = at;
    return read_namespace(parser, is_inline);
  }
  if (ga_accept(&at, "extern") && at->kind == GA_QUOTED && ga_token_is(at + 1, "{")) {
    parser->at = at + 1;
    return read_braces(parser, parser->scope, NULL);
  }
  if (ga_token_is_among(parser->at, "public private protected")) {
    parser->at++;
    ga_accept(&parser->at, ":");
    return GA_OK;
  }
  statement found = survey(parser->at);
  parser->steps += found.end - parser->at;
  ga_status status = read_statement(parser, owner, found);
  parser->at = found.end;
  return status;
}

static ga_status read_block(ga_parser *parser, void *owner) {
  while (parser->at->kind != GA_END && !ga_token_is(parser->at, "}") &&
         (!parser->block_end || parser->at < parser->block_end))
    GA_TRY(note_obstacle(parser, owner, ga_descend(parser, read_declaration, owner)));
  return GA_OK;
}

ga_status ga_read_declarations(ga_parser *parser) {
  do
    GA_TRY(read_block(parser, NULL));
  while (ga_accept(&parser->at, "}"));
  return GA_OK;
}
