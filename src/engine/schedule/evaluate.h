/* The scheduler: turning nodes into data, and asking questions of their values. */
#ifndef GA_EVALUATE_H
#define GA_EVALUATE_H

#include "graph/node.h"

/* After ga_evaluate a node is data, places or a constant, without jumps: it can be viewed. */

/* The same, also keeping every inner value that is wanted elsewhere. */
ga_status ga_evaluate_for_cut(ga_array *node);

/* The same, for part of an expression that gets no kernel of its own. */
ga_status ga_evaluate_piece(ga_array *node);

/* The same, for a node that only a Fourier transform will read. Its sums make nothing of the signs
 * of zeros, or of which parts of a number are not finite, so an inquiry may be spared. */
ga_status ga_evaluate_for_transform(ga_array *node);

/* Evaluates at most GA_MOST_DEMANDED nodes that the caller holds, in as few kernels as it can. One
 * that is computed on the way to another need not be stored. */
ga_status ga_compute_together(int count, ga_array *const *nodes);

/* Views that were taken while SOURCE was deferred then read its buffer, and let go of it. */
void ga_resolve_views_of(const ga_array *source);

/* Evaluates the reductions beneath NODE. */
ga_status ga_supply_reductions(ga_array *node);

/* Gives the node dense data, unless it is empty. */
ga_status ga_make_dense(ga_array *node);

/* Gives the node a dense buffer that nothing else reads. */
ga_status ga_detach(ga_array *node);

/* Waits to learn whether any element of CONDITION is true. ALSO_KEEP is NULL, or an operand of it
 * to evaluate in the same kernel. */
ga_status ga_probe(ga_array *condition, const ga_array *also_keep, bool *found);

/* Visits the deferred arrays that are held, newest first, until a visit fails. VISIT may evaluate.
 */
ga_status ga_for_each_held_expression(ga_device *device, ga_status (*visit)(ga_array *));

#endif
