/* Octave's variables can change their class. So the steps from each label on are written once for
 * each combination of classes that reaches it, and the kernel never has to ask for one. */
#include "arrayfun/writer.h"
#include "base/interrupt.h"

enum { MOST_WRITTEN = 2 * GA_MOST_STEPS, MOST_FOLLOWED = 16 * GA_MOST_STEPS };

typedef struct version {
  struct version *next, *next_of_label, *next_waiting;
  int start, number; /* Its first step, and its label in the text. */
  bool is_waiting, is_written;
  ga_value values[]; /* Of the variables that are live there. */
} version;

typedef struct {
  ga_writer *w;
  const ga_step *steps;
  int *label_steps;   /* For each label; 0 if nothing jumps to it. */
  version **versions; /* For each step. */
  uint64_t *live;     /* For each step, a bit for each variable that may yet be read. */
  size_t words;       /* In such a set. */
  version *all, *waiting, **last_waiting;
  int version_count, followed;
} specialiser;

static void free_specialiser(specialiser *s) {
  for (version *next = NULL; s->all; s->all = next) {
    next = s->all->next;
    free(s->all);
  }
  free(s->label_steps);
  free(s->versions);
  free(s->live);
}

static uint64_t *live_at(const specialiser *s, int step) {
  return s->live + (size_t)step * s->words;
}
static bool has(const uint64_t *set, int variable) {
  return set[variable / 64] >> variable % 64 & 1;
}

static void find_labels(specialiser *s, int count) {
  for (int k = 0; k < count; k++)
    if (ga_step_may_jump(&s->steps[k]))
      s->label_steps[s->steps[k].label] = -1;
  for (int k = 0; k < count; k++)
    if (s->steps[k].kind == GA_STEP_LABEL && s->label_steps[s->steps[k].label] != 0)
      s->label_steps[s->steps[k].label] = k;
}

/* True if the set has grown. */
static bool update_live(specialiser *s, int at) {
  const ga_step *step = &s->steps[at];
  uint64_t set[GA_MOST_VARIABLES / 64] = {0};
  size_t bytes = s->words * sizeof *set;
  if (ga_step_falls_through(step))
    memcpy(set, live_at(s, at + 1), bytes);
  for (size_t k = 0; k < s->words && ga_step_may_jump(step); k++)
    set[k] |= live_at(s, s->label_steps[step->label])[k];
  if (ga_step_has_result(step))
    set[step->result / 64] &= ~((uint64_t)1 << step->result % 64);
  for (int k = 0; k < step->operand_count; k++)
    set[step->operands[k] / 64] |= (uint64_t)1 << step->operands[k] % 64;
  bool has_grown = memcmp(live_at(s, at), set, bytes) != 0;
  memcpy(live_at(s, at), set, bytes);
  return has_grown;
}

static void find_live(specialiser *s, int count) {
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (int at = count - 1; at >= 0; at--)
      has_grown |= update_live(s, at);
  }
}

static void enqueue(specialiser *s, version *v) {
  if (v->is_waiting || v->is_written)
    return;
  v->is_waiting = true;
  v->next_waiting = NULL;
  *s->last_waiting = v;
  s->last_waiting = &v->next_waiting;
}

static bool has_classes(const version *v, const ga_value *values, int count) {
  for (int k = 0; k < count; k++)
    if (v->values[k].type != values[k].type ||
        v->values[k].stays_complex != values[k].stays_complex)
      return false;
  return true;
}

/* Keeps the facts that hold on every way in. True if one was lost. */
static bool weaken(version *v, const ga_value *values, int count) {
  bool has_lost = false;
  for (int k = 0; k < count; k++) {
    uint8_t facts = v->values[k].facts & values[k].facts;
    if (v->values[k].number != values[k].number)
      facts &= (uint8_t)~GA_IS_CONSTANT;
    has_lost |= facts != v->values[k].facts;
    v->values[k].facts = facts;
  }
  return has_lost;
}

static ga_status write_jump(specialiser *s, int start) {
  ga_writer *w = s->w;
  ga_value values[GA_MOST_VARIABLES];
  int count = 0;
  for (int variable = 0; variable < w->steps->variable_count; variable++)
    if (has(live_at(s, start), variable))
      values[count++] = w->values[variable];
  s->followed += count / 64;

  version *v = s->versions[start];
  for (; v && !has_classes(v, values, count); v = v->next_of_label)
    s->followed++;
  bool is_new = !v;
  if (is_new) {
    GA_TRY(ga_host_allocate(1, sizeof *v + (size_t)count * sizeof *values, &v));
    *v = (version){s->all, s->versions[start], .start = start, .number = s->version_count++};
    memcpy(v->values, values, (size_t)count * sizeof *values);
    s->all = s->versions[start] = v;
  }
  if (weaken(v, values, count) || is_new || w->is_final)
    enqueue(s, v);
  ga_text_printf(&w->text, "  goto part%d;\n", v->number);
  return GA_OK;
}

static void enter(specialiser *s, const version *v) {
  ga_writer *w = s->w;
  ga_text_printf(&w->text, "part%d:;\n", v->number);
  for (int variable = 0, k = 0; variable < w->steps->variable_count; variable++) {
    bool is_live = has(live_at(s, v->start), variable);
    w->values[variable] = is_live ? v->values[k++] : (ga_value){.type = GA_UNDEFINED};
    /* So that the double need not be carried around a loop. */
    if (w->values[variable].facts & GA_IS_COUNTER)
      ga_write_counter(w, &(ga_step){.result = variable}, ga_counter_name(variable).text);
  }
}

/* The latest conditional jump, while the next one could still be made for both. */
typedef struct {
  const ga_step *step;
  size_t start, end; /* Of its text. */
  int cost, checks;
} branch;

/* A GPU computes a short second half of a && b faster than it branches around it. */
static bool can_join(const specialiser *s, const branch *earlier, const ga_step *step) {
  enum { MOST_COST = 12 };
  if (!earlier->step || earlier->step->label != step->label || earlier->checks != s->w->checks ||
      s->w->cost - earlier->cost > MOST_COST)
    return false;
  for (const ga_step *between = earlier->step + 1; between < step; between++)
    if (between->kind > GA_STEP_CAST ||
        has(live_at(s, s->label_steps[step->label]), between->result))
      return false;
  return true;
}

static ga_status write_branch(specialiser *s, const ga_step *step, branch *latest) {
  ga_writer *w = s->w;
  bool joins = can_join(s, latest, step) && !w->text.failed;
  if (joins)
    memset(w->text.data + latest->start, ' ', latest->end - latest->start);
  ga_text_printf(&w->text, "  leaves %s !%s;\n", joins ? "|=" : "=",
                 ga_operand_name(w, step, 0).text);
  size_t start = w->text.length;
  ga_text_printf(&w->text, "  if (leaves)");
  GA_TRY(write_jump(s, s->label_steps[step->label]));
  w->cost += 2;
  *latest = (branch){step, start, w->text.length, w->cost, w->checks};
  return GA_OK;
}

static ga_status write_version(specialiser *s, const version *v) {
  ga_writer *w = s->w;
  branch latest = {0};
  enter(s, v);
  for (int at = v->start;; at++) {
    const ga_step *step = &s->steps[at];
    if (++s->followed > (w->is_final ? MOST_WRITTEN : MOST_FOLLOWED))
      return ga_fail(GA_UNSUPPORTED,
                     "the function's variables change their classes in too many ways");
    if (step->kind == GA_STEP_LABEL && at != v->start && s->label_steps[step->label] != 0)
      return write_jump(s, at);
    const ga_value *condition = &w->values[step->operands[0]];
    bool is_decided = step->kind == GA_STEP_UNLESS && (condition->facts & GA_IS_CONSTANT);
    if (step->kind == GA_STEP_JUMP || (is_decided && condition->number == 0))
      return write_jump(s, s->label_steps[step->label]);
    if (step->kind == GA_STEP_UNLESS && !is_decided)
      GA_TRY(write_branch(s, step, &latest));
    else if (!ga_write_step(w, step))
      return GA_OK;
    if (step->kind == GA_STEP_FIRST || step->kind == GA_STEP_NEXT)
      GA_TRY(write_jump(s, s->label_steps[step->label]));
  }
}

/* Writes all that can be reached, until no version has anything left to learn. */
static ga_status follow(specialiser *s) {
  ga_writer *w = s->w;
  for (int variable = 0; variable < w->steps->variable_count; variable++)
    w->values[variable] = (ga_value){.type = GA_UNDEFINED};
  s->followed = 0;
  s->last_waiting = &s->waiting;
  GA_TRY(write_jump(s, 0));
  while (s->waiting) {
    GA_TRY(ga_check_interrupt());
    version *v = s->waiting;
    s->waiting = v->next_waiting;
    if (!s->waiting)
      s->last_waiting = &s->waiting;
    v->is_waiting = false;
    v->is_written = w->is_final;
    GA_TRY(write_version(s, v));
    if (!w->is_final)
      w->text.length = 0;
  }
  return ga_text_status(&w->text);
}

/* The host takes the class of the first element's result. Of several, one that is not double is
 * more likely to come from the data, and so to be that. */
static ga_type result_type(const ga_writer *w, int output) {
  static const ga_type guesses[] = {GA_SINGLE, GA_INT8,   GA_INT16,  GA_INT32,  GA_INT64, GA_UINT8,
                                    GA_UINT16, GA_UINT32, GA_UINT64, GA_DOUBLE, GA_BOOL};
  unsigned types = w->result_types[output];
  unsigned classes = 0;
  for (int type = 0; type < GA_TYPE_COUNT; type++)
    classes |= (types >> type & 1) << ga_type_real(type);
  int guess = 0;
  while (guess < GA_COUNT(guesses) - 1 && !(classes >> guesses[guess] & 1))
    guess++;
  int found = w->findings->classes[output];
  ga_type type = found ? (ga_type)(found - 1) : guesses[guess];
  bool is_complex = (types & (1U << GA_COMPLEX_SINGLE | 1U << GA_COMPLEX_DOUBLE)) != 0;
  return is_complex && ga_type_is_float(type) ? ga_type_complex(type) : type;
}

ga_status ga_specialise(ga_writer *w) {
  const ga_steps *steps = w->steps;
  size_t variables = (size_t)steps->variable_count;
  __attribute__((cleanup(free_specialiser)))
  specialiser s = {.w = w, .steps = steps->steps, .words = variables / 64 + (variables % 64 != 0)};
  GA_TRY(ga_host_allocate((size_t)steps->label_count, sizeof *s.label_steps, &s.label_steps));
  GA_TRY(ga_host_allocate((size_t)steps->count, sizeof(version *), &s.versions));
  GA_TRY(ga_host_allocate((size_t)steps->count * s.words, sizeof *s.live, &s.live));
  GA_TRY(ga_host_allocate(variables, sizeof *w->values, &w->values));
  GA_TRY(ga_host_allocate(variables, sizeof *w->declared, &w->declared));
  find_labels(&s, steps->count);
  find_live(&s, steps->count);
  GA_TRY(follow(&s));

  for (int k = 0; k < w->result_count; k++)
    w->results[k] = result_type(w, k);
  w->is_final = true;
  /* The sites of kernels/fused/verdict.h. */
  ga_add_site(w, &steps->steps[0], (ga_site){.kind = GA_SITE_TURNS_COMPLEX}, "");
  ga_add_site(w, &steps->steps[0], (ga_site){.kind = GA_SITE_COUNTS_FAR}, "");
  w->cost = w->heavy_calls = w->checks = 0;
  GA_TRY(follow(&s));
  GA_TRY(ga_text_status(&w->sites));
  return ga_text_status(&w->messages);
}
