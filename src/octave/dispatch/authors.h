// Whose code a folder holds.
#ifndef GPUARRAY_OCTAVE_AUTHORS_H
#define GPUARRAY_OCTAVE_AUTHORS_H

#include <string>

class octave_value;

namespace gpuarray {

enum class author {
  user,
  octave,
  this_package,
  aware_package, // Names gpuarray in its description.
  other_package
};

author author_of(const std::string &folder);

// Octave's own files, and packages that know nothing of gpuArrays.
inline bool is_unaware_library(const std::string &folder) {
  const author writer = author_of(folder);
  return writer == author::octave || writer == author::other_package;
}

inline std::string folder_of(const std::string &file) { return file.substr(0, file.rfind('/')); }

// Whether FUNCTION is built in, or is a file of Octave's or of this package's.
bool is_standard(const octave_value &function);

} // namespace gpuarray

#endif
