/* Octave's values turn complex, and real again, depending on their data. Here that happens lazily.
 */
#ifndef GA_SETTLE_H
#define GA_SETTLE_H

#include "graph/node.h"

/* Settles every domain check beneath NODE, earliest first, and rebuilds what that changes. */
ga_status ga_retype(ga_array *node);

/* Evaluates the node if a domain check could still turn it complex. */
ga_status ga_check_domain(ga_array *node);

/* Makes a complex node real if the host's value would be. Leaves domain checks open. */
ga_status ga_narrow(ga_array *node);

/* NODE holds all of SOURCE's elements, so it is complex if that is known to be. */
void ga_stay_complex(ga_array *node, const ga_array *source);

#endif
