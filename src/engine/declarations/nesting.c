#include "declarations/nesting.h"

/* What is unfinished inside a bracket and those around it. */
typedef struct {
  int operators, angles;
  bool is_list; /* An initialiser, whose elements do not nest. */
} level;

static bool opens_list(const ga_token *at, const ga_token *first, const level *outer) {
  return ga_token_is(at, "{") && at > first &&
         (outer->is_list || ga_token_is_among(at - 1, "= ] ,"));
}

static bool ends_statement(const ga_token *at, const level *inside) {
  if (inside->is_list)
    return ga_token_is(at, ",");
  bool ends_block = ga_token_is(at, "}") && at[1].kind != GA_SIGN;
  return (ends_block || ga_token_is(at, ";")) && !ga_token_is(at + 1, "else");
}

ga_status ga_check_nesting(const ga_token *tokens) {
  level levels[1 + GA_MOST_OPEN_BRACKETS + 1] = {{0}};
  int depth = 0;
  for (const ga_token *at = tokens; at->kind != GA_END; at++) {
    level *inside = &levels[depth];
    if (ga_token_is_among(at, "( [ {")) {
      inside->operators++;
      levels[++depth] = (level){inside->operators, inside->angles, opens_list(at, tokens, inside)};
    } else if (ga_token_is_among(at, ") ] }")) {
      depth -= depth > 0;
    } else if (at->kind == GA_SIGN || ga_token_is_among(at, "do sizeof new delete throw not compl "
                                                            "and or xor bitand bitor not_eq")) {
      inside->operators++;
      bool has_angle = inside->angles > (depth > 0 ? inside[-1].angles : 0);
      inside->angles += ga_token_is(at, "<") - (ga_token_is(at, ">") && has_angle);
    }
    inside = &levels[depth];
    const level outer = depth > 0 ? inside[-1] : (level){0};
    if (ends_statement(at, inside))
      inside->operators = outer.operators;
    /* No list of a template's arguments goes on past these. */
    if (ga_token_is_among(at, "; } && || ?"))
      inside->angles = outer.angles;
    if (depth + inside->angles > GA_MOST_OPEN_BRACKETS)
      return ga_fail(GA_TOO_LARGE, "the source is nested too deeply: more than %d open brackets",
                     GA_MOST_OPEN_BRACKETS);
    if (inside->operators > GA_MOST_PENDING_OPERATORS)
      return ga_fail(GA_TOO_LARGE,
                     "the source is nested too deeply: a statement has more than %d operators",
                     GA_MOST_PENDING_OPERATORS);
  }
  return GA_OK;
}
