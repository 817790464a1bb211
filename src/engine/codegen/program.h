/* A fused kernel: its structure, which is its cache key, and its arguments, which are not. */
#ifndef GA_PROGRAM_H
#define GA_PROGRAM_H

#include "array/view.h"
#include "codegen/operations.h"
#include "device/device.h"

/* Names of scalar functions; kernels/fused/reducer.h says how they are used. */
typedef struct {
  const char *name, *identity, *combine;
  bool ranked;
} ga_reducer;

/* Scalar code with its own control flow, which lives as long as the process. SOURCE defines a
 * struct Frame with members in0, in1, ... and out0, out1, ..., and run (p, element, &frame). */
typedef struct {
  const char *source;
  bool is_long;
} ga_inset;

typedef enum { GA_SCATTER_SET, GA_SCATTER_MAX, GA_SCATTER_ADD } ga_scatter_mode;

/* An instruction's operands are the numbers of earlier instructions.
 *
 * Most work on the skeleton's own element. Others are renumbered: they work on the element whose
 * number an earlier instruction has computed, and their places name that as the second operand. */
typedef enum {
  /* Places: the offset of element i, built up as a chain. */
  GA_DO_START, /* i times a stride: mode is a ga_start_mode. */
  GA_DO_TERM,  /* + i / divisor * slot. */
  GA_DO_JUMP,  /* + the second slot where i % divisor reaches the first. */
  /* Values. */
  GA_DO_LOAD,     /* From the pointer in slot, at a place. */
  GA_DO_PLACE,    /* A place plus slot, as an int64. */
  GA_DO_GATHER,   /* From the pointer in slot, at a computed offset. */
  GA_DO_CONSTANT, /* From slot. */
  GA_DO_CONVERT,
  GA_DO_CALL,  /* mode is a ga_domain. */
  GA_DO_TAKE,  /* The inset's output number slot. */
  GA_DO_TOTAL, /* The line's result from the part number slot. */
  /* Numbers of elements. */
  GA_DO_NUMBER,   /* The skeleton's own element, or line. */
  GA_DO_QUOTIENT, /* Of a number and the divisor. */
  GA_DO_MODULO,
  GA_DO_WITHIN, /* A coordinate's share of the number within a box, or OUTSIDE. */
  GA_DO_CHOOSE, /* The second operand, or if the first is OUTSIDE, the third. */
  /* Effects. */
  GA_DO_STORE,   /* A value at a place. */
  GA_DO_SCATTER, /* A value at a computed offset, unless negative: mode is a ga_scatter_mode. */
  GA_DO_GIVE,    /* A value as the inset's input number slot. */
  GA_DO_RUN,     /* The inset. */
  GA_DO_PROBE,   /* Raises the probe flag where a value is true. */
  GA_DO_YIELD,   /* Hands the skeleton a value, or that value's part number slot. */
  GA_DO_KEEP,    /* Tells the skeleton whether to keep it. */
  /* Order. */
  GA_DO_ENTER,  /* A value that is the second operand, unless the first is not OUTSIDE: */
  GA_DO_LEAVE,  /* then what lies between these two runs, and gives it its value. */
  GA_DO_FINISH, /* What follows runs once a line, after the reduction. */
  GA_DO_PHASE   /* What follows goes over the lines again, and can load what has been stored. */
} ga_opcode;

enum { GA_NUMBER_TYPE = GA_TYPE_COUNT };               /* The type of the numbers of elements. */
enum { GA_WITHIN_STEPS = 1, GA_WITHIN_CONTINUES = 2 }; /* The bits of that instruction's mode. */

typedef enum { GA_START_ZERO, GA_START_UNIT, GA_START_STRIDED } ga_start_mode;

/* The mode of a term or jump whose divisor, and of a load or store whose place, suits whole groups
 * of lanes. */
enum {
  GA_BY_LANE,
  GA_BY_GROUP,
  GA_BY_RUN,     /* A narrow load: mostly neighbours, at any address. */
  GA_BY_SKELETON /* A transposed load that the skeleton stages. */
};

typedef enum {
  GA_DOMAIN_SAFE,
  GA_DOMAIN_CHECKED, /* Computed as real; raises the domain flag where that is wrong. */
  GA_DOMAIN_PROMOTED /* Real operands, complex result. */
} ga_domain;

/* What tells a call whether a complex operand counts as real. */
typedef enum {
  GA_NO_DOUBT,
  GA_BY_ELEMENT, /* Its own imaginary part. */
  GA_BY_FINDING  /* Plus K: bit K of the call's third operand. See schedule/inquiry.h. */
} ga_doubt;

typedef struct {
  uint8_t opcode, mode;
  uint8_t type;      /* Of the value. */
  uint8_t work_type; /* The T of a call's scalar function. */
  uint16_t operands[GA_MAX_OPERANDS];
  uint16_t op;
  uint16_t slot;
  union {
    uint16_t divisor;  /* The first of a divisor's three slots. */
    uint8_t doubts[2]; /* For each operand of a call, a ga_doubt. */
  };
} ga_instruction;

static inline bool ga_reads_findings(const ga_instruction *call) {
  return call->doubts[0] >= GA_BY_FINDING || call->doubts[1] >= GA_BY_FINDING;
}

enum { GA_MAX_INSTRUCTIONS = 1536, GA_MAX_SLOTS = 480 }; /* CUDA allows 4 KB of parameters. */

enum { GA_MOST_PARTS = 8 };

typedef struct {
  ga_form form;
  const ga_reducer *reducer;              /* Of a kernel whose skeleton stores the results. */
  const ga_reducer *parts[GA_MOST_PARTS]; /* Of the others, for each yield. */
  const ga_inset *inset;
  uint16_t length, slot_count;
  uint8_t value_type, result_type, yields;
  bool wide;   /* Needs 64-bit indices. */
  bool ragged; /* The last group lacks some lanes. */
  ga_instruction code[GA_MAX_INSTRUCTIONS];
} ga_structure;

typedef union {
  int64_t integer;
  void *pointer;
} ga_slot;

typedef struct {
  ga_geometry geometry;
  ga_slot slots[GA_MAX_SLOTS];
} ga_arguments;

typedef struct {
  ga_structure structure;
  ga_arguments arguments;
  ga_work work;
  bool overflowed; /* Too long: nothing else in it is valid. */
  ga_plan plan;
  bool has_checks, is_planned;
  bool guards_scatter; /* It leaves out the offsets that would be wrong, whatever the data. */
  int numbering;       /* 0, or 1 + the instruction by which new ones are renumbered. */
  uint16_t access_count, first_shared_access, stageable_load;
  int parameters[GA_MAX_SLOTS];             /* For the slots of constants: as in ga_array. */
  bool has_runs[GA_MAX_INSTRUCTIONS];       /* For loads: GA_BY_RUN is possible. */
  uint16_t accesses[GA_MAX_INSTRUCTIONS];   /* The instructions that are places, loads or stores. */
  uint8_t group_lanes[GA_MAX_INSTRUCTIONS]; /* For those: the most lanes that allow GA_BY_GROUP. */
} ga_program;

/* Each of these returns the number of the instruction that holds the result. */
void ga_program_begin(ga_program *program, ga_pattern pattern, int64_t count);
int ga_program_load(ga_program *program, ga_type type, void *first, const ga_view *view);
int ga_program_place(ga_program *program, const ga_view *view);
int ga_program_gather(ga_program *program, ga_type type, void *origin, int offset);
int ga_program_constant(ga_program *program, ga_type type, ga_scalar value, int parameter);
int ga_program_convert(ga_program *program, ga_type type, int value);
int ga_program_call(ga_program *program, const ga_op *op, ga_domain domain, ga_type work_type,
                    ga_type type, const int *operands);

/* Casts DOUBT on operand K of CALL. FINDINGS matters from GA_BY_FINDING on. */
void ga_program_doubt(ga_program *program, int call, int k, int doubt, int findings);

/* Such operands then count as complex, and the findings are not loaded. */
void ga_program_drop_findings(ga_program *program);

/* The present element's offset in VIEW, and its number within BOX, as numbers of elements. */
int ga_program_renumber(ga_program *program, const ga_view *view);
int ga_program_locate(ga_program *program, const ga_box *box, int64_t numel);
int ga_program_number(ga_program *program);

/* For GA_DO_CHOOSE and the instructions of order. OPERANDS has three. */
int ga_program_control(ga_program *program, ga_opcode opcode, int type, const int *operands);

/* Yields VALUE to a reducer of its own, and gives the number of that part. */
int ga_program_reduce(ga_program *program, const ga_reducer *reducer, int value);
int ga_program_total(ga_program *program, ga_type type, int part);

/* Stands for the address of a buffer that is yet to be made, until ga_program_bind. */
void *ga_program_placeholder(int number);
void ga_program_bind(ga_program *program, void *const *addresses);

/* A program runs at most one inset, on COUNT values. COST is that of one element. */
void ga_program_run(ga_program *program, const ga_inset *inset, int cost, int count,
                    const int *values);
int ga_program_take(ga_program *program, ga_type type, int output);

void ga_program_store(ga_program *program, int value, void *first, const ga_view *view);
void ga_program_scatter(ga_program *program, ga_scatter_mode mode, int value, void *origin,
                        int offset);

/* GA_DO_PROBE, GA_DO_YIELD or GA_DO_KEEP. */
void ga_program_report(ga_program *program, ga_opcode opcode, int value);

/* Plans the kernel, and tells whether the device has it already. */
bool ga_program_is_known(ga_program *program, ga_device *device);

/* Plans, compiles if need be, and launches. The caller has filled in what its skeleton needs of the
 * structure, the geometry and the work. */
ga_status ga_program_launch(ga_program *program, ga_device *device);

#endif
