#include "fallback.h"

#include <octave/error.h>

namespace gpuarray {

namespace {

// Beyond this, the host's wording of an error is not worth a download.
constexpr octave_idx_type most_elements_for_an_error = octave_idx_type(1) << 25;

uint64_t fallbacks = 0;

octave_value_list upload_all(octave_value_list results) {
  for (octave_idx_type k = 0; k < results.length(); k++)
    if (can_upload(results(k)))
      results(k) = wrap(upload(results(k)));
  return results;
}

} // namespace

void count_fallback() { fallbacks++; }
uint64_t fallback_count() { return fallbacks; }
void reset_fallback_count() { fallbacks = 0; }

octave_value_list gather_all(const octave_value_list &values) {
  octave_value_list gathered = values;
  for (octave_idx_type k = 0; k < values.length(); k++)
    gathered(k) = to_host(values(k));
  return gathered;
}

octave_value_list fall_back(const std::string & /*name*/, const octave_value_list &args,
                            const host_function &host) {
  count_fallback();
  return upload_all(host(gather_all(args)));
}

octave_value_list fall_back(const declined &reason, const std::string &name,
                            const octave_value_list &args, const host_function &host) {
  if (!reason.is_invalid())
    return fall_back(name, args, host);
  for (octave_idx_type k = 0; k < args.length(); k++)
    if (is_gpu(args(k)) && args(k).numel() > most_elements_for_an_error)
      error("%s", reason.message().c_str());
  const octave_value_list accepted = host(gather_all(args));
  count_fallback();
  return upload_all(accepted);
}

} // namespace gpuarray
