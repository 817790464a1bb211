// Work whose results may be thrown away, and of which nothing may be seen.
#ifndef GPUARRAY_OCTAVE_REHEARSAL_H
#define GPUARRAY_OCTAVE_REHEARSAL_H

#include "value/activity.h"

#include <octave/octave-config.h>

#include <octave/error.h>

#include <string>
#include <utility>

namespace gpuarray::freezing {

// While one of these lasts, warnings are not shown and fallbacks fail.
class rehearsal {
public:
  explicit rehearsal(octave::error_system &errors)
      : m_errors(errors), m_discarded(errors.discard_warning_messages(true)),
        m_message(errors.last_warning_message("")), m_id(errors.last_warning_id()),
        m_was_rehearsal(std::exchange(engine_activity.is_rehearsal, true)) {}
  rehearsal(const rehearsal &) = delete;

  ~rehearsal() {
    engine_activity.is_rehearsal = m_was_rehearsal;
    m_errors.discard_warning_messages(m_discarded);
    m_errors.last_warning_message(m_message);
    m_errors.last_warning_id(m_id);
  }

  bool has_warned() const { return !m_errors.last_warning_message().empty(); }

private:
  octave::error_system &m_errors;
  bool m_discarded;
  std::string m_message, m_id;
  bool m_was_rehearsal;
};

} // namespace gpuarray::freezing

#endif
