#include "device/memory_limit.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Not strtod, whose decimal point depends on the locale. */
static double read_number(const char **text) {
  double digits = 0;
  double scale = 0;
  int count = 0;
  for (; isdigit((unsigned char)**text) || (**text == '.' && scale == 0); ++*text) {
    scale = **text == '.' ? 1 : scale * 10;
    digits = **text == '.' ? digits : digits * 10 + (**text - '0');
    count += **text != '.';
  }
  if (count == 0)
    return NAN;
  double number = digits / fmax(scale, 1);
  if (tolower((unsigned char)**text) != 'e' ||
      !(isdigit((unsigned char)(*text)[1]) || (*text)[1] == '+'))
    return number;
  return number * pow(10, (double)strtol(*text + 1, (char **)text, 10));
}

static double read_unit(const char **text, uint64_t total) {
  static const char prefixes[] = "kmgt";
  if (**text == '%') {
    ++*text;
    return (double)total / 100;
  }
  const char *prefix = **text ? strchr(prefixes, tolower((unsigned char)**text)) : NULL;
  *text += prefix != NULL;
  *text += prefix && strncasecmp(*text, "ib", 2) == 0 ? 2 : tolower((unsigned char)**text) == 'b';
  return prefix ? pow(1024, (double)(prefix - prefixes + 1)) : 1;
}

static void skip_spaces(const char **text) { *text += strspn(*text, " \t\r\n"); }

ga_status ga_read_memory_limit(uint64_t total, uint64_t *limit) {
  const char *setting = getenv("GPUARRAY_MEMORY_LIMIT");
  const char *text = setting ? setting : "";
  *limit = total;
  skip_spaces(&text);
  if (!*text)
    return GA_OK;
  double bytes = read_number(&text);
  skip_spaces(&text);
  bytes *= read_unit(&text, total);
  skip_spaces(&text);
  if (*text || !(bytes >= 1))
    return ga_fail(GA_NO_DEVICE,
                   "GPUARRAY_MEMORY_LIMIT must be a size such as 500M, 4G or 50%%, not \"%s\"",
                   setting);
  if (bytes < (double)total)
    *limit = (uint64_t)bytes;
  return GA_OK;
}

ga_bytes_name ga_bytes_format(double bytes) {
  static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB"};
  size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < sizeof units / sizeof *units; unit++)
    bytes /= 1024;
  ga_bytes_name name;
  (void)snprintf(name.text, sizeof name.text, "%.4g %s", bytes, units[unit]);
  return name;
}
