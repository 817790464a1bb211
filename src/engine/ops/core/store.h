/* Writing values into part of a buffer. The caller has seen to the buffer's other readers, and to
 * the domain checks of the values. */
#ifndef GA_STORE_H
#define GA_STORE_H

#include "schedule/in_place.h"

/* OFFSETS, int64, count from the start of TARGET's buffer; negative ones are skipped. */
ga_status ga_scatter(const ga_array *target, ga_scatter_mode mode, ga_array *offsets,
                     ga_array *value);

/* The same kernel also tells whether CONDITION, unless that is NULL, is true anywhere. With
 * one, the offsets must be in range or -1 for any data. They consist of RUNS equal parts, no two of
 * which name the same place. */
ga_status ga_scatter_and_probe(const ga_array *target, ga_scatter_mode mode, ga_array *offsets,
                               int64_t runs, ga_array *value, ga_array *condition, bool *found);

/* As ga_scatter with GA_SCATTER_SET, where the last of equal offsets wins. */
ga_status ga_scatter_in_order(const ga_array *target, ga_array *offsets, ga_array *value);

/* The elements of SOURCE's buffer at OFFSETS, deferred. */
ga_status ga_gather(const ga_array *source, ga_array *offsets, ga_array **result);

/* The same at OFFSETS + SHIFT. */
ga_status ga_gather_shifted(const ga_array *source, ga_array *offsets, int64_t shift,
                            ga_array **result);

#endif
