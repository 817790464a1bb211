/* Recording the work that some calls of the engine lead to, and doing it again for other inputs
 * without those calls. A replay changes none of its inputs, so one that fails has no effect. */
#ifndef GA_RECORDING_INTERFACE_H
#define GA_RECORDING_INTERFACE_H

#include "gpuarray.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ga_recording ga_recording;

/* A device has one recording under way at most. This one assumes no more of its inputs' values than
 * EARLIER did, which may be NULL and must last until this one ends. */
ga_status ga_recording_begin(ga_device *device, const ga_recording *earlier, ga_recording **result);
void ga_recording_free(ga_recording *recording); /* Accepts NULL. */

/* The recorded calls may use only these stand-ins, and what they make themselves. */
ga_status ga_recording_input(ga_recording *recording, ga_array *array, ga_array **stand_in);
ga_status ga_recording_parameter(ga_recording *recording, double value, ga_array **stand_in);

/* Until this is called with NULL, ga_random and its kin take their seed and their counter from
 * these stand-ins: the high and the low half of each, modulo 2^64. */
enum { GA_GENERATOR_HALVES = 4 };
void ga_recording_lend_generator(ga_recording *recording, ga_array *const *halves);

/* Calls that are made during a pause are not recorded, and must not use stand-ins. */
void ga_recording_pause(ga_recording *recording, bool is_paused);

/* A replay that fails names the label that was set when the failed assumption was made. */
void ga_recording_label(ga_recording *recording, int label);

/* As ga_is_true, for a condition of the program's. Replays are quickest if it gives the USUAL
 * answer now. */
ga_status ga_recording_test(ga_recording *recording, ga_array *condition, bool usual, bool *result);

/* NULL, or what has happened that a replay could not repeat. */
const char *ga_recording_flaw(const ga_recording *recording);

/* Those outputs that are not needed soon may stay deferred. */
ga_status ga_recording_end(ga_recording *recording, int count, ga_array *const *outputs,
                           const bool *is_needed);

typedef struct {
  int launches, waits;
  double bytes; /* That the launches touch, roughly. */
  /* It has waits, and if they are left out and it goes on from its own wrong results, no harm is
   * done. */
  bool can_run_ahead;
} ga_recorded_work;

ga_recorded_work ga_recording_work(const ga_recording *recording);

/* INPUTS and PARAMETERS are in the order of their stand-ins. *FAILED_LABEL is -1 if the outputs
 * have been made. Otherwise an input, or an answer of the device, was not as it had been. A replay
 * that RUNS_AHEAD does not ask for those answers. Until one of the two functions below has been
 * called, only the same recording may then be replayed. */
ga_status ga_replay(ga_recording *recording, ga_device *device, ga_array *const *inputs,
                    const double *parameters, bool runs_ahead, ga_array **outputs,
                    int *failed_label);

/* Unless they HOLD, nothing that has come of the replays that ran ahead may be used. */
ga_status ga_confirm_replays(ga_device *device, bool *hold);
ga_status ga_abandon_replays(ga_device *device);

#ifdef __cplusplus
}
#endif

#endif
