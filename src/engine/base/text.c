#include "base/text.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char *ga_text_extend(ga_text *text, size_t length) {
  if (text->failed)
    return NULL;
  if (!text->data || text->length + length >= text->capacity) {
    size_t capacity = 2 * (text->length + length) + 256;
    char *data = realloc(text->data, capacity);
    if (!data) {
      text->failed = true;
      return NULL;
    }
    text->data = data;
    text->capacity = capacity;
  }
  char *room = text->data + text->length;
  text->length += length;
  text->data[text->length] = '\0';
  return room;
}

void ga_text_append(ga_text *text, const void *bytes, size_t length) {
  char *room = ga_text_extend(text, length);
  if (room && length > 0)
    memcpy(room, bytes, length);
}

void ga_text_printf(ga_text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  char *room = ga_text_extend(text, (size_t)length);
  if (!room)
    return;
  va_start(arguments, format);
  (void)vsnprintf(room, (size_t)length + 1, format, arguments);
  va_end(arguments);
}

bool ga_text_read(ga_text *text, int descriptor) {
  char chunk[16384];
  for (;;) {
    ssize_t got = read(descriptor, chunk, sizeof chunk);
    if (got < 0 && errno == EINTR)
      continue;
    if (got < 0)
      return false;
    ga_text_append(text, chunk, (size_t)got);
    if (got == 0 || text->failed)
      return !text->failed;
  }
}

bool ga_text_write(const ga_text *text, int descriptor) {
  for (size_t done = 0; done < text->length;) {
    ssize_t put = write(descriptor, text->data + done, text->length - done);
    if (put < 0 && errno != EINTR)
      return false;
    done += put > 0 ? (size_t)put : 0;
  }
  return true;
}

ga_status ga_text_status(const ga_text *text) {
  return text->failed ? ga_fail_host_memory() : GA_OK;
}

void ga_text_free(ga_text *text) {
  free(text->data);
  *text = (ga_text){0};
}
