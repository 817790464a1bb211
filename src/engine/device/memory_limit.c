#include "device/memory_limit.h"

#include "base/settings.h"

#include <stdio.h>

ga_status ga_read_memory_limit(uint64_t total, uint64_t *limit) {
  double bytes = (double)total;
  GA_TRY(ga_setting_size("GPUARRAY_MEMORY_LIMIT", (ga_size_rule){1, (double)total, 1}, &bytes));
  *limit = bytes < (double)total ? (uint64_t)bytes : total;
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
