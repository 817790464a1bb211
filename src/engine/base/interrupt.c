#include "base/interrupt.h"

static const int never;
static const volatile int *watched = &never;
static _Thread_local bool is_held;

void ga_watch_interrupts(const volatile int *requests) { watched = requests ? requests : &never; }
const volatile int *ga_interrupt_word(void) { return watched; }

ga_status ga_check_interrupt(void) {
  return *watched > 0 && !is_held ? ga_fail(GA_INTERRUPTED, "interrupted") : GA_OK;
}

bool ga_interrupts_are_held(void) { return is_held; }

bool ga_hold_interrupts(bool hold) {
  bool previous = is_held;
  is_held |= hold;
  return previous;
}

void ga_restore_interrupts(const bool *previous) { is_held = *previous; }
