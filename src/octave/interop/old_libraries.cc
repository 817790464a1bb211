#include "interop/old_libraries.h"

#include <dlfcn.h>
#include <link.h>

#include <cstring>
#include <filesystem>
#include <vector>

namespace gpuarray {

namespace {

// How glibc's record of a library begins. The loader has no call that forgets a name.
struct known_name {
  char *text;
  known_name *next;
};
struct loader_record {
  link_map visible;
  const loader_record *self;
  Lmid_t name_space;
  known_name *names;
};

// The paths under which FILE's predecessors are loaded.
std::vector<std::string> loaded_paths(const std::string &file) {
  std::pair<std::string, std::vector<std::string>> search(file, {});
  auto note = [](dl_phdr_info *library, std::size_t /*size*/, void *context) {
    auto &[wanted, found] = *static_cast<decltype(search) *>(context);
    std::error_code unused;
    if (std::filesystem::equivalent(library->dlpi_name, wanted, unused))
      found.emplace_back(library->dlpi_name);
    return 0;
  };
  dl_iterate_phdr(note, &search);
  return search.second;
}

// Ends its names with a tilde, as for a backup. Gives the address of its mexFunction.
void *rename_library(const std::string &path) {
  void *handle = dlopen(path.c_str(), RTLD_LAZY | RTLD_NOLOAD);
  loader_record *record = nullptr;
  if (!handle)
    return nullptr;
  if (dlinfo(handle, RTLD_DI_LINKMAP, &record) == 0 && record->self == record) {
    for (known_name *name = record->names; name; name = name->next)
      if (path == name->text)
        name->text[path.size() - 1] = '~';
    record->visible.l_name[std::strlen(record->visible.l_name) - 1] = '~';
  }
  void *entry = dlsym(handle, "mexFunction");
  dlclose(handle);
  return entry;
}

} // namespace

// Octave counts each name that it finds as a function in use.
void *address_in(octave::dynamic_library library, const char *symbol) {
  void *address = library.search(symbol);
  if (address)
    library.remove(symbol);
  return address;
}

// Octave has a list of its own, which no renaming reaches.
bool retire_old_library(const std::string &file) {
  for (const std::string &path : loaded_paths(file)) {
    void *old_entry = rename_library(path);
    if (old_entry && address_in(octave::dynamic_library(path), "mexFunction") == old_entry)
      return false;
  }
  return true;
}

} // namespace gpuarray
