// What has been learnt about the variables of one loop. A path names a variable or a part of one.
#ifndef GPUARRAY_OCTAVE_VARIABLES_H
#define GPUARRAY_OCTAVE_VARIABLES_H

#include "tracing/host_copy.h"

#include <map>
#include <set>
#include <utility>

namespace gpuarray::freezing {

class loop_variables {
public:
  // A host value up to this size is taken for a constant until it is seen to vary.
  std::size_t small_bytes = 512;
  bool heeds_first_change = false;

  uint64_t pass = 0;
  std::set<std::string> needed; // The variables whose gpuArrays some trace reads.

  std::map<const void *, bool> last_answers; // Of tests on device data, by their expression.

  bool varies(const std::string &path) const { return m_varying.count(path) > 0; }
  bool forget_changes() { return !std::exchange(m_varying, {}).empty(); }

  // One change may be the next run's other size or setting. So it takes two values in quick
  // succession, or several in slower.
  void note(const std::string &path, const octave_value &value) {
    constexpr uint64_t quick = 16;
    constexpr uint64_t slow = 1024;
    constexpr int several = 2;
    if (varies(path) || !host_copy::takes(value, small_bytes))
      return;
    if (heeds_first_change) {
      m_varying.insert(path);
      return;
    }
    sighting &last = m_last.try_emplace(path, sighting{host_copy(value), pass, 0}).first->second;
    const bool differs = !last.value.matches(value);
    const uint64_t since = pass - last.pass;
    last = {host_copy(value), pass, since > slow ? 0 : last.changes + differs};
    if (differs && (since <= quick || last.changes > several))
      m_varying.insert(path);
  }

private:
  struct sighting {
    host_copy value;
    uint64_t pass;
    int changes;
  };

  std::set<std::string> m_varying;
  std::map<std::string, sighting> m_last;
};

} // namespace gpuarray::freezing

#endif
