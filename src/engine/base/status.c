#include "base/status.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local char message[4096];

const char *ga_error_message(void) { return message; }

void ga_set_error_message(const char *format, ...) {
  char fresh[sizeof message]; /* An argument may be the previous message. */
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(fresh, sizeof fresh, format, arguments);
  va_end(arguments);
  memcpy(message, fresh, strlen(fresh) + 1);
}

ga_status ga_host_allocate(size_t count, size_t size, void *variable) {
  void *memory = *(void **)variable = calloc(count ? count : 1, size);
  return memory ? GA_OK : ga_fail_host_memory();
}
