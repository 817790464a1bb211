#include "declarations/constant.h"

#include "base/util.h"

/* From the loosest to the tightest. */
static const char *const levels[] = {"||",    "&&",        "|",     "^",   "&",
                                     "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};

static ga_status read_number(const ga_token *token, int64_t *value) {
  char *end = NULL;
  *value = (int64_t)strtoull(token->text, &end, 0);
  return strspn(end, "uUlL") == strlen(end) ? GA_OK : ga_fail_at(token);
}

static int64_t apply_unary(char sign, int64_t x) {
  switch (sign) {
  case '-': return (int64_t) - (uint64_t)x;
  case '!': return !x;
  case '~': return ~x;
  default: return x;
  }
}

static ga_status read_operand(const ga_constant_reader *reader, int64_t *value) {
  const ga_token *signs = *reader->at;
  while (ga_token_is_among(*reader->at, "+ - ! ~"))
    ++*reader->at;
  const ga_token *first = *reader->at;
  if (first->kind == GA_NUMBER) {
    GA_TRY(read_number((*reader->at)++, value));
  } else if (ga_token_is_among(first, "true false")) {
    *value = ga_token_is((*reader->at)++, "true");
  } else if (ga_accept(reader->at, "(")) {
    GA_TRY(ga_read_constant(reader, false, value));
    if (!ga_accept(reader->at, ")"))
      return ga_fail_at(*reader->at);
  } else {
    GA_TRY(reader->read_name(reader->context, value));
  }
  while (first > signs)
    *value = apply_unary(*(--first)->text, *value);
  return GA_OK;
}

/* Dividing by zero gives zero: the compiler refuses it, unless its value is never needed. */
static int64_t apply_binary(const char *sign, int64_t a, int64_t b) {
  bool is_doubled = sign[1] == sign[0];
  bool or_equal = sign[1] == '=' && a == b;
  switch (sign[0]) {
  case '|': return is_doubled ? a || b : a | b;
  case '&': return is_doubled ? a && b : a & b;
  case '^': return a ^ b;
  case '=': return a == b;
  case '!': return a != b;
  case '<': return is_doubled ? (int64_t)((uint64_t)a << (b & 63)) : a < b || or_equal;
  case '>': return is_doubled ? a >> (b & 63) : a > b || or_equal;
  case '+': return (int64_t)((uint64_t)a + (uint64_t)b);
  case '-': return (int64_t)((uint64_t)a - (uint64_t)b);
  case '*': return (int64_t)((uint64_t)a * (uint64_t)b);
  case '/': return b == 0 ? 0 : b == -1 ? apply_unary('-', a) : a / b;
  default: return b == 0 || b == -1 ? 0 : a % b;
  }
}

static ga_status read_level(const ga_constant_reader *reader, bool is_template_argument, int level,
                            int64_t *value) {
  if (level == GA_COUNT(levels))
    return read_operand(reader, value);
  GA_TRY(read_level(reader, is_template_argument, level + 1, value));
  for (;;) {
    ga_token sign = **reader->at;
    bool is_greater = ga_token_is(&sign, ">");
    bool is_shift = is_greater && ga_token_is(*reader->at + 1, ">");
    if (is_shift)
      sign.text = ">>";
    if (!ga_token_is_among(&sign, levels[level]) || (is_greater && is_template_argument))
      return GA_OK;
    *reader->at += 1 + is_shift;
    int64_t right = 0;
    GA_TRY(read_level(reader, is_template_argument, level + 1, &right));
    *value = apply_binary(sign.text, *value, right);
  }
}

static ga_status read_choice(const ga_constant_reader *reader, bool is_template_argument,
                             int64_t *value) {
  GA_TRY(read_level(reader, is_template_argument, 0, value));
  if (!ga_accept(reader->at, "?"))
    return GA_OK;
  int64_t if_true = 0;
  int64_t if_false = 0;
  GA_TRY(ga_read_constant(reader, false, &if_true));
  if (!ga_accept(reader->at, ":"))
    return ga_fail_at(*reader->at);
  GA_TRY(ga_read_constant(reader, is_template_argument, &if_false));
  *value = *value ? if_true : if_false;
  return GA_OK;
}

ga_status ga_read_constant(const ga_constant_reader *reader, bool is_template_argument,
                           int64_t *value) {
  if (*reader->depth >= GA_DEEPEST_NESTING)
    return ga_fail_nesting();
  ++*reader->depth;
  ga_status status = read_choice(reader, is_template_argument, value);
  --*reader->depth;
  return status;
}
