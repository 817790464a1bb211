/* A compiler recurses once for each open bracket, and for each operator or clause of a statement
 * that is not yet finished. Source that could exhaust its stack is refused. */
#ifndef GA_NESTING_H
#define GA_NESTING_H

#include "declarations/tokens.h"

enum { GA_MOST_OPEN_BRACKETS = 1000, GA_MOST_PENDING_OPERATORS = 50000 };

ga_status ga_check_nesting(const ga_token *tokens);

#endif
