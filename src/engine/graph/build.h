/* Nodes whose elements are numbered unlike their operands'. None of their operands may have an open
 * domain check, and they are not empty. */
#ifndef GA_BUILD_H
#define GA_BUILD_H

#include "graph/node.h"

/* VIEW is one of SOURCE as if that were dense data. */
ga_status ga_build_view(ga_array *source, const ga_view *view, ga_array **result);

/* VALUE has an element for each of the box's, or one. */
ga_status ga_build_update(ga_array *base, const ga_box *box, ga_array *value, ga_array **result);

ga_status ga_build_reduction(ga_array *input, ga_fold fold, ga_axis axis, const ga_shape *shape,
                             ga_array **result);

/* PART of so many elements is little beside WHOLE, as a wall is beside its grid. */
static inline bool ga_is_thin(int64_t part, int64_t whole) { return part <= whole / 8; }

/* If the update's value is a view of its own deferred base: that view. Else NULL. */
ga_array *ga_copied_view(const ga_array *update);

/* What is deferred beneath NODE's thin updates, or NULL if that is stored or constant. */
ga_array *ga_beneath_thin_updates(ga_array *node);

/* The first reduction at or beneath NODE that has no other beneath it, or NULL. */
ga_array *ga_first_reduction(ga_array *node);

/* True only if the two certainly hold the same elements. */
bool ga_are_same(ga_array *first, ga_array *second);

#endif
