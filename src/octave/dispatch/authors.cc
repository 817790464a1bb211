#include "dispatch/authors.h"

#include <octave/octave-config.h>

#include <octave/defaults.h>
#include <octave/ov-fcn.h>
#include <octave/ov.h>

#include <fstream>
#include <iterator>
#include <map>

namespace gpuarray {

namespace {

author find_author(std::string folder) {
  if ((folder + "/").rfind(octave::config::fcn_file_dir() + "/", 0) == 0)
    return author::octave;
  for (; folder.find('/') != std::string::npos; folder.erase(folder.rfind('/'))) {
    std::ifstream file(folder + "/packinfo/DESCRIPTION");
    if (!file)
      continue;
    const std::string description(std::istreambuf_iterator<char>(file), {});
    if (description.rfind("Name: gpuarray\n", 0) == 0)
      return author::this_package;
    return description.find("gpuarray") == std::string::npos ? author::other_package
                                                             : author::aware_package;
  }
  return author::user;
}

} // namespace

author author_of(const std::string &folder) {
  static std::map<std::string, author> answers;
  const auto [answer, is_new] = answers.try_emplace(folder);
  if (is_new)
    answer->second = find_author(folder);
  return answer->second;
}

bool is_standard(const octave_value &function) {
  if (function.is_builtin_function())
    return true;
  const octave_function *file = function.is_function() ? function.function_value() : nullptr;
  if (!file || file->is_subfunction() || file->is_private_function())
    return false;
  if (file->is_system_fcn_file())
    return true;
  const author writer = author_of(folder_of(file->fcn_file_name()));
  return writer == author::octave || writer == author::this_package;
}

} // namespace gpuarray
