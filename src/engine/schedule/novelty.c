#include "schedule/novelty.h"

enum { SLOTS = 1024, FREE_RELATIVES = 3, SIGHTINGS_NEEDED = 3 };

/* A newcomer takes an older key's slot, which at worst delays or hastens one kernel. */
typedef struct {
  uint64_t key;
  int count;
} tally;

struct ga_novelty {
  tally families[SLOTS], sequences[SLOTS];
};

static int *count_of(tally *table, uint64_t key) {
  tally *slot = &table[key % SLOTS];
  if (slot->key != key)
    *slot = (tally){key, 0};
  return &slot->count;
}

typedef struct {
  uint64_t family;   /* Which operations occur, */
  uint64_t sequence; /* and in what order, whatever the sizes and layouts of the arrays. */
  bool repeats;
} portrait;

static portrait portray(const ga_structure *structure) {
  enum { UPDATE = GA_OP_COUNT, KINDS };
  uint16_t types_seen[KINDS] = {0};
  portrait found = {0};
  for (int k = 0; k < structure->length; k++) {
    const ga_instruction *step = &structure->code[k];
    if (step->opcode != GA_DO_CALL && step->opcode != GA_DO_ENTER)
      continue;
    int kind = step->opcode == GA_DO_CALL ? step->op : UPDATE;
    uint64_t mark = ga_mix(ga_mix(1, (uint64_t)kind), step->type);
    bool is_repeat = types_seen[kind] >> step->type & 1;
    types_seen[kind] |= (uint16_t)(1U << step->type);
    found.repeats |= is_repeat;
    found.family += is_repeat ? 0 : mark;
    found.sequence = ga_mix(found.sequence, mark);
  }
  return found;
}

bool ga_deserves_kernel(ga_device *device, const ga_structure *structure, bool is_sighting) {
  portrait own = portray(structure);
  if (own.repeats && !device->novelty)
    device->novelty = calloc(1, sizeof *device->novelty);
  if (!own.repeats || !device->novelty)
    return true;
  int *relatives = count_of(device->novelty->families, own.family);
  int *sightings = count_of(device->novelty->sequences, own.sequence);
  if (*sightings < SIGHTINGS_NEEDED && *relatives < FREE_RELATIVES) {
    ++*relatives;
    *sightings = SIGHTINGS_NEEDED;
  }
  *sightings += is_sighting && *sightings < SIGHTINGS_NEEDED;
  return *sightings == SIGHTINGS_NEEDED;
}

void ga_novelty_free(ga_device *device) {
  free(device->novelty);
  device->novelty = NULL;
}
