/* Subscripts, checked and brought into the forms that indexing and assignment work with. */
#ifndef GA_SELECTION_H
#define GA_SELECTION_H

#include "graph/node.h"

enum { GA_MOST_BREAKS = 2 };

#define GA_LARGEST_SUBSCRIPT ((int64_t)1 << 53)

/* Positions along one dimension: an array of them, or a progression with a few breaks. */
typedef struct {
  ga_shape shape;
  int64_t count;
  int64_t extent; /* Above every position; exact where it exceeds the dimension's length. */
  bool is_colon;
  bool may_repeat;

  ga_array *array; /* If set, the positions are `first` plus its values. */

  int64_t first, step;
  int break_count;
  struct {
    int64_t at, skip;
  } breaks[GA_MOST_BREAKS];
} ga_selection;

typedef struct {
  int count;
  ga_selection along[GA_MAX_DIMS];
} ga_selections;

void ga_selections_free(ga_selections *selections);

#define GA_LOCAL_SELECTIONS(name)                                                                  \
  __attribute__((cleanup(ga_selections_free))) ga_selections name;                                 \
  (name).count = 0

/* Repeated subscripts make no difference to reading, or to filling with one value. */
typedef enum { GA_TO_READ, GA_TO_FILL, GA_TO_WRITE } ga_purpose;

/* LENGTHS has a dimension for each subscript. Reading may not go beyond them. */
ga_status ga_select(ga_device *device, const ga_shape *lengths, const ga_subscript *subscripts,
                    ga_purpose purpose, ga_selections *selections);

/* NUMBERS are valid subscripts, and not empty. */
ga_status ga_largest_subscript(ga_array *numbers, int64_t *result);

void ga_select_range(int64_t first, int64_t step, int64_t count, ga_selection *selection);

/* A plain ascending run of neighbours. */
bool ga_selection_is_run(const ga_selection *selection);

/* Every selection is a run. */
bool ga_is_box(const ga_selections *selections);

/* Replaces a run by the positions before and after it, up to LENGTH. */
void ga_select_around(int64_t length, ga_selection *run);

/* A mask on the device with an element for each of ARRAY's. */
bool ga_is_mask_of(const ga_subscript *subscript, const ga_array *array);

/* One dimension for each selection, untrimmed. */
ga_shape ga_selected_shape(const ga_selections *selections);

/* The shape that a mask has as a subscript when it selects COUNT elements. */
ga_shape ga_mask_shape(const ga_shape *mask, int64_t count);

/* SHAPE with its one long dimension set to COUNT; a column if it is no vector. */
ga_shape ga_vector_like(const ga_shape *shape, int64_t count);

/* Evaluates ARRAY so far that it has a view with one dimension for each selection. */
ga_status ga_fold_view(ga_array *array, int count, ga_view *view);

/* Narrows a folded VIEW to the selections. If some are arrays, *OFFSETS, which starts NULL, gets
 * the selected elements' offsets in the buffer, and the view is of no further use. */
ga_status ga_locate(ga_device *device, const ga_selections *selections, ga_view *view,
                    ga_array **offsets);

/* The selected elements of ARRAY, in SHAPE. */
ga_status ga_read_selected(ga_array *array, const ga_selections *selections, const ga_shape *shape,
                           ga_array **result);

#endif
