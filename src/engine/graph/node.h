/* An array is a node of the expression graph. Evaluating it turns it, in place, into stored data.
 *
 * Every operand has as many elements as its user, or one: broadcasting is done by views. So an
 * element's number means the same throughout an expression, and reshaping costs nothing. Only the
 * kinds that graph/build.h makes number their operands' elements differently.
 */
#ifndef GA_NODE_H
#define GA_NODE_H

#include "array/buffer.h"
#include "array/view.h"
#include "codegen/program.h"
#include "graph/facts.h"

typedef enum {
  GA_NODE_DATA,     /* A view of a buffer. */
  GA_NODE_PLACES,   /* The offsets of a view themselves, as int64. */
  GA_NODE_CONSTANT, /* One value everywhere. Every empty array is one. */
  /* Deferred: */
  GA_NODE_GATHER, /* A buffer's elements at the operand's offsets plus the view's. */
  GA_NODE_CALL,
  GA_NODE_CAST,
  GA_NODE_FUNCTION, /* Compiled scalar code with one result, which cannot stop. */
  GA_NODE_VIEW,     /* The operand's elements whose numbers are the view's offsets. */
  GA_NODE_UPDATE,   /* The second operand within the box, and the first outside it. */
  GA_NODE_REDUCE,   /* The operand, folded along the axis. */
  GA_NODE_ALIAS     /* The operand's elements, in this node's shape. */
} ga_node_kind;

/* Whether some value occurs twice. Unlike the facts, this is not passed on to selections. */
typedef enum { GA_MAY_REPEAT, GA_REPEATS, GA_DISTINCT } ga_repetition;

/* The types that a call converts its operands to, computes in, and gives. */
typedef struct {
  uint8_t operands[GA_MAX_OPERANDS], work, result;
} ga_signature;

typedef struct {
  const ga_reducer *reducer;
  ga_type value, result;
  ga_order order;
} ga_fold;

enum { GA_MOST_NODE_OPERANDS = 8 };

struct ga_array {
  ga_device *device;
  int64_t references;
  int64_t uses; /* The references that are other nodes'. */
  int64_t numel;
  ga_node_kind kind;
  ga_type type;
  ga_facts facts;
  ga_repetition repetition;
  bool unchecked;    /* Taken to be real, but a domain check beneath may yet fail. */
  bool maybe_real;   /* Complex, but the host's value is real if no imaginary part is set. */
  bool was_computed; /* Inside some kernel, without being stored. */

  int operand_count;
  ga_array *operands[GA_MOST_NODE_OPERANDS];
  /* A bit for each that was complex, or known not to be negative, when this node was typed. */
  unsigned complex_operands, unsigned_operands;
  const ga_op *op;
  ga_signature signature;
  ga_domain domain;
  ga_scalar value;
  int parameter; /* For a cast of a constant: 1 + its number, if a replay gives it other values. */

  /* For schedule/cut.c. */
  int weight;
  int update_depth; /* The most updates on a way down from here. */
  uint32_t hashes[3];
  uint64_t census;

  int payer; /* For the profiler: see ga_device. */

  /* Scratch for one walk of a graph. */
  uint64_t visit;
  int number;

  ga_link deferred; /* In the device's list. */
  ga_link reader;   /* In the buffer's list, or for a reduction in the device's. */
  ga_buffer *buffer;
  ga_view view; /* Only its shape, for deferred nodes other than views. */
  union {
    ga_box box;
    struct {
      ga_fold fold;
      ga_axis axis;
    };
    struct {
      const ga_inset *inset;
      int inset_cost;
    };
  };
};

static inline bool ga_is_deferred(const ga_array *node) { return node->kind >= GA_NODE_GATHER; }

static inline ga_array *ga_behind_aliases(ga_array *node) {
  while (node->kind == GA_NODE_ALIAS)
    node = node->operands[0];
  return node;
}

static inline bool ga_is_parameter(const ga_array *node) {
  return node->parameter > 0 && node->kind == GA_NODE_CAST;
}

/* Something other than an expression refers to it. */
static inline bool ga_is_held(const ga_array *node) { return node->references > node->uses; }

/* Other code may write to what it reads. So nothing is remembered of its values, and an operation
 * on it is not deferred. */
static inline bool ga_is_volatile(const ga_array *node) {
  return node->buffer && node->buffer->foreign_writers > 0;
}

static inline bool ga_is_complex(const ga_array *node) {
  return ga_type_has_kind(node->type, GA_KIND_COMPLEX);
}

static inline int64_t ga_bytes_of(const ga_array *node) {
  return node->numel * ga_types[node->type].size;
}

static inline void ga_release_local(ga_array **variable) { ga_release(*variable); }

/* Marks an array variable that is released when it goes out of scope. */
#define GA_LOCAL __attribute__((cleanup(ga_release_local)))

/* Takes the reference out of a GA_LOCAL variable. */
static inline ga_array *ga_take(ga_array **variable) {
  ga_array *node = *variable;
  *variable = NULL;
  return node;
}

static inline void ga_replace(ga_array **variable, ga_array *node) {
  ga_release(*variable);
  *variable = node;
}

/* A node with a dense view of SHAPE, trimmed, and no buffer or operand yet. */
ga_status ga_node_create(ga_device *device, ga_node_kind kind, ga_type type, const ga_shape *shape,
                         ga_array **result);
/* The same as MODEL, which need not be alive, but without its buffer and its operands. */
ga_status ga_node_copy(const ga_array *model, ga_array **result);
void ga_node_add_operand(ga_array *node, ga_array *operand);
void ga_node_read(ga_array *node, ga_buffer *buffer);

/* A dense array in a fresh buffer, for the caller to fill. */
ga_status ga_node_allocate(ga_device *device, ga_type type, const ga_shape *shape,
                           ga_array **result);

/* Another view of the elements of SOURCE, which is not deferred. */
ga_status ga_node_view(const ga_array *source, const ga_view *view, ga_array **result);

/* A node of KIND, without a buffer or an operand yet, that takes over VIEW. */
ga_status ga_node_create_with_view(ga_device *device, ga_node_kind kind, ga_type type,
                                   const ga_view *view, ga_array **result);

ga_status ga_node_places(ga_device *device, const ga_view *view, ga_array **result);
ga_status ga_node_scalar(ga_device *device, ga_type type, long double value, ga_array **result);

/* Passes on what holds for any selection of SOURCE's elements. */
void ga_node_inherit(ga_array *node, const ga_array *source);

/* These replace how NODE gets its value, which stays the same. */
void ga_node_become_data(ga_array *node, ga_buffer *buffer, const ga_view *view);
void ga_node_become_alias(ga_array *node, ga_array *other);

static inline void *ga_node_data(const ga_array *node) {
  return node->buffer ? ga_buffer_at(node->buffer, node->type, node->view.offset) : NULL;
}

/* GA_OK if the arrays share one open device. */
ga_status ga_check_devices(int count, ga_array *const *arrays);

void ga_node_free_spares(ga_device *device);

#endif
