/* Noticing that the user wants the current operation to end. */
#ifndef GA_INTERRUPT_H
#define GA_INTERRUPT_H

#include "base/status.h"

/* The word that is watched; never NULL. */
const volatile int *ga_interrupt_word(void);

/* GA_INTERRUPTED if there is a request, and this thread does not hold interrupts. */
ga_status ga_check_interrupt(void);

bool ga_interrupts_are_held(void);
bool ga_hold_interrupts(bool hold); /* Gives the previous setting. */
void ga_restore_interrupts(const bool *previous);

/* Until the end of the scope, for work that must not be left half done. */
#define GA_HOLD_INTERRUPTS_IF(condition)                                                           \
  __attribute__((cleanup(ga_restore_interrupts), unused)) const bool held_before =                 \
      ga_hold_interrupts(condition)

#endif
