#include "dispatch/callers.h"

#include <octave/octave-config.h>

#include <octave/defaults.h>

#include <fstream>
#include <iterator>
#include <map>

namespace gpuarray {

namespace {

author find_author(std::string folder) {
  if ((folder + "/").rfind(octave::config::fcn_file_dir() + "/", 0) == 0)
    return author::unaware;
  for (; folder.find('/') != std::string::npos; folder.erase(folder.rfind('/'))) {
    std::ifstream file(folder + "/packinfo/DESCRIPTION");
    if (!file)
      continue;
    const std::string description(std::istreambuf_iterator<char>(file), {});
    return description.find("gpuarray") == std::string::npos ? author::unaware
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

} // namespace gpuarray
